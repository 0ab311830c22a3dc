"""Make a streaming benchmark from scenes: convert VSTI-Bench or VSI-Bench, or generate questions."""

import argparse
import logging
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from spatime_ros.cli.flags import count
from spatime_ros.errors import SpaTimeError

if TYPE_CHECKING:
    from spatime_ros.benchmark.records import Manifest
    from spatime_ros.scenes.scene import Scene

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", type=Path, nargs="*", metavar="SOURCE", help="a scene, or a folder of scenes at any depth")
    add("out", type=Path, metavar="OUT", help="the benchmark's folder; the same command goes on with it")
    add(
        "--questions",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="convert these; else questions are generated",
    )
    add("--protocol", choices=("paper", "corrected"), help="for converted questions (default: paper)")
    add(
        "--confirm",
        metavar="MODEL",
        help="check visibility with this preset's backbone; the paper uses `paper`",
    )
    add("--per-family", type=count, default=6, metavar="N", help="generated in each scene (default: 6)")
    add("--rooms", type=count, default=0, metavar="N", help="add rendered rooms of 60 s")
    add(
        "--first-room",
        type=count,
        default=1000,
        metavar="SEED",
        help="(default: 1000, which `small` never saw)",
    )
    add("--seed", type=int, default=0, help="of every random choice (default: 0)")
    add("--jobs", type=count, metavar="N", help="scenes at once (default: one a core; 1 with --confirm)")


def execute(arguments: argparse.Namespace) -> int:
    from spatime_ros.benchmark.curation.builder import build_benchmark
    from spatime_ros.benchmark.curation.confirm import load_judge
    from spatime_ros.benchmark.curation.question_files import identify, read_questions
    from spatime_ros.benchmark.curation.scene_builder import Plan
    from spatime_ros.benchmark.records import GENERATED

    if arguments.protocol == "paper" and not arguments.questions:
        raise SpaTimeError("Generated questions have no paper protocol; give --questions, or leave it out.")
    sources = read_questions(arguments.questions or ())
    name, release = identify(sources) if sources else (GENERATED, GENERATED)
    plan = Plan(
        name=name,
        protocol=arguments.protocol or ("paper" if sources else "corrected"),
        seed=arguments.seed,
        confirm=arguments.confirm,
        per_family=arguments.per_family,
    )
    scenes = _scenes(arguments)
    if plan.confirm:  # a wrong model would otherwise fail every scene in turn
        load_judge(plan.confirm)
    jobs = arguments.jobs or (1 if plan.confirm else os.cpu_count() or 1)
    manifest = build_benchmark(scenes, sources, plan, release, arguments.out, jobs)
    _report(manifest, arguments.out)
    return int(not manifest.questions)


def _scenes(arguments: argparse.Namespace) -> dict[str, Callable[[], "Scene"]]:
    from spatime_ros.scenes.rooms.render import render_room
    from spatime_ros.scenes.source import find_scenes, open_source

    seeds = range(arguments.first_room, arguments.first_room + arguments.rooms)
    scenes: dict[str, Callable[[], Scene]] = {
        f"room_{seed}": partial(render_room, seed, 60) for seed in seeds
    }
    for root in arguments.sources:
        for name, path in find_scenes(root).items():
            if arguments.out.resolve() in path.resolve().parents:  # our own bags, from an earlier go
                continue
            if name in scenes:
                raise SpaTimeError(f"{path} is a second scene named {name}; rename it, or leave it out.")
            scenes[name] = partial(open_source, path)
    if not scenes:
        raise SpaTimeError("There are no scenes; give a SOURCE and then OUT, or --rooms.")
    return scenes


def _report(manifest: "Manifest", out: Path) -> None:
    for error in manifest.failed_scenes.values():
        log.warning("A scene failed: %s", error)
    if manifest.release == "vsti-6042":
        log.warning(
            "This release of 6,042 questions is the paper's, but three of its families have wrong labels."
        )
    print(
        f"{out}: {manifest.questions} questions ({manifest.name}, {manifest.protocol} protocol) "
        f"on {manifest.scenes_built} of {manifest.scenes_wanted} scenes"
    )
    for reason, number in manifest.dropped.items():
        print(f"  {number} dropped because {reason}")
