"""The colour images of a ROS bag as a scene. Needs no ROS."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_typestore

from spatime_ros.errors import SpaTimeError, first_line
from spatime_ros.frames.decode import decode_message
from spatime_ros.frames.frame import SECOND, Frame, Rgb
from spatime_ros.scenes.scene import Scene
from spatime_ros.scenes.topics import choose_topic

IMAGE_TYPES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
ROS2_SUFFIXES = (".mcap", ".db3")


def is_bag(path: Path) -> bool:
    if path.is_dir():
        return any(file.name.removesuffix(".zstd").endswith(ROS2_SUFFIXES) for file in path.iterdir())
    return path.suffix in (".bag", *ROS2_SUFFIXES)


def open_bag(path: Path, topic: str | None) -> Scene:
    if path.is_dir() and not (path / "metadata.yaml").exists():
        raise SpaTimeError(
            f"{path} has no metadata.yaml; name one bag file in it, or run `ros2 bag reindex`."
        )
    with _reader(path) as reader:
        names = sorted({connection.topic for connection in reader.connections})
        images = {name: message for name in names for _, message in islice(_images(reader, name), 1)}
        chosen = choose_topic(path, names, images, topic)
        # A simulator stamps its first frames zero, and its clock is far from the recorder's.
        leads = (_stamp(m) - logged for logged, m in islice(_images(reader, chosen), 10) if _stamp(m))
        lead = next(leads, 0)
    _decode(path, chosen, images[chosen])
    return Scene(path.resolve().name if path.is_dir() else path.stem, partial(_frames, path, chosen, lead))


def _frames(path: Path, topic: str, lead: int) -> Iterator[Frame]:
    """`lead` is the camera's clock less the recorder's, in nanoseconds."""
    latest = 0
    with _reader(path) as reader:
        for logged, message in _images(reader, topic):
            stamp = _stamp(message) or max(logged + lead, 0)
            if stamp < latest - SECOND:
                raise SpaTimeError(
                    f"The stamps of {topic} in {path} jump back from {latest / SECOND:.1f} to "
                    f"{stamp / SECOND:.1f} s; split the bag there with `ros2 bag convert`."
                )
            if stamp >= latest:  # else it was overtaken on its way to the recorder
                latest = stamp
                yield Frame(
                    stamp, partial(_decode, path, topic, message), message.header.frame_id or "camera"
                )


@contextmanager
def _reader(path: Path) -> Iterator[Any]:
    try:
        with (
            rosbag1.Reader(path)
            if path.is_file() and path.suffix == ".bag"
            else rosbag2.Reader(path) as reader
        ):
            yield reader
    except SpaTimeError:
        raise
    except (
        Exception
    ) as error:  # damage surfaces as the errors of SQLite, YAML, struct and three decompressors
        raise SpaTimeError(
            f"{path} is damaged or not a bag ({first_line(error)}); "
            "copy it again, or repair it with `mcap recover`, `ros2 bag reindex` or `rosbag reindex`."
        ) from None


def _images(reader: Any, topic: str) -> Iterator[tuple[int, Any]]:
    """The log time and message of each image on a topic."""
    if connections := [c for c in reader.connections if c.topic == topic and c.msgtype in IMAGE_TYPES]:
        for connection, logged, raw in reader.messages(connections):
            yield logged, _deserializer(isinstance(reader, rosbag1.Reader))(raw, connection.msgtype)


@cache
def _deserializer(ros1: bool) -> Callable[[bytes, str], Any]:
    """Images are the same in every distribution, so the bag's own definitions, if any, are not needed."""
    if ros1:
        return get_typestore(Stores.ROS1_NOETIC).deserialize_ros1
    return get_typestore(Stores.ROS2_HUMBLE).deserialize_cdr


def _stamp(message: Any) -> int:
    return int(message.header.stamp.sec * SECOND + message.header.stamp.nanosec)


def _decode(path: Path, topic: str, message: Any) -> Rgb:
    try:
        return decode_message(message)
    except SpaTimeError as error:
        raise SpaTimeError(f"{path}, topic {topic}: {error}") from None
