"""SmolVLM2, the backbone of `small`."""

from collections.abc import Iterable
from typing import Any

import torch
from PIL import Image
from torch import Tensor, nn

from spatime_ros.errors import SpaTimeError
from spatime_ros.frames.frame import Rgb
from spatime_ros.model.backbones.base import Backbone, ChatFormat
from spatime_ros.model.cpu.attention import VISION_ATTENTION
from spatime_ros.model.pixels import CPU, stretch
from spatime_ros.model.tokenizer import StreamTokenizer


class Smol(Backbone):
    chat = ChatFormat(
        system="<|im_start|>System: ",
        user="User: ",
        assistant="Assistant:",
        end_of_turn="<end_of_utterance>",
        image_start="<fake_token_around_image><global-img>",
        image_token="<image>",
        image_end="<fake_token_around_image>",
        plain_opening="<|im_start|>User:",
    )
    controls = ("<|im_start|>", "<end_of_utterance>", "<fake_token_around_image>", "<global-img>", "<image>")

    def __init__(self, vlm: Any, tokenizer: StreamTokenizer, frame_size: int) -> None:
        super().__init__(vlm, tokenizer, frame_size)
        self.vision = vlm.model.vision_model
        self.vision.config._attn_implementation = VISION_ATTENTION
        self.connector = vlm.model.connector
        cell = vlm.config.vision_config.patch_size * vlm.config.scale_factor
        if frame_size % cell:
            raise SpaTimeError(
                f"SmolVLM cannot take frames of {frame_size} px; make frame_size a multiple of {cell}."
            )
        self.side = frame_size // cell

    def pixels(self, rgb: Rgb, device: torch.device = CPU) -> Tensor:
        return stretch(rgb, self.frame_size, Image.Resampling.LANCZOS, device) * 2 - 1

    def visual_tokens(self, pixels: Tensor) -> Tensor:
        # The tower's own forward builds a padding mask and reads it back from the device. We never pad.
        embeddings = self.vision.embeddings
        patches = embeddings.patch_embedding(pixels[None])  # [1, width, side, side]
        side, native = patches.shape[-1], embeddings.num_patches_per_side
        nearest = torch.arange(side, device=pixels.device) * native // side
        positions = embeddings.position_embedding((nearest[:, None] * native + nearest).flatten())
        hidden = self.vision.encoder(inputs_embeds=positions + patches.flatten(2).mT).last_hidden_state
        return self.connector(self.vision.post_layernorm(hidden))[0]

    def vision_blocks(self) -> Iterable[nn.Module]:
        return self.vision.encoder.layers
