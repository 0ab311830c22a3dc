"""Draws a stretch of a walk, with a clock of its own and questions about it."""

import random
from dataclasses import dataclass, replace

from spatime_ros.benchmark.questions import Sample, make_sample
from spatime_ros.benchmark.templates import TEMPLATES, channel_of
from spatime_ros.benchmark.truth import DIRECTIONS
from spatime_ros.frames.frame import Pose
from spatime_ros.scenes.scene import Box
from spatime_ros.stream.question import Question
from training.wordings import WORDINGS, with_units, write_time

KINDS = {
    "future": 8,
    "past": 3,
    "now": 0.5,
    "ago": 0.7,
    "ahead": 2.5,
    "ordinary": 3,
}  # how often each is drawn
FAMILIES = {"camera_displacement": 3, "camera_movement_direction": 1, "camera_obj_abs_dist": 1}
LONGEST_AHEAD = 10  # seconds, in "the next … seconds"


@dataclass(frozen=True)
class Walk:
    """What is known of a recording, second by second."""

    poses: list[Pose]
    boxes: tuple[Box, ...]
    labels: dict[int, dict[str, str]]  # model-labelled answers to ordinary questions


@dataclass(frozen=True)
class Episode:
    seconds: dict[int, int]  # each round's second of the walk
    samples: list[Sample]
    kinds: list[str]  # of the samples


def draw_episode(walk: Walk, length: int, questions: int, rng: random.Random) -> Episode:
    first = rng.randrange(len(walk.poses) - length + 1)
    # Streams run for hours, so the clock often shows three or four digits.
    clock = rng.choices([0, rng.randrange(100), rng.randrange(1000), rng.randrange(8000)], [4, 3, 2, 1])[0]
    lost = rng.choice(
        [0, 0, 0.15, 0.4]
    )  # a slow machine skips rounds, even the one in which an answer is due
    seconds = {clock + k: first + k for k in range(length) if k in (0, length - 1) or rng.random() >= lost}
    episode = Episode(seconds, [], [])
    while len(episode.samples) < questions:
        kind = rng.choices(list(KINDS), list(KINDS.values()))[0]
        if kind == "ordinary":
            sample = _ordinary(walk, seconds, rng)
        else:
            sample = _spatial(walk, clock - first, list(seconds), kind, rng)
        if sample is not None:
            episode.samples.append(sample)
            episode.kinds.append(kind)
    return episode


def _spatial(walk: Walk, offset: int, rounds: list[int], kind: str, rng: random.Random) -> Sample | None:
    """Round k shows second k - `offset` of the walk."""
    family = rng.choices(list(FAMILIES), list(FAMILIES.values()))[0]
    poses = {second + offset: pose for second, pose in enumerate(walk.poses) if second + offset >= 0}
    ask = end = rng.choice(rounds)
    if kind in ("future", "ahead"):
        end += rng.randint(1, rng.choice([3, LONGEST_AHEAD, LONGEST_AHEAD if kind == "ahead" else 60]))
    elif kind == "past":
        end -= rng.randint(0, rng.choice([2, 10, 40]))
    start = ask if kind == "ahead" or (end > ask and rng.random() < 0.3) else end - rng.randint(1, 15)
    start = max(start, min(poses))
    if not start < end <= rounds[-1]:
        return None
    wordings = WORDINGS[kind].get(family) if kind in WORDINGS else WORDINGS[family]
    if not wordings:
        return None
    wording = with_units(rng.choice(wordings), end - start, rng)
    if kind not in WORDINGS and rng.random() < 0.3:
        wording = TEMPLATES[family][channel_of(ask, end)]
    sample = make_sample(
        family, wording, (write_time(start, rng), write_time(end, rng)), ask, poses, walk.boxes, rng
    )
    if sample is None:
        return None
    if set(options := sample.question.options) == set(DIRECTIONS) and rng.random() < 0.4:
        answer = options[sample.question.option_index(sample.answer)]
        sample = replace(sample, question=replace(sample.question, options=()), answer=answer)
    return replace(sample, answer_round=next(number for number in rounds if number >= sample.answer_round))


def _ordinary(walk: Walk, seconds: dict[int, int], rng: random.Random) -> Sample | None:
    if not (labelled := [number for number, second in seconds.items() if walk.labels.get(second)]):
        return None
    ask = due = rng.choice(labelled)
    text, answer = rng.choice(list(walk.labels[seconds[due]].items()))
    if rng.random() < 0.3:
        ask = rng.choice([number for number in seconds if due - LONGEST_AHEAD <= number <= due])
        wording = with_units(rng.choice(WORDINGS["ordinary_timed"]), 0, rng)
        text = wording.format(text=text, stem=text[:-1], end=write_time(due, rng))
    return Sample(Question(text, ask_round=ask), ask, due, answer, channel_of(ask, due))
