"""Play a benchmark into the node in lockstep, and keep its answers."""

import argparse
import re
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from spatime_ros.cli.flags import add_options, count, given_options
from spatime_ros.errors import SpaTimeError
from spatime_ros.settings import checked
from spatime_ros.stream.options import EngineOptions, NodeOptions

if TYPE_CHECKING:
    from spatime_ros.benchmark.replay.passes import Driver
    from spatime_ros.stream.engine import Engine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("benchmark", type=Path, metavar="BENCHMARK", help="a folder that `spatime build` wrote")
    add("out", type=Path, metavar="OUT", help="the predictions' folder; the same command goes on with it")
    add("--offline", action="store_true", help="drive the engine directly, without ROS")
    add("--shard", type=_shard, default=(1, 1), metavar="I/N", help="do the I-th of N parts, from 1")
    add(
        "--max-goals",
        type=count,
        default=NodeOptions.max_goals,
        help="questions in a pass (default: %(default)s)",
    )
    add("--bounded", action="store_true", help="use a robot's bounded memory on the paper's benchmarks too")
    add_options(parser, EngineOptions)


def execute(arguments: argparse.Namespace) -> int:
    options = checked(EngineOptions, given_options(arguments, EngineOptions), "the flags")
    bounded = arguments.bounded or bool(options.window or options.geometry_window)
    if bounded and options.unbounded:
        raise SpaTimeError("--unbounded has no windows; leave out either it, or --bounded and the windows.")
    open_driver = _engine_driver
    if not arguments.offline:
        try:
            from spatime_ros.ros.lockstep import lockstep_node
        except SpaTimeError as error:
            raise SpaTimeError(f"{str(error).removesuffix('.')}, or give --offline.") from None
        open_driver = partial(lockstep_node, max_goals=arguments.max_goals)

    from spatime_ros.benchmark.replay.runner import replay

    answered = replay(
        arguments.benchmark,
        arguments.out,
        options,
        open_driver,
        arguments.max_goals,
        bounded,
        arguments.shard,
    )
    print(f"{arguments.out}: {answered} new predictions")
    return 0


def _engine_driver(engine: "Engine") -> "AbstractContextManager[Driver]":
    from spatime_ros.stream.offline import answer_offline

    return nullcontext(lambda scene, questions: answer_offline(engine, scene.frames(), questions))


def _shard(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)/(\d+)", text)) or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"{text} is not a shard; the second of eight is 2/8")
    return int(match[1]), int(match[2])
