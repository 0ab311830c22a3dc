from dataclasses import replace

import pytest
from tiny import ROOT

from spatime_ros.cli.main import main
from spatime_ros.scenes.source import open_source
from spatime_ros.scenes.tum_writer import write_tum
from training.recipe import read_recipe


@pytest.fixture(scope="session")
def benchmark(tmp_path_factory):
    """Three short scenes."""
    folder, walk = tmp_path_factory.mktemp("training"), open_source(ROOT / "demo/walk")
    for first in (0, 8, 16):
        frames = list(walk.frames())[first : first + 8]
        write_tum(replace(walk, frames=lambda frames=frames: iter(frames)), folder / f"scenes/walk{first}")
    assert main(["build", str(folder / "scenes"), str(folder / "built"), "--per-family=1", "--jobs=1"]) == 0
    return folder / "built"


@pytest.fixture
def changes(presets):
    """What makes the paper's recipe fit a tiny model."""
    return [
        f"model={presets['qwen']}",
        "precision=float32",
        "save_every=2",
        "optimizer.learning_rate=3e-3",
        "benchmark.questions=4",
        "benchmark.questions_per_scene=4",
    ]


@pytest.fixture
def recipe(changes):
    return lambda *more: read_recipe(ROOT / "training/recipes/paper.yaml", [*changes, *more])
