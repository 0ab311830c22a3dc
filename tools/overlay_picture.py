"""make overlay: redraws docs/overlay.png: what ~/overlay shows of the demo walk, with the shipped model."""

from pathlib import Path

from PIL import Image

from spatime_ros.frames.rounds import sample_rounds
from spatime_ros.ros.overlay import Overlay
from spatime_ros.scenes.source import open_source
from spatime_ros.stream.events import Event, Goal, GoalEnded, RoundFrame, StateChosen
from spatime_ros.stream.live import LiveStream
from spatime_ros.stream.load import load_engine
from spatime_ros.stream.options import EngineOptions
from spatime_ros.stream.question import Question

ROOT = Path(__file__).parents[1]
SHOWN = 9  # the round
QUESTIONS = {  # by asking round
    3: "How far will the camera move between 3 s and 8 s?",
    7: "How far will the camera move between 7 s and 12 s?",
}


def main() -> None:
    overlay = Overlay()

    def note(event: Event) -> None:
        if isinstance(event, StateChosen | GoalEnded):
            overlay.note(event)

    stream = LiveStream(load_engine(EngineOptions()), note)
    for number, frame in sample_rounds(open_source(ROOT / "demo/walk").frames()):
        if number in QUESTIONS:
            stream.ask(Goal(Question(QUESTIONS[number])))
        stream.step(
            shown := RoundFrame(number, 0, frame.stamp, frame.frame_id, frame.read_rgb(), frame.readings())
        )
        if number == SHOWN:
            Image.fromarray(overlay.draw(shown)).save(ROOT / "docs/overlay.png", optimize=True)
            return
        overlay.end_round()


if __name__ == "__main__":
    main()
