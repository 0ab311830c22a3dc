"""Subscribes to a camera in whichever way it publishes."""

from collections.abc import Callable

from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription
from sensor_msgs.msg import CompressedImage, Image

COMPRESSED = "/compressed"


class CameraSubscriptions:
    """Listens from the start, so that a bag's first frame is not lost, and then follows the publisher."""

    def __init__(self, node: Node, callback: Callable[[Image | CompressedImage], None]) -> None:
        self._node, self._callback = node, callback
        self._subscriptions: dict[str, Subscription] = {}
        self.topic = node.resolve_topic_name("image")
        self._compressed = node.resolve_topic_name(f"image{COMPRESSED}")
        if self._compressed == node.resolve_topic_name(f"image{COMPRESSED}", only_expand=True):
            self._compressed = (
                self.topic.removesuffix(COMPRESSED) + COMPRESSED
            )  # remapping `image` moves both
        self.follow()

    def follow(self) -> None:
        """Call it now and then. A reliable subscription never hears a best-effort camera, and a best-effort
        one loses most large frames."""
        publishers = self._node.get_publishers_info_by_topic
        # A driver that offers both would compress its frames for us alone.
        topics = [self.topic] if publishers(self.topic) else [self.topic, self._compressed]
        for topic in {self.topic, self._compressed}:
            offers = [publisher.qos_profile.reliability for publisher in publishers(topic)]
            lossy = ReliabilityPolicy.BEST_EFFORT in offers
            reliability = ReliabilityPolicy.BEST_EFFORT if lossy else ReliabilityPolicy.RELIABLE
            current = self._subscriptions.get(topic)
            if current is not None and (
                topic not in topics or current.qos_profile.reliability != reliability
            ):
                self._node.destroy_subscription(self._subscriptions.pop(topic))
            if topic in topics and topic not in self._subscriptions:
                kind = CompressedImage if topic == self._compressed else Image
                qos = QoSProfile(depth=10, reliability=reliability)
                self._subscriptions[topic] = self._node.create_subscription(kind, topic, self._callback, qos)
