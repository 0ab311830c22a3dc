"""Chooses a command, and turns a fault that the user can mend into one sentence."""

import argparse
import logging
import os
import sys
from collections.abc import Sequence

from spatime_ros.cli import ask, node, play, run, speed
from spatime_ros.errors import SpaTimeError

COMMANDS = {"run": run, "node": node, "play": play, "ask": ask, "speed": speed}
ROS_COMMANDS = ("node", "play", "ask")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    ours = words.index("--ros-args") if "--ros-args" in words and words[0] in ROS_COMMANDS else len(words)
    parser = argparse.ArgumentParser(prog="spatime", description="Spatial questions about a camera's stream.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        epilog = "ROS's own arguments may follow --ros-args." if name in ROS_COMMANDS else None
        module.add_arguments(
            commands.add_parser(
                name, help=module.__doc__, description=module.__doc__, epilog=epilog, allow_abbrev=False
            )
        )
    arguments = parser.parse_args(words[:ours], argparse.Namespace(ros_args=words[ours:]))

    log = logging.getLogger("spatime_ros")
    log.handlers, log.level, log.propagate = [logging.StreamHandler()], logging.INFO, False
    if not sys.stderr.isatty():  # in a launch log, each update of a bar would be a line
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    try:
        return COMMANDS[arguments.command].execute(arguments)
    except SpaTimeError as error:
        print(f"spatime {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
