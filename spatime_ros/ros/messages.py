"""Between ROS messages and the engine's own types."""

import math
from collections.abc import Sequence

from builtin_interfaces.msg import Duration, Time
from rclpy.qos import QoSProfile
from std_msgs.msg import Header

from spatime_ros.action import AskSpatial
from spatime_ros.frames.frame import SECOND
from spatime_ros.msg import Round, StreamState
from spatime_ros.stream.events import Goal, GoalEnded, RoundFinished, RoundFrame, StateChosen
from spatime_ros.stream.question import ErrorCode, Question, StreamError

FEEDBACK_QOS = QoSProfile(depth=1000)  # a round sends a state for every open goal at once


def nanoseconds(time: Time | Duration) -> int:
    return time.sec * SECOND + time.nanosec


def time_message(stamp: int) -> Time:
    return Time(sec=stamp // SECOND, nanosec=stamp % SECOND)


def read_goal(request: AskSpatial.Goal, default_timeout: float) -> Goal:
    if (ask_at := nanoseconds(request.ask_at)) < 0:
        raise StreamError(ErrorCode.INVALID_GOAL, "ask_at is negative; give a frame's stamp, or zero.")
    question = Question(
        request.question,
        tuple(request.options),
        timeout=nanoseconds(request.timeout) / SECOND or default_timeout,
        answer_on_timeout=request.answer_on_timeout,
    )
    return Goal(question, ask_at or None)


def feedback_message(event: StateChosen, tokens: Sequence[str]) -> AskSpatial.Feedback:
    feedback = event.feedback
    state = StreamState(
        header=_header(event.frame),
        round=feedback.round,
        state=int(feedback.state),
        token=tokens[feedback.state],
        probabilities=list(feedback.probabilities),
    )
    return AskSpatial.Feedback(state=state)


def result_message(event: GoalEnded) -> AskSpatial.Result:
    question, result = event.goal.question, event.result
    message = AskSpatial.Result(
        answer=result.answer,
        value=question.value(result.answer),
        option_index=question.option_index(result.answer),
        ask_round=result.ask_round,
        answer_round=result.answer_round,
        oldest_round=result.oldest_round,
        forced=result.forced,
        error_code=int(result.error_code),
        error_msg=result.error_msg,
    )
    if event.frame is not None:
        message.stream_start = time_message(event.frame.stream_start)
        if result.answer_round >= 0:
            message.header = _header(event.frame)
    return message


def refusal_message(error: StreamError) -> AskSpatial.Result:
    return AskSpatial.Result(value=math.nan, error_code=int(error.code), error_msg=str(error))


def round_message(event: RoundFinished) -> Round:
    return Round(
        header=_header(event.frame),
        stream_start=time_message(event.frame.stream_start),
        round=event.frame.number,
        oldest_round=event.oldest_round,
        latency=event.latency,
    )


def _header(frame: RoundFrame) -> Header:
    return Header(stamp=time_message(frame.stamp), frame_id=frame.frame_id)
