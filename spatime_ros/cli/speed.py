"""Measure a round's time and memory."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass
