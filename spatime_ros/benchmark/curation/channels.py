"""When a question is asked (Sec. 5.4, Appendix C)."""

import random

EVEN = (1, 1, 1)  # future, current, past
TRAINING = (41196, 22268, 69104)  # Table A2
JITTER = 5  # slots


def ask_slot(
    start: int | None, target: int, last: int, rng: random.Random, shares: tuple[int, ...] = EVEN
) -> int:
    """For a question that names a time. Slots count from 0, and `start` opens an interval, if it has one."""
    if (channel := rng.choices(("future", "current", "past"), shares)[0]) == "current":
        return target
    if channel == "past":
        return min(target + rng.randint(1, JITTER), last)
    if start is None:
        return max(target - rng.randint(1, JITTER), 0)
    return min(max(start + rng.randint(-JITTER, JITTER), 0), target)


def ask_round_untimed(rounds: list[int], answer_round: int, rng: random.Random) -> int:
    """StreamVSI-Bench's split: three in ten of the questions answered after round 5 are asked early."""
    if answer_round > 5 and rng.random() < 0.3:
        return rng.choice([number for number in rounds if number < answer_round])
    return answer_round
