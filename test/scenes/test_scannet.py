import json
import struct
import tracemalloc
import zlib
from dataclasses import replace

import numpy as np
import pytest
from layouts import write_ply, write_scannet, write_scannet_export
from PIL import Image

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import SECOND, Frame, Intrinsics
from spatime_ros.frames.rounds import sample_rounds
from spatime_ros.scenes import sens
from spatime_ros.scenes.scene import Box, Scene
from spatime_ros.scenes.source import open_source

FRAME = Frame(
    0,
    lambda: np.zeros((6, 8, 3), np.uint8),
    read_depth=lambda: np.ones((3, 4), np.float32),
    pose=np.eye(4),
    intrinsics=Intrinsics(8, 8, 3.5, 2.5),
)
SIZES, RECORDS = 12 + 15 + 256 + 8, 12 + 15 + 256 + 36  # offsets in the written file


def still(count):
    return Scene("", lambda: iter([FRAME] * count), (Box("bin", np.ones(3), np.ones(3), np.eye(3)),))


def patch(content, offset, form, *values):
    return content[:offset] + struct.pack(form, *values) + content[offset + struct.calcsize(form) :]


def test_a_file_spelled_out_from_the_specification(tmp_path):
    camera = struct.pack("<16f", 5, 0, 0.5, 0, 0, 6, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
    pose = struct.pack("<16f", 0, -1, 0, 7, 1, 0, 0, 8, 0, 0, 1, 9, 0, 0, 0, 1)
    pixels = struct.pack("<QQQQ", 99, 0, 6, 4) + b"\1\2\3\4\5\6" + b"\xe8\x03\0\0"
    header = b"\4\0\0\0" + b"\1\0\0\0\0\0\0\0K" + (camera + bytes(64)) * 2
    header += struct.pack("<iiIIIIfQ", 0, 0, 2, 1, 2, 1, 500, 2)
    (tmp_path / "scan.sens").write_bytes(header + b"\0\0\x80\xff" * 16 + pixels + pose + pixels)
    scene = open_source(tmp_path / "scan.sens")
    lost, frame = scene.frames()
    assert (scene.name, scene.boxes, scene.floor_area, lost.pose) == ("scan", (), None, None)
    assert (lost.stamp, frame.stamp, frame.intrinsics) == (SECOND, 1_041_666_667, (5, 6, 0.5, 0))
    assert (frame.read_rgb().tolist(), frame.read_depth().tolist()) == ([[[1, 2, 3], [4, 5, 6]]], [[2, 0]])
    assert frame.pose[:3, 3].tolist() == [7, 8, 9]
    (tmp_path / "scan.txt").write_bytes(b"axisAlignment = 0 -1 0 1 1 0 0 2 0 0 1 3 0 0 0 1 \r\n")
    assert list(open_source(tmp_path).frames())[1].pose[:3, 3].tolist() == [-7, 9, 12]


def test_one_frame_a_second_decodes_only_those(tmp_path, monkeypatch):
    scene, calls = open_source(write_scannet(still(100), tmp_path / "s")), []
    for name in ("decode_compressed", "inflate"):
        real = getattr(sens, name)
        monkeypatch.setattr(sens, name, lambda *given, real=real: calls.append(real) or real(*given))
    used = [(frame.read_rgb(), frame.read_depth()) for _, frame in sample_rounds(scene.frames())]
    assert (len(used), len(calls)) == (5, 10)


def test_memory_does_not_grow_with_the_file(tmp_path):
    content, peaks = (write_scannet(still(1), tmp_path / "s") / "s.sens").read_bytes(), []
    for count in (200, 2000):
        header, record = patch(content[:RECORDS], RECORDS - 8, "<Q", count), content[RECORDS:-136]
        (tmp_path / "long.sens").write_bytes(header + record * count)
        tracemalloc.start()
        assert sum(1 for _ in open_source(tmp_path / "long.sens").frames()) == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 20_000


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("s.sens", lambda b: b[:100], "in its header"),
        ("s.sens", lambda b: b[:-200], "at frame 2 of 3"),
        ("s.sens", lambda b: b"<html>Not found</html>", "version"),
        ("s.sens", lambda b: patch(b, 4, "<Q", 2**63), "in its header"),
        ("s.sens", lambda b: patch(b, SIZES - 4, "<i", 2), "compression 2"),
        ("s.sens", lambda b: patch(b, SIZES + 8, "<2I", 2**31, 2**31), "claims images"),
        ("s.sens", lambda b: patch(b, SIZES + 8, "<2I", 2, 2), "does not unpack to 8 bytes"),
        ("s.sens", lambda b: patch(b[:-136], RECORDS - 8, "<Q", 2**60), "at frame 3 of"),
        ("s.sens", lambda b: patch(b, RECORDS + 80, "<Q", 2**62), "at frame 0"),
        ("s.sens", lambda b: patch(b, RECORDS + 96, "<Q", 0), "frame 0 is not a whole JPEG"),
        ("s.txt", lambda b: b[:40], "scene description"),
        ("s_vh_clean_2.ply", lambda b: b[:-1000], "PLY mesh"),
        ("s_vh_clean_2.ply", lambda b: b.replace(b"vertex ", b"vertex 99999999", 1), "PLY mesh"),
        ("s_vh_clean_2.ply", zlib.compress, "no PLY header"),
        ("s_vh_clean_2.0.010000.segs.json", lambda b: b'{"segIndices": [1]}', "has 1 vertices"),
        ("s.aggregation.json", lambda b: b"{}", "no 'segGroups' entry"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, name, change, words):
    path = write_scannet(still(3), tmp_path / "s") / name
    path.write_bytes(change(path.read_bytes()))
    with pytest.raises(SpaTimeError, match=f"{name} .*{words}"):
        next(open_source(path.parent).frames()).read_depth()


def test_boxes_are_upright_tight_and_counted_once(tmp_path):
    folder = write_scannet(still(1), tmp_path / "s")
    (folder / "s.txt").unlink()
    slab = [(0, 0, 0), (4, 3, 0), (3.4, 3.8, 1), (-0.6, 0.8, 0)]  # 5 by 1, askew
    write_ply(folder / "s_vh_clean_2.ply", [*slab, (9, 9, 9), (5, 5, 5)])
    (folder / "s_vh_clean_2.0.010000.segs.json").write_text('{"segIndices": [7, 7, 3, 3, 4, 5]}')
    labelled = [("trash can", [3, 7]), ("trash can", [7, 3]), ("wall", [4]), ("dot", [5]), ("gone", [6])]
    groups = [{"label": label, "segments": segments} for label, segments in labelled]
    (folder / "s.aggregation.json").write_text(json.dumps({"segGroups": groups}))
    box, dot = open_source(folder).boxes
    assert (box.label, dot.label, box.axes[2].tolist()) == ("trash can", "dot", [0, 0, 1])
    np.testing.assert_allclose([*sorted(box.size), *box.center], [1, 1, 5, 1.7, 1.9, 0.5], atol=1e-4)


def test_the_floor_area_follows_the_outline_and_covers_what_was_not_seen(tmp_path):
    folder = write_scannet(still(1), tmp_path / "s")
    (folder / "s.aggregation.json").unlink()
    x, y = np.random.default_rng(0).uniform(0, 6, (2, 40_000))
    seen = ((x < 3) | (y < 3)) & (np.hypot(x - 1.5, y - 1.5) > 1)  # an L, with a hole where the scanner stood
    write_ply(folder / "s_vh_clean_2.ply", [*np.stack([x, y, 0 * x], axis=1)[seen], (1e9, 0, 0)])
    assert open_source(folder).floor_area == pytest.approx(27, rel=0.02)


def test_a_sparse_export_keeps_its_times(tmp_path):
    folder = write_scannet_export(still(121), tmp_path / "s", step=24)
    (folder / "pose/24.txt").write_text("-1.#INF " * 16)
    frames = list(open_source(folder).frames())
    assert [(frame.stamp / SECOND, frame.pose is None) for frame in frames] == [
        (t, t == 2) for t in range(1, 7)
    ]


def test_a_shrunken_export_has_its_intrinsics_scaled(tmp_path):
    frame = replace(FRAME, intrinsics=Intrinsics(1170, 1170, 647.5, 483.5))
    folder = write_scannet_export(Scene("", lambda: iter([frame])), tmp_path / "s")
    Image.new("RGB", (324, 242)).save(folder / "color/0.jpg")
    assert next(open_source(folder).frames()).intrinsics == (292.5, 292.5, 161.5, 120.5)
