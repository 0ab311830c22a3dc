"""The folders that ScanNet's exporter makes of a .sens: color/, depth/, pose/ and intrinsic/."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.camera import Size, intrinsics_of, register, resized, rigid, size_of
from spatime_ros.frames.frame import Depth, Frame, Intrinsics
from spatime_ros.scenes.files import reading
from spatime_ros.scenes.images import SUFFIXES, read_depth, read_rgb
from spatime_ros.scenes.sens import stamp_at

SENSOR_SIZES = ((1296, 968), (640, 480))


def export_frames(folder: Path) -> Callable[[], Iterator[Frame]]:
    """Files are named by their index in the .sens, so an export of every n-th frame keeps its times."""
    colours = _numbered(folder / "color", SUFFIXES)
    if not colours:
        raise SpaTimeError(f"{folder / 'color'} has no images named like 0.jpg; export the .sens again.")
    depths, poses = _numbered(folder / "depth", {".png"}), _numbered(folder / "pose", {".txt"})
    size = size_of(read_rgb(colours[min(colours)]))
    colour = _camera(folder, "color", size)
    own = _camera(folder, "depth", size_of(read_depth(depths[min(depths)]))) if depths else None

    def registered(path: Path) -> Depth:
        return register(read_depth(path), own, colour, size) if own and colour else read_depth(path)

    def frames() -> Iterator[Frame]:
        for index in sorted(colours):
            yield Frame(
                stamp_at(index),
                partial(read_rgb, colours[index]),
                read_depth=partial(registered, depths[index]) if index in depths else None,
                pose=rigid(_matrix(poses[index])) if index in poses else None,
                intrinsics=colour,
            )

    return frames


def _numbered(folder: Path, suffixes: set[str]) -> dict[int, Path]:
    files = folder.iterdir() if folder.is_dir() else ()
    return {int(p.stem): p for p in files if p.stem.isdecimal() and p.suffix.lower() in suffixes}


def _matrix(path: Path) -> NDArray[np.float64]:
    with reading(path, "a 4×4 matrix"):
        words = path.read_text("utf-8-sig").split()
        return np.array([np.nan if "#" in word else float(word) for word in words]).reshape(4, 4)  # -1.#INF


def _camera(folder: Path, sensor: str, size: Size) -> Intrinsics | None:
    paths = folder / "intrinsic" / f"intrinsic_{sensor}.txt", folder / f"intrinsics_{sensor}.txt"
    if not (camera := next((intrinsics_of(_matrix(path)) for path in paths if path.exists()), None)):
        return None
    # The exporter can shrink the images, and leaves the intrinsics as they were.
    for width, height in (size, *SENSOR_SIZES):
        if abs(camera.cx / width - 0.5) < 0.05 and abs(camera.cy / height - 0.5) < 0.05:
            return resized(camera, (width, height), size)
    return camera
