"""Seeded, furnished rooms with a walking camera: labelled scenes that need no data set."""
