"""Tells sources apart, and finds those in a data set, by the names of their files alone."""

import logging
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path

from spatime_ros.scenes.arkitscenes import STREAMS
from spatime_ros.scenes.bag import ROS2_SUFFIXES
from spatime_ros.scenes.images import SUFFIXES
from spatime_ros.scenes.scannetpp import CAMERAS, VIDEOS

log = logging.getLogger(__name__)

VIDEO_SUFFIXES = (".avi", ".m4v", ".mkv", ".mov", ".mp4", ".webm")
EXPORTED = ("color", "depth", "pose", "intrinsic", "label", "label-filt", "instance", "instance-filt")

# Of two sources with one name, the earlier kind tends to know more of the scene.
Kind = IntEnum("Kind", "SENS SCANNET_EXPORT ARKITSCENES SCANNETPP TUM BAG VIDEO IMAGES")


def file_kind(name: str) -> Kind | None:
    if name.endswith(".sens"):
        return Kind.SENS
    if name.endswith((".bag", *ROS2_SUFFIXES)):
        return Kind.BAG
    return Kind.VIDEO if name.lower().endswith(VIDEO_SUFFIXES) else None


def visible_names(folder: Path) -> set[str]:
    return {path.name for path in folder.iterdir() if not path.name.startswith(".")}


def folder_kind(folder: Path, names: set[str]) -> Kind | None:
    """For a folder, holding `names`, that is laid out as one scene."""
    if "metadata.yaml" in names and any(n.removesuffix(".zstd").endswith(ROS2_SUFFIXES) for n in names):
        return Kind.BAG
    if "rgb.txt" in names:
        return Kind.TUM
    if any(name.endswith(".sens") for name in names):
        return None  # each such file is a scene, and knows more than its export
    if {"color", "pose"} <= names:
        return Kind.SCANNET_EXPORT
    if names & {f"{folder.resolve().name}_frames", *STREAMS}:
        return Kind.ARKITSCENES
    if "iphone" in names and any((folder / "iphone" / name).exists() for name in (*VIDEOS, CAMERAS)):
        return Kind.SCANNETPP
    return None


def sources_under(folder: Path, seen: set[Path]) -> Iterator[tuple[Kind, str, Path]]:
    """Each source's kind, name and path. Links are followed, and a scene's own folders are not entered."""
    if (real := folder.resolve()) in seen:
        return
    seen.add(real)
    names = visible_names(folder)
    if kind := folder_kind(folder, names):
        yield kind, real.name, folder
        return
    if any(name.lower().endswith(tuple(SUFFIXES)) for name in names):
        yield Kind.IMAGES, real.name, folder
    scanned = any(name.endswith(".sens") for name in names)
    for path in (folder / name for name in sorted(names)):
        if not path.is_dir():
            if kind := file_kind(path.name):
                yield kind, path.stem, path
        elif not (scanned and path.name in EXPORTED):
            try:
                yield from sources_under(path, seen)
            except OSError as error:
                log.warning("Passing over %s (%s).", path, error.strerror)
