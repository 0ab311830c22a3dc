"""Keeps the demo and the tests away from any real robot."""

import os
import random


def isolate_dds() -> None:
    """Puts this process and its children on loopback, in a domain of their own. Call it before rclpy.init."""
    for name in ("ROS_STATIC_PEERS", "ROS_DISCOVERY_SERVER", "ROS_LOCALHOST_ONLY"):
        os.environ.pop(name, None)
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    if os.environ.get("ROS_DISTRO") == "humble":
        os.environ["ROS_LOCALHOST_ONLY"] = "1"
    others = [domain for domain in range(50, 102) if str(domain) != os.environ.get("ROS_DOMAIN_ID")]
    os.environ["ROS_DOMAIN_ID"] = str(random.SystemRandom().choice(others))
