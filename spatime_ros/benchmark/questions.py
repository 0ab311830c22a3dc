"""Questions with their truth, from a scene's poses and boxes, in the wordings of Fig. A3.

Truth comes from the frames that become rounds, so a time t means the frame of round ⌊t⌋.
"""

import math
import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from spatime_ros.frames.frame import Pose
from spatime_ros.scenes.scene import Box
from spatime_ros.stream.question import Question

Channel = Literal["future", "current", "past"]  # Sec. 5.4

POSTFIX = "\nPlease answer the question using a single word or phrase."
_DIRECTION = (
    "the primary consistent direction of the camera's movement relative to its orientation "
    "from {start}s to {end}s?"
)
_DISTANCE = (
    "the approximate distance (in meters) between the camera (or the person filming) "
    "and the nearest point of the {object}"
)
TEMPLATES: dict[str, dict[Channel, str]] = {
    "camera_displacement": {
        "future": "How far (in meters) will the camera move between {start}s and {end}s?" + POSTFIX,
        "current": "What is the camera displacement (in meters) from {start}s to {end}s?" + POSTFIX,
        "past": "Looking back, how far did the camera move between {start}s and {end}s in meters?" + POSTFIX,
    },
    "camera_movement_direction": {
        "future": f"What will be {_DIRECTION}",
        "current": f"What is {_DIRECTION}",
        "past": f"Looking back, what was {_DIRECTION}",
    },
    "camera_obj_abs_dist": {
        "future": f"What is {_DISTANCE} at {{end}}s?{POSTFIX}",
        "current": f"At current time, what is {_DISTANCE}?{POSTFIX}",
        "past": f"Looking back, what is {_DISTANCE} at {{end}}s?{POSTFIX}",
    },
}
DIRECTIONS = ("Forward", "Backward", "Left", "Right")


@dataclass(frozen=True)
class Sample:
    question: Question
    ask_round: int
    answer_round: int
    answer: str  # a number, or the right option's letter
    channel: Channel


def displacement(start: Pose, end: Pose) -> float:
    """Metres in a straight line, not along the path."""
    return float(np.linalg.norm(end[:3, 3] - start[:3, 3]))


def direction(start: Pose, end: Pose) -> str | None:
    """The larger part of the net movement in the start camera's axes, or None below half a metre."""
    right, _, forward = start[:3, :3].T @ (end[:3, 3] - start[:3, 3])
    if max(abs(right), abs(forward)) <= 0.5:
        return None
    if abs(forward) >= abs(right):
        return "Forward" if forward > 0 else "Backward"
    return "Right" if right > 0 else "Left"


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


def channel_of(ask_round: int, target_round: int) -> Channel:
    return "future" if ask_round < target_round else "current" if ask_round == target_round else "past"
