"""scene.json: the intrinsics and labelled boxes that the TUM layout has no place for."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spatime_ros.errors import SpaTimeError, first_line
from spatime_ros.frames.frame import Intrinsics
from spatime_ros.scenes.scene import Box

NAME = "scene.json"
FORMAT_VERSION = 1
SHAPES = {"center": (3,), "size": (3,), "axes": (3, 3)}


def read_sidecar(folder: Path) -> tuple[Intrinsics | None, tuple[Box, ...]]:
    if not (path := folder / NAME).exists():
        return None, ()
    try:
        record = json.loads(path.read_bytes())
        if (version := record["format_version"]) != FORMAT_VERSION:
            raise SpaTimeError(
                f"{path} has format_version {version!r}, and this release reads {FORMAT_VERSION}; "
                "upgrade spatime_ros or write the scene again."
            )
        boxes = tuple(
            Box(str(box["label"]), *(_numbers(box[key], shape) for key, shape in SHAPES.items()))
            for box in record.get("boxes", ())
        )
        if (camera := record.get("intrinsics")) is None:
            return None, boxes
        return Intrinsics(*_numbers([camera[key] for key in Intrinsics._fields], (4,)).tolist()), boxes
    except (KeyError, TypeError, ValueError) as error:
        cause = f"no {error} entry" if isinstance(error, KeyError) else first_line(error)
        raise SpaTimeError(f"{path} is malformed ({cause}); mend it as docs/sources.md shows.") from None


def write_sidecar(folder: Path, intrinsics: Intrinsics | None, boxes: tuple[Box, ...]) -> None:
    record = {
        "format_version": FORMAT_VERSION,
        "intrinsics": intrinsics._asdict() if intrinsics else None,
        "boxes": [
            {"label": box.label} | {key: getattr(box, key).round(6).tolist() for key in SHAPES}
            for box in boxes
        ],
    }
    (folder / NAME).write_text(json.dumps(record, indent=1) + "\n")


def _numbers(values: Any, shape: tuple[int, ...]) -> NDArray[np.float64]:
    numbers = np.array(values, float).reshape(shape)
    if not np.isfinite(numbers).all():
        raise ValueError(f"{values} are not all numbers")
    return numbers
