"""A robot's own node that uses an answer: it says on `stuck` whether the camera has stopped moving.

Beside a running spatime node:  python examples/stuck_monitor.py
"""

import math
from contextlib import suppress

import rclpy
from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from std_msgs.msg import Bool

from spatime_ros.ros.client import SpaTimeClient

QUESTION = "How far will the camera move in the next 5 seconds?"
LEAST = 0.2  # metres


class StuckMonitor:
    def __init__(self, node: Node) -> None:
        self._log, self._client = node.get_logger(), SpaTimeClient(node)
        self._stuck = node.create_publisher(Bool, "stuck", 1)
        # In a group of its own, the timer asks one question at a time and holds up no other callback.
        self.timer = node.create_timer(1.0, self._check, MutuallyExclusiveCallbackGroup())

    async def _check(self) -> None:
        if not self._client.wait_until_ready(0):
            return
        result = await self._client.ask(QUESTION, timeout=10).result
        if result.error_code:
            self._log.warning(result.error_msg)
        elif math.isnan(result.value):
            self._log.warning(f"The answer holds no number: {result.answer}")
        else:
            self._log.info(f"Moved {result.value:.1f} m.")
            self._stuck.publish(Bool(data=result.value < LEAST))


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        monitor = StuckMonitor(node := Node("stuck_monitor"))
        rclpy.spin(node)
