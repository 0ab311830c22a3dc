"""What a training run does, as its YAML says it."""

from pydantic import PositiveFloat, PositiveInt, model_validator

from spatime_ros.settings import Settings
from training.losses import LossConfig
from training.packing import Thinning


class Stage(Settings):
    """A step is one tree of `questions` questions."""

    steps: PositiveInt
    questions: PositiveInt
    seconds: tuple[PositiveInt, PositiveInt]  # the shortest and the longest episode
    learning_rate: tuple[float, float]  # at the stage's start and end
    thinning: Thinning = Thinning()


class Recipe(Settings):
    model: str  # a preset, or a checkpoint to go on from
    seed: int
    rooms: PositiveInt  # those with seeds 0, 1, 2, …
    room_seconds: PositiveInt
    bf16: bool  # for CPUs that have its instructions; trained weights stay in float32
    warm_up_steps: PositiveInt
    projector_rate: PositiveFloat  # as a share of the stage's learning rate
    stages: list[Stage]
    loss: LossConfig = LossConfig()

    @model_validator(mode="after")
    def _episodes_fit(self) -> "Recipe":
        if not all(3 <= stage.seconds[0] <= stage.seconds[1] <= self.room_seconds for stage in self.stages):
            raise ValueError("each stage's seconds must rise, from 3 or more to room_seconds or less")
        return self
