"""Trains SpaTime. Run from a checkout; `spatime_ros` never imports it."""
