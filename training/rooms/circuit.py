"""What the spare heads and units of each layer do, on the way from a question to its answer.

1   each token learns whether digits, a word like "from", or an option's letter came just before it
2   the token after a number collects its digits
3   and the word before it, which says what the number is; the MLP gives each state token its anchor
4   the state token collects the clock, the time that is due, and whether the question looks back;
    the MLP compares the two times place by place
5   it collects the interval's start, or a relative time
6   it finds the frame token of that interval; the MLP compares that token's lag with the wait
7   it collects the furniture that is named, and what is asked
8   it finds the frame tokens that show that furniture; the MLP tells whether it is too early, and passes on
    the finding that was asked for
9   it finds the option that this suggests
10  each token of the answer takes its scores from the state token; the MLP settles the state

The anchor is a long, constant vector. All that is written beside it can be LOUD and yet leave the row's
norm as it is, so that what the backbone itself adds there hardly counts.
"""

from typing import NamedTuple

from training.rooms.answers import ASKS, FINDINGS, FIRST_WORDS
from training.rooms.least_squares import Wish
from training.rooms.looks import Distances, Look

LAYERS = 11
QUERY, KEY, VALUE, OUTPUT = (f"self_attn.{letter}_proj" for letter in "qkvo")
GATE, UP, DOWN = (f"mlp.{name}_proj" for name in ("gate", "up", "down"))
NUMERALS = tuple("0123456789")
ANCHOR, LOUD, STATE = 700.0, 120.0, 600.0  # a row of text is about 50 long
# Registers are numbered directions of the residual stream. Those below EARLY belong to the comparisons.
EARLY, STATES = 26, range(27, 30)  # the anchor's, waiting, and no question
ANSWER = range(30, 67)  # laid out as answers.py says


class Head(NamedTuple):
    """It copies `channels` of its layer's value to directions of their own in the residual stream."""

    layer: int
    number: int  # of the three that share a key and a value
    channels: range
    amplitude: float = 15.0
    registers: range = range(0)  # or else to these
    tokens: tuple[str, ...] = ()  # or to the directions that make these likelier


class Wire(NamedTuple):
    """Channels of a projection that carry a code."""

    layer: int
    projection: str
    first: int = 0  # a channel; for a query, a head
    amplitude: float = 1.0
    wish: Wish = Wish()
    offset: float = 0.0  # added to the first channel


class Units(NamedTuple):
    layer: int
    registers: tuple[int, ...]  # those with one number add up in one direction
    amplitude: float  # there, of an open gate with a gain of 1
    rounds: bool = False  # each is a pair of units that rounds its gate to 0 or 1
    # The heads that its gain and its gate are to read, where few, noisy rows could not show which.
    reads: tuple[str, ...] = ()
    gate_reads: tuple[str, ...] = ()


