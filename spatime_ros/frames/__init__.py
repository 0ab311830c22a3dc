"""Camera frames, their decoding, and their sampling into rounds. Needs neither torch nor ROS."""
