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


@dataclass(frozen=True, kw_only=True)
class Stage:
    steps: Count
    rate: tuple[Positive, Positive]  # at its start and its end, as shares of the learning rates
    episodes: Count  # in a step; with only one, all its times would share their leading digits
    lessons: tuple[str, ...]  # taken in turn
    shallow: bool = False  # train only the layers below the hints' `readout`, by the hints alone


@dataclass(frozen=True, kw_only=True)
class HintConfig:
    """The layers, from 0, whose inputs the hints read and whose attention they guide."""

    digits: Count  # each number's
    gather: Count  # the question's times
    lookup: Count  # the frame tokens that they name
    choice: Count  # the option that those suggest
    readout: Count  # the answer, and whether it is due
    weight: Positive = 1.0  # beside Eq. 12

    def layers(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in ("digits", "gather", "lookup", "choice", "readout")}


@dataclass(frozen=True, kw_only=True)
class RoomsConfig:
    count: Count  # those with seeds 0, 1, 2, …
    seconds: Count
    geometry_rooms: Count  # likewise, for the geometry encoder; they cost less
    geometry_steps: Index
    labelled_frames: Count  # that the backbone answers ordinary questions about
    hints: HintConfig
    lessons: tuple[Lesson, ...]
    stages: tuple[Stage, ...]

    def __post_init__(self) -> None:
        if max(self.count, self.geometry_rooms) > FIRST_UNSEEN:
            raise ValueError(f"there are at most {FIRST_UNSEEN} training rooms")
        names = {lesson.name for lesson in self.lessons}
        if not self.stages or not all(stage.lessons and names >= set(stage.lessons) for stage in self.stages):
            raise ValueError(f"each stage's lessons must be among {', '.join(sorted(names))}")
        if (layers := list(self.hints.layers().values())) != sorted(set(layers)):
            raise ValueError("the hints' layers must rise")
        for lesson in self.lessons:
            shortest, longest = lesson.seconds
            if not 4 <= shortest <= longest or (lesson.topic == "objects" and longest > self.seconds):
                raise ValueError(f"the seconds of {lesson.name} must rise from 4 or more, within a room's")
