"""Seeded properties of what a live camera's stamps go through: the filter, and then the sampler."""

import random
from itertools import pairwise

import pytest

from spatime_ros.frames.frame import SECOND, Frame
from spatime_ros.frames.rounds import sample_rounds
from spatime_ros.frames.stamps import JUMP, PATIENCE, StampFilter

START = 1_700_000_000 * SECOND
seeds = pytest.mark.parametrize("seed", range(20))


def camera(chance):
    """Rising stamps at some rate, with jitter and a few gaps."""
    period, stamps = SECOND // chance.choice([1, 5, 30]), [START]
    for _ in range(300):
        gap = chance.randrange(60 * SECOND) if chance.random() < 0.02 else 0
        stamps.append(stamps[-1] + round(period * chance.uniform(0.8, 1.2)) + gap)
    return stamps


def filtered(arrivals):
    """`arrivals` are stamps with their wall times."""
    stamps = StampFilter()
    passed = [frame for stamp, now in arrivals for frame in stamps.offer(stamp, None, now)]
    return stamps, passed + stamps.expire(arrivals[-1][1] + 2 * PATIENCE)


@seeds
def test_a_sound_camera_loses_no_frame_at_any_playing_speed(seed):
    chance = random.Random(seed)
    stamps, rate = camera(chance), chance.choice([0.1, 1, 4, 1000])
    _, passed = filtered([(stamp, (stamp - START) / SECOND / rate) for stamp in stamps])
    assert [frame.stamp for frame in passed] == stamps
    assert not any(frame.restarts for frame in passed)


@seeds
def test_strays_and_latecomers_change_nothing(seed):
    chance, arrivals, strays, late = random.Random(seed), [], 0, 0
    stamps = camera(chance)
    for stamp in stamps[:-1]:
        arrivals.append((stamp, now := (stamp - START) / SECOND))
        if (luck := chance.random()) < 0.1:
            arrivals.append((stamp + chance.choice([-1, 1]) * chance.randrange(200, 10**8) * SECOND, now))
            strays += 1
        elif luck < 0.2:
            arrivals.append((stamp - chance.randrange(JUMP), now))
            late += 1
    counts, passed = filtered([*arrivals, (stamps[-1], (stamps[-1] - START) / SECOND)])
    assert [frame.stamp for frame in passed] == stamps
    assert (counts.stray, counts.late) == (strays, late)


@seeds
def test_each_loop_of_a_bag_restarts_at_its_first_frame(seed):
    stamps = camera(random.Random(seed))
    _, passed = filtered([(stamp, index / 30) for index, stamp in enumerate(stamps * 3)])
    assert [frame.stamp for frame in passed] == stamps * 3
    assert [index for index, frame in enumerate(passed) if frame.restarts] == [len(stamps), 2 * len(stamps)]


@seeds
def test_whatever_comes_stamps_rise_between_restarts_and_every_frame_is_accounted_for(seed):
    chance = random.Random(seed)
    stamps = [START + chance.randrange(chance.choice([3, 30, 10**5]) * SECOND) for _ in range(500)]
    counts, passed = filtered([(stamp, index / 30) for index, stamp in enumerate(stamps)])
    assert all(later.restarts or later.stamp > earlier.stamp for earlier, later in pairwise(passed))
    assert len(passed) + counts.late + counts.stray == len(stamps)


@seeds
def test_each_second_with_a_frame_has_one_round_which_is_its_first_frame(seed):
    stamps, first = camera(random.Random(seed)), {}
    for stamp in stamps:
        first.setdefault((stamp - START + 50_000_000) // SECOND, stamp)
    rounds = sample_rounds(Frame(stamp, lambda: None) for stamp in stamps)
    assert [(number, frame.stamp) for number, frame in rounds] == list(first.items())
