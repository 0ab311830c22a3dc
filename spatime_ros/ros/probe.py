"""Listens to a camera as the node would, for `spatime doctor`."""

import os
from collections import deque
from collections.abc import Sequence
from typing import Any

from rclpy.node import Node
from sensor_msgs.msg import Image

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.camera import size_of
from spatime_ros.frames.decode import decode_message
from spatime_ros.ros.context import ros_node, spin_for
from spatime_ros.ros.notices import Notices
from spatime_ros.ros.subscriptions import FOLLOW_PERIOD, Input

IMAGES = {"sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage"}


def probe_camera(topic: str, seconds: float, ros_args: Sequence[str]) -> str:
    """What the first frame is. Raises if none comes in time, or if the node could not use it."""
    with ros_node("spatime_doctor", [*ros_args, "--ros-args", "-r", f"image:={topic}"]) as node:
        frames: deque[Any] = deque(maxlen=1)
        camera = Input(node, "image", Image, lambda message: frames.append(message), Notices())
        node.create_timer(FOLLOW_PERIOD, camera.follow)
        spin_for(node, seconds, lambda: frames)
        if not frames:
            raise SpaTimeError(_silence(node, camera, seconds))
        frame = frames[0]
        (width, height), encoding = size_of(decode_message(frame)), getattr(frame, "encoding", "compressed")
        return f"{camera.topic} gives {width}×{height} {encoding} images."


def _silence(node: Node, camera: Input, seconds: float) -> str:
    if camera.has_publisher:
        return (
            f"{camera.topic} has a publisher, but no image came in {seconds:g} s; resume the bag or the "
            "camera, or for large images give both ends config/fastdds_large_images.xml."
        )
    topics = node.get_topic_names_and_types()
    if others := [name for name, kinds in topics if IMAGES & set(kinds) and node.count_publishers(name)]:
        return f"Nothing publishes {camera.topic}; set the image topic to one of {', '.join(others)}."
    domain, reach = os.environ.get("ROS_DOMAIN_ID", "0"), os.environ.get("ROS_AUTOMATIC_DISCOVERY_RANGE")
    local = reach == "LOCALHOST" or os.environ.get("ROS_LOCALHOST_ONLY") == "1"
    return (
        f"Nothing publishes {camera.topic}, or any other images, in ROS_DOMAIN_ID {domain}"
        f"{' on this machine, to which DDS is confined' if local else ''}; start the camera there."
    )
