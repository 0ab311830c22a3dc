import json
import random

import pytest
import torch
from safetensors.torch import load_file
from tiny import ROOT

from spatime_ros.scenes.source import open_source
from spatime_ros.settings import checked, read_yaml
from spatime_ros.stream.load import load_engine
from spatime_ros.stream.options import EngineOptions
from training import evaluate, rooms, train
from training.recipe import Recipe


@pytest.fixture
def recipe(presets, monkeypatch):
    """The shipped recipe's settings on a tiny model, with the demo walk in place of a renderer."""
    monkeypatch.setattr(rooms, "render_room", lambda *_: open_source(ROOT / "demo/walk"))
    values = read_yaml(ROOT / "training/recipes/small.yaml")
    checked(Recipe, values, "the shipped recipe")

    def recipe(steps):
        stage = {"steps": steps, "questions": 3, "seconds": [4, 8], "learning_rate": [5e-3, 5e-3]}
        changes = {
            "model": str(presets["smol"]),
            "rooms": 1,
            "room_seconds": 24,
            "bf16": False,
            "stages": [stage],
        }
        return checked(Recipe, values | changes | {"warm_up_steps": 1}, "the test")

    return recipe


def test_training_lowers_the_loss_and_its_checkpoint_serves(recipe, tmp_path):
    train.train(recipe(30), tmp_path)
    losses = torch.tensor(
        [json.loads(line)["loss"] for line in (tmp_path / "log.jsonl").read_text().splitlines()]
    )
    assert losses[-5:].mean() < 0.8 * losses[:5].mean()
    assert load_engine(EngineOptions(model=str(tmp_path / "checkpoint"))).model.trained


def test_a_resumed_run_equals_an_unbroken_one(recipe, tmp_path):
    train.train(recipe(4), tmp_path / "whole")
    for steps in (2, 4):
        train.train(recipe(steps), tmp_path / "resumed")
    whole, resumed = (
        load_file(tmp_path / run / "checkpoint/weights.safetensors") for run in ("whole", "resumed")
    )
    torch.testing.assert_close(whole, resumed)


def test_evaluation_finds_the_clock_rule_exact(presets, capsys):
    engine = load_engine(EngineOptions(model=str(presets["smol"])))
    evaluate.report(list(evaluate.answers(engine, open_source(ROOT / "demo/walk"), random.Random(0))))
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[1:] if "error" not in line]
    assert sum(int(row[1]) for row in rows) == sum(int(row[2]) for row in rows) == evaluate.QUESTIONS
