"""The floor, walls and ceiling of a room, with painted textures."""

import colorsys

import cv2
import numpy as np

from spatime_ros.scenes.rooms.layout import Floats, Layout
from spatime_ros.scenes.rooms.meshes import Part

TEXELS = 100  # a metre


def build_shell(layout: Layout, rng: np.random.Generator) -> list[Part]:
    x, y, up = np.diag(layout.size)
    corner = -(x + y) / 2
    parts = [
        _panel(corner, x, y, _paint_floor(layout, rng)),
        _panel(corner + up, y, x, np.full((2, 2, 3), 0.97)),
    ]
    paint = _colour(rng, (0, 1), (0.02, 0.2), (0.72, 0.92))
    for side in (y, x, -y, -x):  # clockwise, so that each wall faces inwards
        colour = paint if rng.random() < 0.8 else _colour(rng, (0, 1), (0.15, 0.45), (0.55, 0.85))
        parts.append(_panel(corner, side, up, _paint_wall(float(np.linalg.norm(side)), up[2], colour, rng)))
        corner = corner + side
    return parts


def _panel(corner: Floats, right: Floats, up: Floats, picture: Floats) -> Part:
    """A rectangle. `picture` [rows, columns, 3] runs from 0 to 1, and its first row is at the bottom."""
    uvs = np.array([[0.0, 0.0], [1, 0], [1, 1], [0, 1]])
    texture = (picture[::-1].clip(0, 1) * 255).astype(np.uint8)
    triangles = np.array([[0, 1, 2], [0, 2, 3]])
    return Part(corner + uvs @ np.array([right, up]), uvs.clip(1e-3, 1 - 1e-3), triangles, texture=texture)


def _paint_floor(layout: Layout, rng: np.random.Generator) -> Floats:
    """Planks, tiles or carpet, with a soft shadow under each piece of furniture."""
    columns, rows = (layout.size[:2] * TEXELS).astype(int)
    kind = rng.choice(("planks", "tiles", "carpet"), p=(0.5, 0.3, 0.2))
    row, column = np.indices((rows, columns))
    shade = _mottle(rows, columns, 3, 0.06 if kind == "carpet" else 0.015, rng)
    if kind == "planks":
        colour = _colour(rng, (0.06, 0.1), (0.3, 0.6), (0.45, 0.85))
        width, length = rng.integers((12, 90), (22, 180))
        column = column + rng.integers(length, size=rows)[row // width]  # staggered joints
    else:
        colour = _colour(rng, (0, 1), (0.02, 0.2), (0.45, 0.9))
        width = length = rng.integers(30, 65)
    if kind != "carpet":
        shade *= rng.normal(1, 0.05, (rows, columns))[row // width, column // length]
        shade[(row % width == 0) | (column % length == 0)] *= 0.75

    shadow = np.zeros((rows, columns), np.float32)
    for box in (piece.box for piece in layout.pieces):
        corners = (
            box.center + np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]) * box.size / 2 @ box.axes
        )
        cv2.fillConvexPoly(shadow, ((corners + layout.size / 2)[:, :2] * TEXELS).astype(np.int32), 0.4)
    return colour * (shade * (1 - cv2.GaussianBlur(shadow, None, 0.1 * TEXELS)))[..., None]


def _paint_wall(length: float, height: float, colour: Floats, rng: np.random.Generator) -> Floats:
    """Plaster with a skirting board, windows and pictures, which give a bare wall features to track."""
    rows, columns = int(height * TEXELS), int(length * TEXELS)
    wall = colour * _mottle(rows, columns, 20, 0.012, rng)[..., None]
    wall[:9] = 0.95
    left = rng.integers(30, 150)
    while left + 170 < columns:
        if rng.random() < 0.35:
            width, bottom, top = rng.integers((90, 90, 195), (150, 110, 220))
            wall[bottom:top, left : left + width] = 0.98
            sky = np.linspace((0.9, 0.97, 1.0), (0.55, 0.78, 1.0), top - bottom - 12)[:, None]
            wall[bottom + 6 : top - 6, left + 6 : left + width - 6] = sky
            wall[bottom:top, left + width // 2 - 2 : left + width // 2 + 2] = 0.98
        else:
            width, bottom, top = rng.integers((40, 115, 170), (100, 135, 195))
            wall[bottom:top, left : left + width] = rng.uniform(0.1, 0.35)
            daubs = np.array([_colour(rng, (0, 0.6), (0.1, 0.6), (0.3, 0.9)) for _ in range(12)])
            art = cv2.resize(daubs.reshape(3, 4, 3), (width - 6, top - bottom - 6))
            wall[bottom + 3 : top - 3, left + 3 : left + width - 3] = art
        left += width + rng.integers(60, 250)
    return wall


def _mottle(rows: int, columns: int, grain: int, strength: float, rng: np.random.Generator) -> Floats:
    """Gains [rows, columns] around 1, in blotches of `grain` texels."""
    return cv2.resize(rng.normal(1, strength, (rows // grain, columns // grain)), (columns, rows))


def _colour(rng: np.random.Generator, *hsv_ranges: tuple[float, float]) -> Floats:
    return np.array(colorsys.hsv_to_rgb(*(rng.uniform(*bounds) for bounds in hsv_ranges)))
