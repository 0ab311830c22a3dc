"""Opens whatever the user names as a source of frames."""

import math
from dataclasses import replace
from pathlib import Path

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import SECOND
from spatime_ros.scenes.bag import is_bag, open_bag
from spatime_ros.scenes.images import open_images
from spatime_ros.scenes.scene import Scene
from spatime_ros.scenes.tum import open_tum
from spatime_ros.scenes.video import open_video


def open_source(path: Path, fps: float = 1.0, topic: str | None = None) -> Scene:
    """A bag, a TUM RGB-D folder, a folder of images (`fps` a second) or a video.

    The first frame is decoded here, so that a source which cannot work fails before a model is loaded.
    """
    scene = _open(path, fps, topic)
    if (first := next(scene.frames()).stamp) > 0:
        return scene
    # To ROS a stamp of zero means none, so such a recording starts at 1 s, as videos do.
    return replace(scene, frames=lambda: (replace(f, stamp=f.stamp - first + SECOND) for f in scene.frames()))


def _open(path: Path, fps: float, topic: str | None) -> Scene:
    if not 0 < fps < math.inf:
        raise SpaTimeError(f"{path} cannot be read at {fps} frames a second; give --fps a positive number.")
    try:
        if not path.exists():
            raise SpaTimeError(f"{path} does not exist; name a bag, a video or a folder of images.")
        if path.is_file() and path.stat().st_size == 0:
            raise SpaTimeError(f"{path} is empty; record or copy it again.")
        if is_bag(path):
            return open_bag(path, topic)
        if topic is not None:
            raise SpaTimeError(f"{path} is not a bag, so it has no topic {topic}; leave out --topic.")
        if not path.is_dir():
            return open_video(path)
        return open_tum(path) if (path / "rgb.txt").exists() else open_images(path, fps)
    except OSError as error:
        raise SpaTimeError(
            f"Cannot read {error.filename or path} ({error.strerror}); check the path and its permissions."
        ) from None
