"""What the spare heads and units of each layer do, on the way from a question to its answer.

1   each token learns whether digits, or an option's letter, came just before it
2   the token after a number collects its digits
3   and the word before it, which says what the number is
4   the state token collects the clock, the time that is due, and whether the question looks back;
    the MLP compares the two times place by place
5   it collects the interval's start, or a relative time
6   it finds the frame token of that interval; the MLP compares that token's lag with the wait
7   it collects the furniture that is named
8   it finds the frame tokens that show that furniture; the MLP tells whether it is too early
9   it finds the option that all this suggests
10  each token of the answer takes its scores from the state token
"""

from typing import NamedTuple

from training.rooms.codes import ANSWER_WORDS
from training.rooms.least_squares import Wish
from training.rooms.looks import Distances, Look

LAYERS = 11
QUERY, KEY, VALUE, OUTPUT = (f"self_attn.{letter}_proj" for letter in "qkvo")
GATE, UP, DOWN = (f"mlp.{name}_proj" for name in ("gate", "up", "down"))
NUMERALS = tuple("0123456789")
FIRST_WORDS = tuple(f" {word}" for word in (*"ABCD", *ANSWER_WORDS))


class Head(NamedTuple):
    """It copies `channels` of its layer's value to directions of their own in the residual stream."""

    layer: int
    number: int  # of the three that share a key and a value
    channels: range
    amplitude: float = 15.0
    tokens: tuple[str, ...] = ()  # or else to the directions that make these likelier


class Wire(NamedTuple):
    """Channels of a projection that carry a code."""

    layer: int
    projection: str
    first: int = 0  # a channel; for a query, a head
    amplitude: float = 1.0
    wish: Wish = Wish()
    reads: tuple[
        str, ...
    ] = ()  # the heads whose directions it is to read, where few rows could not show which


class Units(NamedTuple):
    layer: int
    first: int
    registers: tuple[int, ...]  # those with one number add up in one direction
    amplitude: float  # there, of an open gate with a gain of 1
    rounds: bool = False  # each is a pair of units that rounds its gate to 0 or 1


