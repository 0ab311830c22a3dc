"""Fits the spare heads and units to circuit.py, a layer at a time.

From answers alone, a small model needs far more questions than a CPU can show it before it finds the token
that holds an interval. Here each step of that search has targets of its own, and the data passes just once.
"""

import logging
from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from spatime_ros.model.spatime import SpaTime
from training.packing import Tree
from training.rooms.circuit import (
    DOWN,
    GATE,
    HEADS,
    KEY,
    LAYERS,
    LOOKS,
    OUTPUT,
    QUERY,
    ROUNDED,
    UNITS,
    UP,
    VALUE,
    WIRES,
    Head,
)
from training.rooms.clues import Wishes
from training.rooms.least_squares import Regression, Wish
from training.rooms.looks import marks_of, shares, weights

log = logging.getLogger("training")

OPEN = 10.0  # an open gate's input, where SiLU is straight
ROUNDED_AMPLITUDE = 25.0
MARK_STEP, SIGN_STEP = (0.3, 0.6), (0.3, 0.5)
CHECKED = 20  # trees, for the log
REGISTERS = 1 + max(max(units.registers) for units in UNITS.values())


class Solver:
    def __init__(self, model: SpaTime, trees: Sequence[Tree], directions: Tensor) -> None:
        """Each process brings its own `trees`. `directions` [width, count] are free to write in."""
        self._backbone, self._trees = model.backbone, trees
        self._wishes = [Wishes(model, tree) for tree in trees]
        self._directions, self._taken = directions, REGISTERS
        self._written: dict[str, Tensor] = {}  # each head's directions
        self._dim = model.backbone.cache_shape[2]

    @torch.no_grad()
    def run(self) -> None:
        hidden = [tree.embeddings for tree in self._trees]
        states = [[placed.state_row for placed in tree.rounds()] for tree in self._trees]
        for number, block in enumerate(self._backbone.decoder.layers[:LAYERS]):
            for name in (QUERY, KEY, VALUE, OUTPUT, GATE, UP, DOWN):
                for parameter in _spare(block, name).parameters():
                    parameter.zero_()
            if heads := {role: head for role, head in HEADS.items() if head.layer == number}:
                self._attention(block, number, heads, hidden, states)
            if number == LAYERS - 1:
                return
            with self._backbone.autocast():
                hidden = [tree.attend(number, rows) for tree, rows in zip(self._trees, hidden, strict=True)]
            if number in ROUNDED:
                self._round_off(
                    block, number, Regression(block.post_attention_layernorm, hidden, [()] * len(hidden))
                )
            if names := [name for name, units in UNITS.items() if units.layer == number]:
                self._mlp(block, names, Regression(block.post_attention_layernorm, hidden, states))
            with self._backbone.autocast():
                hidden = [rows + block.mlp(block.post_attention_layernorm(rows)) for rows in hidden]

    def _attention(
        self, block: Any, number: int, heads: dict[str, Head], hidden: list[Tensor], states: list[list[int]]
    ) -> None:
        regression = Regression(block.input_layernorm, hidden, states)
        dim, wires = self._dim, {name: wire for name, wire in WIRES.items() if wire.layer == number}
        for name, wire in wires.items():
            codes = [wishes.codes[name.split()[0]] for wishes in self._wishes]
            read = [self._written[role] / block.input_layernorm.weight[:, None] for role in wire.reads]
            if fit := regression.solve(codes, wire.wish, torch.cat(read, dim=1) if read else None):
                log.info("layer %d: %s has an error of %.4f", number, name, fit[1])
                channels = torch.arange(len(fit[0]))
                if wire.projection != VALUE:  # RoPE's pairs from the slowest, which barely turn in a window
                    channels = (dim // 2 - 1 - channels // 2 + channels % 2 * dim // 2) % dim
                first = wire.first * (dim if wire.projection == QUERY else 1)
                _set(_spare(block, wire.projection), first + channels, wire.amplitude * fit[0])
        output = _spare(block, OUTPUT).weight
        if looks := {head.number: LOOKS[role] for role, head in heads.items() if role in LOOKS}:
            regression = Regression(block.input_layernorm, hidden, [()] * len(hidden))
            marks = self._marks(number, marks_of(list(looks.values())), regression)
            queries, key = weights(looks, marks, self._backbone.rope, dim)
            _set(_spare(block, KEY), torch.arange(dim), key)
            for index, query in queries.items():
                _set(_spare(block, QUERY), index * dim + torch.arange(dim), query)
            for role in (role for role in heads if role in LOOKS):
                cases = zip(self._trees[:CHECKED], regression.inputs, self._wishes, strict=False)
                query, rope = queries[heads[role].number], self._backbone.rope
                found = [
                    s
                    for tree, x, own in cases
                    for s in shares(tree, x @ query.T, x @ key.T, own.looks[role], rope)
                ]
                log.info("layer %d: %s finds %.4f of its evidence", number, role, torch.tensor(found).mean())
        for role, head in heads.items():
            columns = (head.number * dim + torch.tensor(head.channels)) % output.shape[1]
            directions = self._towards(head.tokens) if head.tokens else self._take(len(columns))
            self._written[role] = directions
            output[:, columns] = (head.amplitude * directions).to(output)

    def _marks(self, number: int, names: Sequence[str], regression: Regression) -> dict[str, Tensor]:
        """The reader [width + 1] of each. One that the data never shows reads 0."""
        one = F.pad(regression.inputs[0].new_ones(1), (self._backbone.width, 0))
        readers = {"any": one} | dict.fromkeys(names, 0 * one)
        for name in names:
            if fit := regression.tell([wishes.marks[name] for wishes in self._wishes], name == "first"):
                log.info("layer %d: the mark %s has an error of %.4f", number, name, fit[1])
                readers[name] = fit[0][0]
        return readers

    def _round_off(self, block: Any, number: int, regression: Regression) -> None:
        marks = self._marks(number, ROUNDED[number], regression)
        readers = torch.stack([marks[name] for name in ROUNDED[number]])
        _set_steps(block, 0, readers, self._take(len(readers)) * ROUNDED_AMPLITUDE, MARK_STEP)

    def _mlp(self, block: Any, names: list[str], regression: Regression) -> None:
        for name in names:
            layer, first, registers, amplitude, rounds = UNITS[name]
            own, directions = torch.arange(first, first + len(registers)), self._free(registers) * amplitude
            _spare(block, DOWN).weight[:, own] = directions / OPEN
            for projection, size, idle in ((GATE, OPEN, (-3.0,) * len(own)), (UP, 1.0, ())):
                codes = [wishes.units[name, projection] for wishes in self._wishes]
                if fit := regression.solve(codes, Wish(0.002, 0.005, idle, idle, trim=True)):
                    log.info("layer %d: the %s of %s has an error of %.4f", layer, projection, name, fit[1])
                    if rounds:
                        _set_steps(block, first, fit[0], directions, SIGN_STEP)
                    else:
                        _set(_spare(block, projection), own, size * fit[0])

    def _take(self, count: int) -> Tensor:
        self._taken += count
        return self._free(range(self._taken - count, self._taken))

    def _free(self, numbers: Sequence[int]) -> Tensor:
        return self._directions[:, torch.tensor(numbers) % self._directions.shape[1]]

    def _towards(self, tokens: Sequence[str]) -> Tensor:
        """[width, tokens]: each raises its own token's logit and no other's among them."""
        backbone = self._backbone
        rows = backbone.head.weight[[backbone.tokenizer.encode(token)[0] for token in tokens]]
        directions = torch.linalg.pinv((rows * backbone.decoder.norm.weight).float())
        return directions / directions.norm(dim=0).mean()


def _spare(block: Any, projection: str) -> Any:
    return block.get_submodule(projection).spare


def _set_steps(
    block: Any, first: int, readers: Tensor, directions: Tensor, step: tuple[float, float]
) -> None:
    """Two units for each of `readers` [count, width + 1]: a ramp less a later one is a `step` of 1."""
    one = F.pad(readers.new_ones(len(readers), 1), (readers.shape[1] - 1, 0))
    for at, (start, sign) in enumerate(zip(step, (1, -1), strict=True)):
        own = first + at + 2 * torch.arange(len(readers))
        _set(_spare(block, GATE), own, (readers - start * one) * OPEN / (step[1] - step[0]))
        _set(_spare(block, UP), own, sign * one)
        _spare(block, DOWN).weight[:, own] = directions / OPEN


def _set(linear: Any, outputs: Tensor, weight: Tensor) -> None:
    """In a model smaller than `small`, the outputs wrap around."""
    outputs = outputs % linear.out_features
    linear.weight[outputs], linear.bias[outputs] = (
        weight[:, :-1].to(linear.weight),
        weight[:, -1].to(linear.bias),
    )
