import cv2
import numpy as np
import pytest
from PIL import Image

from spatime_ros.errors import SpaTimeError
from spatime_ros.scenes.source import open_source

COUNT = 40


def write_video(path, codec="MJPG"):
    """Ten frames a second; frame k has an orange line in column k."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*codec), 10, (64, 48))
    for index in range(COUNT):
        bgr = np.random.default_rng(index).integers(
            0, 256, (48, 64, 3), np.uint8
        )  # so that frames fill the file
        bgr[:32] = 0
        bgr[:32, index] = 0, 128, 255
        writer.write(bgr)
    writer.release()
    return path


def index_of(frame):
    columns = frame.read_rgb()[:16].mean(axis=0)
    index = columns.sum(axis=1).argmax()
    assert columns[index, 0] > columns[index, 2]
    return index


@pytest.mark.parametrize(("name", "codec"), [("a.avi", "MJPG"), ("a b é.MP4", "mp4v"), ("a.mkv", "FFV1")])
def test_frames_have_their_own_times_and_pixels(tmp_path, name, codec):
    scene = open_source(write_video(tmp_path / name, codec))
    read = [(frame.stamp, index_of(frame)) for frame in scene.frames()]
    assert read == [(10**9 + k * 10**8, k) for k in range(COUNT)]


def test_a_frame_read_late_keeps_its_pixels(tmp_path):
    frames = open_source(write_video(tmp_path / "a.mp4", "mp4v")).frames()
    held = [next(frames) for _ in range(20)]
    assert [index_of(held[k]) for k in (3, 19, 17, 17, 0)] == [3, 19, 17, 17, 0]
    held += frames
    assert [index_of(held[k]) for k in (39, 20)] == [39, 20]


def test_a_variable_frame_rate_keeps_its_gaps(tmp_path):
    images = [Image.new("RGB", (16, 16), (60 * k, 0, 0)) for k in range(4)]
    images[0].save(
        tmp_path / "a.gif", save_all=True, append_images=images[1:], duration=[100, 2000, 300, 100]
    )
    assert [frame.stamp / 1e9 for frame in open_source(tmp_path / "a.gif").frames()] == [1, 1.1, 3.1, 3.4]


@pytest.mark.parametrize(("name", "codec"), [("a.avi", "MJPG"), ("a.mp4", "mp4v"), ("a.mkv", "FFV1")])
def test_half_a_video_is_refused_up_front(tmp_path, name, codec):
    content = write_video(tmp_path / name, codec).read_bytes()
    (tmp_path / name).write_bytes(content[: len(content) // 2])
    with pytest.raises(SpaTimeError, match="is cut short; copy"):
        open_source(tmp_path / name)


def test_a_trailer_after_the_video_is_not_damage(tmp_path):
    with write_video(tmp_path / "a.mp4", "mp4v").open("ab") as file:
        file.write(b"a camera maker's own notes")
    assert len(list(open_source(tmp_path / "a.mp4").frames())) == COUNT
