"""Fixed vectors for digits, words and measurements, which the circuit's queries, keys and values carry."""

from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from spatime_ros.model.sensors import DISTANCES, MOTION, TAGS, soft_bins
from training.rooms.store import LABELS

ANSWER_WORDS = ["Forward", "Backward", "Left", "Right", "Up", "Down", "Near", "Far", "Nowhere"]
WORDS = [*ANSWER_WORDS, *LABELS]
PLACES = ("units", "tens", "hundreds", "thousands")
OBJECT_DISTANCES = np.linspace(0, 6, 13)  # metres


def _waves(count: int, period: int, harmonics: Sequence[int]) -> Tensor:
    """[count, 2 × harmonics]: a cosine and a sine of each."""
    angles = torch.arange(count)[:, None] * torch.tensor(harmonics) * 2 * torch.pi / period
    return torch.stack([angles.cos(), angles.sin()], dim=2).flatten(1)


DIGIT = _waves(10, 10, (1, 3))  # a product of 2 with itself, and of at most 0.5 with another
TENTHS = _waves(10, 10, (1, 2))  # as the motion's phases are at each
METRES = torch.eye(10) - torch.ones(9).diag(-1)  # from "at least so many" to "exactly so many"
# By LABELS, with a cosine of at most 0.37 (a difference set modulo 31). Walls and floors, last, have none.
CLASS = F.pad(_waves(len(LABELS), 31, (1, 5, 11, 24, 25, 27)), (0, 0, 0, 1)) / 6**0.5
# By WORDS. Opposites lie on one axis, so that an option's query is linear in a heading or a difference.
WORD = torch.block_diag(torch.eye(4).kron(torch.tensor([[1.0], [-1]])), torch.ones(1, 1), CLASS[:-1])


def digits(number: int, places: int = len(PLACES)) -> list[int]:
    return [number // 10**power % 10 for power in range(places)]


def one_hot(index: int | None, count: int) -> Tensor:
    return torch.tensor([float(index == at) for at in range(count)])


def number_value(number: int, asking: bool) -> Tensor:
    """[42]: a 1 that tells any number from none, each digit, and whether its round is the asking one."""
    return torch.cat([torch.ones(1), torch.eye(10)[digits(number)].flatten(), torch.tensor([asking])])


def time_code(*numbers: int | None) -> Tensor:
    """The units and tens of each. None matches all alike."""
    return _by_speed(torch.cat([torch.zeros(2, 4) if n is None else DIGIT[digits(n, 2)] for n in numbers]))


def tag_codes(sensors: Tensor) -> Tensor:
    """[tokens, 6, 4]: the units and tens of the end, the start and the lag. A sum matches each part."""
    return sensors[:, TAGS].unflatten(1, (-1, 10)) @ DIGIT


def crowding(sensors: Tensor) -> Tensor:
    """[tokens, 1]: how far a token that stands for several rounds would outscore an exact one."""
    counts = sensors[:, TAGS].unflatten(1, (-1, 10)).sum(dim=2)
    return (0.35 * (counts[:, 0] - 1) + 0.25 * (counts[:, 2] - 1))[:, None]


def interval_keys(sensors: Tensor) -> Tensor:
    """Against a query's negative first channel, a token must match nearly all of it to be heard."""
    tags = tag_codes(sensors)
    return torch.cat(
        [F.pad(1 + 0.1 * crowding(sensors), (0, 1)), _by_speed(tags[:, :4]), _by_speed(tags[:, 4:])], dim=1
    )


def metre_ramps(sensors: Tensor) -> Tensor:
    """[tokens, 10]: each rises from 0 to 1 in the last tenth before its whole metre, and stays there."""
    beyond = torch.tensor(DISTANCES[:, None] >= np.arange(10), dtype=torch.float32)
    return 5 * sensors[:, MOTION][:, -len(DISTANCES) :] @ beyond - 4


def motion_waves(sensors: Tensor) -> Tensor:
    """[tokens, 7]: the phases as in TENTHS, and how far the motion is forward, to the left and nowhere."""
    return sensors[:, MOTION][:, [6, 8, 7, 9, 10, 13, 16]] * torch.tensor([1, 1, 1, 1, 1, -1, 1.3])


def motion_code(sensors: Tensor) -> Tensor:
    """[tokens, 17]: a 1 for the whole metres, and `motion_waves`. Without a pose, all is 0."""
    return torch.cat([metre_ramps(sensors).relu() @ METRES, motion_waves(sensors)], dim=1)


def interval_values(sensors: Tensor) -> Tensor:
    """[tokens, 34]: a 1, the motion, the start, which names the frame of "5 s ago", and the lag of a wait."""
    parts = [motion_code(sensors), tag_codes(sensors)[:, 2:].flatten(1)]
    return F.pad(torch.cat(parts, dim=1), (1, 0), value=1)


def object_keys(sensors: Tensor, classes: Tensor, places: Tensor) -> Tensor:
    """A 1 as in `interval_keys`, how near the token's furniture is, its round, and its class."""
    near = (1 - places[:, :1] / 5).clamp(min=0) * CLASS[classes].any(dim=1, keepdim=True)
    return torch.cat(
        [torch.ones_like(near), near, _by_speed(tag_codes(sensors)[:, :2]), CLASS[classes]], dim=1
    )


def place_code(places: Tensor) -> Tensor:
    """[tokens, 16] of `places` [tokens, 4]: the distance and the centre of the furniture that each shows."""
    bins = torch.tensor(soft_bins(places[:, 0].numpy(), OBJECT_DISTANCES), dtype=torch.float32)
    return torch.cat([1.5 * bins, places[:, :1].log1p(), places[:, 1:3]], dim=1)


def _by_speed(codes: Tensor) -> Tensor:
    """[..., digits, 4] → first the first harmonics, which can least afford to be turned by RoPE."""
    return codes.unflatten(-1, (2, 2)).transpose(-3, -2).flatten(-3)
