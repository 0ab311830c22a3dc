"""In which rounds each box is in view (Sec. 5.1), with the thresholds of Appendix C."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from spatime_ros.benchmark.truth import SIGNS, corners, to_camera
from spatime_ros.frames.frame import Depth, Frame, Intrinsics, Pose
from spatime_ros.scenes.scene import Box

LEAST_CONTAINMENT = 0.2
DOMINANT_AREA = 0.05  # of the frame; so large a box may be mostly cut off
LEAST_AREA = 0.002
FURTHEST = 8.0  # metres of depth to the centre
BEHIND = 0.3  # metres behind the sensor's surface at which a probe is hidden
SLACK = 0.05  # metres by which a sensor's surface may miss a box's face
LEAST_SURFACE = LEAST_AREA / 4  # of the frame; a chair fills about a quarter of its rectangle
STRIDE = 4  # depth pixels between rays
NEAR = 0.05  # metres; edges are cut here, as points behind the camera have no pixel
EDGES = np.array([(a, b) for a, b in combinations(range(8), 2) if np.count_nonzero(SIGNS[a] - SIGNS[b]) == 1])

Points = NDArray[np.float64]
# `paper` lets a deep object hide its own centre and far corners. `others` counts only what is in front of it,
# and does not take an empty corner of its box for the object.
Occlusion = Literal["none", "paper", "others"]
Visibility = dict[Box, dict[int, float]]  # a box's rounds in order, each with area ratio × containment


def visibility_index(frames: Mapping[int, Frame], boxes: Iterable[Box], occlusion: Occlusion) -> Visibility:
    index: Visibility = {box: {} for box in boxes}
    for number, frame in frames.items():
        if not index or (pose := frame.pose) is None or (camera := frame.intrinsics) is None:
            continue
        size = np.array(frame.read_rgb().shape[1::-1])  # width, height
        depth = frame.read_depth() if frame.read_depth and occlusion != "none" else None
        for box, views in index.items():
            if not (score := framing(box, pose, camera, size)):
                continue
            if depth is not None and (
                _hidden(box, pose, camera, size, depth, occlusion)
                or (occlusion == "others" and _looks_empty(box, pose, camera, size, depth))
            ):
                continue
            views[number] = score
    return index


def wireframe(box: Box, pose: Pose, camera: Intrinsics) -> Points:
    """[edges, 2, 2]: the pixels at the ends of what lies before the camera of each edge."""
    ends = to_camera(corners(box), pose)[EDGES]
    ends = ends[ends[..., 2].max(axis=1) > NEAR]
    others = ends[:, ::-1]
    short = (NEAR - ends[..., 2:]).clip(min=0)
    share = np.divide(short, (others - ends)[..., 2:], out=np.zeros_like(short), where=short > 0)
    return _project(ends + share * (others - ends), camera)


def framing(box: Box, pose: Pose, camera: Intrinsics, size: NDArray[np.int_]) -> float:
    """Area ratio × containment, or 0 if the box fails a threshold."""
    if not NEAR < to_camera(box.center, pose)[2] <= FURTHEST:
        return 0.0
    pixels = wireframe(box, pose, camera).reshape(-1, 2)
    low, high = pixels.min(axis=0), pixels.max(axis=0)
    inside = np.prod(high.clip(0, size) - low.clip(0, size))
    if (area := inside / size.prod()) <= LEAST_AREA:
        return 0.0
    containment = inside / np.prod(high - low)
    return float(area * containment) if containment >= LEAST_CONTAINMENT or area >= DOMINANT_AREA else 0.0


def _hidden(
    box: Box, pose: Pose, camera: Intrinsics, size: NDArray[np.int_], depth: Depth, occlusion: Occlusion
) -> bool:
    """Whether most of the nine probes, the centre and the corners, lie behind the sensor's surface."""
    world = np.vstack([box.center, corners(box)])
    world = world[to_camera(world, pose)[:, 2] > NEAR]
    probes = to_camera(world, pose)
    place = (_project(probes, camera) + 0.5) / size  # 0 to 1 across the image
    shown = ((place >= 0) & (place < 1)).all(axis=1)
    columns, rows = (place[shown] * depth.shape[::-1]).astype(int).T
    surface, distance = depth[rows, columns], probes[shown, 2]
    if occlusion == "others":
        distance = distance * _entry(box, pose[:3, 3], world[shown])
    behind = np.count_nonzero((surface > 0) & (distance > surface + BEHIND))
    return 2 * behind > (9 if occlusion == "paper" else np.count_nonzero(surface))


def _looks_empty(box: Box, pose: Pose, camera: Intrinsics, size: NDArray[np.int_], depth: Depth) -> bool:
    """Whether nearly every ray through the box ends before it, or on the floor or wall where it leaves."""
    if box.size.min() < 2 * SLACK:  # depth cannot tell a picture from its wall
        return False
    rows, columns = np.mgrid[: depth.shape[0] : STRIDE, : depth.shape[1] : STRIDE].reshape(2, -1)
    pixels = (np.stack([columns, rows], 1) + 0.5) / depth.shape[::-1] * size - 0.5
    rays = np.column_stack([(pixels - (camera.cx, camera.cy)) / (camera.fx, camera.fy), np.ones(len(rows))])
    rays = rays @ pose[:3, :3].T @ box.axes.T  # [rays, 3] along the box's axes, per metre of depth
    eye = box.axes @ (pose[:3, 3] - box.center)
    faces = (np.array([-box.size, box.size])[:, None] / 2 - eye) / np.where(rays == 0, 1e-9, rays)
    enters, leaves = faces.min(axis=0).max(axis=1), faces.max(axis=0).min(axis=1)  # [rays] metres of depth
    surface = depth[rows, columns]
    # A sensor gets no reading from black or shiny things, so such a ray may have met the object.
    met = (surface == 0) | ((enters - SLACK < surface) & (surface < leaves - SLACK))
    return bool((met & (leaves > enters.clip(min=0))).mean() <= LEAST_SURFACE)


def _entry(box: Box, eye: Points, targets: Points) -> Points:
    """[targets]: the share of the way from `eye` to each point of the box at which a ray enters it."""
    outside = np.abs(box.axes @ (eye - box.center)) - box.size / 2  # [3] metres to each pair of faces
    travel = np.abs((targets - eye) @ box.axes.T).clip(min=1e-9)
    return (outside / travel).max(axis=1).clip(0, 1)


def _project(points: Points, camera: Intrinsics) -> Points:
    return points[..., :2] / points[..., 2:] * (camera.fx, camera.fy) + (camera.cx, camera.cy)
