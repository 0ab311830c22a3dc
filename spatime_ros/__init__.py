"""SpaTime, a streaming vision-language model with causal 3D geometry, for ROS 2."""

import pkgutil

# colcon generates `action` and `msg` in the install space. This finds them when Python starts in the checkout.
__path__ = pkgutil.extend_path(__path__, __name__)
