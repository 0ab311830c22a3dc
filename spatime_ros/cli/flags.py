"""Flags that several commands share."""

import argparse
from pathlib import Path
from typing import Any

from spatime_ros.settings import Settings


def add_options(parser: argparse.ArgumentParser, options: type[Settings]) -> None:
    """A flag for each field. pydantic converts and checks the values."""
    for name, field in sorted(options.model_fields.items(), key=lambda item: item[0] != "model"):
        flag = f"--{name.replace('_', '-')}"
        if field.annotation is bool:
            parser.add_argument(flag, action="store_true", default=None, help=field.description)
        else:
            parser.add_argument(flag, help=f"{field.description} (default: {field.default})")


def given_options(arguments: argparse.Namespace, options: type[Settings]) -> dict[str, Any]:
    return {name: value for name in options.model_fields if (value := getattr(arguments, name)) is not None}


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
