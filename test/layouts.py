"""Writes a scene as ScanNet, ARKitScenes and ScanNet++ lay theirs out. Shares no code with the readers.

Each writer names the scene after its folder, and returns that folder.
"""

import io
import json
import struct
import zlib
from itertools import chain, islice, product

import cv2
import lz4.block
import numpy as np
from PIL import Image
from scipy.spatial.transform import Rotation

# ScanNet's raw world, which poses and meshes are stored in, is the scene's moved by the inverse of this.
ALIGNMENT = np.array([[0.8, -0.6, 0, 1.5], [0.6, 0.8, 0, -2.0], [0, 0, 1, -0.1], [0, 0, 0, 1]])
LOST = np.full((4, 4), -np.inf)
# For each side that the sky is on: OpenCV's turn from upright, and the stored camera's x and y axes.
SKIES = {
    "Up": (None, (1, 0, 0), (0, 1, 0)),
    "Left": (cv2.ROTATE_90_COUNTERCLOCKWISE, (0, 1, 0), (-1, 0, 0)),
    "Right": (cv2.ROTATE_90_CLOCKWISE, (0, -1, 0), (1, 0, 0)),
    "Down": (cv2.ROTATE_180, (-1, 0, 0), (0, -1, 0)),
}


def write_scannet(scene, folder, depth_size=None, depth_zoom=1.0):
    """One sensor frame for each of the scene's, so they are read back at 24 a second."""
    folder.mkdir(parents=True, exist_ok=True)
    first, count = next(scene.frames()), sum(1 for _ in scene.frames())
    depth, depth_camera = _sensor_depth(first, depth_size, depth_zoom)
    with (folder / f"{folder.name}.sens").open("wb") as file:
        file.write(struct.pack("<IQ", 4, 15) + b"StructureSensor")
        for matrix in (_camera(first), np.eye(4), depth_camera, np.eye(4)):
            file.write(matrix.astype("<f4").tobytes())
        file.write(
            struct.pack("<2i4IfQ", 2, 1, *first.read_rgb().shape[1::-1], *depth.shape[::-1], 1000, count)
        )
        for frame in scene.frames():
            jpeg = _jpeg(frame.read_rgb())
            packed = zlib.compress(_sensor_depth(frame, depth_size, depth_zoom)[0].tobytes(), 1)
            file.write(_raw_pose(frame).astype("<f4").tobytes())
            file.write(struct.pack("<4Q", 0, 0, len(jpeg), len(packed)) + jpeg + packed)
        file.write(struct.pack("<Q", 1) + bytes(128))  # the IMU's records
    return _annotate_scannet(scene, folder)


def write_scannet_export(scene, folder, step=1, depth_size=None, depth_zoom=1.0):
    for name in ("color", "depth", "pose", "intrinsic"):
        (folder / name).mkdir(parents=True)
    for index, frame in islice(enumerate(scene.frames()), 0, None, step):
        depth, depth_camera = _sensor_depth(frame, depth_size, depth_zoom)
        (folder / f"color/{index}.jpg").write_bytes(_jpeg(frame.read_rgb()))
        cv2.imwrite(str(folder / f"depth/{index}.png"), depth)
        np.savetxt(folder / f"pose/{index}.txt", _raw_pose(frame), "%f")
    np.savetxt(folder / "intrinsic/intrinsic_color.txt", _camera(frame), "%f")
    np.savetxt(folder / "intrinsic/intrinsic_depth.txt", depth_camera, "%f")
    return _annotate_scannet(scene, folder)


