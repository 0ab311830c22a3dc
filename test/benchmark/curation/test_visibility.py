import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from staging import CAMERA, cube, frame

from spatime_ros.benchmark.curation.confirm import confirm, load_judge
from spatime_ros.benchmark.curation.overlays import overlay
from spatime_ros.benchmark.curation.visibility import visibility_index, wireframe
from spatime_ros.frames.frame import Intrinsics
from spatime_ros.scenes.scene import Box
from spatime_ros.scenes.source import open_source


def score(box, occlusion="none", **view):
    return visibility_index({0: frame(**view)}, [box], occlusion)[box].get(0, 0)


def poster(left, right, height, z=1.0):
    """Flat and facing the camera; its edges are given in pixels."""
    centre = [((left + right) / 2 - 100) / 100 * z, 0, z]
    return Box("poster", np.array(centre), np.array([right - left, height, 0]) / 100 * z, np.eye(3))


@pytest.mark.parametrize(
    ("box", "expected"),
    [
        (poster(50, 150, 50), 0.25),
        (poster(-30, 10, 20), 0.01 * 0.25),  # a quarter of it is inside
        (poster(-50, 10, 20), 0),  # a sixth is too little
        (poster(-500, 20, 60), 0.06 * 20 / 520),  # unless it dominates the frame
        (poster(100, 107, 7), 49 / 20000),
        (poster(100, 106, 6), 0),  # a speck
        (poster(50, 150, 50, z=7.9), 0.25),
        (poster(50, 150, 50, z=8.1), 0),
        (cube(0, 0, -3), 0),
    ],
)
def test_thresholds(box, expected):
    assert score(box) == pytest.approx(expected)


def test_corners_behind_the_camera_do_not_land_on_the_other_side():
    beside = Box("table", np.array([2.0, 0, 0.5]), np.array([1.0, 1, 3]), np.eye(3))
    assert wireframe(beside, np.eye(4), CAMERA)[..., 0].min() == pytest.approx(100 + 100 * 1.5 / 2)


@pytest.mark.parametrize("occlusion", ["paper", "others"])
def test_a_wall_hides_a_box_but_a_missing_reading_does_not(occlusion):
    box = cube(0, 0, 4, side=0.4)
    assert not score(box, occlusion, depth=3.4)
    assert score(box, occlusion, depth=3.8) == score(box, occlusion, depth=0) == score(box, depth=3.4) > 0


def test_only_the_papers_rule_lets_a_deep_box_hide_itself():
    fridge = cube(0, 0, 4)  # its front is at 3.5 m
    assert not score(fridge, "paper", depth=3.5)
    assert score(fridge, "others", depth=3.5)


def test_only_the_papers_rule_takes_an_empty_box_for_its_object():
    box = cube(0, 0, 4)  # every ray goes through it, to a wall at its back
    assert score(box, "paper", depth=4.5)
    assert not score(box, "others", depth=4.5)
    assert score(box, "others", depth=4.3) and score(poster(50, 150, 50), "others", depth=1.02)


def test_a_frame_with_a_lost_pose_shows_nothing():
    assert not score(cube(0, 0, 4), lost=True)


def test_the_real_cabinets_box_lands_on_the_cabinet(test_data):
    *centre, yaw, a, b, c = map(float, (test_data / "cabinet/truth_objects.txt").read_text().split())
    box = Box(
        "cabinet", np.array(centre), 2 * np.array([a, b, c]), Rotation.from_euler("z", -yaw).as_matrix()
    )
    camera = Intrinsics(535.4, 539.2, 320.1, 247.6)
    for view in list(open_source(test_data / "cabinet").frames())[::6]:
        rows, columns = np.nonzero(depth := view.read_depth())
        rays = np.stack([(columns - camera.cx) / camera.fx, (rows - camera.cy) / camera.fy, rows * 0 + 1], 1)
        points = rays * depth[rows, columns, None] @ view.pose[:3, :3].T + view.pose[:3, 3]
        # The sensor's own idea of the cabinet: all that stands on the floor within a metre of its centre.
        cabinet = (points[:, 2] > 0.1) & (np.linalg.norm(points[:, :2] - centre[:2], axis=1) < 1)
        pixels = wireframe(box, view.pose, camera).reshape(-1, 2)
        found = np.stack([columns, rows], 1)[cabinet]
        low, high = pixels.min(0).clip(0), pixels.max(0).clip(0, (640, 480))
        assert ((found >= low - 10) & (found <= high + 10)).all(1).mean() > 0.95
        assert np.prod(np.ptp(found, axis=0)) > 0.6 * np.prod(high - low)


def test_only_an_explicit_no_removes_a_view():
    box, replies = cube(0, 0, 4), ["No", " no.", "No, it", "Yes", "Not sure", "", "No idea", "Nothing"]
    index, answers = {box: dict.fromkeys(range(8), 0.1)}, iter(replies)
    frames = {number: frame() for number in range(8)}
    assert list(confirm(index, frames, lambda *_: next(answers))[box]) == [3, 4, 5, 6, 7]


def test_an_object_is_never_rejected_in_every_frame_nor_checked_in_more_than_sixty():
    few, many = cube(0, 0, 4), cube(0, 0, 5)
    index = {few: dict.fromkeys(range(3), 0.1), many: dict.fromkeys(range(62), 0.1)}
    confirmed = confirm(index, {number: frame() for number in range(62)}, lambda *_: "No.")
    assert (list(confirmed[few]), list(confirmed[many])) == ([0, 1, 2], [60, 61])


def test_the_judge_sees_the_wireframe_and_the_label():
    box, seen = cube(0, 0, 2.5, label="tv_monitor"), []
    confirm({box: {0: 0.1}}, {0: frame()}, lambda *asked: seen.append(asked) or "yes")
    ((rgb, text),) = seen
    assert rgb[50, 75, 1] > 200 and not rgb[50, 100].any() and " tv " in text


@pytest.mark.parametrize("family", ["qwen", "smol"])
def test_either_backbone_can_judge_and_keeps_no_memory(presets, family):
    judge, picture = load_judge(str(presets[family])), overlay(frame(), cube(0, 0, 3))
    first = judge(picture, "Is it a chair?")
    judge(255 - picture, "And at 5 s?")
    assert judge(picture, "Is it a chair?") == first != ""
