import math

import pytest
import torch

from training.losses import LossConfig, class_weights, focal_loss, response_time, time_loss


def logits_for(response_probabilities):
    """The rest of each round's mass is split between the other two states."""
    p = torch.tensor(response_probabilities)
    return torch.stack([0.25 * (1 - p), 0.75 * (1 - p), p], dim=1).clamp(min=1e-30).log()


def responding_in(number, rounds):
    return logits_for([float(k == number) for k in range(rounds)])


def test_class_weights_of_fig_a2():
    weights = class_weights(torch.tensor([0] * 42 + [1] * 44 + [2]))
    assert weights[[0, 42, 86]].tolist() == pytest.approx([0.690, 0.659, 29], abs=5e-4)


def test_focal_loss_by_hand():
    # Two Silence rounds and a Response: α = 3 / (2 × 2) and 3 / (2 × 1). Five targets in all.
    expected = (
        0.75 * 0.5**2 * math.log(2)
        + 0.75 * 0.2**2 * math.log(1.25)
        + 1.5 * 0.75**2 * math.log(4)
        + math.log(10)
    ) / 5
    state_log_p, text_log_p = torch.tensor([0.5, 0.8, 0.25]).log(), torch.tensor([0.1, 1.0]).log()
    assert focal_loss(state_log_p, torch.tensor([0, 0, 2]), text_log_p, gamma=2).item() == pytest.approx(
        expected
    )


def test_response_time_by_hand():
    # First-response probabilities are 0.2, 0.8 × 0.5 and 0.4 × 0.5.
    assert response_time(logits_for([0.2, 0.5, 0.5])).item() == pytest.approx((0.4 + 2 * 0.2) / 0.8)


def test_response_time_falls_back_to_the_last_round():
    assert response_time(logits_for([5e-5, 0, 0, 0])).item() == 3
    assert response_time(logits_for([2e-4, 0, 0, 0])).item() == pytest.approx(0)


@pytest.mark.parametrize(
    ("responded", "expected"),
    [(40, 0), (41, 3 * 0.5 / 72**2), (4, 3 * 0.2 * (0.5 - 0.1))],  # exact; Huber's square; its line
)
def test_time_loss_by_hand(responded, expected):
    loss = time_loss(responding_in(responded, 72), 40, "future", LossConfig())
    assert loss.item() == pytest.approx(expected, rel=1e-4, abs=1e-9)


@pytest.mark.parametrize("side", [-1, 1])
def test_time_loss_grows_with_the_distance_from_the_right_round(side):
    losses = [
        time_loss(responding_in(20 + side * d, 41), 20, "future", LossConfig()).item() for d in range(21)
    ]
    assert all(torch.tensor(losses).diff() > 0)


@pytest.mark.parametrize("channel", ["current", "past"])
def test_only_future_questions_have_a_time_loss(channel):
    assert time_loss(responding_in(0, 10), 9, channel, LossConfig()) == 0


def test_time_loss_pushes_an_early_response_down_and_survives_certainty():
    logits = torch.tensor([[0.0, 0, 0], [0, 0, 0], [0, 0, 200], [0, 0, 200]], requires_grad=True)
    time_loss(logits, 2, "future", LossConfig()).backward()
    assert logits.grad.isfinite().all()
    assert logits.grad[0, 2] > 0
