"""A process's one node, its log, and spinning it."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import rclpy
from rclpy.exceptions import NameValidationException
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from spatime_ros.errors import SpaTimeError, first_line


@contextmanager
def ros_node(name: str, ros_args: Sequence[str] = (), kind: type = Node, **options: Any) -> Iterator[Any]:
    """Signals stay Python's. rclpy's handler would shut DDS down before open goals could be ended."""
    context = rclpy.Context()
    try:
        rclpy.init(args=list(ros_args), context=context, signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise SpaTimeError(
            f"ROS cannot start ({first_line(error)}); check what follows --ros-args."
        ) from error
    with ExitStack() as stack:
        stack.callback(context.shutdown)
        try:
            node = kind(name, context=context, **options)
            stack.callback(node.destroy_node)
            executor = SingleThreadedExecutor(context=context)
            stack.callback(executor.shutdown)
            executor.add_node(node)
            yield node
        except NameValidationException as error:
            raise SpaTimeError(f"{' '.join(str(error).rstrip(' ^').split())}; correct the name.") from error


def spin_until(node: Node, done: Callable[[], object]) -> None:
    while not done():
        node.executor.spin_once(timeout_sec=0.05)  # briefly, as Python sees signals only between spins


def spin_for(node: Node, seconds: float, done: Callable[[], object] = lambda: False) -> None:
    deadline = time.monotonic() + seconds
    spin_until(node, lambda: done() or time.monotonic() > deadline)


def log_to_ros(node: Node) -> None:
    """Sends the package's log to the node's, and so to /rosout."""
    logging.getLogger("spatime_ros").handlers = [_ToRos(node)]


class _ToRos(logging.Handler):
    def __init__(self, node: Node) -> None:
        super().__init__()
        self._logger = node.get_logger()

    def emit(self, record: logging.LogRecord) -> None:
        # rclpy ties each line of source to one severity.
        if record.levelno >= logging.ERROR:
            self._logger.error(self.format(record))
        elif record.levelno >= logging.WARNING:
            self._logger.warning(self.format(record))
        else:
            self._logger.info(self.format(record))
