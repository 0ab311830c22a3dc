"""Faults that go on: each is logged once, and stays in the diagnostics while it lasts."""

import logging
import re
import time
from typing import NamedTuple

log = logging.getLogger(__name__)

CURRENT = 5.0  # seconds for which a fault stays in the diagnostics after it last happened
FORGOTTEN = 60.0  # seconds without it, after which it is news again


class Notice(NamedTuple):
    text: str
    level: int  # of `logging`
    last: float  # seconds of wall time


class Notices:
    def __init__(self) -> None:
        self._kinds: dict[str, Notice] = {}

    def report(self, text: str, level: int = logging.WARNING, detail: str = "") -> None:
        """Texts that differ only in their numbers are one fault. `detail` goes to the log alone."""
        now, kind = time.monotonic(), re.sub(r"\d+", "", text)
        self._kinds = {key: notice for key, notice in self._kinds.items() if now - notice.last < FORGOTTEN}
        if kind not in self._kinds:
            log.log(level, "%s", f"{text}\n{detail}".strip())
        self._kinds[kind] = Notice(text, level, now)

    def current(self) -> list[Notice]:
        """The worst first."""
        recent = [notice for notice in self._kinds.values() if time.monotonic() - notice.last < CURRENT]
        return sorted(recent, key=lambda notice: -notice.level)
