"""The circuit's parts, each on exact inputs."""

import random

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from spatime_ros.model.rope import Rope, rotate
from spatime_ros.model.sensors import sensor_features, token_lags
from training.rooms import codes
from training.rooms.answers import COPIES, FINDINGS, FIRST_WORDS, LETTERS, NUMBER
from training.rooms.circuit import GATE, LOOKS, MOTION_THRESHOLD, UP
from training.rooms.comparison import OWN_GATE, comparison
from training.rooms.least_squares import Regression, Wish
from training.rooms.looks import marks_of, weights

ROPE = Rope(64, 1e5, None)  # SmolLM2's


def attended(role, rows):
    """The row that the last of `rows` attends to. Each is the set of its marks."""
    names = ["any", *marks_of([LOOKS[role]])]
    inputs = torch.tensor([[float(name in {"any", *row}) for name in names] for row in rows])
    queries, key = weights({0: LOOKS[role]}, dict(zip(names, torch.eye(len(names)), strict=True)), ROPE, 64)
    cos, sin = ROPE.cos_sin(torch.arange(len(rows)).expand(3, -1), inputs)
    query = rotate(inputs @ queries[0].T, cos, sin)[-1]
    share, row = (rotate(inputs @ key.T, cos, sin) @ query / 8).softmax(dim=0).max(dim=0)
    assert share > 0.99
    return row.item()


def test_a_digit_head_finds_its_place_in_a_full_window_or_else_rests():
    rows = [{"first"}, *[()] * 3300]
    assert attended("hundreds", [*rows, {"digit one back"}]) == len(rows) - 3
    assert attended("hundreds", [*rows, ()]) == 0


@pytest.mark.parametrize("behind", [40, 150, 700, 3300])
def test_a_number_takes_its_role_from_a_cue_word_unless_another_word_lies_between(behind):
    rows, after = [{"first"}, *[()] * behind], {"digit one back"}
    assert attended("before", [*rows, {"cue word"}, (), {"digit"}, after]) == len(rows)  # "from 5 s"
    assert attended("before", [*rows, {"cue word"}, (), {"gap"}, {"digit"}, after]) == len(rows) + 2
    assert attended("before", [*rows, {"cue word"}, (), (), ()]) == 0  # no number at all


def test_the_time_that_is_due_is_the_questions_or_else_the_clocks():
    a_round = [{"label"}, *[()] * 8, *[{"frame"}] * 36, *[()] * 4, {"state"}, *[()] * 6]
    rounds = (a_round * 60)[:-6]
    assert attended("end", [{"first"}, {"start"}, {"end"}, *rounds]) == 2
    assert attended("end", [{"first"}, {"start"}, (), *rounds]) == 3 + 59 * len(a_round)


@pytest.mark.parametrize("lag", [1, 10, 30, 31, 43, 60])
def test_an_intervals_query_matches_its_own_token_best(lag):
    end = 3697
    frames = [
        sensor_features(6, 60, None, dict.fromkeys(range(n - 1, n + 1))) for n in range(end - 30, end + 30)
    ]
    query = F.pad(codes.time_code(end, end - lag), (2, 8))
    query[0] = -MOTION_THRESHOLD
    frame, token = divmod((codes.interval_keys(torch.cat(frames)) @ query).argmax().item(), 36)
    assert frame == 30 and lag in token_lags(36, 60)[token]


def test_a_gate_opens_while_it_is_too_early_and_only_then():
    rng = random.Random(0)
    for _ in range(500):
        now = rng.choice([rng.randrange(9900), 99, 100, 999, 1000])
        end = max(0, now + rng.choice([-1, 0, 1, rng.randint(-100, 99), rng.randint(-now, 9999 - now)]))
        lag, ahead = rng.randint(0, 30), rng.choice([None, rng.randint(1, 30)])
        wanted = comparison(now, end, lag, ahead)
        gates = [
            wanted.get((name, GATE), -torch.ones(1)) for name in ("clock early", "lag early", "just asked")
        ]
        assert (torch.cat(gates).max() == 1) == (now < end or lag < (ahead or 0))
        signs = (wanted["clock signs", GATE].relu() * wanted["clock signs", UP]).view(4, 10).sum(dim=1)
        torch.testing.assert_close(
            signs / OWN_GATE,
            (torch.tensor(codes.digits(now)) - torch.tensor(codes.digits(end))).sign().float(),
        )


def test_a_regression_reads_a_code_from_new_rows_and_is_idle_elsewhere():
    torch.manual_seed(0)
    hidden, wanted = torch.randn(2, 1000, 16), torch.randn(2, 200, 2)
    hidden[:, 1:201, :2] = 30 * wanted
    hidden[:, 1:201, 2] = 30
    regression = Regression(torch.nn.Identity(), [hidden[0]])
    weight, _ = regression.solve(
        [dict(enumerate(wanted[0], start=1))], Wish(others=1, idle=(-3,), rest=(-3,))
    )
    found = F.pad(hidden[1], (0, 1), value=1) @ weight.T
    torch.testing.assert_close(found[1:201], wanted[1], atol=0.2, rtol=0)
    torch.testing.assert_close(found[201:].mean(dim=0), torch.tensor([-3.0, 0]), atol=0.1, rtol=0)


@pytest.mark.parametrize("metres", [0.0, 0.04, 0.26, 0.94, 0.96, 1.0, 1.46, 3.93, 3.97, 9.5])
def test_a_found_motion_scores_its_own_digits_highest(metres):
    end = np.eye(4)
    end[0, 3] = -metres
    values = codes.interval_values(sensor_features(6, 60, None, {0: np.eye(4), 1: end}))[0]
    registers = torch.zeros(LETTERS.stop)
    for name in ("walk", "course"):
        registers[list(FINDINGS[name][1])] = values @ COPIES[name][1]
    whole, tenths, first = (registers @ COPIES["scores"][1]).split([10, 10, len(FIRST_WORDS)])
    assert f"{whole.argmax()}.{tenths.argmax()}" == f"{metres:.1f}"
    assert FIRST_WORDS[1 + first[1:].argmax()] == (" Left" if metres > 0.2 else " Nowhere")


def test_a_number_without_a_finding_still_favours_digits_to_all_else():
    digits, first = COPIES["scores"][1][NUMBER].split([20, len(FIRST_WORDS)])
    assert digits.min() > 0 and FIRST_WORDS[first.argmax()] == " "
