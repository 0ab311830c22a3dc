"""Publishes recorded frames as a camera would."""

import array
import time
from collections.abc import Callable, Iterable

from rclpy.duration import Duration
from rclpy.node import Node
from sensor_msgs.msg import Image
from std_msgs.msg import Header

from spatime_ros.frames.frame import SECOND, Frame
from spatime_ros.ros.messages import time_message

SETTLE = 0.5  # seconds for a subscriber that we have discovered to discover us


def image_message(frame: Frame) -> Image:
    rgb = frame.read_rgb()
    height, width, _ = rgb.shape
    header = Header(stamp=time_message(frame.stamp), frame_id=frame.frame_id)
    data = array.array("B", rgb.tobytes())  # rclpy would check any other sequence byte by byte
    return Image(header=header, height=height, width=width, encoding="rgb8", step=3 * width, data=data)


class Player:
    """Frames keep their own stamps, so the node takes the rounds that `spatime run` takes."""

    def __init__(self, node: Node, topic: str = "image") -> None:
        self._publisher = node.create_publisher(Image, topic, 10)
        self.topic: str = self._publisher.topic_name

    def wait_for_subscriber(self) -> None:
        """A first frame that nobody hears would shift stream time."""
        while not self._publisher.get_subscription_count():
            time.sleep(0.05)
        time.sleep(SETTLE)

    def play(
        self, frames: Iterable[Frame], rate: float = 1.0, sleep: Callable[[float], object] = time.sleep
    ) -> None:
        """At `rate` times the recorded speed."""
        origin = None  # the wall time of stamp zero
        for frame in frames:
            message, seconds = image_message(frame), frame.stamp / SECOND / rate
            origin = time.monotonic() - seconds if origin is None else origin
            sleep(max(0.0, origin + seconds - time.monotonic()))
            self._publisher.publish(message)
        self._publisher.wait_for_all_acked(Duration(seconds=2))
