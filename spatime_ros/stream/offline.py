"""Drives the engine over recorded frames, as fast as it goes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import Frame
from spatime_ros.frames.rounds import sample_rounds
from spatime_ros.stream.engine import Engine
from spatime_ros.stream.question import ErrorCode, Feedback, Question, Result, StreamError


@dataclass
class Trace:
    """All that happened to one question."""

    question: Question
    feedback: list[Feedback] = field(default_factory=list)
    result: Result = field(default_factory=Result)


def answer_offline(engine: Engine, frames: Iterable[Frame], questions: Sequence[Question]) -> list[Trace]:
    """Runs a new stream until every question has ended. Traces are in the order of `questions`."""
    engine.reset()
    traces = [Trace(question) for question in questions]
    waiting = {engine.ask(trace.question): trace for trace in traces}
    for ticket, result in _results(engine, frames, waiting):
        waiting.pop(ticket).result = result
    return traces


def _results(
    engine: Engine, frames: Iterable[Frame], waiting: dict[int, Trace]
) -> Iterator[tuple[int, Result]]:
    message = "The stream has no frames; name another source."
    try:
        for number, frame in sample_rounds(frames):
            report = engine.step(number, frame.read_rgb(), readings=frame.readings("depth" in engine.sensors))
            for ticket, feedback in report.feedback.items():
                waiting[ticket].feedback.append(feedback)
            yield from report.results.items()
            if not waiting:
                return
            message = f"The stream ended with round {number}, before the answer; ask about an earlier time."
    except StreamError as error:
        yield from engine.reset(error.code, str(error)).items()
    except SpaTimeError as error:  # a damaged frame must not cost the answers so far
        for ticket in list(waiting):
            yield ticket, engine.cancel(ticket, ErrorCode.NO_CAMERA, str(error))
    else:
        yield from engine.finish(list(waiting), message).items()
