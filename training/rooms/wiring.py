"""Where in the residual stream the circuit writes, and how a fit becomes a spare head's or unit's weights."""

from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from spatime_ros.model.backbones.base import Backbone
from training.rooms.circuit import ANSWER, DOWN, GATE, UP

OPEN = 10.0  # an open gate's input, where SiLU is straight


class Directions:
    """Hands out the columns of `free` [width, count]. The first are the registers."""

    def __init__(self, free: Tensor) -> None:
        self._free, self._taken = free, ANSWER.stop

    def registers(self, numbers: Sequence[int]) -> Tensor:
        return self._free[:, torch.tensor(numbers, dtype=torch.long) % self._free.shape[1]]

    def take(self, count: int) -> Tensor:
        self._taken += count
        return self.registers(range(self._taken - count, self._taken))


def towards(backbone: Backbone, tokens: Sequence[str]) -> Tensor:
    """[width, tokens]: each raises its own token's logit, no other's here, and the rest's little."""
    table = (backbone.head.weight * backbone.decoder.norm.weight).float()
    rows, spread = table[[backbone.tokenizer.encode(token)[0] for token in tokens]], table.T @ table
    leaning = torch.linalg.solve(
        spread + spread.diagonal().median() * torch.eye(len(spread)).to(spread), rows.T
    )
    directions = leaning @ torch.linalg.pinv(rows @ leaning)
    return directions / directions.norm(dim=0).mean()


def spare(block: Any, projection: str) -> Any:
    return block.get_submodule(projection).spare


def set_steps(block: Any, first: int, readers: Tensor, directions: Tensor, step: tuple[float, float]) -> None:
    """Two units for each of `readers` [count, width + 1]: a ramp less a later one is a `step` of 1."""
    one = F.pad(readers.new_ones(len(readers), 1), (readers.shape[1] - 1, 0))
    for at, (start, sign) in enumerate(zip(step, (1, -1), strict=True)):
        own = first + at + 2 * torch.arange(len(readers))
        set_rows(spare(block, GATE), own, (readers - start * one) * OPEN / (step[1] - step[0]))
        set_rows(spare(block, UP), own, sign * one)
        spare(block, DOWN).weight[:, own] = directions / OPEN


def set_rows(linear: Any, outputs: Tensor, weight: Tensor) -> None:
    """In a model smaller than `small`, the outputs wrap around."""
    outputs = outputs % linear.out_features
    linear.weight[outputs], linear.bias[outputs] = (
        weight[:, :-1].to(linear.weight),
        weight[:, -1].to(linear.bias),
    )
