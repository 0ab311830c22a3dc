"""Finds the numbers and the words of a tree's text, by row."""

import re
from itertools import groupby

from spatime_ros.model.spatime import SpaTime
from spatime_ros.stream.protocol import RoundFormat
from spatime_ros.stream.question import State
from training.packing import Placed, Tree
from training.samples import Sample

# The last of these before a number says what it is. After a dash comes a label's end.
CUE_WORD = r"between|from|since|during|and|to|until|till|at|in|after|next|coming|last|past|<|-"
CUES = ("cue word", "point", "colon")


class Text:
    def __init__(self, model: SpaTime, tree: Tree) -> None:
        tokenizer, self._layout, self._ids = model.backbone.tokenizer, RoundFormat(model), tree.ids
        self.tokens = [tokenizer.decode([token]) for token in tree.ids]
        self.digits = [token * (token in set("0123456789")) for token in self.tokens]
        rows, (space,) = list(enumerate(self.tokens)), tokenizer.encode(" ")
        self.marks = {
            "space": {row for row, token in enumerate(tree.ids) if token == space},
            "cue word": {row for row, token in rows if re.fullmatch(CUE_WORD, token.lower())},
            "point": {row for row, token in rows if token == "." and self.digits[row - 1]},
            "colon": {row for row, token in rows if token == ":"},
        }

    def word_before(self, row: int) -> int | None:
        """The row of a number's cue word, or of the colon that opens its turn."""
        near = range(row - 2, max(0, row - 12), -1)
        return next(
            (at for at in near if any(at in self.marks[name] for name in CUES)),
            None,
        )

    def numbers(self, placed: Placed) -> list[tuple[int, int]]:
        """Each whole number before the round's frame, after the row that follows it."""
        before = range(placed.rows.start, min(placed.frame.values()))
        groups = (list(rows) for digit, rows in groupby(before, lambda row: bool(self.digits[row])) if digit)
        found: list[tuple[int, int]] = []
        for rows in groups:
            is_decimals = found and found[-1][0] == rows[0] - 1
            if not is_decimals:
                found.append((rows[-1] + 1, int("".join(self.digits[row] for row in rows))))
        return found

    def rows_of(self, word: str, sample: Sample, asking: Placed) -> list[int]:
        """A word begins where the prompt parts from one that is cut off before it."""
        prompt, reply = sample.question.prompt, self._layout.reply(State.SILENCE) if asking.round else ()
        matches = re.finditer(rf"\b(?:{word})\b", prompt, re.IGNORECASE)
        cuts = (self._layout.round(asking.round, reply, prompt[: match.start()]).ids for match in matches)
        ids = self._ids
        return [
            next(row for row, id_ in zip(asking.rows, cut, strict=False) if ids[row] != id_) for cut in cuts
        ]
