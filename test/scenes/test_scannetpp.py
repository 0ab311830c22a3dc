import json

import numpy as np
import pytest
from layouts import write_scannetpp

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import SECOND, Frame, Intrinsics
from spatime_ros.scenes.scene import Scene
from spatime_ros.scenes.source import open_source


def ramp(count):
    def frame(k):
        rgb, depth = np.zeros((48, 64, 3), np.uint8), np.full((48, 64), k + 1, np.float32)
        return Frame(k * SECOND // 50, lambda: rgb, "", lambda: depth, np.eye(4), Intrinsics(50, 50, 32, 24))

    return Scene("", lambda: map(frame, range(count)))


@pytest.mark.parametrize("form", ["lz4", "stream"])
def test_the_video_can_outlast_its_poses_and_depth(tmp_path, form):
    folder = write_scannetpp(ramp(2), tmp_path / "short", form)
    (write_scannetpp(ramp(3), tmp_path / "long") / "iphone/rgb.mkv").replace(folder / "iphone/rgb.mkv")
    _, second, third = open_source(folder).frames()
    assert (second.stamp, second.pose is None, third.pose) == (1_020_000_000, False, None)
    assert not third.read_depth or not third.read_depth().any()
    assert (second.read_depth().shape, second.read_depth()[96, 128]) == ((192, 256), 2)


@pytest.mark.parametrize("form", ["lz4", "deflate", "stream"])
def test_depth_that_is_cut_short_is_named(tmp_path, form):
    path = write_scannetpp(ramp(3), tmp_path, form) / "iphone/depth.bin"
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(SpaTimeError, match=r"depth\.bin is damaged .*breaks off at frame 2"):
        list(open_source(tmp_path).frames())[2].read_depth()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("iphone/depth.bin", ""),
        ("iphone/depth.bin", "<html>Not found</html>"),
        ("iphone/rgb.mkv", "<html>Not found</html>"),
        ("iphone/pose_intrinsic_imu.json", json.dumps({"frame_000000": {"intrinsic": [1]}})),
        ("scans/segments_anno.json", "[]"),
    ],
)
def test_a_foreign_file_is_named(tmp_path, name, text):
    (write_scannetpp(ramp(2), tmp_path) / name).write_text(text)
    with pytest.raises(SpaTimeError, match=name):
        open_source(tmp_path)
