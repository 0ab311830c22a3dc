"""What this CPU can do, and is quick at. Nothing is timed, so a machine always makes the same choice."""

import platform
import re
from functools import cache
from pathlib import Path

import torch

ZEN_3 = 25  # its `cpu family`


@cache
def has_onednn(dtype: torch.dtype) -> bool:
    if platform.machine() != "x86_64" or not torch.backends.mkldnn.is_available():
        return False
    return dtype == torch.float32 or (
        dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    )


def has_native_bf16() -> bool:
    """A CPU with these instructions is about twice as fast in bf16, and one without several times slower."""
    return has_onednn(torch.bfloat16) and torch.cpu._is_avx512_bf16_supported()


def has_int8() -> bool:
    return has_onednn(torch.float32) and torch.cpu._is_avx2_supported()


def has_quick_int8() -> bool:
    """Before Zen 3, AMD's cores multiply no more bytes in a cycle than floats."""
    return has_int8() and not (_field("vendor_id") == "AuthenticAMD" and int(_field("cpu family")) < ZEN_3)


def is_intel() -> bool:
    return _field("vendor_id") == "GenuineIntel"


@cache
def _field(name: str) -> str:
    info = Path("/proc/cpuinfo")
    found = info.exists() and re.search(rf"^{name}\s*: (.*)$", info.read_text(), re.MULTILINE)
    return found[1] if found else ""
