"""Timing that waits for the device, and that a busy machine disturbs little."""

import statistics
import time
from collections.abc import Callable

import torch


def now(device: torch.device) -> float:
    if device.type == "cuda":
        torch.cuda.synchronize(device)
    return time.perf_counter()


def seconds(job: Callable[[], object], device: torch.device) -> float:
    start = now(device)
    job()
    return now(device) - start


def time_ratio(over: Callable[[], float], under: Callable[[], float], repeats: int) -> float:
    """The two take turns, so that a machine whose speed drifts slows both alike."""
    return statistics.median(over() / under() for _ in range(repeats))
