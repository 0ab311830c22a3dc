"""The streaming protocol, and the engine that runs it. Needs no ROS."""
