"""Tunes the C library's allocator for tensors."""

import ctypes
import platform

M_TRIM_THRESHOLD, M_TOP_PAD, M_MMAP_THRESHOLD = -1, -2, -3  # as in malloc.h


def keep_freed_memory() -> None:
    """Else glibc returns a layer's large tensors to the system, and the next one faults them in again."""
    if platform.libc_ver()[0] == "glibc":
        for setting, megabytes in ((M_MMAP_THRESHOLD, 32), (M_TRIM_THRESHOLD, 128), (M_TOP_PAD, 64)):
            ctypes.CDLL(None).mallopt(setting, megabytes << 20)
