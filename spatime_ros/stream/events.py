"""What a live stream's worker takes in and gives out. Needs no torch."""

import time
from dataclasses import dataclass, field

from spatime_ros.frames.frame import Readings, Rgb
from spatime_ros.stream.question import Feedback, Question, Result


@dataclass(frozen=True, eq=False)
class RoundFrame:
    """A frame that has become a round. Stamps are in nanoseconds."""

    number: int
    stream_start: int
    stamp: int
    frame_id: str
    rgb: Rgb
    readings: Readings = Readings()
    received: float = field(default_factory=time.monotonic)


@dataclass(frozen=True, eq=False)
class Goal:
    question: Question
    ask_at: int | None = None  # a frame stamp; None is the next round
    received: float = field(default_factory=time.monotonic)


@dataclass(frozen=True)
class StateChosen:
    goal: Goal
    frame: RoundFrame
    feedback: Feedback


@dataclass(frozen=True)
class GoalEnded:
    goal: Goal
    frame: RoundFrame | None  # the latest round's
    result: Result


@dataclass(frozen=True)
class RoundFinished:
    frame: RoundFrame
    oldest_round: int
    latency: float  # seconds since the frame was received


@dataclass(frozen=True)
class RoundFailed:
    """The memory was reset. Stream time goes on."""

    message: str
    traceback: str = ""  # of a failure that we did not foresee


Event = StateChosen | GoalEnded | RoundFinished | RoundFailed
