"""A best-effort 1080p camera at 30 Hz, as a program."""

import array
import signal
import sys
import time

from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image

from spatime_ros.ros.context import ros_node

signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that it frees its shared memory
with ros_node("camera", sys.argv[1:]) as node:
    publisher = node.create_publisher(Image, "image", qos_profile_sensor_data)
    data = array.array("B", bytes(1080 * 1920 * 3))
    frame = Image(height=1080, width=1920, step=1920 * 3, encoding="rgb8", data=data)
    while True:
        time.sleep(-time.monotonic() % (1 / 30))
        frame.header.stamp = node.get_clock().now().to_msg()
        publisher.publish(frame)
