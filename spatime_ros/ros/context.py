"""A process's one node, and spinning it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import rclpy
from rclpy.exceptions import NameValidationException
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from spatime_ros.errors import SpaTimeError, first_line


@contextmanager
def ros_node(name: str, ros_args: Sequence[str] = (), **node_options: Any) -> Iterator[Node]:
    """Signals stay Python's. rclpy's handler would shut DDS down before open goals could be ended."""
    context = rclpy.Context()
    try:
        rclpy.init(args=list(ros_args), context=context, signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise SpaTimeError(
            f"ROS cannot start ({first_line(error)}); check what follows --ros-args."
        ) from error
    node = Node(name, context=context, **node_options)
    executor = SingleThreadedExecutor(context=context)
    executor.add_node(node)
    try:
        yield node
    except NameValidationException as error:
        raise SpaTimeError(f"{' '.join(str(error).rstrip(' ^').split())}; correct the name.") from error
    finally:
        executor.shutdown()
        node.destroy_node()
        context.shutdown()


def spin_until(node: Node, done: Callable[[], bool]) -> None:
    while not done():
        node.executor.spin_once(timeout_sec=0.05)  # briefly, as Python sees signals only between spins
