"""Every file here is empty, so nothing can have been opened."""

import pytest

from spatime_ros.errors import SpaTimeError
from spatime_ros.scenes.source import find_scenes

SCENES = {  # each one's path, and the files that make it
    "scans/scene0000_00/scene0000_00.sens": ["", "../color/0.jpg", "../pose/0.txt", "../label-filt/0.png"],
    "exports/scene0001_00": ["color/0.jpg", "pose/0.txt"],
    "3dod/Validation/41": ["41_frames/lowres_wide/41_1.000.png"],
    "raw/Validation/42": ["vga_wide/42_1.000.png", "42.mov"],
    "data/0a5c": ["iphone/rgb.mkv", "dslr/images/1.jpg"],
    "tum/desk": ["rgb.txt", "rgb/1.png"],
    "bags/monday": ["metadata.yaml", "monday_0.db3.zstd"],
    "bags/loose.mcap": [""],
    "bags/old.bag": [""],
    "videos/clip.MP4": [""],
    "photos": ["1.jpg"],
}
OTHERS = ["preview.png", "bags/.half/metadata.yaml", "bags/.half/a.mcap", "data/ffff/dslr/images/1.jpg"]


def make(root, *names):
    for name in names:
        (path := (root / name).resolve()).parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def test_scenes_are_found_at_any_depth_and_as_the_root(tmp_path):
    make(tmp_path, *OTHERS, *(f"{path}/{file}" for path, files in SCENES.items() for file in files))
    (tmp_path / "tum/loop").symlink_to(tmp_path)
    expected = {(tmp_path / path).stem: tmp_path / path for path in SCENES}
    assert find_scenes(tmp_path) == expected
    for name, path in expected.items():
        assert find_scenes(path) == {name: path}


def test_a_scan_is_preferred_to_its_video(tmp_path):
    make(tmp_path, "a/scene0000_00.mp4", "b/scene0000_00.sens")
    assert find_scenes(tmp_path) == {"scene0000_00": tmp_path / "b/scene0000_00.sens"}


@pytest.mark.parametrize(("name", "words"), [(".", "holds no scans"), ("gone", "Cannot read .*gone")])
def test_a_root_without_scenes_is_refused(tmp_path, name, words):
    with pytest.raises(SpaTimeError, match=words):
        find_scenes(tmp_path / name)
