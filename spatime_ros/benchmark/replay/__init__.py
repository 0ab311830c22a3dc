"""Plays a benchmark to a model, and keeps its answers."""
