"""make demo: starts the node, plays a walk into it over DDS, asks questions and shows the answers."""

import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

from demo_questions import DemoQuestion, choose_questions
from private_dds import isolate_dds
from rclpy.node import Node
from rich.console import Console
from rich.table import Table
from rich.text import Text
from spatime_ros.msg import Round

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import Frame
from spatime_ros.frames.rounds import sample_rounds
from spatime_ros.ros.client import Asking, SpaTimeClient
from spatime_ros.ros.context import ros_node, spin_until
from spatime_ros.ros.player import Player, allow_large_images
from spatime_ros.scenes.source import open_source
from spatime_ros.stream.question import ErrorCode, State

WALK = Path(__file__).parents[1] / "demo" / "walk"
SECONDS = 30  # of a longer recording, the demo plays only these
FEEDBACK_LAG = 0.1  # seconds by which a round's feedback may trail its ~/round message
COLUMN = 10
STYLES = {"STANDBY": "yellow", "RESPONSE": "bold green"}
console = Console(highlight=False, markup=False, emoji=False)


def demo(source: Path) -> None:
    scene = open_source(source)
    rounds = dict(takewhile(lambda entry: entry[0] < SECONDS, sample_rounds(scene.frames())))
    questions = choose_questions(rounds, scene.boxes)
    isolate_dds()
    allow_large_images()
    with _node_process() as process, ros_node("spatime_demo") as node:
        client, player = SpaTimeClient(node), Player(node)
        while not client.wait_until_ready(1.0):
            _check(process)
        askings = [
            client.ask(
                entry.question.text,
                entry.question.options,
                ask_at=rounds[entry.ask_round].stamp,
                answer_on_timeout=True,
            )
            for entry in questions
        ]
        console.print(f"\nPlaying {len(rounds)} rounds of {scene.name}, one a second.\n")
        for number, entry in enumerate(questions, start=1):
            console.print(f"Q{number}, asked in round {entry.ask_round}: {entry.question.text}")
        _play(node, process, player, list(rounds.values()), askings)
        client.destroy()
    _show_answers(questions, askings)


@contextmanager
def _node_process() -> Iterator[subprocess.Popen]:
    # With this backlog a slow machine falls behind, but it skips no round.
    process = subprocess.Popen(["spatime", "node", "--backlog", str(SECONDS), "--camera-mount", "optical"])
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def _check(process: subprocess.Popen) -> None:
    if process.poll() is not None:
        raise SpaTimeError("The node stopped; its last line above says why.")


def _play(
    node: Node, process: subprocess.Popen, player: Player, frames: list[Frame], askings: list[Asking]
) -> None:
    finished: deque[Round] = deque()
    # rclpy inspects a callback's signature, and a built-in method has none.
    node.create_subscription(Round, "spatime/round", lambda message: finished.append(message), SECONDS)

    def spin_for(seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            _check(process)
            ready, quiet = len(finished), min(deadline, time.monotonic() + FEEDBACK_LAG)
            spin_until(node, lambda: time.monotonic() > quiet)  # noqa: B023
            for _ in range(ready):
                _show_round(finished.popleft(), askings)

    player.wait_for_subscriber(frames[0])
    console.print("\nround  latency  " + "".join(f"Q{n + 1}".ljust(COLUMN) for n in range(len(askings))))
    player.play(frames, sleep=spin_for)
    while finished or not all(asking.result.done() for asking in askings):
        spin_for(FEEDBACK_LAG)


def _show_round(message: Round, askings: list[Asking]) -> None:
    line = Text(f"{message.round:>5}  {message.latency:>5.2f} s  ")
    for asking in askings:
        name = next((State(state.state).name for state in asking.states if state.round == message.round), "")
        line.append(name.ljust(COLUMN), STYLES.get(name))
    line.rstrip()
    console.print(line)


def _show_answers(questions: list[DemoQuestion], askings: list[Asking]) -> None:
    table = Table("", "Question", "Due", "Answered", "Answer", "Truth", show_lines=True)
    results = [asking.result.result() for asking in askings]
    for number, (entry, result) in enumerate(zip(questions, results, strict=True), start=1):
        answer = entry.question.options[result.option_index] if result.option_index >= 0 else result.answer
        if result.error_code:
            answer = f"{ErrorCode(result.error_code).name}: {result.error_msg}"
        answered = f"{result.answer_round}{' (forced)' if result.forced else ''}"
        cells = (f"Q{number}", entry.question.text, str(entry.due_round), answered, answer, entry.truth)
        table.add_row(*map(Text, cells))
    console.print("", table)
    console.print(
        "Distances are in metres. The small model needs poses to tell how far and which way the camera "
        "moved, and is unsure of furniture: see docs/small.md."
    )
    if any(result.error_code for result in results):
        raise SpaTimeError("A goal failed; the table says why.")


if __name__ == "__main__":
    try:
        demo(Path(sys.argv[1]).expanduser() if any(sys.argv[1:]) else WALK)
    except SpaTimeError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
