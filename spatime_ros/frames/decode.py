"""ROS image messages as RGB arrays. Serves rclpy's messages and those of `rosbags` alike.

cv_bridge would tie us to one NumPy version, and PyPI's copy ignores row padding.
"""

import io
from typing import Any

import cv2
import numpy as np
from PIL import Image

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import Rgb

# Bytes a pixel, and OpenCV's conversion to RGB.
ENCODINGS = {
    "rgb8": (3, None),
    "bgr8": (3, cv2.COLOR_BGR2RGB),
    "rgba8": (4, cv2.COLOR_RGBA2RGB),
    "bgra8": (4, cv2.COLOR_BGRA2RGB),
    "mono8": (1, cv2.COLOR_GRAY2RGB),
    "mono16": (2, cv2.COLOR_GRAY2RGB),
    "yuv422": (2, cv2.COLOR_YUV2RGB_UYVY),
    "uyvy": (2, cv2.COLOR_YUV2RGB_UYVY),
    "yuv422_yuy2": (2, cv2.COLOR_YUV2RGB_YUY2),
    "yuyv": (2, cv2.COLOR_YUV2RGB_YUY2),
    # OpenCV names a pattern from its second row and column, ROS from its first.
    "bayer_rggb8": (1, cv2.COLOR_BayerBG2RGB),
    "bayer_bggr8": (1, cv2.COLOR_BayerRG2RGB),
    "bayer_gbrg8": (1, cv2.COLOR_BayerGR2RGB),
    "bayer_grbg8": (1, cv2.COLOR_BayerGB2RGB),
    # What cv_bridge calls an OpenCV image when the publisher names no encoding.
    "8UC1": (1, cv2.COLOR_GRAY2RGB),
    "8UC3": (3, cv2.COLOR_BGR2RGB),
}
DEPTH_ENCODINGS = ("16UC1", "32FC1", "64FC1")
PILLOW_ERRORS = (OSError, SyntaxError, ValueError, Image.DecompressionBombError)


def decode_message(msg: Any) -> Rgb:
    """A sensor_msgs/Image or CompressedImage."""
    if hasattr(msg, "encoding"):
        return decode_image(msg)
    check_message(msg)
    return decode_compressed(msg.data)


def check_message(msg: Any) -> None:
    """Raises for all that can be seen to be wrong without touching a pixel."""
    encoding = msg.encoding if hasattr(msg, "encoding") else msg.format
    if encoding.startswith(DEPTH_ENCODINGS):
        raise SpaTimeError(f"The image is depth ({encoding}), not colour; choose the camera's colour topic.")
    if not hasattr(msg, "encoding"):
        return
    height, width, step, size = msg.height, msg.width, msg.step, len(msg.data)
    if encoding not in ENCODINGS:
        raise SpaTimeError(f"The image encoding {encoding!r} is unknown; use one of {', '.join(ENCODINGS)}.")
    pixel_bytes, conversion = ENCODINGS[encoding]
    half_pair = width % 2 and conversion in (cv2.COLOR_YUV2RGB_UYVY, cv2.COLOR_YUV2RGB_YUY2)
    if not 0 < width * pixel_bytes <= step or not 0 < height * step == size or half_pair:
        raise SpaTimeError(
            f"{size} bytes in rows of {step} are not a {width}×{height} {encoding} image; "
            "check the width, height, step and encoding that its publisher sets."
        )


def decode_image(msg: Any) -> Rgb:
    """A sensor_msgs/Image. The result shares no memory with the message."""
    check_message(msg)
    pixel_bytes, conversion = ENCODINGS[msg.encoding]
    rows = np.frombuffer(msg.data, np.uint8).reshape(msg.height, msg.step)
    pixels = rows[:, : msg.width * pixel_bytes].reshape(msg.height, msg.width, pixel_bytes)
    if msg.encoding == "mono16":
        pixels = pixels[..., 0 if msg.is_bigendian else 1]  # the high byte
    return pixels.copy() if conversion is None else cv2.cvtColor(np.ascontiguousarray(pixels), conversion)


def decode_compressed(data: Any) -> Rgb:
    """The `data` of a sensor_msgs/CompressedImage, as any buffer of bytes."""
    content = bytes(data)
    if content[12:16] == b"\x89PNG":  # compressedDepth puts a 12-byte header first
        raise SpaTimeError("The image is compressed depth, not colour; choose the camera's colour topic.")
    try:
        # Pillow, because OpenCV fills in a truncated JPEG and writes its complaints to stderr.
        with Image.open(io.BytesIO(content), formats=("JPEG", "PNG", "TIFF", "WEBP", "BMP")) as image:
            return to_rgb(image)
    except PILLOW_ERRORS:
        raise SpaTimeError(
            f"The compressed image ({len(content)} bytes) is not a whole JPEG or PNG; "
            "check its publisher, or use the raw topic."
        ) from None


def to_rgb(image: Image.Image) -> Rgb:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return np.array(image.convert("RGB"))
