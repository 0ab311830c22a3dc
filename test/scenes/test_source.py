import numpy as np
import pytest
from PIL import Image

from spatime_ros.errors import SpaTimeError
from spatime_ros.scenes.source import open_source

NOISE = np.random.default_rng(0).bytes(5000)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("gone.mp4", None, "does not exist"),
        ("empty.mp4", b"", "is empty"),
        ("empty.mcap", b"", "is empty"),
        ("noise.mp4", NOISE, "not a video"),
        ("clip01.avi", b"hello", "not a video"),
        ("notes.txt", b"Not a video, however FFmpeg sees it.\n" * 200, "not a video"),
        ("noise.mcap", NOISE, "damaged or not a bag"),
        ("noise.db3", NOISE, "damaged or not a bag"),
        ("noise.bag", NOISE, "damaged or not a bag"),
        ("folder/notes.txt", b"hello", "holds no images"),
        ("folder/1.jpg", b"hello", "not an image"),
        ("folder/rgb.txt", b"# timestamp path\n", "lists no images"),
        ("folder/rgb.txt", b"1.0 rgb/1.png\n", "listed but missing"),
        ("folder/rgb.txt", NOISE, "Line 1"),
        ("folder/bag_0.mcap", NOISE, "no metadata.yaml"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_source_gets_one_sentence_and_no_noise(tmp_path, capfd, name, content, words):
    (tmp_path / "folder").mkdir()
    if content is not None:
        (tmp_path / name).write_bytes(content)
    source = tmp_path / name.split("/")[0]
    with pytest.raises(SpaTimeError, match=words) as caught:
        open_source(source)
    assert str(source) in str(caught.value)
    assert "\n" not in str(caught.value)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("fps", [0, -1, float("nan"), float("inf")])
def test_the_rate_must_be_positive(tmp_path, fps):
    with pytest.raises(SpaTimeError, match="give --fps"):
        open_source(tmp_path, fps)


def test_only_a_bag_has_topics(tmp_path):
    with pytest.raises(SpaTimeError, match="leave out --topic"):
        open_source(tmp_path, topic="/image")


def test_stamps_that_start_at_zero_are_moved(tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "a.png")
    (tmp_path / "rgb.txt").write_text("0.0 a.png\n0.5 a.png\n")
    assert [frame.stamp for frame in open_source(tmp_path).frames()] == [1_000_000_000, 1_500_000_000]
