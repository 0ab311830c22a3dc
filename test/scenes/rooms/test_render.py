import sys

import numpy as np
import pytest

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import SECOND
from spatime_ros.scenes.rooms.catalogue import MODELS
from spatime_ros.scenes.rooms.layout import plan_layout
from spatime_ros.scenes.rooms.meshes import read_model
from spatime_ros.scenes.rooms.render import FURNITURE, LIBRARY, render_room

SEED, SIZE = 2, (160, 120)


@pytest.fixture(scope="module")
def library():
    if not (FURNITURE / LIBRARY).is_file():
        pytest.skip("no furniture; run `sudo apt install sweethome3d-furniture`")
    return FURNITURE / LIBRARY


@pytest.fixture(scope="module")
def room(library):
    pytest.importorskip("pybullet", reason="the `rooms` extra is not installed")
    return render_room(SEED, 12, size=SIZE)


def world_points(frame):
    depth, (fx, fy, cx, cy) = frame.read_depth(), frame.intrinsics
    rows, columns = np.indices(depth.shape)
    points = np.stack([(columns - cx) / fx * depth, (rows - cy) / fy * depth, depth], axis=-1)
    return points[depth > 0] @ frame.pose[:3, :3].T + frame.pose[:3, 3]


def test_frames_come_once_a_second_from_one_second(room):
    assert [frame.stamp for frame in room.frames()] == [k * SECOND for k in range(1, 13)]


def test_every_depth_pixel_lies_on_the_room_or_in_a_box(room):
    size = plan_layout(np.random.default_rng(SEED)).size
    points = np.vstack([world_points(frame) for frame in room.frames()])
    assert room.floor_area == size[0] * size[1]
    assert len(points) > 0.999 * 12 * SIZE[0] * SIZE[1]
    # Half a pixel is about a centimetre here, so 2 mm also pins the principal point.
    on_shell = (np.abs(np.abs(points - [0, 0, size[2] / 2]) - size / 2) < 0.002).any(axis=1)
    in_box = np.any(
        [(np.abs((points - b.center) @ b.axes.T) < b.size / 2 + 0.002).all(1) for b in room.boxes], 0
    )
    assert (on_shell | in_box).mean() > 0.999
    assert (in_box & ~on_shell).mean() > 0.05


def test_a_seed_gives_the_same_pixels_in_any_reading_order(room):
    first = [frame.read_rgb() for frame in list(room.frames())[:3]]
    again = [frame.read_rgb() for frame in list(render_room(SEED, 12, size=SIZE).frames())[2::-1]]
    np.testing.assert_array_equal(first, again[::-1])
    assert (first[0] != first[2]).mean() > 0.5


def test_every_catalogued_model_loads_and_fills_its_box(library):
    for model in (model for models in MODELS.values() for model in models):
        vertices = np.vstack([part.vertices for part in read_model(library, model.name)])
        np.testing.assert_allclose(np.ptp(vertices, axis=0), 1, atol=0.01, err_msg=model.name)


def test_missing_furniture_names_the_package(tmp_path):
    with pytest.raises(SpaTimeError, match="apt install sweethome3d-furniture"):
        render_room(0, furniture=tmp_path)


def test_missing_pybullet_names_the_extra(tmp_path, monkeypatch):
    (tmp_path / LIBRARY).touch()
    monkeypatch.setitem(sys.modules, "pybullet", None)
    with pytest.raises(SpaTimeError, match=r"\[rooms\]"):
        render_room(0, furniture=tmp_path)


@pytest.mark.parametrize("arguments", [{"seed": -1}, {"seed": 0, "seconds": 0}, {"seed": 0, "fps": 0}])
def test_an_impossible_room_is_refused(arguments):
    with pytest.raises(SpaTimeError, match="positive length and rate"):
        render_room(**arguments)
