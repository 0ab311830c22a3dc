"""Qwen2.5-VL, the paper's backbone."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn
from transformers.image_utils import OPENAI_CLIP_MEAN, OPENAI_CLIP_STD
from transformers.vision_utils import get_vision_position_ids, get_vision_window_index

from spatime_ros.frames.frame import Rgb
from spatime_ros.model.backbones.base import Backbone, ChatFormat
from spatime_ros.model.pixels import normalize, stretch
from spatime_ros.model.tokenizer import StreamTokenizer


class Qwen(Backbone):
    chat = ChatFormat(
        system="<|im_start|>system\n",
        user="<|im_start|>user\n",
        assistant="<|im_start|>assistant\n",
        end_of_turn="<|im_end|>",
        image_start="<|vision_start|>",
        image_token="<|image_pad|>",
        image_end="<|vision_end|>",
        plain_opening="<|im_start|>system\nYou are a helpful assistant.<|im_end|>\n<|im_start|>user",
    )
    controls = ("<|im_start|>", "<|im_end|>", "<|vision_start|>", "<|vision_end|>", "<|image_pad|>")

    def __init__(self, vlm: Any, tokenizer: StreamTokenizer, frame_size: int) -> None:
        super().__init__(vlm, tokenizer, frame_size)
        self.vision = vlm.model.visual
        self.side = frame_size // (self.vision.config.patch_size * self.vision.config.spatial_merge_size)

    def pixels(self, rgb: Rgb) -> Tensor:
        config = self.vision.config
        patch, merge = config.patch_size, config.spatial_merge_size
        kept = (
            self.side * merge * patch
        )  # what is cut here is the patch row and column that the projector drops
        image = normalize(stretch(rgb, self.frame_size)[:, :kept, :kept], OPENAI_CLIP_MEAN, OPENAI_CLIP_STD)
        cells = image.reshape(3, 1, self.side, merge, patch, self.side, merge, patch)
        cells = cells.expand(-1, config.temporal_patch_size, *cells.shape[2:])  # a still is a repeated frame
        # One row a patch: by merged cell, then within the cell. Its values go by channel, time, y, x.
        return cells.permute(2, 5, 3, 6, 0, 1, 4, 7).reshape((self.side * merge) ** 2, -1)

    def visual_tokens(self, pixels: Tensor) -> Tensor:
        config = self.vision.config
        merge = config.spatial_merge_size
        # The layout is worked out on the CPU. From a grid on the GPU, every block would stop to read it back.
        grid = torch.tensor([[1, self.side * merge, self.side * merge]])
        order, window_ends = get_vision_window_index(grid, merge, config.window_size, config.patch_size)
        return self.vision(
            pixels,
            grid_thw=grid,
            position_ids=get_vision_position_ids(grid, merge).to(pixels.device, non_blocking=True),
            window_index=order.to(pixels.device, non_blocking=True),
            cu_window_seqlens=window_ends,
        ).pooler_output

    def vision_blocks(self) -> Iterable[nn.Module]:
        # Not the attention, which splits its input by window sizes that it reads from a tensor.
        return [part for block in self.vision.blocks for part in (block.norm1, block.norm2, block.mlp)]

    def frame_positions(self) -> Tensor:
        cell = torch.arange(self.side**2)
        return torch.stack(
            [torch.zeros_like(cell), cell // self.side, cell % self.side]
        )  # M-RoPE: time, row, column
