"""Takes every figure of `spatime speed`. docs/performance.md gives the method of each."""

import gc
import logging
import math
import statistics
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import psutil
import torch
from tqdm import tqdm

from spatime_ros.benchmark.speed.clock import seconds, time_ratio
from spatime_ros.benchmark.speed.floor import count_operations, peak_rate, reading_seconds
from spatime_ros.benchmark.speed.live import beside_the_detector
from spatime_ros.benchmark.speed.report import ROWS
from spatime_ros.benchmark.speed.stock import StockCaches, resend
from spatime_ros.benchmark.speed.streams import ANSWER_TOKENS, QUESTION, TimedRunner, TimedStream, frame
from spatime_ros.engine.memory import rounds_per_page, standing_pages
from spatime_ros.engine.protocol import RoundFormat
from spatime_ros.engine.static_forward import StaticForward
from spatime_ros.model.config import MemoryConfig
from spatime_ros.model.spatime import SpaTime
from spatime_ros.question import Question
from spatime_ros.stream.door import Measuring

log = logging.getLogger(__name__)

WINDOWS = 10  # how many pass between "early" and "late"
LIFE = 10  # rounds for which a question that comes and goes is open
TURNS = 5  # that each side of a ratio takes
GB = 1e9

Figures = dict[str, Any]


def measure(
    model: SpaTime,
    memory: MemoryConfig,
    measuring: Measuring | None = None,
    counted: bool = True,
    long: bool = False,
) -> Figures:
    """Operations can be `counted` only in floating point. A figure that is not taken is None."""
    figures = _one_question(model, memory, counted)
    gc.collect()  # a stream's caches are held by a cycle
    figures |= _with_detector(model, memory, measuring)
    parts: list[Callable[[SpaTime, MemoryConfig], Figures]] = [_vs_stock_cache, _eight_vs_one]
    for part in [*parts, _vs_resend, _late_vs_early] if long else parts:
        gc.collect()
        try:
            figures |= part(model, memory)
        except torch.OutOfMemoryError:
            log.warning("%s is not measured, as it needs more memory than the GPU has.", part.__name__[1:])
    return dict.fromkeys(ROWS) | figures


def _one_question(model: SpaTime, memory: MemoryConfig, counted: bool) -> Figures:
    """The window is full. Every `LIFE` rounds the question is answered, and another comes."""
    device, stream = model.backbone.device, _filled(model, _with_room(model, memory, 1, memory.window))
    quiet: list[float] = []
    answering: list[float] = []
    for _ in _progress(3 * LIFE, "rounds"):
        elapsed = stream.advance_with_churn(LIFE)
        (answering if stream.answered else quiet).append(elapsed)
    usual, on_gpu = statistics.median(quiet), device.type == "cuda"
    token = (statistics.median(answering) - usual) / ANSWER_TOKENS
    figures: Figures = {
        "p50_seconds": usual,
        "p95_seconds": _percentiles(quiet)["p95"],
        "answer_rounds": _percentiles(answering),
        "peak_resident_gb": psutil.Process().memory_info().rss / GB,
        "peak_gpu_gb": _peak_gpu_gb(device),
        "token_vs_floor": token / reading_seconds(model.backbone) if on_gpu else None,
        "fast_path": isinstance(forward := stream.memory.forward, StaticForward) and not forward.failed,
        "stages": _stages(stream),
    }
    stream.advance_with_churn(LIFE)  # past the asking round
    operations = count_operations(stream.advance_plainly) if counted else None
    rate = peak_rate(device, model.backbone.dtype)
    return figures | {
        "operations": operations,
        "peak_rate": rate,
        "vs_floor": operations and usual * rate / operations,
    }


def _with_detector(model: SpaTime, memory: MemoryConfig, measuring: Measuring | None) -> Figures:
    if measuring is None:
        return {}
    rounds, answers, share = beside_the_detector(_filled(model, memory), measuring)
    return {
        "p95_with_detector": _percentiles(rounds)["p95"],
        "p95_measured_answer": _percentiles(answers)["p95"],
        "frames_detected": share,
    }


