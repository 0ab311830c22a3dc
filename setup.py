"""For `pip install`, which gives all but the node. colcon builds with CMakeLists.txt."""

from setuptools import setup

setup()
