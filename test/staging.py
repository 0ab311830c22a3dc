"""Hand-made cameras, boxes and footage, whose answers can be worked out on paper."""

from dataclasses import replace
from itertools import islice

import numpy as np

from spatime_ros.benchmark.curation.footage import Footage
from spatime_ros.frames.frame import SECOND, Frame, Intrinsics
from spatime_ros.scenes.scene import Box

CAMERA = Intrinsics(100, 100, 100, 50)  # of a 200 × 100 image


def cube(x, y, z, side=1.0, label="chair"):
    """The camera at the origin has the world's axes: x right, y down, z forward."""
    return Box(label, np.array([x, y, z], float), np.full(3, side), np.eye(3))


def frame(x=0.0, z=0.0, depth=None, lost=False):
    pose = np.eye(4)
    pose[[0, 2], 3] = x, z
    return Frame(
        SECOND,
        lambda: np.zeros((100, 200, 3), np.uint8),
        read_depth=None if depth is None else lambda: np.full((50, 100), depth, np.float32),
        pose=None if lost else pose,
        intrinsics=CAMERA,
    )


def footage(rounds, duration=None):
    return Footage("scene", {number: frame() for number in range(rounds)}, duration or rounds - 1)


def sensor_rate(scene, name, seconds):
    """A scene of one frame a second, with each frame held for the 24 that ScanNet has in that time."""
    held = [frame for frame in islice(scene.frames(), seconds) for _ in range(24)]
    frames = [replace(frame, stamp=SECOND + index * SECOND // 24) for index, frame in enumerate(held)]
    return replace(scene, name=name, frames=lambda: iter(frames))
