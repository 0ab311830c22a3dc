"""Run the ROS 2 node."""

import argparse
import signal

from spatime_ros.cli.flags import add_options, given_options
from spatime_ros.stream.options import NodeOptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, NodeOptions)


def execute(arguments: argparse.Namespace) -> int:
    # First, because an import that is interrupted can fail in any way.
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: signals.append(received))

    from spatime_ros.ros.node import run_node

    run_node(given_options(arguments, NodeOptions), arguments.ros_args, lambda: bool(signals))
    return 0
