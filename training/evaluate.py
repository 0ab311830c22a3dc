"""Scores a model's timing: python -m training.evaluate MODEL SOURCE [SOURCE ...].

A SOURCE is a recording with a pose in every round, or the seed of a rendered room. Questions, clock offsets
and lost rounds are drawn as in training, and the engine answers over the whole recording.
"""

import argparse
import random
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spatime_ros.benchmark.questions import Sample
from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.rounds import sample_rounds
from spatime_ros.scenes.rooms.render import render_room
from spatime_ros.scenes.scene import Scene
from spatime_ros.scenes.source import open_source
from spatime_ros.stream.engine import Engine
from spatime_ros.stream.load import load_engine
from spatime_ros.stream.options import EngineOptions
from spatime_ros.stream.question import Result
from training.episodes import Walk, draw_episode

QUESTIONS = 30  # in each pass over a recording
ROOM_SECONDS = 61


def answers(engine: Engine, scene: Scene, rng: random.Random) -> Iterator[tuple[str, Sample, Result]]:
    frames = [frame for _, frame in sample_rounds(scene.frames())]
    poses = [frame.pose for frame in frames if frame.pose is not None]
    if not 3 <= len(poses) == len(frames):
        raise SpaTimeError(
            f"{scene.name} is too short or lacks poses; give a TUM folder with groundtruth.txt."
        )
    episode = draw_episode(Walk(poses, scene.boxes, {}), len(poses), QUESTIONS, rng)
    engine.reset()
    tickets = [engine.ask(sample.question) for sample in episode.samples]
    results: dict[int, Result] = {}
    for number, second in episode.seconds.items():
        results |= engine.step(number, frames[second].read_rgb()).results
    for kind, sample, ticket in zip(episode.kinds, episode.samples, tickets, strict=True):
        yield kind, sample, results.get(ticket, Result())


def report(answered: list[tuple[str, Sample, Result]]) -> None:
    errors, metres = defaultdict(list), []
    for kind, sample, result in answered:
        errors[kind].append(
            abs(result.answer_round - sample.answer_round) if result.answer_round >= 0 else None
        )
        if result.answer and sample.answer[0].isdigit():
            metres.append((sample.question.value(result.answer), float(sample.answer)))
    print(f"{'kind':<8}{'questions':>10}{'exact':>8}{'within 1':>10}{'unanswered':>12}")
    for kind, found in sorted(errors.items()):
        exact, near = found.count(0), found.count(0) + found.count(1)
        print(f"{kind:<8}{len(found):>10}{exact:>8}{near:>10}{found.count(None):>12}")
    if metres:
        constant = statistics.median(truth for _, truth in metres)
        ours = statistics.fmean(abs(value - truth) for value, truth in metres)
        best = statistics.fmean(abs(constant - truth) for _, truth in metres)
        print(
            f"mean error of {len(metres)} distances: {ours:.2f} m; of the best constant answer: {best:.2f} m"
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.evaluate", description=__doc__)
    parser.add_argument("model", metavar="MODEL", help="a preset or a checkpoint folder")
    parser.add_argument("sources", metavar="SOURCE", nargs="+", help="name one again for more questions")
    arguments = parser.parse_args()
    try:
        scenes = [
            render_room(int(source), ROOM_SECONDS) if source.isdecimal() else open_source(Path(source))
            for source in arguments.sources
        ]
        engine, rng = load_engine(EngineOptions(model=arguments.model, pool=900)), random.Random(0)
        report([entry for scene in scenes for entry in answers(engine, scene, rng)])
    except SpaTimeError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
