"""Turns whatever is wrong with a data set's file into one sentence."""

import csv
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spatime_ros.errors import SpaTimeError, first_line

FAULTS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)


@contextmanager
def reading(path: Path, kind: str) -> Iterator[None]:
    """`kind` is what the file should be, such as "a PLY mesh". A parser raises ValueError with the cause."""
    try:
        yield
    except OSError as error:
        raise SpaTimeError(
            f"Cannot read {path} ({error.strerror or first_line(error)}); check the path and its permissions."
        ) from None
    except (*FAULTS, RecursionError, csv.Error, struct.error, zlib.error) as error:
        cause = f"no {error} entry" if isinstance(error, KeyError) else first_line(error)[:120]
        raise SpaTimeError(f"{path} is damaged or not {kind} ({cause}); download it again.") from None


def inflate(packed: bytes, size: int, window: int = zlib.MAX_WBITS) -> bytes:
    """Exactly `size` bytes; no more are ever unpacked. A negative `window` is for deflate with no header."""
    stream = zlib.decompressobj(window)
    content = stream.decompress(packed, size + 1)
    if len(content) != size or not stream.eof:
        raise ValueError(f"a depth image does not unpack to {size} bytes")
    return content
