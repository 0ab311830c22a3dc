"""Reads the folder layout of the TUM RGB-D benchmark."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from scipy.spatial.transform import Rotation

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import SECOND, Depth, Frame, Pose
from spatime_ros.scenes.images import open_image, read_rgb
from spatime_ros.scenes.scene import Scene
from spatime_ros.scenes.sidecar import read_sidecar

T = TypeVar("T")

DEPTH_SCALE = 5000  # units a metre
TOLERANCE = SECOND // 50  # between a colour frame and its depth or pose, as in TUM's own tools


def open_tum(folder: Path) -> Scene:
    """Colour frames, each with the nearest depth and pose where those are close enough in time."""
    colours = _read_list(folder / "rgb.txt", "timestamp path", partial(_listed_file, folder))
    if not colours:
        raise SpaTimeError(f"{folder / 'rgb.txt'} lists no images; give it a `timestamp path` line for each.")
    read_rgb(colours[0][1])
    depths = _read_list(folder / "depth.txt", "timestamp path", partial(_listed_file, folder))
    poses = _read_list(folder / "groundtruth.txt", "timestamp tx ty tz qx qy qz qw", _seven_numbers)
    intrinsics, boxes = read_sidecar(folder)

    def frames() -> Iterator[Frame]:
        for stamp, path in colours:
            depth, pose = _nearest(depths, stamp), _nearest(poses, stamp)
            yield Frame(
                stamp,
                partial(read_rgb, path),
                read_depth=partial(_read_depth, depth) if depth else None,
                pose=_to_matrix(pose) if pose else None,
                intrinsics=intrinsics,
            )

    return Scene(folder.resolve().name, frames, boxes)


def _read_list(path: Path, form: str, parse: Callable[[str], T]) -> list[tuple[int, T]]:
    """Stamps and values in stamp order; none if there is no such file."""
    if not path.exists():
        return []
    rows = []
    for number, line in enumerate(path.read_text("utf-8-sig", errors="replace").splitlines(), start=1):
        if (line := line.strip()) and not line.startswith("#"):
            try:
                stamp, rest = line.split(maxsplit=1)
                rows.append((round(Decimal(stamp) * SECOND), parse(rest)))  # a float would lose nanoseconds
            except (ValueError, ArithmeticError):
                raise SpaTimeError(
                    f"Line {number} of {path} is {line[:80]!r}; write it as `{form}`, in UTF-8."
                ) from None
    return sorted(rows, key=lambda row: row[0])


def _listed_file(folder: Path, name: str) -> Path:
    if not (path := folder / name.replace("\\", "/")).is_file():
        raise SpaTimeError(f"{path} is listed but missing; restore it, or remove its line from the list.")
    return path


def _seven_numbers(text: str) -> list[float]:
    numbers = [float(word) for word in text.split()]
    if len(numbers) != 7 or not all(map(math.isfinite, numbers)) or not any(numbers[3:]):
        raise ValueError(text)
    return numbers


def _nearest(rows: list[tuple[int, T]], stamp: int) -> T | None:
    after = bisect_left(rows, stamp, key=lambda row: row[0])
    close = [row for row in rows[max(after - 1, 0) : after + 1] if abs(row[0] - stamp) <= TOLERANCE]
    return min(close, key=lambda row: abs(row[0] - stamp))[1] if close else None


def _to_matrix(numbers: list[float]) -> Pose:
    pose = np.eye(4)
    pose[:3, 3], pose[:3, :3] = numbers[:3], Rotation.from_quat(numbers[3:]).as_matrix()
    return pose


def _read_depth(path: Path) -> Depth:
    with open_image(path) as image:
        if not image.mode.startswith("I"):
            raise SpaTimeError(f"{path} is not a depth image; save it as a 16-bit PNG at 5000 units a metre.")
        return np.asarray(image, np.float32) / np.float32(DEPTH_SCALE)
