"""The path of a hand-held camera through a room."""

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from spatime_ros.scenes.rooms.floor import Floor
from spatime_ros.scenes.rooms.layout import Floats, Layout

RATE = 10  # steps a second
TURN = np.radians(35) / RATE  # the fastest pan, at which frames a second apart still overlap
LEVEL = Rotation.from_matrix([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])  # an upright camera that looks along +x


def plan_walk(layout: Layout, times: Floats, rng: np.random.Generator) -> Floats:
    """Camera-to-world poses [len(times), 4, 4] at `times`, in seconds from 0."""
    steps = (int(times[-1]) + 1) * RATE + 1
    ground = _stroll(Floor(layout), steps, rng)
    height = (rng.uniform(1.25, 1.55) + _sway(0.03, 1.0, steps, rng)).clip(1.2, 1.6)
    position = np.column_stack([ground, height])
    angles = _gaze(layout, position, rng) + np.column_stack([_sway(0.02, 0.5, steps, rng) for _ in range(3)])

    track = np.column_stack([np.interp(times * RATE, range(steps), x) for x in (*position.T, *angles.T)])
    poses = np.tile(np.eye(4), (len(times), 1, 1))
    poses[:, :3, 3] = track[:, :3]
    poses[:, :3, :3] = (Rotation.from_euler("ZYX", track[:, 3:]) * LEVEL).as_matrix()
    return poses


def _stroll(floor: Floor, steps: int, rng: np.random.Generator) -> Floats:
    """Floor positions [steps, 2]: from spot to spot, each leg at its own speed, with pauses."""
    pace = rng.uniform(0.2, 0.7)  # metres a second; some people are slow throughout
    spot = floor.pick_spot(rng)
    track = [floor.points[spot]]
    while len(track) < steps:
        route = floor.route(spot, spot := floor.pick_spot(rng))
        covered = np.r_[0, np.linalg.norm(np.diff(route, axis=0), axis=1).cumsum()]
        speed = np.clip(pace * rng.uniform(0.5, 1.5), 0.1, 0.8)
        marks = np.arange(0, covered[-1], speed / RATE)
        track.extend(np.column_stack([np.interp(marks, covered, x) for x in route.T]))
        if rng.random() < 0.35:
            track.extend([route[-1]] * int(rng.uniform(1, 4) * RATE))
    return gaussian_filter1d(np.array(track[:steps]), 0.4 * RATE, axis=0, mode="nearest")


def _gaze(layout: Layout, position: Floats, rng: np.random.Generator) -> Floats:
    """Yaw, downward pitch and roll [steps, 3], from one piece of furniture to the next.

    The gaze is only loosely tied to the route, which makes for sideways and backward stretches.
    """
    centres = np.array([piece.box.center for piece in layout.pieces])
    looks = np.zeros(len(centres))
    angles = np.zeros_like(position)
    yaw, target, dwell = rng.uniform(-np.pi, np.pi), 0, 0.0
    for step, here in enumerate(position):
        offsets = centres - here
        ranges, bearings = np.hypot(*offsets.T[:2]), np.arctan2(offsets[:, 1], offsets[:, 0])
        turns = (bearings - yaw + np.pi) % (2 * np.pi) - np.pi
        if dwell <= 0 or ranges[target] < 1.1:
            travel = position[min(step + 3 * RATE, len(position) - 1)] - here
            ahead = np.linalg.norm(travel[:2]) * np.cos(bearings - np.arctan2(travel[1], travel[0]))
            appeal = (
                ranges.clip(max=2.5) * 2 + 1.5 * ahead - np.abs(turns) - 2 * (looks - looks.min()).clip(max=2)
            )
            target = int(np.argmax(appeal + rng.gumbel(0, 0.5, len(centres)) - 10 * (ranges < 1.3)))
            looks[target] += 1
            dwell = rng.uniform(0.5, 2.5) * RATE
        yaw += turns[target] if step == 0 else np.clip(turns[target], -TURN, TURN)
        dwell -= 1 if abs(turns[target]) < 0.3 else 0.2
        angles[step, :2] = yaw, np.clip(np.arctan2(-offsets[target, 2], ranges[target]) - 0.04, 0.1, 0.5)
    return gaussian_filter1d(angles, 0.5 * RATE, axis=0, mode="nearest")


def _sway(size: float, seconds: float, steps: int, rng: np.random.Generator) -> Floats:
    """Noise [steps] with standard deviation `size` that is smooth over `seconds`."""
    sigma = seconds * RATE
    return gaussian_filter1d(rng.normal(0, size * np.sqrt(2 * np.sqrt(np.pi) * sigma), steps), sigma)
