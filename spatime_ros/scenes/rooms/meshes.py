"""Furniture meshes, from a Sweet Home 3D library: a zip file of Wavefront OBJ models."""

import io
import zipfile
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from spatime_ros.frames.frame import Rgb

TEXTURE_SIZE = 128  # the renderer takes the nearest texel, so finer textures only shimmer
Z_UP = np.array([[0, 0, 1], [1, 0, 0], [0, 1, 0]])  # the library's models have y up and face +z


@dataclass(frozen=True, eq=False)
class Part:
    """The triangles of one material. The renderer gives a whole shape one colour and one texture."""

    vertices: NDArray[np.float64]  # [n, 3]
    uvs: NDArray[np.float64]  # [n, 2]
    triangles: NDArray[np.int64]  # [m, 3] rows of `vertices`, anticlockwise from outside
    colour: tuple[float, ...] = (1.0, 1.0, 1.0)
    texture: Rgb | None = None


@cache
def read_model(library: Path, name: str) -> tuple[Part, ...]:
    """A model that exactly fills the unit cube around the origin, with z up and its front towards +x."""
    folder = zipfile.Path(library, f"blendswap-cc-0/{name}/")
    points: dict[str, list[list[str]]] = defaultdict(list)
    faces: dict[str, list[str]] = defaultdict(list)  # by material: three "v/vt/vn" corners a triangle
    material = ""
    for key, *values in _statements(folder / f"{name}.obj"):
        if key == "usemtl":
            material = values[0]
        elif key == "f":
            for index in range(2, len(values)):
                faces[material] += values[0], values[index - 1], values[index]
        else:
            points[key].append(values)

    # OBJ counts from 1, which leaves row 0 for corners that have no texture coordinate.
    vertices = np.array([["0", "0", "0"], *points["v"]], float) @ Z_UP.T
    uvs = np.array([["0", "0"], *(uv[:2] for uv in points["vt"])], float)

    materials = _read_materials(folder, name)
    parts = []
    for material, corners in faces.items():
        distinct, triangles = np.unique(corners, return_inverse=True)
        v, vt = np.array([[int(i or 0) for i in f"{c}/".split("/")[:2]] for c in distinct]).T
        parts.append(Part(vertices[v], uvs[vt], triangles.reshape(-1, 3), *materials[material]))
    drawn = np.vstack([part.vertices for part in parts])  # some models have stray vertices in no face
    low, extent = drawn.min(axis=0), np.ptp(drawn, axis=0)
    return tuple(replace(part, vertices=(part.vertices - low) / extent - 0.5) for part in parts)


def to_obj(part: Part) -> str:
    """A part's geometry as the text of an OBJ file."""
    rows = {
        "v %.5f %.5f %.5f\n": part.vertices,
        "vt %.4f %.4f\n": part.uvs,
        "f %d/%d %d/%d %d/%d\n": np.repeat(part.triangles + 1, 2, axis=1),
    }
    return "".join(line * len(values) % tuple(values.ravel().tolist()) for line, values in rows.items())


def _read_materials(folder: zipfile.Path, name: str) -> dict[str, tuple[tuple[float, ...], Rgb | None]]:
    materials: dict[str, tuple[tuple[float, ...], Rgb | None]] = {}
    for key, *values in _statements(folder / f"{name}.mtl"):
        if key == "newmtl":
            material = values[0]
        elif key == "Kd":
            materials[material] = tuple(map(float, values)), None
        elif key == "map_Kd" and (folder / values[-1]).exists():  # some name a file on their author's disk
            image = Image.open(io.BytesIO((folder / values[-1]).read_bytes())).convert("RGB")
            materials[material] = (1.0, 1.0, 1.0), np.asarray(image.resize((TEXTURE_SIZE, TEXTURE_SIZE)))
    return materials


def _statements(file: zipfile.Path) -> list[list[str]]:
    return [words for line in file.read_text(encoding="latin-1").splitlines() if (words := line.split())]
