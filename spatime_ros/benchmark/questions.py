"""One question about the camera in any wording, with its truth, for training and the demo.

Truth comes from the frames that become rounds, so a time t means the frame of round ⌊t⌋.
"""

import math
import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from spatime_ros.benchmark.templates import Channel, channel_of
from spatime_ros.benchmark.truth import DIRECTIONS, direction, displacement
from spatime_ros.frames.frame import Pose
from spatime_ros.scenes.scene import Box
from spatime_ros.stream.question import Question


@dataclass(frozen=True)
class Sample:
    question: Question
    ask_round: int
    answer_round: int
    answer: str  # a number, or the right option's letter
    channel: Channel


def boxes_ahead(boxes: tuple[Box, ...], pose: Pose) -> list[Box]:
    """Those alone of their kind, and centred within 30° of the optical axis. Occlusion is not checked."""
    kinds = Counter(box.label for box in boxes)
    rays = [box.center - pose[:3, 3] for box in boxes]
    return [
        box
        for box, ray in zip(boxes, rays, strict=True)
        if kinds[box.label] == 1 and ray @ pose[:3, 2] > math.cos(math.radians(30)) * np.linalg.norm(ray)
    ]


def make_sample(
    family: str,
    template: str,
    times: tuple[str, str],
    ask_round: int,
    poses: Mapping[int, Pose],
    boxes: tuple[Box, ...],
    rng: random.Random,
) -> Sample | None:
    """A question about `times`, which are seconds as they are to be written; None if it has no answer."""
    first, last = (math.floor(float(time)) for time in times)
    start, end = poses[first], poses[last]
    options: tuple[str, ...] = ()
    label = ""
    if family == "camera_displacement":
        answer = f"{displacement(start, end):.1f}"
    elif family == "camera_movement_direction":
        if (truth := direction(start, end)) is None:
            return None
        options = tuple(rng.sample(DIRECTIONS, len(DIRECTIONS)))
        answer = "ABCD"[options.index(truth)]
    else:
        if not (ahead := boxes_ahead(boxes, end)):
            return None
        box = rng.choice(ahead)
        label, answer = box.label, f"{box.distance(end[:3, 3]):.1f}"
    question = Question(template.format(start=times[0], end=times[1], object=label), options, ask_round)
    return Sample(question, ask_round, max(ask_round, last), answer, channel_of(ask_round, last))
