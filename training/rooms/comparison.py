"""What the units of three MLPs must be given, for them to tell whether an answer is due.

The first finds the sign of two numbers' difference in each place, the second rounds those signs, and the
third finds a place that is below and that no higher place overrules. Each is linear in what the last wrote.
"""

import torch
from torch import Tensor

from training.rooms.circuit import GATE, UP
from training.rooms.codes import DIGIT, PLACES, digits

# The gate of a place's own digit; the others' are at least 1.5 less. A lag's code is noisy, so the 0.4 at
# which a sign is rounded should lie about halfway.
OWN_GATE = 1.25


def comparison(now: int, end: int, lag: int | None, ahead: int | None) -> dict[tuple[str, str], Tensor]:
    """By the names of circuit.py's units, and the projection. It is early while now < end or lag < ahead.

    `lag` is the rounds since the question, or None where no frame token stands for that lag alone.
    """
    wanted = _below("clock", now, end, len(PLACES))
    wanted["just asked", GATE] = torch.tensor(
        [(ahead is not None) - float(lag != 0)]
    )  # no token has a lag of 0
    if ahead is None:  # no gain, whatever the gates
        zeros = {("lag signs", UP): 20, ("lag orders", GATE): 4, ("lag early", GATE): 2}
        return wanted | {key: torch.zeros(count) for key, count in zeros.items()}
    if not lag:
        return wanted | {("lag signs", UP): _digit_orders(ahead, 2)}
    return wanted | _below("lag", lag, ahead, 2)


def _below(name: str, ours: int, theirs: int, places: int) -> dict[tuple[str, str], Tensor]:
    signs = _signs(ours, theirs, places)
    above = signs.relu()
    return {
        (f"{name} signs", GATE): _digit_gates(ours, places),
        (f"{name} signs", UP): _digit_orders(theirs, places),
        (f"{name} orders", GATE): OWN_GATE * torch.cat([signs, -signs]),
        (f"{name} early", GATE): (-signs).relu() - (above.flip(0).cumsum(0).flip(0) - above),
    }


def _signs(ours: int, theirs: int, places: int) -> Tensor:
    return (torch.tensor(digits(ours, places)) - torch.tensor(digits(theirs, places))).sign().float()


def _digit_gates(number: int, places: int) -> Tensor:
    """[places × 10]: open for each place's own digit, and shut for the others."""
    return (DIGIT[digits(number, places)] @ DIGIT.T - 2 + OWN_GATE).flatten()


def _digit_orders(number: int, places: int) -> Tensor:
    """[places × 10]: whether each digit would be above the number's own, or below. The unit that
    `_digit_gates` opens then gives the sign of the two numbers' difference in that place."""
    return (torch.arange(10.0) - torch.tensor(digits(number, places))[:, None]).sign().flatten()
