"""Makes a live camera's stamps go forward, and tells a stray stamp from a clock that has jumped."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from spatime_ros.frames.frame import SECOND

T = TypeVar("T")

JUMP = 2 * SECOND  # a stamp this far from where it should be is in doubt
NEW_CLOCK = 3600 * SECOND  # so far ahead is no gap in a recording: the clock was set, as by NTP after a boot
PATIENCE = 2.0  # seconds of wall time after which a doubtful stamp that nothing has contradicted is believed


@dataclass(frozen=True)
class Stamped(Generic[T]):
    stamp: int
    frame: T
    received: float  # seconds of wall time
    jump: int = 0  # nanoseconds by which the clock jumped just before it; a gap that took as long is no jump

    @property
    def restarts(self) -> bool:
        return not 0 <= self.jump < NEW_CLOCK


class StampFilter(Generic[T]):
    """A frame in doubt is held until the next one sides with it or with the stream."""

    def __init__(self) -> None:
        self.late = self.stray = 0  # frames dropped
        self._latest: Stamped[T] | None = None
        self._held: Stamped[T] | None = None

    def restart(self) -> None:
        self._latest = self._held = None

    def offer(self, stamp: int, frame: T, now: float) -> list[Stamped[T]]:
        """The frames that may pass now. Their stamps rise, but for one that `restarts`."""
        passed = []
        if self._held is not None and self._latest is not None:
            if abs(stamp - self._held.stamp) < abs(stamp - self._latest.stamp):
                passed = self._believe(self._held)
            else:
                self._held, self.stray = None, self.stray + 1
        if self._latest is not None:
            step = stamp - self._latest.stamp
            unexplained = step - round((now - self._latest.received) * SECOND)
            if step < -JUMP or unexplained > JUMP:
                self._held = Stamped(stamp, frame, now, step if step < 0 else unexplained)
                return passed
            if step <= 0:
                self.late += 1
                return passed
        return passed + self._believe(Stamped(stamp, frame, now))

    def expire(self, now: float) -> list[Stamped[T]]:
        """Call it now and then."""
        return self._believe(self._held) if self._held and now - self._held.received >= PATIENCE else []

    def _believe(self, frame: Stamped[T]) -> list[Stamped[T]]:
        self._latest, self._held = frame, None
        return [frame]
