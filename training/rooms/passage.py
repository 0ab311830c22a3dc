"""Fits the projector: a passage for the tags and the motion, and a network for the furniture."""

import logging
import random
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from spatime_ros.model.projector import SENSOR_GAIN, Projector
from spatime_ros.model.sensors import FEATURES, MOTION, PLACE
from training.rooms.codes import CLASS, METRES, crowding, metre_ramps, motion_waves, place_code, tag_codes
from training.rooms.store import NOTHING
from training.samples import Features

log = logging.getLogger("training")

SLOPE, LIFT = 3.0, 12.0  # a passage's unit gets LIFT + SLOPE × its code, where GELU is straight
AMPLITUDE = 12.0  # in a token whose length is about 130; more would be read better, and blur what it shows
FRAMES = 16  # in a step
PLACE_WIDTH = 16  # of `place_code`


def fit_projector(projector: Projector, frames: Sequence[Features], steps: int) -> Tensor:
    """It writes where the visual tokens vary least. Returns the other directions, [width, count]."""
    tokens = torch.cat([frame.visual for frame in frames]).float()
    quiet = torch.linalg.eigh((tokens.T @ tokens).double()).eigenvectors.to(projector.fc2.weight)
    each = F.pad(torch.eye(FEATURES), (0, 0, 0, 1))  # each feature alone, and then none
    straight = torch.cat([1.2 * tag_codes(each).flatten(1), 0.5 * crowding(each), motion_waves(each)], dim=1)
    straight = F.pad(straight, (1, 0), value=2)
    inputs = torch.cat([LIFT + SLOPE * straight, LIFT * metre_ramps(each)], dim=1)  # GELU clips the ramps
    outputs = torch.block_diag(torch.eye(straight.shape[1]) / SLOPE, METRES / LIFT) * AMPLITUDE
    units = min(len(outputs), projector.fc1.out_features // 2, len(quiet) // 4)
    places = quiet[:, units : units + min(PLACE_WIDTH + CLASS.shape[1], len(quiet) // 4)]
    _fit_places(projector, frames, places, units, steps)
    with torch.no_grad():
        projector.fc1.weight[:units], projector.fc1.bias[:units] = 0, inputs[-1, :units]
        if projector.cleared is not None:
            projector.cleared[:, :units] = quiet[:, : min(units, projector.cleared.shape[1])]
        if projector.sensors is not None:
            projector.sensors.weight[:units] = (inputs[:-1] - inputs[-1]).T[:units] / SENSOR_GAIN
        projector.fc2.weight[:, :units] = (
            quiet[:, :units] @ outputs[:units, :units].T.to(quiet) / projector.gain
        )
        projector.fc2.bias.sub_(LIFT * projector.fc2.weight[:, : min(units, straight.shape[1])].sum(dim=1))
    rest = quiet[:, units + places.shape[1] :]
    mixing = torch.randn(2 * rest.shape[1:], generator=torch.Generator().manual_seed(0))
    return rest @ torch.linalg.qr(mixing).Q.to(rest)


def _fit_places(
    projector: Projector, frames: Sequence[Features], directions: Tensor, first: int, steps: int
) -> None:
    """Each token's furniture and its place, by the units from `first` on. Walls are to add nothing."""
    rng, device = random.Random(0), directions.device
    wanted = [
        torch.cat([place_code(f.places) * (f.classes != NOTHING)[:, None], 2 * CLASS[f.classes]], dim=1)
        for f in frames
        if f.places is not None and f.classes is not None
    ]
    optimizer = torch.optim.AdamW(projector.parameters(), 1e-3, weight_decay=0.3)
    errors = []
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = 1e-3 * min((step + 1) / 20, 1 - step / steps)
        picks = rng.choices(range(len(frames)), k=FRAMES)
        geometry, sensors = (
            [part for at in picks if (part := getattr(frames[at], name)) is not None]
            for name in ("geometry", "sensors")
        )
        found = projector(torch.stack(geometry), torch.stack(sensors) if sensors else None) @ directions
        truth = torch.stack([wanted[at] for at in picks]).to(device)[..., : directions.shape[1]]
        # The place that a wall's token gives matters far less, as no head looks there.
        weights = 0.1 + truth.any(dim=2, keepdim=True).expand_as(truth)
        weights[..., PLACE_WIDTH:] = 1.1
        loss = ((found / AMPLITUDE - truth).square() * weights).mean() / weights.mean()
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        errors.append(loss.item())
        with torch.no_grad():
            projector.fc2.weight[:] = directions @ directions.T @ projector.fc2.weight
            projector.fc2.bias[:] = directions @ directions.T @ projector.fc2.bias
            projector.fc2.weight[:, :first] = 0
            if projector.sensors is not None:  # these frames have no tags and no motion
                projector.sensors.weight[:, : PLACE.start], projector.sensors.weight[:, MOTION] = 0, 0
    log.info("projector: the furniture has an error of %.4f", torch.tensor(errors[-20:]).mean())
