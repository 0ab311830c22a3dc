"""The `~/ask` action. All of it runs on the executor's thread."""

from dataclasses import dataclass

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future

from spatime_ros.action import AskSpatial
from spatime_ros.ros.messages import (
    FEEDBACK_QOS,
    feedback_message,
    read_goal,
    refusal_message,
    result_message,
)
from spatime_ros.stream.events import Goal, GoalEnded, StateChosen
from spatime_ros.stream.options import NodeOptions
from spatime_ros.stream.question import ErrorCode, StreamError
from spatime_ros.stream.worker import Worker


@dataclass(frozen=True)
class _Open:
    handle: ServerGoalHandle
    result: Future


class AskServer:
    """Accepts every goal, because a rejection cannot say why. A refusal is an immediate abort with a code."""

    def __init__(self, node: Node, worker: Worker, options: NodeOptions, tokens: tuple[str, ...]) -> None:
        self._worker, self._options, self._tokens = worker, options, tokens
        self._open: dict[Goal, _Open] = {}
        self.closing = False
        self._server = ActionServer(
            node,
            AskSpatial,
            "~/ask",
            self._execute,
            cancel_callback=self._cancel,
            callback_group=ReentrantCallbackGroup(),
            feedback_pub_qos_profile=FEEDBACK_QOS,
        )

    def report(self, event: StateChosen | GoalEnded) -> None:
        if isinstance(event, StateChosen):
            self._open[event.goal].handle.publish_feedback(feedback_message(event, self._tokens))
        else:
            self._open.pop(event.goal).result.set_result(result_message(event))

    def destroy(self) -> None:
        self._server.destroy()

    async def _execute(self, handle: ServerGoalHandle) -> AskSpatial.Result:
        """A coroutine, so that an open goal holds no thread."""
        try:
            result = await self._submit(handle)
        except StreamError as error:
            result = refusal_message(error)
        if result.error_code == ErrorCode.NONE:
            handle.succeed()
        elif result.error_code == ErrorCode.CANCELLED:
            handle.canceled()
        else:
            handle.abort()
        return result

    def _submit(self, handle: ServerGoalHandle) -> Future:
        if handle.is_cancel_requested:
            raise StreamError(ErrorCode.CANCELLED, "The goal was cancelled.")
        if self.closing:
            raise StreamError(ErrorCode.SHUTDOWN, "The node is shutting down.")
        goal = read_goal(handle.request, self._options.default_timeout)
        if len(self._open) >= self._options.max_goals:
            raise StreamError(
                ErrorCode.TOO_MANY_GOALS,
                f"{len(self._open)} goals are open; wait for one, or raise max_goals.",
            )
        self._open[goal] = _Open(handle, Future())
        self._worker.ask(goal)
        return self._open[goal].result

    def _cancel(self, handle: ServerGoalHandle) -> CancelResponse:
        for goal, entry in self._open.items():
            if entry.handle is handle:
                self._worker.cancel(goal)
        return CancelResponse.ACCEPT
