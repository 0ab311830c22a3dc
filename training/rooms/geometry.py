"""Trains the small geometry encoder's own blocks for depth, motion and furniture, before it is frozen."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from scipy.spatial.transform import Rotation
from torch import Tensor, nn
from tqdm import trange

from spatime_ros.model.geometry.block import LayerScale
from spatime_ros.model.geometry.cache import GeometryCache
from spatime_ros.model.spatime import SpaTime
from training.rooms.store import NOTHING, Room, cache_file, cached

log = logging.getLogger(__name__)

CLIPS = 4  # in a step
RATE = 1.5e-3
HELD_OUT = 20  # one room in so many
MOTION_SCALE = np.array([0.3, 0.1, 0.3, 0.1, 0.3, 0.1])  # usual metres and radians in a second


def train_geometry(model: SpaTime, rooms: Sequence[Room], steps: int, seed: int, folder: Path) -> None:
    encoder: Any = model.geometry
    own = {name: p for name, p in encoder.named_parameters() if ".dino." not in name}
    shapes = {name: parameter.shape for name, parameter in own.items()}
    settings = shapes, rooms[0].patches.shape, [room.identity for room in rooms], steps, seed

    def make() -> dict[str, Tensor]:
        dtype = encoder.camera_token.dtype
        _fit(encoder.float(), list(own.values()), rooms, steps, random.Random(seed))
        weights = {name: parameter.detach().half() for name, parameter in own.items()}
        encoder.to(dtype).requires_grad_(False)
        return weights

    encoder.load_state_dict(cached(cache_file(folder, "geometry", *settings), make), strict=False)


def _fit(
    encoder: Any, own: list[nn.Parameter], rooms: Sequence[Room], steps: int, rng: random.Random
) -> None:
    width = 2 * encoder.camera_token.shape[-1]
    # The heads are linear, so that the projector can read as much as they do.
    head = nn.Sequential(nn.RMSNorm(width), nn.Linear(width, 1 + len(MOTION_SCALE) + NOTHING + 1))
    head.to(encoder.camera_token.device)
    for scale in (m for m in encoder.modules() if isinstance(m, LayerScale)):
        nn.init.constant_(scale.gamma, 0.5)  # a start near zero is for deep networks
    parameters = [*(parameter.requires_grad_() for parameter in own), *head.parameters()]
    optimizer = torch.optim.AdamW(parameters, RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, steps + 2, pct_start=0.1)
    held_out = rooms[HELD_OUT - 1 :: HELD_OUT]
    taught = [room for room in rooms if room not in held_out]
    for _ in trange(steps, desc="geometry", disable=None):
        for room in rng.choices(taught, k=CLIPS):
            errors = _errors(encoder, head, room, rng.randrange(2, len(room.poses)), rng)
            ((3 * errors["range"] + errors["class"] + errors["motion"]) / CLIPS).backward()
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    with torch.no_grad():
        found = [_errors(encoder, head, r, s, rng) for r in held_out for s in range(2, len(r.poses))]
    for name in found[0] if found else ():
        log.info("Geometry on held-out rooms, %s: %.3f", name, np.mean([float(e[name]) for e in found]))


def _errors(encoder: Any, head: nn.Module, room: Room, second: int, rng: random.Random) -> dict[str, Tensor]:
    """A clip is what a frame sees in a stream: a first frame, the previous one and itself."""
    clip, cache = [rng.randrange(second - 1), second - 1, second], GeometryCache()
    patches = F.dropout(room.patches[clip].to(encoder.camera_token), 0.1, torch.is_grad_enabled())
    outputs = head(torch.stack([encoder.aggregate(p, cache) for p in encoder.patch_embed.narrow(patches)]))
    log_range, motion, classes = outputs.split([1, len(MOTION_SCALE), NOTHING + 1], dim=3)

    def pooled(rays: Tensor) -> Tensor:
        """[frames, rays, rays, channels] → [frames, rows, columns, channels]."""
        return F.adaptive_avg_pool2d(rays.to(outputs).movedim(3, 1), outputs.shape[1]).movedim(1, 3)

    true_range = pooled(room.ranges[clip].clamp(min=0.3).log()[..., None])
    shares = pooled(F.one_hot(room.classes[room.owners[clip]], NOTHING + 1))
    step = np.linalg.solve(room.poses[second - 1], room.poses[second])
    moved = outputs.new_tensor(
        np.r_[step[:3, 3], Rotation.from_matrix(step[:3, :3]).as_rotvec()] / MOTION_SCALE
    )
    return {
        "range": (log_range - true_range).abs().mean(),
        "range by the frames' own median": (true_range.median() - true_range).abs().mean(),
        "class": F.cross_entropy(classes.flatten(0, 2), shares.flatten(0, 2)),
        "motion": (motion[-1].mean(dim=(0, 1)) - moved).abs().mean(),
        "motion by standing still": moved.abs().mean(),
    }
