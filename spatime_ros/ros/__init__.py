"""The node, its client and a camera player: the only code that imports rclpy."""

import sys

from spatime_ros.errors import SpaTimeError, first_line

try:
    import rclpy  # noqa: F401

    from spatime_ros.action import AskSpatial  # noqa: F401
except ImportError as error:
    raise SpaTimeError(
        f"{sys.executable} cannot import ROS 2 and the built package ({first_line(error)}); source your "
        "workspace's install/setup.bash, or run `make build` and `source .workspace/activate`."
    ) from error
