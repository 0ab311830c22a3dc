"""The one thread that runs the model. Its callers never wait for it."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from spatime_ros.stream.events import Event, Goal, RoundFrame
from spatime_ros.stream.live import LiveStream
from spatime_ros.stream.question import ErrorCode

if TYPE_CHECKING:  # the node comes up, and checks its parameters, before torch is imported
    from spatime_ros.stream.engine import Engine

log = logging.getLogger(__name__)

IDLE_CHECK = 0.2  # seconds between looks at a silent camera


class Worker:
    """`emit` is called on the worker's thread. Of rounds that pile up, it keeps the newest `backlog`."""

    def __init__(
        self, engine: "Engine", emit: Callable[[Event], None], backlog: int, camera_timeout: float
    ) -> None:
        self._stream, self._check = LiveStream(engine, emit), engine.check
        self._camera_timeout = camera_timeout
        self._camera_seen = time.monotonic()
        self._commands: deque[Callable[[], None]] = deque()  # these go before any waiting frame
        self._frames: deque[RoundFrame] = deque(maxlen=backlog)
        self._wake = threading.Condition()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="spatime-worker", daemon=True)
        self._thread.start()

    def ask(self, goal: Goal) -> None:
        """Raises a `StreamError` at once for a question that the model cannot take."""
        self._check(goal.question)  # it reads only the tokenizer, which threads may share
        self._command(partial(self._stream.ask, goal))

    def cancel(self, goal: Goal) -> None:
        self._command(partial(self._stream.end, goal, ErrorCode.CANCELLED, "The goal was cancelled."))

    def reset(self, message: str) -> None:
        with self._wake:
            self._frames.clear()
            self._command(partial(self._stream.reset, ErrorCode.RESET, message))

    def note_camera(self) -> None:
        """The camera is alive, whether or not its frame became a round."""
        self._camera_seen = time.monotonic()

    def submit(self, frame: RoundFrame) -> bool:
        """Whether an older round was skipped for it."""
        with self._wake:
            full = len(self._frames) == self._frames.maxlen
            self._frames.append(frame)
            self._wake.notify()
        return full

    def stop(self) -> None:
        """The thread finishes the round in hand, ends every goal and leaves the engine reset."""
        with self._wake:
            self._stopping = True
            self._command(partial(self._stream.reset, ErrorCode.SHUTDOWN, "The node is shutting down."))

    def join(self, timeout: float | None = None) -> bool:
        """Whether the thread has ended."""
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def _command(self, command: Callable[[], None]) -> None:
        with self._wake:
            self._commands.append(command)
            self._wake.notify()

    def _run(self) -> None:
        while (job := self._next_job()) is not None:
            try:
                job()
                if not self._frames:  # a frame that waited for a slow model may yet answer them
                    self._check_camera()
            except Exception as error:  # out of memory, say: the goals must hear of it, and the node go on
                try:
                    self._stream.recover(error)
                except Exception:
                    log.exception("The model could not be reset; restart the node.")

    def _next_job(self) -> Callable[[], None] | None:
        with self._wake:
            self._wake.wait_for(lambda: self._commands or self._frames or self._stopping, IDLE_CHECK)
            if self._commands:
                return self._commands.popleft()
            if self._stopping:
                return None
            return partial(self._stream.step, self._frames.popleft()) if self._frames else lambda: None

    def _check_camera(self) -> None:
        if self._camera_seen < (deadline := time.monotonic() - self._camera_timeout):
            self._stream.give_up(
                deadline,
                f"No new camera frame came for {self._camera_timeout:g} s; "
                "ask while the camera or bag is playing, and check the image topic.",
            )