def write_arkitscenes(scene, folder, sky="Up", listed=True):
    """The 3dod layout. If `listed`, the sky's side is added to a metadata.csv beside the folder."""
    name, (turn, x, y) = folder.name, SKIES[sky]
    assets, axes, lines = folder / f"{name}_frames", np.array([x, y, (0, 0, 1)]), []
    for kind in ("lowres_wide", "lowres_depth", "lowres_wide_intrinsics"):
        (assets / kind).mkdir(parents=True)
    for frame in scene.frames():
        stem, rgb = f"{name}_{frame.stamp / 1e9:.3f}", frame.read_rgb()
        for kind, image in (("wide", rgb[..., ::-1]), ("depth", _sensor_depth(frame)[0])):
            image = image if turn is None else cv2.rotate(image, turn)
            cv2.imwrite(str(assets / f"lowres_{kind}/{stem}.png"), image)
        plane, size = axes[:2, :2], np.array(rgb.shape[1::-1])
        centre = plane @ (frame.intrinsics[2:] - (size - 1) / 2) + (abs(plane) @ size - 1) / 2
        numbers = *abs(plane) @ size, *abs(plane) @ frame.intrinsics[:2], *centre
        (assets / f"lowres_wide_intrinsics/{stem}.pincam").write_text(" ".join(map(str, numbers)))
        if frame.pose is not None:
            rotation = axes @ frame.pose[:3, :3].T  # world to camera
            numbers = *Rotation.from_matrix(rotation).as_rotvec(), *-rotation @ frame.pose[:3, 3]
            lines.append(" ".join(f"{number:.8f}" for number in (frame.stamp / 1e9, *numbers)) + "\n")
    (assets / "lowres_wide.traj").write_text("".join(lines))
    data = [{"label": box.label, "segments": {"obbAligned": _obb(box)}} for box in scene.boxes]
    (folder / f"{name}_3dod_annotation.json").write_text(json.dumps({"skipped": False, "data": data}))
    write_ply(folder / f"{name}_3dod_mesh.ply", np.concatenate([points for _, points in _surfaces(scene)]))
    if listed:
        with (folder.parent / "metadata.csv").open("a") as file:
            file.write(("" if file.tell() else "video_id,visit_id,sky_direction\n") + f"{name},NA,{sky}\n")
    return folder


def write_scannetpp(scene, folder, depth="lz4"):
    """The video runs at the scene's rate. `depth` is "lz4" or "deflate" for each frame, or one "stream"."""
    for name in ("iphone", "scans"):
        (folder / name).mkdir(parents=True)
    first, second = islice(scene.frames(), 2)
    fps, size = 1e9 / (second.stamp - first.stamp), first.read_rgb().shape[1::-1]
    video = cv2.VideoWriter(str(folder / "iphone/rgb.mkv"), cv2.VideoWriter_fourcc(*"FFV1"), fps, size)
    cameras, stream = {}, zlib.compressobj(1, wbits=-15)
    with (folder / "iphone/depth.bin").open("wb") as file:
        for index, frame in enumerate(scene.frames()):
            video.write(np.ascontiguousarray(frame.read_rgb()[..., ::-1]))
            cameras[f"frame_{index:06d}"] = {
                "intrinsic": _camera(frame)[:3, :3].tolist(),
                "pose": _raw_pose(frame).tolist(),
                "aligned_pose": (LOST if frame.pose is None else frame.pose).tolist(),
            }
            millimetres = _sensor_depth(frame, (256, 192))[0]
            metres = (millimetres / 1000).astype("<f4").tobytes()
            if depth == "stream":
                file.write(stream.compress(metres))
                continue
            packed = lz4.block.compress(millimetres.tobytes(), store_size=False)
            packed = packed if depth == "lz4" else zlib.compress(metres, 1)[2:-4]  # without zlib's wrapping
            file.write(struct.pack("<I", len(packed)) + packed)
        file.write(stream.flush() if depth == "stream" else b"")
    video.release()
    (folder / "iphone/pose_intrinsic_imu.json").write_text(json.dumps(cameras))
    groups = [{"label": box.label, "obb": _obb(box)} for box in scene.boxes]
    groups += [group | {"label": "wall"} for group in groups[:1]]
    (folder / "scans/segments_anno.json").write_text(json.dumps({"segGroups": groups}))
    write_ply(folder / "scans/mesh_aligned_0.05.ply", np.concatenate([p for _, p in _surfaces(scene)]))
    return folder