HEADS = {
    "one back": Head(1, 0, range(2), 20.0),
    "three back": Head(1, 1, range(1, 2), 15.0),
    "letter": Head(1, 2, range(2, 6), 15.0),
    "units": Head(2, 0, range(10)),
    "tens": Head(2, 1, range(10)),
    "hundreds": Head(2, 2, range(10)),
    "thousands": Head(3, 0, range(10)),
    "before": Head(3, 1, range(10, 15), 22.0),
    "end": Head(4, 0, range(41), LOUD),
    "now": Head(4, 1, range(42), LOUD),
    "cue": Head(4, 2, range(42, 44), 2 * LOUD),
    "start": Head(5, 2, range(21), LOUD),
    "ago": Head(5, 0, range(21), LOUD),
    "ahead": Head(5, 1, range(21), LOUD),
    "motion": Head(6, 0, range(34), 0.6 * LOUD),
    "object name": Head(7, 0, range(14), LOUD),
    "other name": Head(7, 1, range(14), LOUD),
    "ask": Head(7, 2, range(14, 15 + len(ASKS)), LOUD),
    "object": Head(8, 0, range(29), 0.6 * LOUD),
    "other": Head(8, 1, range(17), 0.6 * LOUD),
    "option": Head(9, 0, range(4), LOUD, ANSWER[-4:]),
    "metres": Head(10, 0, range(10), 700.0, tokens=NUMERALS),
    "tenths": Head(10, 1, range(10, 20), 700.0, tokens=NUMERALS),
    "word": Head(10, 2, range(20, 20 + len(FIRST_WORDS)), 400.0, tokens=FIRST_WORDS),
}
# Scores of attention. The heads that are not here match a query's code with a key's.
BEHIND = [Distances({back: 0}, (-130, -14)) for back in range(5)]
CUE_WORD = Distances({back: 9 * (2 - back) for back in range(2, 12)}, (-300, -100), range(1, 14))
OWN_LABEL = Distances(dict.fromkeys(range(44, 60), 0), (-30, -15), range(95))  # across a frame of 36
OWN_STATE = Distances(dict.fromkeys(range(1, 7), 0), (-30, -15), range(45))
AFTER_NUMBER = {"any": 160, "digit one back": -220, "digit": 220}
STATE_MARKS = ("looks back", "names a time")  # only a state token can have these
LABELS = {"label": 40, "asking label": 40, "frame": -40}
NAMES, NAMELESS = {"furniture": 100, "frame": -40}, {"any": 300, "state": -240}
# The first row's mark is a little off in other rows, so an active head's `rest` must add up to little.
# A resting head's must outweigh every key even where the first row's distance scores least.
LOOKS = {
    "one back": Look({}, {}, BEHIND[1]),
    "three back": Look({}, {}, BEHIND[3]),
    "letter": Look({}, {}, BEHIND[2]),
    "units": Look({}, AFTER_NUMBER, BEHIND[1]),
    "tens": Look({}, AFTER_NUMBER, BEHIND[2]),
    "hundreds": Look({}, AFTER_NUMBER, BEHIND[3]),
    "thousands": Look({}, {"any": 160, "digit three back": -220, "digit": 220}, BEHIND[4]),  # not so "5 to 7"
    "before": Look(
        {"cue word": 100, "point": 100, "gap": 112, "colon": 70},
        {"any": 520, "digit one back": -520, "digit": 520},
        CUE_WORD,
    ),
    "end": Look({"end": 130, **LABELS}, {"any": 240, "state": -260}, OWN_LABEL),
    "now": Look(LABELS, {"any": 150, "state": -170}, OWN_LABEL),
    "cue": Look(
        {"back word": 90, "start": 40, "end": 40, "ahead": 40, "frame": -40}, {"any": 160, "state": -140}
    ),
    "start": Look(
        {"start": 100, "asking label": 45, "frame": -40},
        {"any": 300, "state": -225, "names a time": -55, "looks back": 80},
    ),
    "ago": Look({"start": 40, "ahead": 40, "frame": -40}, {"any": 240, "state": -160, "looks back": -65}),
    "ahead": Look({"ahead": 40, "frame": -40}, {"any": 240, "state": -220, "looks back": 70}),
    # That a word names furniture is read well. Its part in the question is not, and only ranks such words.
    "object name": Look(NAMES | {"object name": 60, "other name": -20, "nearest": 165}, NAMELESS),
    "other name": Look(NAMES | {"other name": 60, "object name": -20}, NAMELESS),
    "ask": Look(
        {name: score for name, (score, _) in ASKS.items()} | {"asking label": 45, "frame": -40},
        {"any": 240, "state": -220},
    ),
    "metres": Look({"state": 60}, {"any": 160, "space": -160}, OWN_STATE),
    "tenths": Look({"state": 60}, {"any": 160, "point": -160}, OWN_STATE),
    "word": Look({"state": 60}, {"any": 160, "response": -160}, OWN_STATE),
}
# A query's first channel takes a perfect match of time off each score, which then hardly depends on its
# token's size. Keys that are no frame's lose three times as much, and the first row's sets the bar.
MOTION_THRESHOLD, OBJECT_THRESHOLD = 7.25, 5.2
AWAITED_THRESHOLD = 6.4  # the best likeness will do for what is known to be in view, but not to end a wait
CLEAN = Wish(0.0005, 0.0005, trim=True)  # for what is read off the anchored rows, which have hardly any noise
QUERIES = CLEAN._replace(idle=(-24,), rest=(-24,))
WIRES = {  # a name's first word is its code's in clues.py
    "kind": Wire(1, VALUE, wish=Wish(others=0.3)),
    "digit": Wire(2, VALUE),
    "digit again": Wire(3, VALUE),
    "role": Wire(3, VALUE, 10, wish=Wish(0.002, 1.0)),
    "cue": Wire(4, VALUE, 42),
    "number": Wire(4, VALUE),
    "number again": Wire(5, VALUE),
    "interval_query": Wire(6, QUERY, 0, 8.0, QUERIES),
    "interval_key": Wire(6, KEY, 0, 8.0, Wish(0.02, 0.01, (3,), (0.26,), scaled=True)),
    "interval_value": Wire(6, VALUE, wish=Wish(0.01)),
    "name": Wire(7, VALUE, wish=Wish(0.02, 0.1)),
    "ask": Wire(7, VALUE, 14, wish=Wish(0.01)),
    "object_query": Wire(8, QUERY, 0, 6.0, QUERIES),
    "other_query": Wire(8, QUERY, 1, 6.0, QUERIES),
    "object_key": Wire(8, KEY, 0, 6.0, Wish(0.02, 0.01, (3,), (-0.15,), scaled=True)),
    "object_value": Wire(8, VALUE, wish=Wish(0.03)),
    "option_query": Wire(9, QUERY, 0, 16.0, CLEAN._replace(idle=(-6,), rest=(-6,)), -0.4),  # no choice: rest
    "option_key": Wire(9, KEY, 0, 14.0, Wish(0.02, 0.3, rest=(-1,))),
    "option_value": Wire(9, VALUE, wish=Wish(0.02, 0.3)),
    "scores": Wire(10, VALUE, wish=CLEAN),
}
ROUNDED = {  # marks that a layer's MLP rounds to 0 or 1, for later layers to read
    1: ("digit one back", "digit three back", "digit", "space"),
    2: ("cue word", "point", "gap", "colon", "unit", "back word", "nearest word", "furniture"),
    3: ("start", "end", "ahead", "label", "asking label", "state", "response"),
    6: (*ASKS, "nearest"),
}
# Marks that hold only where all of several do. As a sum, each may fall below 0, which no fit would let it.
SUMS: dict[str, dict[str, float]] = {
    "gap": {"space": 1.15, "link one back": -1.15},
    "unit": {"unit word": 1, "digit one back": 1, "any": -1},
    "furniture": {"furniture": 1.2},  # the fit falls short on the rarer names
    "ahead": {"unit": 1, "claimed": -1},
    **{role: {role: 1, "digit one back": 1, "any": -1} for role in ("start", "end", "label", "asking label")},
    "nearest": {"nearest word": 1, "nearest point": -1},  # as the paper's question about a distance has it
}
UNITS = {  # in a layer, they take its units in turn
    "clock signs": Units(4, tuple(unit // 10 for unit in range(40)), 1.5 * LOUD),
    "clock orders": Units(5, tuple(range(4, 12)), LOUD, rounds=True),
    "lag signs": Units(6, tuple(12 + unit // 10 for unit in range(20)), 1.5 * LOUD, gate_reads=("motion",)),
    "moment": Units(6, tuple(range(14, 22)), 0.6 * LOUD, reads=("motion", "now")),
    "lag orders": Units(7, tuple(range(22, 26)), LOUD, rounds=True),
    "clock early": Units(8, (EARLY,) * 4, LOUD, rounds=True),
    "lag early": Units(8, (EARLY,) * 2, LOUD, rounds=True),
    "just asked": Units(8, (EARLY,), LOUD, rounds=True),
    "unseen": Units(8, (EARLY,), LOUD, reads=("object",)),
    **{
        name: Units(8, tuple(ANSWER[at] for at in places), LOUD, reads=heads)
        for name, (heads, places) in FINDINGS.items()
    },
    "waiting": Units(10, (STATES[1],), STATE, rounds=True),
    "no question": Units(10, (STATES[2],), STATE, rounds=True, gate_reads=("ask",)),
}
