"""Assembles a model, on torch's default device."""

from pathlib import Path

import torch

from spatime_ros.model.adapters import add_adapters, add_spares, merge_adapters
from spatime_ros.model.backbones.build import load_backbone, random_backbone
from spatime_ros.model.checkpoint import load_checkpoint
from spatime_ros.model.config import ModelConfig
from spatime_ros.model.geometry.build import load_geometry, random_geometry
from spatime_ros.model.spatime import SpaTime


def trainable_model(
    config: ModelConfig,
    checkpoint: Path | None = None,
    dtype: torch.dtype = torch.float32,
    masters: bool = False,
) -> SpaTime:
    """Published weights with adapters: fresh ones, or a checkpoint's."""
    backbone = load_backbone(config, dtype)
    geometry = load_geometry(config.geometry).to(dtype) if config.geometry else None
    model = SpaTime(config, backbone, geometry, trained=True)
    add_adapters(model, masters)
    if checkpoint is not None:
        load_checkpoint(model, checkpoint)
    return model.eval()


def untrained_model(config: ModelConfig, dtype: torch.dtype = torch.float32) -> SpaTime:
    """The published backbone alone. Without a trained projector, geometry would add nothing."""
    return SpaTime(config, load_backbone(config, dtype), None, trained=False).requires_grad_(False).eval()


def random_model(config: ModelConfig, dtype: torch.dtype = torch.float32) -> SpaTime:
    """What a trained and merged model costs, with no download."""
    geometry = random_geometry(config.geometry).to(dtype) if config.geometry else None
    model = SpaTime(config, random_backbone(config, dtype), geometry, trained=True)
    add_spares(model)
    merge_adapters(model)
    return model.eval()
