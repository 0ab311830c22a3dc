"""Flags that several commands share."""

import argparse
from dataclasses import fields
from pathlib import Path
from typing import Any

from spatime_ros.stream.options import EngineOptions


def add_options(parser: argparse.ArgumentParser, options: type[EngineOptions]) -> None:
    """A flag for each field. The values are checked later, as settings."""
    for field in sorted(fields(options), key=lambda field: field.name != "model"):
        flag, meaning = f"--{field.name.replace('_', '-')}", field.metadata["meaning"]
        if field.type is bool:
            parser.add_argument(flag, action="store_true", default=None, help=meaning)
        else:
            parser.add_argument(flag, help=f"{meaning} (default: {field.default})")


def given_options(arguments: argparse.Namespace, options: type[EngineOptions]) -> dict[str, Any]:
    return {f.name: value for f in fields(options) if (value := getattr(arguments, f.name)) is not None}


def add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", type=Path, metavar="SOURCE", help="a bag, a video, or a TUM or image folder"
    )
    parser.add_argument(
        "--fps", type=positive, default=1.0, help="frames a second in an image folder (default: 1)"
    )
    parser.add_argument("--topic", help="the camera's topic in a bag that has several")


def positive(text: str) -> float:
    if not 0 < (number := float(text)) < 2**31:  # ROS counts seconds in 32 bits
        raise argparse.ArgumentTypeError(f"{text} is not a number between 0 and 2^31")
    return number


def count(text: str) -> int:
    if not 0 < (number := int(text)) <= 10**6:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1 to a million")
    return number
