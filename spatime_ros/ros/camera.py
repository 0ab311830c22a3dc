"""Turns a camera's messages into rounds."""

import logging
from collections.abc import Callable

from sensor_msgs.msg import CompressedImage, Image

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.decode import decode_message
from spatime_ros.frames.frame import SECOND
from spatime_ros.frames.rounds import RoundSampler
from spatime_ros.ros.messages import nanoseconds
from spatime_ros.stream.events import RoundFrame
from spatime_ros.stream.worker import Worker

log = logging.getLogger(__name__)

JUMP_BACK = SECOND  # further back than this is a new stream; less is a frame that was overtaken
LONG_GAP = 10 * SECOND


class Camera:
    """`now` gives the stamp, in nanoseconds, for a frame that has none."""

    def __init__(self, worker: Worker, now: Callable[[], int]) -> None:
        self._worker, self._now = worker, now
        self._sampler = RoundSampler()
        self._latest: int | None = None
        self._faulty = False

    def restart(self, message: str) -> None:
        """Forgets the scene. The next frame is round 0."""
        self._sampler, self._latest = RoundSampler(), None
        self._worker.reset(message)

    def receive(self, message: Image | CompressedImage) -> None:
        stamp = nanoseconds(message.header.stamp) or self._now()
        if self._latest is not None and stamp < self._latest - JUMP_BACK:
            reason = f"The camera's stamps jumped back by {(self._latest - stamp) / SECOND:.0f} s"
            log.warning("%s, so the memory was reset and stream time restarts.", reason)
            self.restart(f"{reason}, so the memory was reset; ask again.")
        if self._latest is not None and stamp <= self._latest:
            return
        if self._sampler.wants(stamp) and not self._submit(message, stamp):
            return
        if self._latest is not None and stamp > self._latest + LONG_GAP:
            log.warning(
                "The camera's stamps jumped ahead by %.0f s, and stream time with them; "
                "for a new recording, call ~/reset first.",
                (stamp - self._latest) / SECOND,
            )
        self._latest = stamp
        self._worker.note_camera()

    def _submit(self, message: Image | CompressedImage, stamp: int) -> bool:
        """Only frames that become rounds are decoded. A malformed one leaves its round to the next frame."""
        try:
            rgb = decode_message(message)
        except SpaTimeError as error:
            if not self._faulty:
                log.error("Dropping frames. %s", error)
            self._faulty = True
            return False
        self._faulty = False
        number, start = self._sampler.offer(stamp), self._sampler.start
        assert number is not None and start is not None
        if number == 0:
            log.info("The stream starts at stamp %.3f, with %d×%d frames.", stamp / SECOND, *rgb.shape[1::-1])
        self._worker.submit(RoundFrame(number, start, stamp, message.header.frame_id, rgb))
        return True
