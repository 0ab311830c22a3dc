"""The demo walk, a rendered room, comes back the same from every layout."""

from dataclasses import replace
from functools import partial
from itertools import islice, product
from pathlib import Path

import cv2
import numpy as np
import pytest
from layouts import SKIES, write_arkitscenes, write_scannet, write_scannet_export, write_scannetpp

from spatime_ros.scenes.source import find_scenes, open_source

WALK = Path(__file__).parents[2] / "demo/walk"
LOST = 2
SENSOR = {"depth_size": (200, 140), "depth_zoom": 0.9}
WRITERS = {
    "scannet sens": partial(write_scannet, **SENSOR),
    "scannet export": partial(write_scannet_export, **SENSOR),
    **{f"arkitscenes {sky}": partial(write_arkitscenes, sky=sky) for sky in SKIES},
    **{f"arkitscenes {sky} unlisted": partial(write_arkitscenes, sky=sky, listed=False) for sky in SKIES},
    **{f"scannetpp {form}": partial(write_scannetpp, depth=form) for form in ("lz4", "deflate", "stream")},
}


@pytest.fixture(scope="module")
def room():
    """Cropped off centre, with unequal focal lengths, so that no mistake hides behind a symmetry."""

    def crop(frame):
        rgb, depth = frame.read_rgb()[20:260, 40:360].copy(), frame.read_depth()[20:260, 40:360].copy()
        fx, fy, cx, cy = frame.intrinsics
        camera = frame.intrinsics._make((fx, 1.01 * fy, cx - 40, cy - 20))
        return replace(frame, read_rgb=lambda: rgb, read_depth=lambda: depth, intrinsics=camera)

    walk = open_source(WALK)
    frames = [crop(frame) for frame in islice(walk.frames(), 0, None, 6)]
    frames = [
        replace(f, stamp=(k + 8) * 10**9, pose=None if k == LOST else f.pose) for k, f in enumerate(frames)
    ]
    return replace(walk, frames=lambda: iter(frames), floor_area=50.0)


def corner_pixels(box, frame):
    corners = box.center + np.array(list(product((-0.5, 0.5), repeat=3))) * box.size @ box.axes
    x, y, z = ((corners - frame.pose[:3, 3]) @ frame.pose[:3, :3]).T
    fx, fy, cx, cy = frame.intrinsics
    return np.stack([fx * x / z + cx, fy * y / z + cy], axis=1)[z > 0.5]


def share_within_two_pixels(depth, truth):
    assert depth.dtype == np.float32
    low, high = (
        cv2.resize(extreme(truth, np.ones((5, 5))), depth.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)
        for extreme in (cv2.erode, cv2.dilate)
    )
    return np.mean((low - 0.001 < depth) & (depth < high + 0.001))


@pytest.mark.parametrize("layout", WRITERS)
def test_the_same_boxes_fall_in_the_same_pixels(tmp_path, room, layout):
    folder = WRITERS[layout](room, tmp_path / "set" / "4107")
    ((name, path),) = find_scenes(tmp_path).items()
    scene = open_source(path)
    assert (name, scene.name, open_source(folder).name) == ("4107",) * 3
    assert scene.dataset == layout.split()[0]
    assert scene.floor_area == pytest.approx(50, rel=0.02)
    assert [box.label for box in scene.boxes] == [box.label for box in room.boxes]

    pairs, corners = list(zip(room.frames(), scene.frames(), strict=True)), 0
    assert [read.pose is None for _, read in pairs] == [False, False, True, False]
    for written, read in reversed(pairs):  # after iteration has moved on, and out of order
        assert np.abs(read.read_rgb().astype(int) - written.read_rgb()).mean() < 2
        assert share_within_two_pixels(read.read_depth(), written.read_depth()) > 0.99
        for before, after in zip(room.boxes, scene.boxes, strict=True) if read.pose is not None else ():
            pixels = corner_pixels(after, read)  # a fitted box may list its corners in another order
            for corner in corner_pixels(before, written):
                assert np.linalg.norm(pixels - corner, axis=1).min() < 0.05
                corners += 1
    assert corners > 50
