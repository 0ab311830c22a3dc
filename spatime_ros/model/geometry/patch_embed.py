"""The DINOv2 models that turn an image [3, height, width] into patch tokens [patches, width]."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from spatime_ros.model.config import VitConfig
from spatime_ros.model.geometry.block import PATCH, REGISTERS, Block


class DinoWithRegisters(nn.Module):
    """StreamVGGT's. transformers has the same network, under key names that change between releases."""

    def __init__(self, config: VitConfig) -> None:
        super().__init__()
        width = config.width
        self.native_side = config.native_size // PATCH
        self.cls_token = nn.Parameter(torch.zeros(1, 1, width))
        self.pos_embed = nn.Parameter(torch.zeros(1, 1 + self.native_side**2, width))
        self.register_tokens = nn.Parameter(torch.zeros(1, REGISTERS, width))
        self.mask_token = nn.Parameter(torch.zeros(1, width))  # in the checkpoint, and unused
        self.patch_embed = nn.ModuleDict({"proj": nn.Conv2d(3, width, PATCH, stride=PATCH)})
        self.blocks = nn.ModuleList(
            Block(width, config.heads, 1e-6, qk_norm=False) for _ in range(config.depth)
        )
        self.norm = nn.LayerNorm(width, eps=1e-6)

    def forward(self, image: Tensor) -> Tensor:
        patches = self.patch_embed["proj"](image)  # [width, rows, columns]
        grid = self.pos_embed[0, 1:].T.unflatten(1, (self.native_side, self.native_side))
        if grid.shape != patches.shape:
            grid = F.interpolate(grid[None].float(), patches.shape[1:], mode="bicubic", antialias=True)[0].to(
                grid
            )
        x = torch.cat(
            [
                self.cls_token[0] + self.pos_embed[0, :1],
                self.register_tokens[0],
                (patches + grid).flatten(1).T,
            ]
        )
        for block in self.blocks:
            x = block(x)
        return self.norm(x[1 + REGISTERS :])


class NarrowedDino(nn.Module):
    """transformers' DINOv2, narrowed to the width of the small encoder's blocks."""

    def __init__(self, dino: Any, width: int) -> None:
        super().__init__()
        self.dino = dino
        self.narrow = nn.Linear(dino.config.hidden_size, width)

    def forward(self, image: Tensor) -> Tensor:
        return self.narrow(self.dino(image[None]).last_hidden_state[0, 1:])
