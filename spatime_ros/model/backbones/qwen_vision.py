"""Runs Qwen2.5-VL's vision tower on frames of one size.

transformers works out the windows for every frame, and attends to each in a call of its own: 700 at 504 px.
Here the layout is fixed once, and windows of one size attend as a batch.
"""

from collections import Counter
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from spatime_ros.model.rope import rotate

ROPE_BASE = 10000.0

Batches = list[tuple[int, int]]  # of windows: how many, and the patches in each


class QwenVision(nn.Module):
    order: Tensor  # [cells]: the merged cells, by window size and then by window
    angle: Tensor  # [patches, 1, head_dim], in that order

    def __init__(self, tower: Any, side: int) -> None:
        super().__init__()
        config, self.merge = tower.config, tower.config.spatial_merge_size
        self.patch_embed, self.merger = tower.patch_embed, tower.merger
        span = config.window_size // (config.patch_size * self.merge)  # a window's side, in cells
        windows = [(cell // side // span, cell % side // span) for cell in range(side**2)]
        sizes = Counter(windows)
        cells = sorted(range(side**2), key=lambda cell: (sizes[windows[cell]], windows[cell]))
        windowed = [(count, size * self.merge**2) for size, count in sorted(Counter(sizes.values()).items())]
        whole = [(1, (side * self.merge) ** 2)]
        self.blocks = nn.ModuleList(
            WindowedBlock(block, whole if depth in config.fullatt_block_indexes else windowed)
            for depth, block in enumerate(tower.blocks)
        )
        order, quarter = torch.tensor(cells), config.hidden_size // config.num_heads // 4
        corners = self.merge * torch.stack([order // side, order % side], dim=1)
        patches = corners[:, None] + torch.cartesian_prod(*2 * [torch.arange(self.merge)])  # row, column
        angle = patches.flatten(0, 1)[..., None] * ROPE_BASE ** (-torch.arange(quarter) / quarter)
        self.register_buffer("order", order, persistent=False)
        self.register_buffer("angle", angle.flatten(1).repeat(1, 2)[:, None], persistent=False)

    def forward(self, pixels: Tensor) -> Tensor:
        """[patches, values] → [cells, the language model's width], row by row."""
        x = self.patch_embed(pixels).unflatten(0, (-1, self.merge**2))[self.order].flatten(0, 1)
        cos, sin = self.angle.cos(), self.angle.sin()
        for block in self.blocks:
            x = block(x, cos, sin)
        return self.merger(x)[self.order.argsort()]


class WindowedBlock(nn.Module):
    def __init__(self, block: Any, batches: Batches) -> None:
        super().__init__()
        self.block, self.batches = block, batches

    def forward(self, x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
        block, attention = self.block, self.block.attn
        qkv = attention.qkv(block.norm1(x)).unflatten(1, (3, attention.num_heads, -1)).transpose(0, 1)
        qkv = torch.cat([rotate(qkv[:2].float(), cos, sin).to(x.dtype), qkv[2:]])  # [3, patches, heads, dim]
        attended = []
        for shape, batch in zip(
            self.batches, qkv.split([n * size for n, size in self.batches], 1), strict=True
        ):
            windows = F.scaled_dot_product_attention(*batch.unflatten(1, shape).transpose(2, 3).unbind())
            attended.append(windows.transpose(1, 2).flatten(2).flatten(0, 1))
        x = x + attention.proj(torch.cat(attended))
        return x + block.mlp(block.norm2(x))
