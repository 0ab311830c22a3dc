"""Draws meshes with pybullet's CPU renderer."""

import tempfile
import weakref
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

import numpy as np
from PIL import Image

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import Depth, Intrinsics, Pose, Rgb
from spatime_ros.scenes.rooms.meshes import Part, to_obj

NEAR, FAR = 0.1, 20.0  # metres
TO_OPENGL = np.diag([1.0, -1.0, -1.0, 1.0])  # its camera has y up and looks along -z


def import_pybullet() -> ModuleType:
    try:
        import pybullet
    except ImportError:
        raise SpaTimeError("Rendered rooms need pybullet; run `pip install 'spatime_ros[rooms]'`.") from None
    return pybullet


class Stage:
    """Unlit meshes in world coordinates."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._bullet = import_pybullet()
        self._client = self._bullet.connect(self._bullet.DIRECT)
        weakref.finalize(self, self._bullet.disconnect, self._client)
        self._bullet.setPhysicsEngineParameter(enableFileCaching=0, physicsClientId=self._client)
        # Through files, because pybullet never frees a mesh that it is given as lists: 80 MB a room.
        with tempfile.TemporaryDirectory() as folder:
            for number, part in enumerate(parts):
                self._add(part, Path(folder, f"{number}.obj"), Path(folder, f"{number}.bmp"))

    def _add(self, part: Part, mesh_file: Path, texture_file: Path) -> None:
        bullet, client = self._bullet, self._client
        mesh_file.write_text(to_obj(part))
        colour = [*np.maximum(part.colour, 0.12), 1]  # pure black would show no shading
        shape = bullet.createVisualShape(
            bullet.GEOM_MESH, fileName=str(mesh_file), rgbaColor=colour, physicsClientId=client
        )
        body = bullet.createMultiBody(baseVisualShapeIndex=shape, physicsClientId=client)
        if part.texture is not None:
            Image.fromarray(part.texture).save(texture_file)
            texture = bullet.loadTexture(str(texture_file), physicsClientId=client)
            bullet.changeVisualShape(body, -1, textureUniqueId=texture, physicsClientId=client)

    def draw(self, pose: Pose, intrinsics: Intrinsics, size: tuple[int, int]) -> tuple[Rgb, Depth]:
        """Surface colours and depth as seen from `pose`; `size` is width and height."""
        width, height = size
        fx, fy, cx, cy = intrinsics
        # This renderer samples each pixel at its lower left corner, where OpenGL takes the centre.
        projection = np.array(
            [
                [2 * fx / width, 0, 1 - 2 * cx / width, 0],
                [0, 2 * fy / height, 2 * (cy + 1) / height - 1, 0],
                [0, 0, (FAR + NEAR) / (NEAR - FAR), 2 * FAR * NEAR / (NEAR - FAR)],
                [0, 0, -1, 0],
            ]
        )
        _, _, rgba, z_buffer, _ = self._bullet.getCameraImage(
            width,
            height,
            viewMatrix=(TO_OPENGL @ np.linalg.inv(pose)).ravel(order="F").tolist(),
            projectionMatrix=projection.ravel(order="F").tolist(),
            lightAmbientCoeff=1,
            lightDiffuseCoeff=0,
            lightSpecularCoeff=0,
            renderer=self._bullet.ER_TINY_RENDERER,
            flags=self._bullet.ER_NO_SEGMENTATION_MASK,
            physicsClientId=self._client,
        )
        rgb = np.asarray(rgba, np.uint8).reshape(height, width, 4)[..., :3].copy()
        z_buffer = np.asarray(z_buffer, np.float64).reshape(height, width)
        depth = FAR * NEAR / (FAR - (FAR - NEAR) * z_buffer)
        return rgb, np.where(depth < 0.99 * FAR, depth, 0).astype(np.float32)
