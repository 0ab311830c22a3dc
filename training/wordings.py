"""Words a question in one of the many ways that people do."""

import random
from pathlib import Path

from spatime_ros.settings import read_yaml

WORDINGS = read_yaml(Path(__file__).with_suffix(".yaml"))


def with_units(wording: str, span: int, rng: random.Random) -> str:
    """Gives {start} and {end} a unit, and fills {span}."""
    unit = rng.choice(WORDINGS["times"])
    start = "{start}" if unit.startswith("{") and "{end}" in wording and rng.random() < 0.1 else None
    return (
        wording.replace("{start}", start or unit.format("{start}"))  # "between 5 and 12 s"
        .replace("{end}", unit.format("{end}"))
        .replace("{span}", rng.choice(WORDINGS["spans"]).format(span))
    )


def write_time(number: int, rng: random.Random) -> str:
    """A time that is due in round `number`."""
    return rng.choice([f"{number}", f"{number}.{rng.randrange(10)}", f"{number}.{rng.randrange(100):02}"])
