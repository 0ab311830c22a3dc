"""Ridge regression over the rows of all processes."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from accelerate.utils import gather_object
from torch import Tensor, nn

UNFOCUSED = 60  # times the ridge
PASSES, DOUBT = 3, 0.15
TRIM = 12  # times the mean squared error
FEW = 200  # rows; a code of so few has twice the ridge


class Wish(NamedTuple):
    """What a code's fit must do besides."""

    ridge: float = 0.005  # higher where real frames will differ from rendered ones, or rows are few
    others: float = 0.0  # the weight of all other rows together, beside that of the code's own
    idle: tuple[float, ...] = ()  # their first channels, if not 0
    rest: tuple[float, ...] = ()  # likewise for a dialogue's first row, where idle heads attend
    scaled: bool = False  # let the code shrink with its row's size, which no linear map could undo
    trim: bool = False  # fit again without the worst rows, which an earlier layer got wrong


class Regression:
    """On each tree's `hidden` [rows, width] after the `norm`, and a 1 for the bias."""

    def __init__(self, norm: nn.Module, hidden: Sequence[Tensor]) -> None:
        self.inputs = [F.pad(norm(rows).float(), (0, 1), value=1) for rows in hidden]
        self._gains = [rows.float().square().mean(dim=1).rsqrt() for rows in hidden]  # the norm's
        (self._all,) = summed([((x.T @ x).double(),) for x in self.inputs])
        self._scale = self._all.diagonal().median() / self._all[-1, -1]  # of an input's square

    def solve(
        self, codes: Sequence[dict[int, Tensor]], wish: Wish, focus: Tensor | None = None
    ) -> tuple[Tensor, float] | None:
        """[channels, width + 1] that give the `codes` (by tree, and then row), and their mean squared error.

        It reads mainly along `focus` [width, count], if that is given.
        """
        if wish.trim and (fit := self.solve(codes, wish := wish._replace(trim=False), focus)):
            codes = [
                _close(own, x @ fit[0].T, TRIM * fit[1]) for x, own in zip(self.inputs, codes, strict=True)
            ]
        parts = []
        for x, gains, own in zip(self.inputs, self._gains, codes, strict=True):
            if own:
                rows, gain = x[list(own)], gains[list(own), None] ** wish.scaled
                wanted = torch.stack(list(own.values())).to(x) * gain
                parts.append((rows.T @ rows, rows.T @ wanted, wanted.square().sum(), gain.sum()))
        if not (sums := summed([tuple(term.double() for term in part) for part in parts])):
            return None
        count, first = sums[0][-1, -1], self.inputs[0][0, :, None].double()
        gain = sums[3] / count
        squares, products, energy = sums[0] / count, sums[1] / count / gain, sums[2] / count / gain**2
        others = self._all - sums[0]
        others *= wish.others / others[-1, -1].clamp(min=1)
        penalty = F.pad(torch.ones(len(squares) - 1), (0, 1)).diag().to(squares)
        if focus is not None:
            axes = F.pad(torch.linalg.qr(focus.double()).Q, (0, 0, 0, 1))
            penalty += UNFOCUSED * (penalty - axes @ axes.T)
        penalty *= self._scale * wish.ridge * (1 + FEW / count)
        idle, rest = (
            F.pad(torch.tensor(v).double(), (0, products.shape[1] - len(v))).to(squares)
            for v in (wish.idle, wish.rest)
        )
        weight = torch.linalg.solve(
            squares + others + first @ first.T + penalty, products + others[:, -1:] * idle + first * rest
        )
        error = energy + (weight * (squares @ weight - 2 * products)).sum()
        return weight.T.float(), error.item() / len(idle)

    def tell(self, rows: Sequence[Collection[int]], first: bool) -> tuple[Tensor, float] | None:
        """1 for each tree's `rows` and 0 for all others. `first` says whether they include the first row.

        The few others that look like them ("next" like "last") would hardly count, so they join the code.
        """
        codes, wish = [dict.fromkeys(own, torch.ones(1)) for own in rows], Wish(0.001, 3.0, rest=(first,))
        for _ in range(0 if first else PASSES - 1):
            if (fit := self.solve(codes, wish)) is None:
                return None
            for x, own in zip(self.inputs, codes, strict=True):
                mistaken = ((x @ fit[0][0]).abs() > DOUBT).nonzero()[:, 0].tolist()
                own |= dict.fromkeys(set(mistaken) - own.keys(), torch.zeros(1))
        return self.solve(codes, wish)


def _close(codes: dict[int, Tensor], found: Tensor, most: float) -> dict[int, Tensor]:
    return {row: code for row, code in codes.items() if (found[row].cpu() - code).square().mean() <= most}


def summed(parts: list[tuple[Any, ...]]) -> list[Any]:
    """Term by term, over all processes."""
    own = [[sum(terms) for terms in zip(*parts, strict=True)]] if parts else []
    return [sum(terms) for terms in zip(*gather_object(own), strict=True)]
