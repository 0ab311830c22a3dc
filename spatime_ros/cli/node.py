"""Run the ROS 2 node."""

import argparse

from spatime_ros.cli.flags import add_options, given_options
from spatime_ros.stream.options import NodeOptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, NodeOptions)


def execute(arguments: argparse.Namespace) -> int:
    from spatime_ros.ros.node import run_node

    run_node(given_options(arguments, NodeOptions), arguments.ros_args)
    return 0
