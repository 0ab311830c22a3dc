"""What the demo asks about a recording, with the truth where the recording knows it."""

import random
from dataclasses import dataclass

from spatime_ros.benchmark.curation.timed_questions import FAMILIES, Draft, Moment, alone_in_view
from spatime_ros.benchmark.curation.visibility import visibility_index
from spatime_ros.benchmark.truth import displacement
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

    chosen = [DemoQuestion(Question("What furniture is in view?"), at(0.6), at(0.6), UNKNOWN)]
    for share, family, wording, (first, last) in SPATIAL:
        ask, start, end = at(share), at(first), at(last)
        objects = alone_in_view(visibility_index({end: rounds[end]}, boxes, "others"), end)
        origin, pose, draft = rounds[start].pose, rounds[end].pose, None
        if family == "camera_displacement":  # always asked, even without poses or too short for a benchmark
            draft = Draft(UNKNOWN if origin is None or pose is None else f"{displacement(origin, pose):.1f}")
        elif pose is not None:
            draft = FAMILIES[family](Moment(origin, pose, objects), random.Random(0))
        if draft is not None:
            text = wording.format(start=start, end=end, **draft.words)
            chosen.append(DemoQuestion(Question(text), ask, max(ask, end), draft.answer))
    return sorted(chosen, key=lambda entry: entry.ask_round)
