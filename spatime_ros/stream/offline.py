"""Drives the front door over recorded frames, as fast as it goes."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import Frame
from spatime_ros.frames.rounds import sample_rounds
from spatime_ros.question import ErrorCode, Feedback, Question, Result
from spatime_ros.spatial.memory import SceneMemory
from spatime_ros.stream.dispatcher import Dispatcher
from spatime_ros.stream.door import FrontDoor
from spatime_ros.stream.events import Event, Goal, GoalEnded, RoundFrame, StateChosen

log = logging.getLogger(__name__)


@dataclass
class Trace:
    """All that happened to one question."""

    question: Question
    feedback: list[Feedback] = field(default_factory=list)
    result: Result = field(default_factory=Result)


def answer_offline(door: FrontDoor, frames: Iterable[Frame], questions: Sequence[Question]) -> list[Trace]:
    """Runs a new stream until every question has ended. Traces are in the order of `questions`."""
    return run_offline(door, frames, questions)[0]


def run_offline(
    door: FrontDoor, frames: Iterable[Frame], questions: Sequence[Question], mapping: bool = False
) -> tuple[list[Trace], SceneMemory | None]:
    """Also gives the scene memory. For `mapping`, that takes in the whole recording."""
    waiting = {Goal(question): Trace(question) for question in questions}
    traces = list(waiting.values())

    def note(event: Event) -> None:
        if isinstance(event, StateChosen):
            waiting[event.goal].feedback.append(event.feedback)
        elif isinstance(event, GoalEnded):
            waiting.pop(event.goal).result = event.result

    def end_early(code: ErrorCode, error: SpaTimeError) -> None:
        """A damaged frame or a full disk must not cost the answers so far."""
        if not waiting:
            log.warning("The map ends early. %s", error)
        for goal in list(waiting):
            stream.end(goal, code, str(error))

    stream = Dispatcher(door, note)
    stream.reset("")
    for goal in list(waiting):
        stream.ask(goal)
    message = "The stream has no frames; name another source."
    for frame in _rounds(door, frames):
        if isinstance(frame, SpaTimeError):
            end_early(ErrorCode.NO_CAMERA, frame)
            break
        try:
            stream.step(frame, more_goals=False, mapping=mapping)
        except SpaTimeError as error:
            end_early(ErrorCode.INFERENCE_FAILED, error)
            break
        if not (waiting or mapping):
            break
        message = f"The stream ended with round {frame.number}, before the answer; ask about an earlier time."
    stream.give_up(message)
    return traces, stream.memory


def _rounds(door: FrontDoor, frames: Iterable[Frame]) -> Iterator[RoundFrame | SpaTimeError]:
    """It ends with the error, if a frame cannot be read."""
    start = None
    if (senses := door.new_senses()) is not None:
        frames = senses.completed(frames)
    try:
        for number, frame in sample_rounds(frames):
            start = frame.stamp if start is None else start
            rgb, readings = frame.read_rgb(), frame.readings("depth" in door.sensors or frame.depth_estimated)
            yield RoundFrame(number, start, frame.stamp, frame.frame_id, rgb, readings)
    except SpaTimeError as error:
        yield error
