"""Recorded and rendered scenes, read frame by frame."""
