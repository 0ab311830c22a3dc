"""The node's health, on /diagnostics."""

import logging
from collections.abc import Mapping

import psutil
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.node import Node

from spatime_ros.ros.notices import Notices

MB = 10**6
LEVELS = {logging.WARNING: DiagnosticStatus.WARN, logging.ERROR: DiagnosticStatus.ERROR}


class Diagnostics:
    """diagnostic_updater would go by the node's clock, which stands still in a paused simulation."""

    def __init__(self, node: Node, notices: Notices) -> None:
        self._node, self._notices, self._process = node, notices, psutil.Process()
        self._publisher = node.create_publisher(DiagnosticArray, "/diagnostics", 10)

    def publish(self, state: str, values: Mapping[str, object]) -> None:
        now = self._node.get_clock().now()
        if not now.nanoseconds:
            self._notices.report(
                "use_sim_time is set, but no /clock has come, so only the frames' stamps tell the time; "
                "play the bag with --clock, or unset it."
            )
        notices = self._notices.current()
        values = {"state": state, **values, "memory (MB)": self._process.memory_info().rss // MB}
        status = DiagnosticStatus(
            level=LEVELS.get(notices[0].level if notices else logging.INFO, DiagnosticStatus.OK),
            name=f"{self._node.get_fully_qualified_name().lstrip('/')}: stream",
            message=" ".join(notice.text for notice in notices) or state,
            hardware_id=self._node.resolve_topic_name("image"),
            values=[KeyValue(key=key, value=str(value)) for key, value in values.items()],
        )
        message = DiagnosticArray(status=[status])
        message.header.stamp = now.to_msg()
        self._publisher.publish(message)