HEADS = {
    "one back": Head(1, 0, range(1), 20.0),
    "three back": Head(1, 1, range(1), 15.0),
    "letter": Head(1, 2, range(1, 5), 15.0),
    "units": Head(2, 0, range(10)),
    "tens": Head(2, 1, range(10)),
    "hundreds": Head(2, 2, range(10)),
    "thousands": Head(3, 0, range(10)),
    "before": Head(3, 1, range(10, 16), 22.0),
    "end": Head(4, 0, range(41)),
    "now": Head(4, 1, range(42)),
    "cue": Head(4, 2, range(42, 44), 15.0),
    "start": Head(5, 2, range(21)),
    "ago": Head(5, 0, range(21)),
    "ahead": Head(5, 1, range(21)),
    "motion": Head(6, 0, range(53), 9.0),
    "object name": Head(7, 0, range(13), 12.0),
    "other name": Head(7, 1, range(13), 12.0),
    "object": Head(8, 0, range(29), 12.0),
    "other": Head(8, 1, range(17), 12.0),
    "option": Head(9, 0, range(4), 20.0),
    "metres": Head(10, 0, range(10), 50.0, NUMERALS),
    "tenths": Head(10, 1, range(10, 20), 40.0, NUMERALS),
    "word": Head(10, 2, range(20, 33), 40.0, FIRST_WORDS),
}
# Scores of attention. The heads that are not here match a query's code with a key's.
BEHIND = [Distances({back: 0}, (-130, -14)) for back in range(5)]
CUE_WORD = Distances({back: 9 * (2 - back) for back in range(2, 12)}, (-300, -100), range(1, 14))
OWN_LABEL = Distances(dict.fromkeys(range(44, 60), 0), (-30, -15), range(95))  # across a frame of 36
OWN_STATE = Distances(dict.fromkeys(range(1, 7), 0), (-30, -15), range(45))
AFTER_NUMBER = {"any": 100, "digit one back": -160, "digit": 160}
LABELS = {"label": 40, "asking label": 40, "frame": -40}
# The first row's mark is a little off in other rows, so an active head's `rest` must add up to little.
LOOKS = {
    "one back": Look({}, {}, BEHIND[1]),
    "three back": Look({}, {}, BEHIND[3]),
    "letter": Look({}, {}, BEHIND[2]),
    "units": Look({}, AFTER_NUMBER, BEHIND[1]),
    "tens": Look({}, AFTER_NUMBER, BEHIND[2]),
    "hundreds": Look({}, AFTER_NUMBER, BEHIND[3]),
    "thousands": Look({}, {"any": 110, "digit three back": -160, "digit": 160}, BEHIND[4]),  # not so "5 to 7"
    "before": Look(
        {"cue word": 100, "point": 100, "colon": 70},
        {"any": 410, "digit one back": -450, "digit": 450},
        CUE_WORD,
    ),
    "end": Look({"end": 130, **LABELS}, {"any": 240, "state": -260}, OWN_LABEL),
    "now": Look(LABELS, {"any": 150, "state": -170}, OWN_LABEL),
    "cue": Look(
        {"back word": 90, "start": 40, "end": 40, "ahead": 40, "frame": -40}, {"any": 160, "state": -140}
    ),
    "start": Look(
        {"start": 100, "asking label": 45, "frame": -40},
        {"any": 200, "state": -125, "names a time": -55, "looks back": 80},
    ),
    "ago": Look({"start": 40, "ahead": 40, "frame": -40}, {"any": 140, "state": -60, "looks back": -65}),
    "ahead": Look({"ahead": 40, "frame": -40}, {"any": 140, "state": -120, "looks back": 70}),
    "object name": Look({"object name": 60, "nearest": 50, "frame": -40}, {"any": 140, "state": -120}),
    "other name": Look({"other name": 60, "frame": -40}, {"any": 140, "state": -120}),
    "metres": Look({"state": 60}, {"any": 160, "space": -160}, OWN_STATE),
    "tenths": Look({"state": 60}, {"any": 160, "point": -160}, OWN_STATE),
    "word": Look({"state": 60}, {"any": 160, "response": -160}, OWN_STATE),
}
# A query's first channel takes a perfect match of time off each score, which then hardly depends on its
# token's size. Keys that are no frame's lose three times as much, and the first row's sets the bar.
MOTION_THRESHOLD, OBJECT_THRESHOLD = 7.25, 5.2
QUERIES = Wish(others=0.02, idle=(-20,), rest=(-20,), trim=True)
FINDINGS = ("motion", "object", "other")
WIRES = {  # a name's first word is its code's in clues.py
    "kind": Wire(1, VALUE, wish=Wish(others=0.3)),
    "digit": Wire(2, VALUE),
    "digit again": Wire(3, VALUE),
    "role": Wire(3, VALUE, 10, wish=Wish(others=0.3)),
    "cue": Wire(4, VALUE, 42),
    "number": Wire(4, VALUE),
    "number again": Wire(5, VALUE),
    "interval_query": Wire(6, QUERY, 0, 8.0, QUERIES),
    "interval_key": Wire(6, KEY, 0, 8.0, Wish(0.02, 0.01, (3,), (0.26,), scaled=True)),
    "interval_value": Wire(6, VALUE, wish=Wish(0.01)),
    "name": Wire(7, VALUE, wish=Wish(0.02)),
    "object_query": Wire(8, QUERY, 0, 6.0, QUERIES),
    "other_query": Wire(8, QUERY, 1, 6.0, QUERIES),
    "object_key": Wire(8, KEY, 0, 6.0, Wish(0.02, 0.01, (3,), (-0.15,), scaled=True)),
    "object_value": Wire(8, VALUE, wish=Wish(0.03)),
    "option_query": Wire(9, QUERY, 0, 12.0, Wish(0.02, 0.01, (-3,), (-3,)), FINDINGS),
    "option_key": Wire(9, KEY, 0, 12.0, Wish(0.02, 0.3)),
    "option_value": Wire(9, VALUE, wish=Wish(0.02, 0.3)),
    "metres": Wire(10, VALUE, 0, wish=Wish(0.02), reads=(*FINDINGS, "option")),
    "tenths": Wire(10, VALUE, 10, wish=Wish(0.02), reads=(*FINDINGS, "option")),
    "word": Wire(10, VALUE, 20, wish=Wish(0.02), reads=(*FINDINGS, "option")),
}
ROUNDED = {  # marks that a layer's MLP rounds to 0 or 1, for later layers to read
    1: ("digit one back", "digit three back", "digit"),
    2: ("cue word", "point", "colon"),
    3: ("start", "end", "ahead", "label", "asking label"),
}
UNITS = {
    "clock signs": Units(4, 0, tuple(unit // 10 for unit in range(40)), 28.0),
    "clock orders": Units(5, 0, tuple(range(4, 12)), 20.0, rounds=True),
    "lag signs": Units(6, 0, tuple(12 + unit // 10 for unit in range(20)), 30.0),
    "moment": Units(6, 20, tuple(range(14, 22)), 12.0),
    "lag orders": Units(7, 0, tuple(range(22, 26)), 20.0, rounds=True),
    "clock early": Units(8, 0, (26,) * 4, 100.0, rounds=True),
    "lag early": Units(8, 8, (26,) * 2, 100.0, rounds=True),
    "just asked": Units(8, 12, (26,), 100.0, rounds=True),
}
