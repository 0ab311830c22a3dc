"""That the benchmark measures the right things. Nothing here depends on how fast they are."""

import json

import pytest
import torch
from made_scene import measuring
from tiny import record_passes

from spatime_ros.benchmark.speed import live
from spatime_ros.benchmark.speed.floor import count_operations
from spatime_ros.benchmark.speed.report import ROWS, tables
from spatime_ros.benchmark.speed.stock import StockCaches, resend
from spatime_ros.benchmark.speed.streams import QUESTION, TimedStream, frame
from spatime_ros.cli.main import main
from spatime_ros.model.attention import fused_attention
from spatime_ros.model.config import MemoryConfig
from spatime_ros.model.cpu.linear import pack_linears
from spatime_ros.question import Question


def test_the_stock_caches_compute_what_the_engine_does(model):
    ours, stock = TimedStream(model, MemoryConfig(geometry_window=2)), StockCaches(model, 2)
    passes = record_passes(model)
    for number in range(6):
        if number in (2, 3):
            ours.ask(Question(QUESTION))
            stock.ask()
        ours.advance()
        stock.advance()
    expected = model.backbone.state_logits(torch.stack([hidden[-1] for hidden in passes[-1][1:]]))
    torch.testing.assert_close(torch.tensor(stock.state_logits), expected, atol=1e-4, rtol=0)


def test_resending_computes_what_the_engine_does(model):
    model.geometry = None
    ours, passes = TimedStream(model, MemoryConfig(), questions=1), record_passes(model)
    for _ in range(4):
        ours.advance()
    expected = model.backbone.state_logits(passes[-1][1][-1:])[0]
    torch.testing.assert_close(resend(model, [frame(n) for n in range(4)]), expected, atol=1e-4, rtol=0)


def test_skipped_rounds_fill_the_memory_as_real_ones_do(model):
    real, skipping = (TimedStream(model, MemoryConfig(window=3), questions=1) for _ in range(2))
    for _ in range(12):
        real.advance()
    skipping.skip(12)
    assert count_operations(skipping.advance_plainly) == count_operations(real.advance) > 0


def test_rounds_and_measured_answers_are_timed_beside_the_detector(model, monkeypatch):
    monkeypatch.setattr(live, "ROUNDS", 2)
    _, answers, _ = live.beside_the_detector(TimedStream(model, MemoryConfig()), measuring())
    assert len(answers) == 2


def test_operations_are_counted():
    query, key = torch.ones(1, 2, 3, 8), torch.ones(1, 2, 5, 8)
    assert count_operations(lambda: torch.ones(2, 3) @ torch.ones(3, 4)) == 2 * 2 * 3 * 4
    assert count_operations(lambda: fused_attention(query, key, key, causal=False)) == 4 * 2 * 3 * 5 * 8
    layer = torch.nn.Sequential(torch.nn.Linear(8, 6)).requires_grad_(False)
    pack_linears(layer)
    assert count_operations(lambda: layer(key)) == 2 * 10 * 8 * 6


def test_every_figure_is_reported_without_any_weights(presets, tmp_path, capfd):
    preset = tmp_path / "tiny.yaml"
    preset.write_text(presets["qwen"].read_text().replace(str(presets["qwen"].parent), "/nowhere"))
    flags = [
        "--model",
        str(preset),
        "--window",
        "2",
        "--device",
        "cpu",
        "--dtype",
        "float32",
        "--json",
        "--long",
    ]
    assert main(["speed", "--random-weights", *flags]) == 0
    figures = json.loads(capfd.readouterr().out)
    needs_more = ("gpu", "detect", "measured_answer", "token")
    assert all((figures[key] is None) == any(word in key for word in needs_more) for key in ROWS)
    assert all(figures[key] > 0 for key in ROWS if figures[key] is not None)
    assert list(figures["stages"]) == ["vision", "geometry", "language"]
    assert [table.row_count for table in tables(figures)] == [5, len(ROWS)]


@pytest.mark.parametrize(("flags", "remedy"), [([], "add --random-weights"), (["--unbounded"], "leave out")])
def test_what_cannot_be_measured_is_refused(flags, remedy, capfd):
    assert main(["speed", "--model", "paper", *flags]) == 1
    assert remedy in capfd.readouterr().err