def write_ply(path, points):
    vertices = np.zeros(len(points), [("xyz", "<f4", 3), ("rgba", "u1", 4)])
    vertices["xyz"] = points
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(points)}"]
    header += [f"property float {name}" for name in "xyz"]
    header += [f"property uchar {name}" for name in ("red", "green", "blue", "alpha")]
    header += ["element face 1", "property list uchar int vertex_indices", "end_header\n"]
    path.write_bytes("\n".join(header).encode() + vertices.tobytes() + struct.pack("<B3i", 3, 0, 1, 2))


def _annotate_scannet(scene, folder):
    name, surfaces = folder.name, _surfaces(scene)
    numbers = " ".join(f"{number:f}" for number in ALIGNMENT.ravel())
    (folder / f"{name}.txt").write_text(f"axisAlignment = {numbers}\nsceneType = Living room / Lounge\n")
    aligned = np.concatenate([points for _, points in surfaces])
    write_ply(folder / f"{name}_vh_clean_2.ply", (aligned - ALIGNMENT[:3, 3]) @ ALIGNMENT[:3, :3])
    halves = [[10 * k + (2 * i >= len(p)) for i in range(len(p))] for k, (_, p) in enumerate(surfaces)]
    segments = {"segIndices": list(chain(*halves))}
    (folder / f"{name}_vh_clean_2.0.010000.segs.json").write_text(json.dumps(segments))
    groups = [
        {"id": k, "objectId": k, "segments": [10 * k, 10 * k + 1], "label": label}
        for k, (label, _) in enumerate(surfaces)
    ]
    (folder / f"{name}.aggregation.json").write_text(json.dumps({"sceneId": name, "segGroups": groups}))
    return folder


def _surfaces(scene):
    """Labels and points: each box's, then a floor that covers them and has the scene's area if it can."""
    lattice = np.array(list(product((-0.5, 0, 0.5), repeat=3)))
    surfaces = [(box.label, box.center + lattice * box.size @ box.axes) for box in scene.boxes]
    half = np.max([np.abs(points[:, :2]).max(axis=0) for _, points in surfaces] or [(2.0, 2.0)], axis=0)
    half *= max(1, (scene.floor_area or 0) / (4 * half.prod())) ** 0.5
    x, y = (np.linspace(-reach, reach, round(reach / 0.025)) for reach in half)
    return [*surfaces, ("floor", np.array(list(product(x, y, [0.0]))))]


def _camera(frame):
    fx, fy, cx, cy = frame.intrinsics
    return np.array([[fx, 0, cx, 0], [0, fy, cy, 0], [0, 0, 1, 0], [0, 0, 0, 1]])


def _sensor_depth(frame, size=None, zoom=1.0):
    """Millimetres as a sensor of this size sees them through a lens `zoom` times longer, and its matrix."""
    depth, (height, width) = frame.read_depth(), frame.read_rgb().shape[:2]
    size = np.array(size or depth.shape[::-1])

    def from_colour(to, zoom):
        scale = to / np.array([width, height]) * zoom
        shift = (to - 1) / 2 - scale * (np.array([width, height]) - 1) / 2
        return np.array([[scale[0], 0, shift[0]], [0, scale[1], shift[1]], [0, 0, 1]])

    warp = from_colour(size, zoom) @ np.linalg.inv(from_colour(np.array(depth.shape[::-1]), 1))
    depth, camera = cv2.warpAffine(depth, warp[:2], size.tolist(), flags=cv2.INTER_NEAREST), _camera(frame)
    camera[:3, :3] = from_colour(size, zoom) @ camera[:3, :3]
    return np.rint(depth * 1000).astype("<u2"), camera


def _raw_pose(frame):
    return LOST if frame.pose is None else np.linalg.inv(ALIGNMENT) @ frame.pose


def _jpeg(rgb):
    Image.fromarray(rgb).save(file := io.BytesIO(), "JPEG", quality=95)
    return file.getvalue()


def _obb(box):
    axes = box.axes.ravel().tolist()
    return {"centroid": box.center.tolist(), "axesLengths": box.size.tolist(), "normalizedAxes": axes}
