"""The `rooms` section of a recipe."""

from dataclasses import dataclass
from typing import Literal

from spatime_ros.scenes.rooms.render import FIRST_UNSEEN
from spatime_ros.settings import Count, Index, Positive
from training.samples import Thinning


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """One kind of episode."""

    name: str
    # `motion` takes a made-up path, of which there is no end. `objects` takes a room's own.
    topic: Literal["motion", "objects", "ordinary"]
    questions: Count
    seconds: tuple[Count, Count]  # the shortest and the longest episode
    thinning: Thinning = Thinning()
    wild: bool = False  # the times bear no relation to the clock, so that no digit can stand in for another


@dataclass(frozen=True, kw_only=True)
class Stage:
    steps: Count
    rate: tuple[Positive, Positive]  # at its start and its end, as shares of the learning rates
    trees: Count = 1  # in a step, for as many processes
    lessons: tuple[str, ...]  # a tree has an episode of each


@dataclass(frozen=True, kw_only=True)
class CircuitConfig:
    """The data and the steps that fit the projector and the spare heads."""

    trees: Count
    episodes: Count  # in a tree
    lessons: tuple[str, ...]  # taken in turn
    projector_steps: Count


@dataclass(frozen=True, kw_only=True)
class RoomsConfig:
    count: Count  # those with seeds 0, 1, 2, …
    seconds: Count
    geometry_rooms: Count  # likewise, for the geometry encoder; they cost less
    geometry_steps: Index
    labelled_frames: Count  # that the backbone answers ordinary questions about
    circuit: CircuitConfig
    lessons: tuple[Lesson, ...]
    stages: tuple[Stage, ...]

    def __post_init__(self) -> None:
        if max(self.count, self.geometry_rooms) > FIRST_UNSEEN:
            raise ValueError(f"there are at most {FIRST_UNSEEN} training rooms")
        names = {lesson.name for lesson in self.lessons}
        parts: list[Stage | CircuitConfig] = [self.circuit, *self.stages]
        if not self.stages or not all(part.lessons and names >= set(part.lessons) for part in parts):
            raise ValueError(
                f"the circuit's and each stage's lessons must be among {', '.join(sorted(names))}"
            )
        for lesson in self.lessons:
            shortest, longest = lesson.seconds
            if not 4 <= shortest <= longest or (lesson.topic == "objects" and longest > self.seconds):
                raise ValueError(f"the seconds of {lesson.name} must rise from 4 or more, within a room's")
