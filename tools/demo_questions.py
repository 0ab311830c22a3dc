"""What the demo asks about a recording, with the truth where the recording knows it."""

import random
from dataclasses import dataclass

from spatime_ros.benchmark.questions import make_sample
from spatime_ros.frames.frame import Frame
from spatime_ros.scenes.scene import Box
from spatime_ros.stream.question import Question

UNKNOWN = "not known"

# When it is asked, its family and wording, and the two times that it names, as shares of the recording.
SPATIAL = [
    (0.1, "camera_displacement", "How far will the camera move between {start} s and {end} s?", (0.1, 0.42)),
    (
        0.3,
        "camera_movement_direction",
        "Which way will the camera move between {start} s and {end} s?",
        (0.4, 0.65),
    ),
    (0.75, "camera_displacement", "How far did the camera move between {start} s and {end} s?", (0.3, 0.6)),
    (0.7, "camera_obj_abs_dist", "How far away is the {object} at {end} s?", (0.9, 0.9)),
]


@dataclass(frozen=True)
class DemoQuestion:
    question: Question
    ask_round: int
    due_round: int
    truth: str


def choose_questions(rounds: dict[int, Frame], boxes: tuple[Box, ...]) -> list[DemoQuestion]:
    def at(share: float) -> int:
        return list(rounds)[int(share * len(rounds))]

    poses = {number: frame.pose for number, frame in rounds.items() if frame.pose is not None}
    chosen = [DemoQuestion(Question("What furniture is in view?"), at(0.5), at(0.5), UNKNOWN)]
    for share, family, wording, (first, last) in SPATIAL:
        ask, start, end = at(share), at(first), at(last)
        sample = None
        if start in poses and end in poses:
            sample = make_sample(family, wording, (str(start), str(end)), ask, poses, boxes, random.Random(0))
        if sample is not None:
            truth = sample.question.choices.get(sample.answer, sample.answer)
            chosen.append(DemoQuestion(sample.question, ask, sample.answer_round, truth))
        elif family == "camera_displacement":
            chosen.append(
                DemoQuestion(Question(wording.format(start=start, end=end)), ask, max(ask, end), UNKNOWN)
            )
    return sorted(chosen, key=lambda entry: entry.ask_round)
