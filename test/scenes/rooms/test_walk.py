import numpy as np
import pytest

from spatime_ros.scenes.rooms.layout import plan_layout
from spatime_ros.scenes.rooms.walk import plan_walk

RATE = 5


def walk(seed, rate=RATE):
    rng = np.random.default_rng(seed)
    layout = plan_layout(rng)
    return layout, plan_walk(layout, np.arange(30 * rate) / rate, rng)


@pytest.fixture(scope="module")
def walks():
    return [walk(seed) for seed in range(40)]


def test_the_seed_fixes_the_walk_at_any_frame_rate(walks):
    np.testing.assert_allclose(walk(3, rate=1)[1], walks[3][1][::RATE])
    assert not np.allclose(walks[3][1], walks[4][1])


def test_the_camera_keeps_clear_of_furniture_and_walls(walks):
    for layout, poses in walks:
        assert (np.abs(poses[:, :2, 3]) < layout.size[:2] / 2 - 0.25).all()
        for box in (piece.box for piece in layout.pieces):
            assert min(box.distance(np.array([x, y, box.center[2]])) for x, y in poses[:, :2, 3]) > 0.25


def test_the_camera_is_upright_at_hand_height(walks):
    poses = np.vstack([poses for _, poses in walks])
    assert 1.2 <= poses[:, 2, 3].min() < poses[:, 2, 3].max() <= 1.6
    assert (poses[:, 2, 1] < -0.8).all()  # the image's y axis points down


def test_walks_mix_pauses_with_forward_sideways_and_backward_motion(walks):
    steps = [np.einsum("nij,ni->nj", p[:-1, :3, :3], np.diff(p[:, :3, 3], axis=0)) for _, p in walks]
    velocity = np.vstack(steps) * RATE  # in the camera's axes
    speed = np.linalg.norm(velocity, axis=1)
    assert 0.6 < speed.max() < 0.85
    right, _, ahead = velocity.T
    for motion in (speed < 0.06, ahead > 0.2, ahead < -0.2, right > 0.2, right < -0.2):
        assert motion.mean() > 0.02


def test_the_camera_mostly_looks_at_furniture(walks):
    in_view = []
    for layout, poses in walks:
        centres = np.array([piece.box.center for piece in layout.pieces])
        for pose in poses:
            x, y, z = ((centres - pose[:3, 3]) @ pose[:3, :3]).T
            in_view.append(((np.abs(x) < 0.55 * z) & (np.abs(y) < 0.41 * z)).any())  # the narrowest lens
    assert np.mean(in_view) > 0.85
