"""Which of a bag's other topics describe its colour camera. In doubt, none does."""

import logging
import math
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.camera import Size, intrinsics_of, size_of
from spatime_ros.frames.depth import decode_depth
from spatime_ros.frames.frame import Intrinsics
from spatime_ros.scenes.bag_file import CAMERA_INFO, ODOMETRY, POSE, first_messages, frame_of
from spatime_ros.scenes.topics import is_depth

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Topics:
    image: str
    depth: str | None
    camera_info: str | None
    odometry: str | None
    pose: str | None
    transforms: frozenset[str]
    intrinsics: Intrinsics | None  # the first, for frames that were recorded before it

    def names(self) -> set[str]:
        singles = self.image, self.depth, self.camera_info, self.odometry, self.pose
        return {*filter(None, singles), *self.transforms}


def find_topics(reader: Any, images: dict[str, Any], image: str, size: Size) -> Topics:
    """`images` holds the first message of each image topic, and `size` is that of the chosen `image`."""
    frame = frame_of(images[image])
    cameras = {
        name: intrinsics
        for name, info in first_messages(reader, CAMERA_INFO).items()
        if (frame and frame_of(info) == frame) or _namespace(name) == _namespace(image)
        if (info.width, info.height) == size and (intrinsics := read_intrinsics(info, image))
    }
    depths = [name for name, message in images.items() if _is_aligned_depth(name, message, frame, size)]
    info = _closest(list(cameras), image)
    poses = [name for name in first_messages(reader, POSE) if "goal" not in name]
    return Topics(
        image,
        _closest(depths, image),
        info,
        _only(list(first_messages(reader, ODOMETRY)), "odom"),
        _only(poses, "pose"),
        frozenset(c.topic for c in reader.connections if _is_our_tf(c.topic, image)),
        cameras[info] if info else None,
    )


def read_intrinsics(info: Any, image: str) -> Intrinsics | None:
    """P describes a rectified image and K a raw one. ROS 1 names them in capitals."""
    k, p = (info.k, info.p) if hasattr(info, "k") else (info.K, info.P)
    rectified = intrinsics_of(np.reshape(p, (3, 4))) if "_rect" in image else None
    return rectified or intrinsics_of(np.reshape(k, (3, 3)))


def _is_aligned_depth(name: str, message: Any, frame: str, size: Size) -> bool:
    encoding = message.encoding if hasattr(message, "encoding") else message.format
    if not (is_depth(encoding) or (encoding == "mono16" and "depth" in name.lower())):
        return False
    if frame_of(message) != frame or not (frame or "aligned" in name or "registered" in name):
        return False
    try:
        width, height = size_of(decode_depth(message))
    except SpaTimeError as error:
        log.warning("Going without %s. %s", name, error)
        return False
    return math.isclose(width / height, size[0] / size[1], rel_tol=0.02)


def _namespace(topic: str) -> str:
    return topic.removesuffix("/compressed").rpartition("/")[0]


def _closest(names: list[str], image: str) -> str | None:
    """The name that shares most namespaces with the image's; then the shortest, as a raw topic's is."""

    def rank(name: str) -> tuple[int, int]:
        pairs = zip(name.split("/"), image.split("/"), strict=False)
        return -sum(takewhile(bool, (ours == theirs for ours, theirs in pairs))), len(name)

    return min(names, key=rank, default=None)


def _only(names: list[str], default: str) -> str | None:
    """The one that the node listens to, or the only one."""
    names = [name for name in names if name.lstrip("/") == default] or names
    return names[0] if len(names) == 1 else None


def _is_our_tf(name: str, image: str) -> bool:
    """Robots with a /tf each share their frame names, so only one above the camera is read."""
    *namespaces, last = name.lstrip("/").split("/")
    return last in ("tf", "tf_static") and image.lstrip("/").split("/")[: len(namespaces)] == namespaces
