"""The engine on a made-up stream, timed."""

import numpy as np
from torch import Tensor

from spatime_ros.benchmark.speed.clock import now, seconds
from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import Rgb
from spatime_ros.model.config import MemoryConfig
from spatime_ros.model.spatime import SpaTime
from spatime_ros.stream.engine import Engine
from spatime_ros.stream.question import Question, State

QUESTION = "How far will the camera move between 5 s and 12.4 s?"
ANSWER_TOKENS = 8  # random weights would never end an answer


def frame(number: int) -> Rgb:
    """A round's cost does not depend on what its frame shows."""
    return np.random.default_rng(number).integers(0, 256, (480, 640, 3), np.uint8)


class TimedStream(Engine):
    """The real engine, but its questions stand by until they time out, whatever the model's states say."""

    def __init__(self, model: SpaTime, memory: MemoryConfig, questions: int = 0) -> None:
        super().__init__(model, memory, ANSWER_TOKENS)
        self.number = 0  # the coming round's
        self.answered = False  # whether the latest round wrote an answer
        self.stages: dict[str, float] | None = None  # while set, holds the latest round's encoder times
        for _ in range(questions):
            self.ask(Question(QUESTION))

    def advance(self) -> float:
        """Runs a round, and returns its seconds."""
        rgb, reports = frame(self.number), []
        elapsed = seconds(lambda: reports.append(self.step(self.number, rgb)), self.model.backbone.device)
        for result in reports[0].results.values():
            if result.error_code:  # the round would look cheaper than it is
                raise SpaTimeError(result.error_msg)
        self.answered = bool(reports[0].results)
        self.number += 1
        return elapsed

    def advance_with_churn(self, life: int) -> float:
        """One question is always open. Every `life` rounds it is answered, and another comes."""
        if self.number % life == 0:
            self.ask(Question(QUESTION, timeout=life - 1, answer_on_timeout=True))
        return self.advance()

    def _choose(self, probabilities: list[float]) -> State:
        return State.STANDBY

    def _encode(self, rgb: Rgb, sensors: Tensor | None) -> Tensor:
        if self.stages is None:  # waiting for a GPU after each stage would lengthen the round
            return super()._encode(rgb, sensors)
        model, device = self.model, self.model.backbone.device
        start = now(device)
        visual = model.visual_tokens(rgb)
        between = now(device)
        fused = model.fuse(visual, model.geometry_tokens(rgb, self.memory.geometry), sensors)
        self.stages = {"vision": between - start, "geometry": now(device) - between}
        return fused
