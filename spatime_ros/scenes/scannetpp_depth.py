"""ScanNet++'s depth.bin, which is either one packed image after another or one deflate stream."""

import threading
import zlib
from array import array
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import lz4.block
import numpy as np

from spatime_ros.frames.depth import to_metres
from spatime_ros.frames.frame import Depth
from spatime_ros.scenes.files import inflate, reading

KIND = "ScanNet++ depth"
SHAPE = (192, 256)
PIXELS = SHAPE[0] * SHAPE[1]
LONGEST = 5 * PIXELS  # bytes of a packed image: floats that did not compress, and more


def open_depth(path: Path) -> "PackedImages | DeflateStream":
    with reading(path, KIND), path.open("rb") as file, suppress(ValueError, zlib.error):
        _unpack(file)
        return PackedImages(path)
    return DeflateStream(path)


class PackedImages:
    """Each is a four-byte length, then LZ4 of millimetres or deflate of metres."""

    def __init__(self, path: Path) -> None:
        self._path, self._offsets = path, array("q")
        with reading(path, KIND), path.open("rb", buffering=0) as file:
            offset, size = 0, path.stat().st_size
            while offset < size:
                self._offsets.append(file.seek(offset))
                length = int.from_bytes(file.read(4), "little")
                if not 0 < length <= LONGEST or (offset := offset + 4 + length) > size:
                    raise ValueError(f"it breaks off at frame {len(self._offsets) - 1}")

    def has(self, index: int) -> bool:
        return index < len(self._offsets)

    def read(self, index: int) -> Depth:
        with reading(self._path, KIND), self._path.open("rb") as file:
            file.seek(self._offsets[index])
            return _unpack(file)


class DeflateStream:
    """Metres, end to end. It unpacks only forwards, so reading an earlier frame starts again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()  # frames may be read on several threads
        self._rewind()
        self.read(0)

    def has(self, index: int) -> bool:
        return True  # its length is unknown until it is unpacked; past its end, no pixel has a reading

    def read(self, index: int) -> Depth:
        with self._lock, reading(self._path, KIND), self._path.open("rb") as file:
            if index < self._held:
                self._rewind()
            while self._held < index:
                self._image = self._next(file)
                self._held += 1
            return to_metres(np.frombuffer(self._image, "<f4").reshape(SHAPE))

    def _rewind(self) -> None:
        self._stream, self._offset = zlib.decompressobj(-zlib.MAX_WBITS), 0
        self._held, self._image = -1, b""

    def _next(self, file: BinaryIO) -> bytes:
        image = b""
        while len(image) < 4 * PIXELS and not self._stream.eof:
            if not (packed := self._stream.unconsumed_tail):
                file.seek(self._offset)
                packed = file.read(2**16)
                self._offset += len(packed)
            image += (piece := self._stream.decompress(packed, 4 * PIXELS - len(image)))
            if not (packed or piece or self._stream.eof):
                break
        if not image and self._stream.eof and self._held >= 0:
            return bytes(4 * PIXELS)
        if len(image) < 4 * PIXELS:
            raise ValueError(f"it breaks off at frame {self._held + 1}")
        return image


def _unpack(file: BinaryIO) -> Depth:
    if not 0 < (length := int.from_bytes(file.read(4), "little")) <= LONGEST:
        raise ValueError(f"an image claims {length} bytes")
    packed = file.read(length)
    try:
        return to_metres(np.frombuffer(lz4.block.decompress(packed, 2 * PIXELS), "<u2").reshape(SHAPE))
    except (lz4.block.LZ4BlockError, ValueError):
        return to_metres(np.frombuffer(inflate(packed, 4 * PIXELS, -zlib.MAX_WBITS), "<f4").reshape(SHAPE))
