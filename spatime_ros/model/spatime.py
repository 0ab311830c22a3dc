"""SpaTime (Fig. 2): two frozen encoders, the projector that fuses them, and a language model."""

import torch
from torch import Tensor, nn

from spatime_ros.frames.frame import Rgb
from spatime_ros.model.backbones.base import Backbone
from spatime_ros.model.config import ModelConfig
from spatime_ros.model.geometry.aggregator import Aggregator
from spatime_ros.model.geometry.cache import GeometryCache
from spatime_ros.model.pixels import stretch
from spatime_ros.model.projector import Projector


class SpaTime(nn.Module):
    def __init__(
        self, config: ModelConfig, backbone: Backbone, geometry: Aggregator | None, trained: bool
    ) -> None:
        super().__init__()
        self.config = config
        self.trained = trained  # whether it knows the state tokens; if not, the clock rule decides
        self.backbone = backbone
        self.geometry = geometry
        self.projector = None
        if geometry is not None and config.geometry is not None:
            self.projector = Projector(
                2 * config.geometry.width, config.geometry.projector_width, backbone.width, backbone.side
            )

    @torch.no_grad()
    def visual_tokens(self, rgb: Rgb) -> Tensor:
        """V_t of Eq. 1, [tokens, width]."""
        backbone = self.backbone
        return backbone.visual_tokens(
            backbone.pixels(rgb).to(backbone.device, backbone.dtype, non_blocking=True)
        )

    @torch.no_grad()
    def geometry_tokens(self, rgb: Rgb, cache: GeometryCache) -> Tensor | None:
        """G_t of Eq. 4, [rows, columns, geometry width], or None for a model without geometry."""
        if self.geometry is None or self.config.geometry is None:
            return None
        image = stretch(rgb, self.config.geometry.frame_size)
        return self.geometry(image.to(self.backbone.device, non_blocking=True), cache)

    def fuse(self, visual: Tensor, geometry: Tensor | None) -> Tensor:
        """S_t of Eq. 5, for one frame."""
        if geometry is None or self.projector is None:
            return visual
        return visual + self.projector(geometry[None])[0].to(visual.dtype)
