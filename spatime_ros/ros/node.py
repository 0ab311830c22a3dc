"""The `spatime` node. One thread makes every ROS call, and another runs the model."""

import logging
import signal
import time
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from std_srvs.srv import Trigger

from spatime_ros.msg import Round
from spatime_ros.ros.camera import Camera
from spatime_ros.ros.context import ros_node, spin_until
from spatime_ros.ros.messages import round_message
from spatime_ros.ros.parameters import read_options
from spatime_ros.ros.server import AskServer
from spatime_ros.ros.subscriptions import CameraSubscriptions
from spatime_ros.stream.engine import Engine
from spatime_ros.stream.events import Event, RoundFinished
from spatime_ros.stream.load import load_engine
from spatime_ros.stream.options import NodeOptions
from spatime_ros.stream.worker import Worker

log = logging.getLogger(__name__)

FOLLOW_PERIOD = 0.25  # seconds between looks at the camera's publishers
GOODBYE = 0.5  # seconds in which clients get their goals' results at shutdown


class Service:
    """All that `node` offers. It is made once the model is warm, so a visible `~/ask` means ready."""

    def __init__(self, node: Node, engine: Engine, options: NodeOptions) -> None:
        self._node = node
        self._events: deque[Event] = deque()
        self._has_events = node.create_guard_condition(self._publish_events)
        self._worker = Worker(engine, self._emit, options.backlog, options.camera_timeout)
        self._rounds = node.create_publisher(Round, "~/round", 10)
        self._camera = Camera(self._worker, lambda: node.get_clock().now().nanoseconds)
        subscriptions = CameraSubscriptions(node, self._camera.receive)
        node.create_timer(FOLLOW_PERIOD, subscriptions.follow, clock=Clock(clock_type=ClockType.STEADY_TIME))
        node.create_service(Trigger, "~/reset", self._reset)
        self._server = AskServer(node, self._worker, options, engine.model.config.state_tokens)
        log.info("Ready: watching %s, and serving %s.", subscriptions.topic, node.resolve_topic_name("~/ask"))

    def close(self) -> None:
        self._server.closing = True
        self._worker.stop()
        deadline = time.monotonic() + GOODBYE
        spin_until(self._node, lambda: time.monotonic() > deadline)
        self._server.destroy()

    def _emit(self, event: Event) -> None:
        """On the worker's thread."""
        self._events.append(event)
        self._has_events.trigger()

    def _publish_events(self) -> None:
        while self._events:
            if isinstance(event := self._events.popleft(), RoundFinished):
                self._rounds.publish(round_message(event))
            else:
                self._server.report(event)

    def _reset(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        self._camera.restart("The memory was reset on request; ask again.")
        response.success, response.message = True, "The next frame is round 0."
        return response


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


def run_node(flags: Mapping[str, Any], ros_args: Sequence[str]) -> None:
    """Serves until SIGINT or SIGTERM, and then ends the open goals."""
    with ros_node("spatime", ros_args, automatically_declare_parameters_from_overrides=True) as node:
        logging.getLogger("spatime_ros").handlers = [_ToRos(node)]
        options = read_options(node, flags)
        log.info("Loading the model '%s'.", options.model)
        engine = load_engine(options)
        engine.warm_up()
        signals: list[int] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda received, _: signals.append(received))
        service = Service(node, engine, options)
        try:
            spin_until(node, lambda: bool(signals))
        finally:
            service.close()
