"""Turns predictions into the paper's tables. Needs neither torch nor ROS."""
