"""Moves questions in stream time, so that the stream's second hour is no stranger than its first minute."""

import random
import re
from dataclasses import replace
from decimal import Decimal

from spatime_ros.benchmark.records import Item


def draw_offset(rng: random.Random) -> int:
    """The first round's number. Streams run for hours, so the clock often shows three to five digits."""
    return rng.randrange(rng.choices([1, 100, 1000, 10_000, 40_000], [35, 20, 17, 23, 5])[0])


def shifted(item: Item, seconds: int) -> Item:
    """The benchmarks write every time like 12.4s."""
    return replace(
        item,
        question=re.sub(r"\b\d+(\.\d+)?(?=s\b)", lambda time: str(Decimal(time[0]) + seconds), item.question),
        ask_round=item.ask_round + seconds,
        answer_round=item.answer_round + seconds,
        last_round=item.last_round + seconds,
    )
