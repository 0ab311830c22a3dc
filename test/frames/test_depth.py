import struct
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.depth import decode_depth


def raw(encoding, data, step, big=False):
    return SimpleNamespace(encoding=encoding, data=data, height=1, width=2, step=step, is_bigendian=big)


def png(form, header, values, kind=np.uint16):
    return SimpleNamespace(
        format=form, data=header + cv2.imencode(".png", np.array([values], kind))[1].tobytes()
    )


@pytest.mark.parametrize(
    "message",
    [
        raw("16UC1", struct.pack("<2Hx", 2500, 0), 5),
        raw("mono16", struct.pack(">2H", 2500, 0), 4, big=True),
        raw("32FC1", struct.pack("<2f", 2.5, np.nan), 8),
        raw("32FC1", struct.pack(">2f", 2.5, np.inf), 8, big=True),
        png("16UC1; compressedDepth png", bytes(12), [2500, 0]),
        png("16UC1; png compressed", b"", [2500, 0]),
        # The transport's defaults: it stores 10100 / depth - 1009.
        png("32FC1; compressedDepth", struct.pack("<iff", 0, 10100, -1009), [3031, 0]),
    ],
)
def test_depth_becomes_metres_with_zero_for_no_reading(message):
    depth = decode_depth(message)
    assert (depth.dtype, depth.tolist()) == (np.float32, [[2.5, 0]])


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (raw("rgb8", bytes(6), 6), "'rgb8' is unknown"),
        (raw("16UC1", bytes(3), 4), "3 bytes in rows of 4"),
        (SimpleNamespace(format="16UC1; compressedDepth rvl", data=bytes(40)), "format to png"),
        (png("16UC1; png compressed", b"", [25, 0], np.uint8), "16-bit PNG"),
    ],
)
def test_other_images_are_refused(message, words):
    with pytest.raises(SpaTimeError, match=words):
        decode_depth(message)
