"""Lays out a scene's questions as one tree, so that the rounds they share are computed once."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from spatime_ros.benchmark.questions import Sample
from spatime_ros.model.attention import Run
from spatime_ros.model.spatime import SpaTime
from spatime_ros.settings import Index
from spatime_ros.stream.protocol import Block, RoundFormat, embed_block
from spatime_ros.stream.question import State


@dataclass(frozen=True, kw_only=True)
class Thinning:
    """The most of a tree to compute; None is all. What stays keeps its true position.

    Timing can be learnt from a fraction of the tokens, at a fraction of the cost.
    """

    frame_tokens: Index | None = None
    trunk_rounds: Index | None = None
    standby_rounds: Index | None = None  # of each branch, besides its asking round


@dataclass
class Targets:
    """What one question supervises along its whole path, by rows of the pass."""

    states: dict[int, State] = field(default_factory=dict)  # in the order of the rounds
    text: dict[int, int] = field(default_factory=dict)  # answer and end-of-turn tokens

    def before(self, row: int) -> "Targets":
        return Targets(
            {at: state for at, state in self.states.items() if at < row},
            {at: token for at, token in self.text.items() if at < row},
        )


class Tree:
    """One forward pass. `frames` holds each round's fused tokens, by round number and in order."""

    def __init__(
        self,
        model: SpaTime,
        frames: Mapping[int, Tensor],
        samples: Sequence[Sample],
        thinning: Thinning = Thinning(),
        rng: random.Random | None = None,
    ) -> None:
        self._model, self._layout, self._frames = model, RoundFormat(model), frames
        self._thinning, self._rng = thinning, rng or random.Random(0)
        self._embeddings: list[Tensor] = []
        self._positions: list[Tensor] = []
        self._rows = 0
        self._forks: dict[int, tuple[int, int]] = {}  # the row and the position at which each round begins
        self.samples = samples
        self.runs: list[Run] = []
        trunk = self._add_trunk(max(sample.ask_round for sample in samples))
        self.targets = [self._add_branch(sample, trunk) for sample in samples]

    def __len__(self) -> int:
        return self._rows

    def hidden_states(self) -> Tensor:
        """[rows, width]."""
        return self._model.backbone(torch.cat(self._embeddings), torch.cat(self._positions, dim=1), self.runs)

    def _add_trunk(self, last_fork: int) -> Targets:
        targets, opening = Targets(), self._layout.opening()
        self._add(opening, 0)
        position = opening.extent
        numbers = [number for number in self._frames if number < last_fork]
        shown = self._some(numbers, self._thinning.trunk_rounds)
        for number in numbers:
            self._forks[number] = self._rows, position
            reply = self._trunk_reply(number)
            block = self._layout.round(number, reply)
            if number in shown:
                self._add_round(block, position, number, reply, State.SILENCE, targets)
            position += block.extent
        self._forks[last_fork] = self._rows, position
        self.runs.append(Run(slice(0, self._rows)))
        return targets

    def _add_branch(self, sample: Sample, trunk: Targets) -> Targets:
        first_row, (fork_row, position) = self._rows, self._forks[sample.ask_round]
        targets = trunk.before(fork_row)
        numbers = [number for number in self._frames if sample.ask_round <= number <= sample.answer_round]
        shown = {numbers[0], numbers[-1], *self._some_standby(numbers[1:-1])}
        reply, question = self._trunk_reply(sample.ask_round), sample.question.prompt
        for number in numbers:
            state = State.RESPONSE if number == sample.answer_round else State.STANDBY
            block = self._layout.round(number, reply, question)
            if number in shown:
                self._add_round(block, position, number, reply, state, targets)
            position += block.extent
            reply, question = self._layout.reply(State.STANDBY), ""
        reply = self._layout.reply(State.RESPONSE, sample.answer)
        targets.text |= dict(enumerate(reply[1:], start=self._rows))
        self._add(Block.of_text(reply[:-1]), position)
        self.runs.append(Run(slice(first_row, self._rows), prefix=fork_row))
        return targets

    def _trunk_reply(self, number: int) -> list[int]:
        """A tree that starts after round 0 is a window of a longer stream, so it too opens with a reply."""
        return self._layout.reply(State.SILENCE) if number else []

    def _add_round(
        self, block: Block, position: int, number: int, reply: list[int], state: State, targets: Targets
    ) -> None:
        targets.text |= dict(enumerate(reply[1:], start=self._rows))
        self._add(block, position, self._frames[number])
        targets.states[self._rows - 1] = state

    def _add(self, block: Block, position: int, frame: Tensor | None = None) -> None:
        rows = range(len(block.ids))
        in_frame = rows[block.frame or slice(0)]
        dropped = set(in_frame) - self._some(in_frame, self._thinning.frame_tokens)
        kept = [row for row in rows if row not in dropped]
        self._embeddings.append(embed_block(self._model, block, frame)[kept])
        self._positions.append(position + block.positions[:, kept])
        self._rows += len(kept)

    def _some(self, items: Sequence[int], most: int | None) -> set[int]:
        return set(items if most is None or len(items) <= most else self._rng.sample(items, most))

    def _some_standby(self, numbers: list[int]) -> set[int]:
        most = self._thinning.standby_rounds
        # The last round of waiting is the hardest to get right. Were it always shown, it would be a cue.
        if most and numbers and self._rng.random() < 0.7:
            return {numbers[-1], *self._some(numbers[:-1], most - 1)}
        return self._some(numbers, most)
