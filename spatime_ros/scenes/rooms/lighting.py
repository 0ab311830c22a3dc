"""Lights a rendered view from its own depth.

pybullet's one distant light leaves a wall a single flat colour, and most of the models have no normals.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from spatime_ros.frames.frame import Depth, Intrinsics, Rgb

Floats = NDArray[np.float32]


def shade(colours: Rgb, depth: Depth, intrinsics: Intrinsics, lamp: Floats, tint: Floats) -> Rgb:
    """`lamp` [3] is a point light in camera coordinates, and `tint` [3] the gain of each channel."""
    rows, columns = np.indices(depth.shape, dtype=np.float32)
    x, y = (columns - intrinsics.cx) / intrinsics.fx, (rows - intrinsics.cy) / intrinsics.fy
    # Inverse depth is linear across a plane, so its slopes give that plane's normal.
    inverse = 1 / np.maximum(depth, 1e-3)
    along_x, along_y = _slope(inverse.T).T * intrinsics.fx, _slope(inverse) * intrinsics.fy
    normal = -_unit(np.stack([along_x, along_y, inverse - along_x * x - along_y * y]))  # [3, height, width]
    sight = np.stack([x * depth, y * depth, depth])
    from_lamp = (normal * _unit(lamp[:, None, None] - sight)).sum(axis=0).clip(min=0)
    facing = -(normal * _unit(sight)).sum(axis=0)  # stands in for light that has bounced off the walls
    light = 0.42 + 0.4 * from_lamp + 0.33 * facing
    lit = (colours * light[..., None] * tint).clip(0, 255).astype(np.uint8)
    return cv2.GaussianBlur(lit, (3, 3), 0.6)  # the renderer has no anti-aliasing


def _slope(values: Floats) -> Floats:
    """Change per row, on whichever side is gentler, so that it never spans an object's outline."""
    steps = np.pad(np.diff(values, axis=0), ((1, 1), (0, 0)), mode="edge")
    return np.where(np.abs(steps[:-1]) < np.abs(steps[1:]), steps[:-1], steps[1:])


def _unit(vectors: Floats) -> Floats:
    return vectors / np.sqrt((vectors * vectors).sum(axis=0) + 1e-12)
