from importlib.util import find_spec

# A pip install has no ROS. Where there is one, a package that is not built fails the tests.
collect_ignore_glob = [] if find_spec("rclpy") else ["test_*.py"]
