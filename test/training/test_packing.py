import math
import random

import pytest
import torch
from tiny import as_if_trained, hold_states, picture, record_passes

from spatime_ros.benchmark.questions import Sample
from spatime_ros.model.geometry.cache import GeometryCache
from spatime_ros.stream.engine import Engine
from spatime_ros.stream.question import Question, State
from training.losses import LossConfig, focal_loss, time_loss
from training.objective import question_losses
from training.packing import Thinning, Tree

ROUNDS = [0, 1, 2, 3, 5, 6, 7]
SAMPLES = [
    Sample(Question("How far by 3 s?"), 0, 3, "1.4", "future"),
    Sample(Question("Which way by 7 s?", ("left", "right")), 2, 7, "B", "future"),
    Sample(Question("How far was it?"), 5, 5, "0.3", "past"),
]


@pytest.fixture
def model(config):
    return as_if_trained(config)


def fused_frames(model):
    cache = GeometryCache()
    return {
        n: model.fuse(
            model.visual_tokens(picture(n)),
            model.geometry_tokens(picture(n), cache),
            model.sensor_features(None, dict.fromkeys(k for k in ROUNDS if k <= n)),
        )
        for n in ROUNDS
    }


def test_training_sees_what_inference_sees(model):
    tree = Tree(model, fused_frames(model), SAMPLES)
    trained = tree.hidden_states()[list(tree.targets[1].states)].detach()
    assert list(tree.targets[1].states.values()) == [State.SILENCE] * 2 + [State.STANDBY] * 4 + [
        State.RESPONSE
    ]
    hold_states(model)
    engine, passes = Engine(model), record_passes(model)
    engine.ask(Question(SAMPLES[1].question.prompt, ask_round=2))
    for number in ROUNDS:
        engine.step(number, picture(number))
    torch.testing.assert_close(trained, torch.stack([runs[-1][-1] for runs in passes]), atol=1e-4, rtol=0)


def test_packed_and_unpacked_give_the_same_loss_and_gradients(model):
    def loss_and_gradients(groups):
        model.zero_grad()
        trees = [Tree(model, fused_frames(model), group) for group in groups]
        losses = torch.cat([question_losses(model, tree, LossConfig())[0] for tree in trees])
        losses.sum().backward()
        return losses, {name: p.grad for name, p in model.named_parameters() if p.requires_grad}

    packed, alone = loss_and_gradients([SAMPLES]), loss_and_gradients([[sample] for sample in SAMPLES])
    torch.testing.assert_close(packed, alone, atol=1e-3, rtol=1e-3)
    assert all(gradient.abs().max() > 0 for gradient in packed[1].values())


def test_eq_12_on_a_model_that_knows_nothing(model):
    for parameter in (model.backbone.head.weight, model.backbone.state_rows):
        if parameter is not None:
            parameter.data.zero_()
    uniform = torch.tensor(-math.log(model.backbone.head.out_features))
    words = len(model.backbone.tokenizer.encode(" 1.4"))
    # Three Standby rounds and the Response, each with its end of turn.
    focal = focal_loss(uniform.expand(4), torch.tensor([1, 1, 1, 2]), uniform.expand(4 + words), 2)
    timing = time_loss(torch.zeros(4, 3), 3, "future", LossConfig())
    (loss,), _ = question_losses(model, Tree(model, fused_frames(model), SAMPLES[:1]), LossConfig())
    assert timing > 0.1
    torch.testing.assert_close(loss, focal + timing)


def test_thinning_keeps_the_question_the_answer_and_true_positions(model):
    seen = []
    model.backbone.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[1]))
    thinning = Thinning(frame_tokens=1, trunk_rounds=1, standby_rounds=1)
    whole, thin = (
        Tree(model, fused_frames(model), SAMPLES[1:2], t, random.Random(0)) for t in (Thinning(), thinning)
    )
    whole.hidden_states(), thin.hidden_states()
    assert list(thin.targets[0].states.values()) == [
        State.SILENCE,
        State.STANDBY,
        State.STANDBY,
        State.RESPONSE,
    ]
    assert set(map(tuple, seen[1].T.tolist())) < set(map(tuple, seen[0].T.tolist()))
    assert torch.equal(seen[0][:, -1], seen[1][:, -1])
