"""Turns a question's clues into what the hints ask of its rows: facts to hold, and rows to attend to."""

from collections.abc import Iterator
from itertools import groupby
from string import ascii_uppercase

from spatime_ros.model.spatime import SpaTime
from spatime_ros.stream.protocol import RoundFormat
from spatime_ros.stream.question import State
from training.packing import Path, Placed, Tree, answer_rows
from training.rooms.store import LABELS, NOTHING
from training.samples import Sample

WORDS = ["Forward", "Backward", "Left", "Right", "Up", "Down", "Near", "Far", "Nowhere", *LABELS]
PLACES = ("units", "tens", "hundreds")
NO_DIGIT = 10
WAITS = range(-2, 5)  # rounds until the answer is due, clipped
TIMES = ("start", "end", "span", "now")
REST = [0]  # the first row, where a head with nothing to say attends

Fact = tuple[str, int, int]  # a probe, a row and the right class
Look = tuple[str, int, list[int]]  # a head's role, a row, and the rows that it should attend to


class Reader:
    def __init__(self, model: SpaTime, tree: Tree) -> None:
        self._layout, self._tree = RoundFormat(model), tree
        digits = {model.backbone.tokenizer.encode(str(digit))[0]: digit for digit in range(10)}
        self._digits = [digits.get(token, NO_DIGIT) for token in tree.ids]  # by row

    def shared_facts(self) -> Iterator[Fact]:
        """What each frame token shows, and a number's digits, at the token that shows it to be whole."""
        for placed in self._tree.rounds():
            if placed.features and (classes := placed.features.classes) is not None:
                yield from (("shows", row, int(classes[token])) for token, row in placed.frame.items())
            for row, number in self._numbers(placed):
                yield from _digit_facts("number", row, number)

    def shared_looks(self) -> Iterator[tuple[Look, Path]]:
        """The token after a number finds each of its digits by its distance."""
        rounds = {p.rows.start: (p, path) for _, path in self._tree.questions for p in path if p.frame}
        for placed, path in rounds.values():
            for row, _ in self._numbers(placed):
                yield from (((place, row, [row - back]), path) for back, place in enumerate(PLACES, start=1))

    def facts(self, sample: Sample, path: Path) -> Iterator[Fact]:
        clues = sample.clues
        for placed, answer in _open_rounds(sample, path):
            times = {**clues.times, "now": placed.round}
            for row in (placed.state_row, *answer):
                for name in TIMES:
                    yield from _digit_facts(name, row, times.get(name))
                yield from ((name, row, clues.facts.get(name, NOTHING)) for name in ("object", "other"))
            wait = WAITS[-1] * (placed.state == State.STANDBY)
            wait = times["end"] - placed.round if "end" in times else wait
            yield "wait", placed.state_row, min(max(wait, WAITS[0]), WAITS[-1]) - WAITS[0]
            if clues.evidence_round >= 0:
                # The answer's own tokens would give it away, so only the rows before them are asked.
                asked = {"word": answer[:1], "letter": answer[:1], "metres": answer[:2], "tenths": answer}
                for name in sorted(asked.keys() & clues.facts.keys()):
                    yield from ((name, row, clues.facts[name]) for row in asked[name])

    def looks(self, sample: Sample, path: Path) -> Iterator[Look]:
        clues, asking = sample.clues, next(placed for placed in path if placed.round == sample.ask_round)
        *written, (label, _), _ = self._numbers(asking)  # a round's label has two numbers
        # A time that the question does not write is reckoned from its asking round.
        sources = dict.fromkeys(clues.times, label)
        sources |= {
            name: row for row, number in written for name in clues.written if clues.times[name] == number
        }
        frame = next((placed.frame for placed in path if placed.round == clues.evidence_round), {})
        for placed, answer in _open_rounds(sample, path):
            sources["now"] = self._numbers(placed)[-2][0]
            for row in (placed.state_row, *answer):
                yield from ((name, row, [sources[name]] if name in sources else REST) for name in TIMES)
            if clues.awaits and not answer:
                yield "object", placed.state_row, REST
            for role in ("motion", "object", "other") if answer else ():
                if evidence := [frame[t] for t in clues.tokens.get(role, {}).get(clues.evidence_round, ())]:
                    yield from (
                        (role, row, evidence) for row in [placed.state_row] * clues.awaits + [*answer]
                    )
            if answer and "letter" in clues.facts and clues.evidence_round >= 0:
                yield "option", answer[0], [self._option_row(sample, asking)]

    def _numbers(self, placed: Placed) -> list[tuple[int, int]]:
        """Each number before the round's frame, after the row that follows it."""
        found = []
        before = range(placed.rows.start, min(placed.frame.values()))
        for is_number, group in groupby(before, lambda row: self._digits[row] != NO_DIGIT):
            if is_number and (rows := list(group)):
                found.append((rows[-1] + 1, int("".join(str(self._digits[row]) for row in rows))))
        return found

    def _option_row(self, sample: Sample, asking: Placed) -> int:
        """The right option's first word is where the prompt parts from one that is cut off before it."""
        prompt, letter = sample.question.prompt, ascii_uppercase[sample.clues.facts["letter"]]
        reply = self._layout.reply(State.SILENCE) if sample.ask_round else ()
        cut = self._layout.round(sample.ask_round, reply, prompt[: prompt.index(f"\n{letter}. ") + 3])
        return next(row for row, id_ in zip(asking.rows, cut.ids, strict=False) if self._tree.ids[row] != id_)


def _open_rounds(sample: Sample, path: Path) -> Iterator[tuple[Placed, range]]:
    """The rounds from asking to answering, each with the rows that predict a spatial answer."""
    for placed in path:
        if placed.state in (State.STANDBY, State.RESPONSE):
            yield placed, range(0) if sample.imitate else answer_rows([placed])[:-1]


def _digit_facts(name: str, row: int, number: int | None) -> Iterator[Fact]:
    for power, place in enumerate(PLACES):
        yield f"{name} {place}", row, NO_DIGIT if number is None else number // 10**power % 10
