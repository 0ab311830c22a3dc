"""Whether a video file is as long as it says.

FFmpeg plays a truncated file to its break without an error. The frame count is no guide either: a trimmed
MP4, or a Matroska file with a longer sound track, promises more frames than it has.
"""

from pathlib import Path
from typing import BinaryIO

MATROSKA = b"\x1a\x45\xdf\xa3"


def is_cut_short(path: Path) -> bool:
    """For MP4, QuickTime, AVI, Matroska and WebM. Other containers state no length."""
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(8)
        if head.startswith(b"RIFF"):
            return size < int.from_bytes(head[4:], "little") + 8 < 2**32  # a live recording says 2**32 - 1
        if head.startswith(MATROSKA):
            return size < _element_end(file, _element_end(file, 0))  # the header, then the one segment
        return head.endswith(b"ftyp") and _has_cut_box(file, size)


def _has_cut_box(file: BinaryIO, size: int) -> bool:
    start = 0
    while start + 16 <= size:
        file.seek(start)
        head = file.read(16)
        length = int.from_bytes(head[8:] if head[:4] == b"\0\0\0\1" else head[:4], "big")
        if length < 8:  # zero is "to the end of the file"
            return False
        start += length
        if start > size:
            return head[4:8] == b"mdat"  # else it is a trailer that some cameras append
    return False


def _element_end(file: BinaryIO, start: int) -> int:
    """Where the Matroska element at `start`, which has a four-byte name, ends; 0 if it does not say."""
    file.seek(start + 4)
    head = file.read(8).ljust(8, b"\0")
    width = min(9 - head[0].bit_length(), 8)  # the first set bit marks how many bytes the length takes
    unknown = 2 ** (7 * width) - 1
    length = int.from_bytes(head[:width], "big") & unknown
    return 0 if length == unknown else start + 4 + width + length
