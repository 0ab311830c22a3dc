"""SpaTime, a streaming vision-language model with causal 3D geometry, for ROS 2."""

import pkgutil

# colcon generates `action` and `msg` in the install space. This finds them from the checkout too.
__path__ = pkgutil.extend_path(__path__, __name__)
