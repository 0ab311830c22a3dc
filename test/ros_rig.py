"""A real node in a process of its own, and a test's own node that talks to it over DDS."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count

from spatime_ros.msg import Round
from tiny import picture

from spatime_ros.frames.frame import SECOND, Frame
from spatime_ros.ros.client import SpaTimeClient
from spatime_ros.ros.context import ros_node, spin_until
from spatime_ros.ros.player import SETTLE, image_message

SPATIME = [sys.executable, "-m", "spatime_ros"]
START = 1000 * SECOND
PATIENCE = 240  # seconds; only a hang should reach it
_numbers = count()


def new_namespace():
    return f"/test_{os.getpid()}_{next(_numbers)}"


def in_namespace(namespace):
    return ["--ros-args", "-r", f"__ns:={namespace}"]


def image(seconds):
    return image_message(Frame(START + round(seconds * SECOND), lambda: picture(0), "optical"))


class Rig:
    def __init__(self, node, process):
        self.node, self.process, self.namespace = node, process, node.get_namespace()
        self.client = SpaTimeClient(node)
        self.rounds = []
        listener = node.create_subscription(Round, "spatime/round", self.rounds.append, 200)
        self.until(lambda: self.client.wait_until_ready(0) and node.count_publishers(listener.topic_name))

    def until(self, done):
        deadline = time.monotonic() + PATIENCE
        spin_until(
            self.node, lambda: done() or self.process.poll() is not None or time.monotonic() > deadline
        )
        assert done()

    def publisher(self, kind, topic, qos=100):
        publisher = self.node.create_publisher(kind, topic, qos)
        self.until(publisher.get_subscription_count)
        time.sleep(SETTLE)
        return publisher

    def ask(self, *args, **kwargs):
        asking = self.client.ask(*args, **kwargs)
        self.until(asking.accepted.done)
        return asking

    def result(self, asking):
        self.until(asking.result.done)
        return asking.result.result()

    def call(self, kind, name, request):
        client = self.node.create_client(kind, name)
        self.until(client.service_is_ready)
        response = client.call_async(request)
        self.until(response.done)
        self.node.destroy_client(client)
        return response.result()


@contextmanager
def running(command, namespace):
    process = subprocess.Popen(command)
    try:
        with ros_node("test", namespace=namespace) as node:
            rig = Rig(node, process)
            yield rig
            rig.client.destroy()
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 0
    finally:
        process.terminate()


def running_node(*flags, ros_args=()):
    namespace = new_namespace()
    return running([*SPATIME, "node", *map(str, flags), *in_namespace(namespace), *ros_args], namespace)
