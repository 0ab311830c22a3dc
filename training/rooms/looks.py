"""Where a spare head looks, as the sum of three terms: of the distance, of the key's marks, and for the
dialogue's first row of the query's marks. A head that has nothing to say rests on that row.

A mark is a yes or no that is read off a token, such as "follows a digit". Free queries and keys would learn
the few thousand questions by heart; these have nothing to learn them with.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from spatime_ros.model.rope import Rope, rotate
from training.packing import Path, Tree

REACH = 4500  # positions in a window, and some

Evidence = tuple[int, list[int], Path]  # a row, those that it should attend to, and its dialogue


class Distances(NamedTuple):
    scores: Mapping[int, float]  # by positions back
    elsewhere: tuple[float, float]  # the least and the most
    free: range = range(0)  # where it may fall from one to the other


class Look(NamedTuple):
    keys: Mapping[str, float]  # the score of each mark
    rest: Mapping[str, float]  # the first row's, by the query's marks; "any" is always 1
    distances: Distances | None = None


def marks_of(looks: Sequence[Look]) -> list[str]:
    return sorted({"first", *(mark for look in looks for mark in (*look.keys, *look.rest))} - {"any"})


def weights(
    looks: Mapping[int, Look], marks: Mapping[str, Tensor], rope: Rope, dim: int
) -> tuple[dict[int, Tensor], Tensor]:
    """Each head's query [dim, width + 1], and their key. `marks` holds the reader [width + 1] of each."""
    one, pairs = marks["any"], dim // 2
    slow = [(pairs - 1 - n) % pairs for n in range(1 + len(looks))]  # the pairs that RoPE barely turns
    fast = [pair for pair in range(pairs) if pair not in slow]
    key = one.new_zeros(dim, len(one))
    key[fast], key[slow[-1]] = one, marks["first"]
    queries = {}
    for own, (head, look) in zip(slow, looks.items(), strict=False):
        query = torch.zeros_like(key)
        if look.distances:
            query[[*fast, *(pair + pairs for pair in fast)]] = (
                _waves(look.distances, rope, fast).to(one)[:, None] * one
            )
        query[own], key[own] = one, sum((score * marks[name] for name, score in look.keys.items()), 0 * one)
        query[slow[-1]] = sum((score * marks[name] for name, score in look.rest.items()), 0 * one)
        queries[head] = query * dim**0.5
    return queries, key


def shares(tree: Tree, queries: Tensor, keys: Tensor, cases: Sequence[Evidence], rope: Rope) -> list[float]:
    """Of one head's attention, on each case's evidence. `queries` and `keys` are [rows, dim]."""
    queries, keys = (rotate(part, *rope.cos_sin(tree.positions, part)) for part in (queries, keys))
    found = []
    for row, evidence, path in cases:
        seen = torch.cat(
            [
                torch.arange(p.rows.start, min(p.rows.stop, row + 1))
                for p in path
                if p.rows and p.rows.start <= row
            ]
        )
        scores = keys @ queries[row] / keys.shape[1] ** 0.5
        found.append((scores[evidence].logsumexp(0) - scores[seen].logsumexp(0)).exp().item())
    return found


def _waves(distances: Distances, rope: Rope, pairs: list[int]) -> Tensor:
    """The shortest query whose product with a constant key keeps to `distances` as RoPE turns it."""
    cos, sin = rope.cos_sin(torch.arange(REACH).expand(3, -1), torch.zeros(0))
    waves = torch.cat([cos[:, pairs], -sin[:, pairs]], dim=1).double()
    low, high = (torch.full((REACH,), float(bound), dtype=torch.float64) for bound in distances.elsewhere)
    high[distances.free] = max(distances.scores.values())
    for distance, score in distances.scores.items():
        low[distance] = high[distance] = score
    importance = 1 + 100 * (torch.arange(REACH) < 16).double()
    query = waves.new_zeros(waves.shape[1], requires_grad=True)
    optimizer = torch.optim.LBFGS([query], max_iter=1000, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        scores = waves @ query
        total = (scores - scores.detach().clamp(low, high)).square() @ importance + 2e-3 * query @ query
        (query.grad,) = torch.autograd.grad(total, query)
        return total

    optimizer.step(loss)
    return query.detach()
