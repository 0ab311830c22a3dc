"""Right answers from poses and boxes, by VSTI-Bench's rules."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from spatime_ros.frames.frame import Pose
from spatime_ros.scenes.scene import Box

DIRECTIONS = ("Forward", "Backward", "Left", "Right")
SIDES = {"lr": ("Left", "Right"), "ud": ("Up", "Down"), "nf": ("Near", "Far")}  # along camera x, y and z
MARGIN = 0.15  # metres by which a comparison must be clear
SIGNS = np.array(list(product((-1, 1), repeat=3)))  # [8, 3]: a box's corners


def displacement(start: Pose, end: Pose) -> float:
    """Metres in a straight line, not along the path."""
    return float(np.linalg.norm(end[:3, 3] - start[:3, 3]))


def direction(start: Pose, end: Pose, least: float = 0.5) -> str | None:
    """The larger part of the net movement in the start camera's axes, or None up to `least` metres."""
    right, _, forward = to_camera(end[:3, 3], start)
    if max(abs(right), abs(forward)) <= least:
        return None
    if abs(forward) >= abs(right):
        return "Forward" if forward > 0 else "Backward"
    return "Right" if right > 0 else "Left"


def side(box: Box, other: Box, pose: Pose, axis: str) -> str | None:
    """Where `box` lies from `other` along one of `SIDES`, or None unless they are clear of each other."""
    ours, theirs = (to_camera(corners(b), pose)[:, list(SIDES).index(axis)] for b in (box, other))
    if theirs.min() - ours.max() > MARGIN:
        return SIDES[axis][0]
    return SIDES[axis][1] if ours.min() - theirs.max() > MARGIN else None


def corners(box: Box) -> NDArray[np.float64]:
    """[8, 3] in the world."""
    return box.center + SIGNS * box.size / 2 @ box.axes


def to_camera(points: NDArray[np.float64], pose: Pose) -> NDArray[np.float64]:
    return (points - pose[:3, 3]) @ pose[:3, :3]
