"""Where the furniture stands."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from spatime_ros.scenes.rooms.catalogue import FACES, FREE_STANDING, MODELS, ROOMS, STANDS_ON, Model
from spatime_ros.scenes.scene import Box

Floats = NDArray[np.float64]

FEWEST, MOST = 8, 12  # pieces in a room
GAP = 0.05  # metres kept between pieces, and from the walls


@dataclass(frozen=True, eq=False)
class Piece:
    model: Model
    box: Box  # upright; its first axis is the way that the piece faces


@dataclass(frozen=True, eq=False)
class Layout:
    size: Floats  # [3] metres; the floor is centred on the origin
    pieces: tuple[Piece, ...]


def plan_layout(rng: np.random.Generator, unseen: bool = False) -> Layout:
    """A living room, bedroom, kitchen or office. An `unseen` one shares no furniture with the others."""
    essentials, extras = ROOMS[rng.integers(len(ROOMS))]
    while True:
        room = rng.uniform((4.6, 4.2, 2.4), (7.5, 6.0, 3.0))
        wanted = rng.integers(FEWEST, MOST + 1)
        pieces: list[Piece] = []
        for label in (*essentials, *rng.permutation(extras).tolist()):
            models = MODELS[label][1:][-1:] if unseen else MODELS[label][:-1] or MODELS[label]
            if models and len(pieces) < wanted and (piece := _place(label, models, room, pieces, rng)):
                pieces.append(piece)
        if len(pieces) >= FEWEST:
            return Layout(room, tuple(pieces))


def _place(
    label: str, models: tuple[Model, ...], room: Floats, placed: list[Piece], rng: np.random.Generator
) -> Piece | None:
    twins = [piece for piece in placed if piece.box.label == label]
    if twins:  # a room's chairs match
        model, size = twins[0].model, twins[0].box.size
    else:
        model = models[rng.integers(len(models))]
        size = np.array(model.size) * rng.uniform(0.88, 1.12)  # so that a label does not give the size away
    boxes = [piece.box for piece in placed]
    for _ in range(30):
        if spot := _propose(label, size, room, boxes, rng):
            centre, yaw = spot
            box = Box(label, centre, size, Rotation.from_euler("z", yaw).as_matrix().T)
            inside = (np.abs(centre) + np.abs(box.axes.T) @ size / 2 <= room / 2)[:2].all()
            if inside and not any(_collide(box, other) for other in boxes):
                return Piece(model, box)
    return None


def _propose(
    label: str, size: Floats, room: Floats, boxes: list[Box], rng: np.random.Generator
) -> tuple[Floats, float] | None:
    """A centre and a heading that suit this label, whether or not the place is free."""
    hosts = [box for box in boxes if box.label in FACES.get(label, STANDS_ON.get(label, ()))]
    host = hosts[rng.integers(len(hosts))] if hosts else None
    if label in STANDS_ON:
        if host is None or host.size[2] > 1.2 or size[1] > 1.3 * host.size[1]:
            return None
        slack = max(host.size[1] - size[1], 0) / 2
        foot, yaw = host.center + host.axes[1] * rng.uniform(-slack, slack), _heading(host.axes[0])
        return np.array([*foot[:2], host.size[2] + size[2] / 2]), yaw
    if host is not None and rng.random() < 0.85:
        axis, sign = rng.integers(2), rng.choice((-1, 1))
        outward = sign * host.axes[axis]
        foot = host.center + outward * ((host.size[axis] + size[0]) / 2 + rng.uniform(0.1, 0.3))
        yaw = _heading(-outward) + rng.normal(0, 0.2)
    elif label in FREE_STANDING:
        foot, yaw = rng.uniform(-0.25, 0.25, 3) * room, rng.integers(4) * np.pi / 2 + rng.normal(0, 0.15)
    else:
        axis, sign = rng.integers(2), rng.choice((-1, 1))
        foot, yaw = rng.uniform(-0.5, 0.5, 3) * room, _heading(-sign * np.eye(3)[axis])
        foot[axis] = sign * ((room[axis] - size[0]) / 2 - GAP)
    return np.array([*foot[:2], size[2] / 2]), yaw


def _heading(direction: Floats) -> float:
    return float(np.arctan2(direction[1], direction[0]))


def _collide(a: Box, b: Box) -> bool:
    """The separating-axis test for upright boxes. One may rest on the other."""
    offset = a.center - b.center
    if abs(offset[2]) > (a.size[2] + b.size[2]) / 2 - 1e-9:
        return False
    axes = np.vstack([a.axes[:2], b.axes[:2]])
    reach = (np.abs(axes @ a.axes.T) @ a.size + np.abs(axes @ b.axes.T) @ b.size) / 2
    return bool((np.abs(axes @ offset) < reach + GAP).all())
