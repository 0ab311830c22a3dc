"""What a training run does, as its YAML says it."""

from dataclasses import dataclass

from spatime_ros.settings import Count, Positive
from training.losses import LossConfig
from training.packing import Thinning


@dataclass(frozen=True, kw_only=True)
class Stage:
    """A step is one tree of `questions` questions."""

    steps: Count
    questions: Count
    seconds: tuple[Count, Count]  # the shortest and the longest episode
    learning_rate: tuple[float, float]  # at the stage's start and end
    thinning: Thinning = Thinning()


@dataclass(frozen=True, kw_only=True)
class Recipe:
    model: str  # a preset, or a checkpoint to go on from
    seed: int
    rooms: Count  # those with seeds 0, 1, 2, …
    room_seconds: Count
    bf16: bool  # for CPUs that have its instructions; trained weights stay in float32
    warm_up_steps: Count
    projector_rate: Positive  # as a share of the stage's learning rate
    stages: tuple[Stage, ...]
    loss: LossConfig = LossConfig()

    def __post_init__(self) -> None:
        if not all(3 <= stage.seconds[0] <= stage.seconds[1] <= self.room_seconds for stage in self.stages):
            raise ValueError("each stage's seconds must rise, from 3 or more to room_seconds or less")