def _stages(stream: TimedStream) -> Figures:
    rounds, plain, timed = [], stream.runner, TimedRunner(stream.model, stream.memory)
    stream.runner, timed.encoders = timed, plain.encoders
    for _ in _progress(LIFE, "stages"):
        elapsed = stream.advance_with_churn(LIFE)
        if not stream.answered:
            rounds.append(timed.stages | {"language": elapsed - sum(timed.stages.values())})
    stream.runner = plain
    return {stage: _percentiles([times[stage] for times in rounds]) for stage in rounds[0]}


def _late_vs_early(model: SpaTime, memory: MemoryConfig) -> Figures:
    """The only stream of which every round is really run."""
    late, resident = TimedStream(model, _with_room(model, memory, 1, LIFE)), []
    full = LIFE * (memory.window // LIFE + 1)
    for _ in _progress(full + LIFE * math.ceil(WINDOWS * memory.window / LIFE), "a long stream"):
        late.advance_with_churn(LIFE)
        resident.append(psutil.Process().memory_info().rss)
    early = _filled(model, _with_room(model, memory, 1, LIFE))
    over, under = (partial(stream.advance_with_churn, LIFE) for stream in (late, early))
    return {
        "late_vs_early_time": time_ratio(over, under, 2 * LIFE),
        "late_vs_early_memory": max(resident[-LIFE:]) / max(resident[full - LIFE : full]),
    }


def _vs_resend(model: SpaTime, memory: MemoryConfig) -> Figures:
    ours = _filled(model, _with_room(model, memory, 1, memory.window), questions=1)
    frames = [frame(number) for number in range(memory.window + 1)]
    ratio = time_ratio(
        lambda: seconds(lambda: resend(model, frames), model.backbone.device),
        lambda: statistics.median(ours.advance() for _ in range(5)),
        repeats=3,
    )
    return {"vs_resend": ratio}


def _vs_stock_cache(model: SpaTime, memory: MemoryConfig) -> Figures:
    """In the last rounds before the window fills, as the stock caches have none."""
    rounds = min(TURNS, memory.window)
    ours, stock = (
        TimedStream(model, _with_room(model, memory, 4, LIFE)),
        StockCaches(model, memory.geometry_window),
    )
    ours.skip(memory.window - rounds)
    stock.skip(memory.window - rounds)
    for _ in range(4):
        ours.ask(Question(QUESTION))
        stock.ask()
    ours.advance()
    stock.advance()
    return {"vs_stock_cache": time_ratio(stock.advance, ours.advance, rounds)}


def _eight_vs_one(model: SpaTime, memory: MemoryConfig) -> Figures:
    """The questions have been open for a whole window, so they share nothing with the trunk."""
    if (device := model.backbone.device).type == "cuda":
        torch.cuda.empty_cache()
        torch.cuda.reset_peak_memory_stats(device)
    eight = _filled(model, _with_room(model, memory, 8, memory.window), questions=8)
    eight.advance()
    peak = _peak_gpu_gb(device)
    one = _filled(model, _with_room(model, memory, 1, memory.window), questions=1)
    return {"eight_vs_one": time_ratio(eight.advance, one.advance, TURNS), "peak_gpu_gb_eight": peak}


def _filled(model: SpaTime, memory: MemoryConfig, questions: int = 0) -> TimedStream:
    """Its window is full, and its next round would take a question that comes and goes."""
    stream = TimedStream(model, memory, questions)
    stream.skip(LIFE * (memory.window // LIFE + 1))
    return stream


def _peak_gpu_gb(device: torch.device) -> float | None:
    return torch.cuda.max_memory_reserved(device) / GB if device.type == "cuda" else None


def _with_room(model: SpaTime, memory: MemoryConfig, questions: int, rounds: int) -> MemoryConfig:
    """For questions that stay open for `rounds`."""
    layout = RoundFormat(model)
    return replace(memory, pool=questions * rounds_per_page(layout) * standing_pages(layout, rounds))


def _percentiles(times: list[float]) -> dict[str, float]:
    return {f"p{rank}": float(np.percentile(times, rank)) for rank in (50, 95)}


def _progress(rounds: int, name: str) -> Iterable[int]:
    return tqdm(range(rounds), name, unit=" rounds", leave=False, disable=None)
