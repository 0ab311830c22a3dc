"""A live stream: goals that name stamps, on an engine that knows only rounds."""

import time
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING

from spatime_ros.errors import first_line
from spatime_ros.frames.rounds import round_at
from spatime_ros.stream.events import (
    Event,
    Goal,
    GoalEnded,
    RoundFailed,
    RoundFinished,
    RoundFrame,
    StateChosen,
)
from spatime_ros.stream.question import ErrorCode, Feedback, Result, StreamError

if TYPE_CHECKING:
    from spatime_ros.stream.engine import Engine

PASSED = "The stream is already past ask_at; leave it zero, and name the past time in the question."
FURTHEST_AHEAD = 3600  # rounds
WRONG_CLOCK = (
    "ask_at is over an hour after the camera's stamps; take it from the camera's clock, or leave it zero."
)


class LiveStream:
    """Emits exactly one `GoalEnded` for each goal that it is given. Not thread-safe."""

    def __init__(self, engine: "Engine", emit: Callable[[Event], None]) -> None:
        self._engine, self._emit = engine, emit
        self._tickets: dict[Goal, int | None] = {}  # of the open goals; None until the asking round
        self._latest: RoundFrame | None = None

    def ask(self, goal: Goal) -> None:
        """The engine's `check` must have passed its question."""
        self._tickets[goal] = None
        if goal.ask_at is not None and self._latest is not None and goal.ask_at <= self._latest.stamp:
            self.end(goal, ErrorCode.ASK_TIME_PASSED, PASSED)

    def step(self, frame: RoundFrame) -> None:
        for goal in [goal for goal, ticket in self._tickets.items() if ticket is None]:
            due = frame.number if goal.ask_at is None else round_at(goal.ask_at - frame.stream_start)
            if due < 0:
                self.end(goal, ErrorCode.ASK_TIME_PASSED, PASSED)
            elif due > frame.number + FURTHEST_AHEAD:
                self.end(goal, ErrorCode.INVALID_GOAL, WRONG_CLOCK)
            elif due <= frame.number:
                self._tickets[goal] = self._engine.ask(goal.question)
        goals = self._asked()

        def emit_states(states: dict[int, Feedback]) -> None:
            for ticket, feedback in states.items():
                self._emit(StateChosen(goals[ticket], frame, feedback))

        report = self._engine.step(frame.number, frame.rgb, emit_states, frame.readings)
        self._latest = frame
        for ticket, result in report.results.items():
            self._close(goals[ticket], result)
        self._emit(RoundFinished(frame, report.oldest_round, time.monotonic() - frame.received))

    def end(self, goal: Goal, code: ErrorCode, message: str) -> None:
        """Does nothing to a goal that has already ended."""
        if (ticket := self._tickets.get(goal)) is not None:
            self._close(goal, self._engine.cancel(ticket, code, message))
        elif goal in self._tickets:
            self._close(goal, Result(error_code=code, error_msg=message))

    def give_up(self, received_before: float, message: str) -> None:
        """Ends the goals that have waited since then for a camera that is silent."""
        asked = {ticket: goal for ticket, goal in self._asked().items() if goal.received < received_before}
        for ticket, result in self._engine.finish(asked, message).items():
            self._close(asked[ticket], result)
        for goal in [goal for goal in self._tickets if goal.received < received_before]:
            self.end(goal, ErrorCode.NO_CAMERA, message)

    def reset(self, code: ErrorCode, message: str) -> None:
        """Ends every goal, and forgets the scene."""
        results: dict[int, Result] = {}
        try:
            results = self._engine.reset(code, message)
        finally:  # a GPU that has failed can fail again here
            unasked = Result(error_code=code, error_msg=message)
            for goal, ticket in list(self._tickets.items()):
                self._close(goal, unasked if ticket is None else results.get(ticket, unasked))
            self._latest = None

    def recover(self, error: Exception) -> None:
        """After a failure inside the engine, whose memory may be half written. Stream time goes on."""
        if isinstance(error, StreamError):
            code, event = error.code, RoundFailed(str(error))
        else:
            message = f"Inference failed ({first_line(error)}), so the memory was reset; see the node's log."
            code = ErrorCode.INFERENCE_FAILED
            event = RoundFailed(message, "".join(traceback.format_exception(error)))
        self._emit(event)
        self.reset(code, event.message)

    def _asked(self) -> dict[int, Goal]:
        return {ticket: goal for goal, ticket in self._tickets.items() if ticket is not None}

    def _close(self, goal: Goal, result: Result) -> None:
        del self._tickets[goal]
        self._emit(GoalEnded(goal, self._latest, result))
