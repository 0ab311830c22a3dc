"""Write a recording as a rosbag2."""

import argparse
import logging
from dataclasses import replace
from pathlib import Path

from spatime_ros.cli.flags import add_source, given_source

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("out", type=Path, metavar="OUT", help="the bag's folder, new or empty")
    parser.add_argument("--compressed", action="store_true", help="store JPEG colour and PNG depth")
    parser.add_argument("--rounds-only", action="store_true", help="keep only each second's first frame")
    parser.add_argument(
        "--storage",
        choices=("mcap", "sqlite3"),
        default="mcap",
        help="Humble plays mcap only with its plugin installed (default: mcap)",
    )


def execute(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from spatime_ros.frames.rounds import sample_rounds
    from spatime_ros.scenes.bag_writer import write_bag

    scene = given_source(arguments)
    frames = (
        (frame for _, frame in sample_rounds(scene.frames())) if arguments.rounds_only else scene.frames()
    )
    with tqdm(frames, unit=" frames", disable=None) as counted:
        shown = replace(scene, frames=lambda: iter(counted))
        write_bag(shown, arguments.out, arguments.compressed, arguments.storage)
    log.info("Wrote %s.", arguments.out)
    return 0
