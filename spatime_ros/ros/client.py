"""Asks a running node."""

from collections.abc import Callable, Sequence

from rclpy.action import ActionClient
from rclpy.duration import Duration
from rclpy.node import Node
from rclpy.task import Future

from spatime_ros.action import AskSpatial
from spatime_ros.msg import StreamState
from spatime_ros.ros.messages import ACTION_QOS, SERVICES_QOS, time_message


class Asking:
    """One goal on its way. It advances as the node is spun."""

    def __init__(self, accepted: Future, states: list[StreamState]) -> None:
        self.accepted = accepted  # gives the goal's handle
        self.result = Future()  # gives an AskSpatial.Result, whose error_code says how the goal ended
        self.states = states  # the feedback so far
        accepted.add_done_callback(self._request_result)

    def cancel(self) -> None:
        self.accepted.add_done_callback(lambda accepted: accepted.result().cancel_goal_async())

    def _request_result(self, accepted: Future) -> None:
        response = accepted.result().get_result_async()
        response.add_done_callback(lambda done: self.result.set_result(done.result().result))


class SpaTimeClient:
    """Any number of its goals may be open at once."""

    def __init__(self, node: Node, server: str = "spatime") -> None:
        self._action = ActionClient(
            node, AskSpatial, f"{server}/ask", feedback_sub_qos_profile=ACTION_QOS, **SERVICES_QOS
        )

    def wait_until_ready(self, timeout: float | None = None) -> bool:
        return self._action.wait_for_server(timeout)

    def ask(
        self,
        question: str,
        options: Sequence[str] = (),
        *,
        ask_at: int = 0,
        timeout: float = 0.0,
        answer_on_timeout: bool = False,
        on_state: Callable[[StreamState], None] | None = None,
    ) -> Asking:
        """`ask_at` is a stamp in nanoseconds, and `timeout` is in seconds. See AskSpatial.action."""
        goal = AskSpatial.Goal(
            question=question,
            options=list(options),
            ask_at=time_message(ask_at),
            timeout=Duration(seconds=timeout).to_msg(),
            answer_on_timeout=answer_on_timeout,
        )
        states: list[StreamState] = []

        def receive(message: AskSpatial.Impl.FeedbackMessage) -> None:
            states.append(message.feedback.state)
            if on_state is not None:
                on_state(states[-1])

        return Asking(self._action.send_goal_async(goal, feedback_callback=receive), states)

    def destroy(self) -> None:
        self._action.destroy()
