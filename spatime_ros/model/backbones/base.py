"""What SpaTime needs of a vision-language model."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from spatime_ros.frames.frame import Rgb
from spatime_ros.model.attention import TREE_ATTENTION, Run
from spatime_ros.model.paged import Paged
from spatime_ros.model.pixels import CPU
from spatime_ros.model.rope import Rope
from spatime_ros.model.tokenizer import StreamTokenizer


@dataclass(frozen=True)
class ChatFormat:
    """The strings of a backbone's chat template."""

    system: str
    user: str
    assistant: str
    end_of_turn: str
    image_start: str
    image_token: str
    image_end: str
    plain_opening: str  # how an ordinary chat begins, up to the first user turn's content


class Backbone(nn.Module, ABC):
    """A frozen visual encoder (Eq. 1) and a language model that runs on tree attention."""

    chat: ClassVar[ChatFormat]
    controls: ClassVar[tuple[str, ...]]  # the control tokens that `chat` uses
    side: int  # a frame is side × side visual tokens

    def __init__(self, vlm: Any, tokenizer: StreamTokenizer, frame_size: int) -> None:
        super().__init__()
        if (
            tokenizer.size > vlm.get_input_embeddings().num_embeddings
        ):  # Qwen has spare rows; SmolVLM has none
            vlm.resize_token_embeddings(tokenizer.size, mean_resizing=False)
        self.tokenizer = tokenizer
        self.frame_size = frame_size
        self.decoder = vlm.get_decoder()
        self.head = vlm.lm_head
        config = self.decoder.config
        config._attn_implementation = TREE_ATTENTION
        self.width: int = config.hidden_size
        self.context: int = config.max_position_embeddings
        head_dim = self.decoder.layers[0].self_attn.head_dim
        self.cache_shape = (config.num_hidden_layers, config.num_key_value_heads, head_dim)
        self.rope = Rope(
            head_dim, config.rope_parameters["rope_theta"], config.rope_parameters.get("mrope_section")
        )
        self.state_ids: Tensor
        self.register_buffer(
            "state_ids", torch.tensor(tokenizer.state_ids, device=self.device), persistent=False
        )
        # [tables, 3, width]: while set, it stands in for the state tokens' rows of `tables()`.
        self.state_rows: nn.Parameter | None = None
        with torch.no_grad():
            for table in self.tables():
                table[self.state_ids] = table[: tokenizer.base_size].mean(dim=0)

    @abstractmethod
    def pixels(self, rgb: Rgb, device: torch.device = CPU) -> Tensor:
        """The frame as the visual encoder takes it."""

    @abstractmethod
    def visual_tokens(self, pixels: Tensor) -> Tensor:
        """Eq. 1: [side², width], row by row."""

    @abstractmethod
    def vision_blocks(self) -> Iterable[nn.Module]:
        """The visual encoder's transformer blocks."""

    def frame_positions(self) -> Tensor:
        """[3, side²]: each visual token's position, counted from the frame's first."""
        return torch.arange(self.side**2).expand(3, -1)

    @property
    def device(self) -> torch.device:
        return self.decoder.norm.weight.device

    @property
    def dtype(self) -> torch.dtype:
        return self.decoder.norm.weight.dtype

    def autocast(self) -> torch.autocast:
        """For training, whose own weights are float32 beside frozen ones in bf16."""
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.dtype == torch.bfloat16)

    def tables(self) -> list[nn.Parameter]:
        """The embedding matrix, and the head's unless the two are tied."""
        embedding = self.decoder.embed_tokens.weight
        return [embedding] if self.head.weight is embedding else [embedding, self.head.weight]

    def offload_embeddings(self) -> None:
        """To the host, unless they are the head too. Qwen's take 1.1 GB, and a round reads a few rows."""
        if len(self.tables()) == 2:
            self.decoder.embed_tokens.cpu()

    def embed(self, ids: Sequence[int]) -> Tensor:
        table = self.decoder.embed_tokens  # it may be on the host, and in training it is float32
        index = torch.tensor(ids).to(table.weight.device, non_blocking=True)
        embeddings = table(index).to(self.device, self.dtype, non_blocking=True)
        if self.state_rows is None:
            return embeddings
        is_state = index[:, None] == self.state_ids  # [tokens, 3]
        rows = self.state_rows[0].to(embeddings.dtype)
        return torch.where(is_state.any(dim=1, keepdim=True), is_state.to(rows.dtype) @ rows, embeddings)

    def forward(self, embeddings: Tensor, positions: Tensor, runs: Sequence[Run] | Paged) -> Tensor:
        """`embeddings` [tokens, width] at `positions` [3, tokens] → the final hidden states."""
        return self.decoder.norm(self.run_layers(embeddings, positions, runs))

    def run_layers(
        self, embeddings: Tensor, positions: Tensor, runs: Sequence[Run] | Paged, checkpointing: bool = False
    ) -> Tensor:
        """The last layer's [tokens, width]. With `checkpointing`, backward computes each layer again."""
        cos, sin = self.rope.cos_sin(positions, embeddings)
        hidden = embeddings[None]
        # The decoder's own forward would add a cache, a mask and float32 positions; we want none of them.
        for layer in self.decoder.layers:
            call = partial(layer, position_embeddings=(cos[None], sin[None]), runs=runs)
            hidden = checkpoint(call, hidden, use_reentrant=False) if checkpointing else call(hidden)
        return hidden[0]

    def state_logits(self, hidden: Tensor) -> Tensor:
        """Eq. 6: [rows, 3], without the rest of the vocabulary."""
        rows = self.head.weight[self.state_ids] if self.state_rows is None else self.state_rows[-1]
        return F.linear(hidden.float(), rows.float())

    def logits(self, hidden: Tensor) -> Tensor:
        """[rows, vocabulary]."""
        logits = self.head(hidden).float()
        if self.state_rows is None:
            return logits
        return logits.index_copy(1, self.state_ids, self.state_logits(hidden))
