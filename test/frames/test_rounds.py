import numpy as np
import pytest

from spatime_ros.frames.frame import SECOND, Frame
from spatime_ros.frames.rounds import sample_rounds

MS = SECOND // 1000
START = 1_700_000_000 * SECOND + 123_456_789


def rounds(offsets):
    frames = (Frame(START + offset, lambda: None) for offset in offsets)
    return {number: frame.stamp - START for number, frame in sample_rounds(frames)}


@pytest.mark.parametrize("seed", range(5))
def test_a_jittered_30_hz_source_follows_the_time_rule(seed):
    jitter = np.random.default_rng(seed).integers(-12 * MS, 12 * MS, 30 * 120)
    offsets = [0] + [i * SECOND // 30 + int(jitter[i]) for i in range(1, len(jitter))]
    offsets = [offset for offset in offsets if not 40.5 * SECOND < offset < 43.2 * SECOND]
    within = {
        k: [o for o in offsets if k * SECOND - 50 * MS <= o < k * SECOND + 950 * MS] for k in range(121)
    }
    assert rounds(offsets) == {k: stamps[0] for k, stamps in within.items() if stamps}
    assert {41, 42}.isdisjoint(rounds(offsets))


def test_the_interval_is_closed_below_and_open_above():
    assert rounds([0, 950 * MS - 1, 950 * MS, 1950 * MS - 1, 1950 * MS]) == {0: 0, 1: 950 * MS, 2: 1950 * MS}


def test_a_jittered_1_hz_source_loses_no_frame():
    assert list(rounds([0, 960 * MS, 2040 * MS, 2970 * MS])) == [0, 1, 2, 3]
