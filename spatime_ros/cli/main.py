"""Chooses a command, and turns a fault that the user can mend into one sentence."""

import argparse
import logging
import os
import sys
from collections.abc import Sequence

from spatime_ros.cli import ask, bag, build, node, play, replay, run, score, speed
from spatime_ros.errors import SpaTimeError

COMMANDS = {
    module.__name__.rpartition(".")[2]: module
    for module in (run, node, play, ask, bag, build, replay, score, speed)
}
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
    except OSError as error:  # a full disk, or a folder that may not be written
        print(f"spatime {arguments.command}: {error}; check the path and its disk.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
