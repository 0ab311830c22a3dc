"""The transformer block of DINOv2 and StreamVGGT. Attribute names are the published checkpoint's."""

from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from spatime_ros.model.rope import rotate

PATCH = 14  # pixels
REGISTERS = 4

# Takes a frame's keys and values, and returns them together with those of the frames remembered.
Remember = Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]


class LayerScale(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.gamma = nn.Parameter(torch.full((width,), 0.01))

    def forward(self, x: Tensor) -> Tensor:
        return x * self.gamma


class Mlp(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.fc1 = nn.Linear(width, 4 * width)
        self.fc2 = nn.Linear(4 * width, width)

    def forward(self, x: Tensor) -> Tensor:
        return self.fc2(F.gelu(self.fc1(x)))


class Attention(nn.Module):
    def __init__(self, width: int, heads: int, qk_norm: bool) -> None:
        super().__init__()
        self.heads = heads
        self.qkv = nn.Linear(width, 3 * width)
        self.q_norm = nn.LayerNorm(width // heads) if qk_norm else nn.Identity()
        self.k_norm = nn.LayerNorm(width // heads) if qk_norm else nn.Identity()
        self.proj = nn.Linear(width, width)

    def forward(self, x: Tensor, rope: tuple[Tensor, Tensor] | None, remember: Remember | None) -> Tensor:
        query, key, value = (
            self.qkv(x).unflatten(1, (3, self.heads, -1)).permute(1, 2, 0, 3)
        )  # [heads, tokens, dim]
        query, key = self.q_norm(query), self.k_norm(key)
        if rope is not None:  # a head's first half turns by row, its second by column
            query, key = (rotate(part.unflatten(2, (2, -1)), *rope).flatten(2) for part in (query, key))
        if remember is not None:
            key, value = remember(key, value)
        attended = F.scaled_dot_product_attention(query[None], key[None], value[None])[0]
        return self.proj(attended.transpose(0, 1).flatten(1))


class Block(nn.Module):
    def __init__(self, width: int, heads: int, eps: float, qk_norm: bool) -> None:
        super().__init__()
        self.norm1 = nn.LayerNorm(width, eps=eps)
        self.attn = Attention(width, heads, qk_norm)
        self.ls1 = LayerScale(width)
        self.norm2 = nn.LayerNorm(width, eps=eps)
        self.mlp = Mlp(width)
        self.ls2 = LayerScale(width)

    def forward(
        self, x: Tensor, rope: tuple[Tensor, Tensor] | None = None, remember: Remember | None = None
    ) -> Tensor:
        """One frame's tokens, [tokens, width]."""
        x = x + self.ls1(self.attn(self.norm1(x), rope, remember))
        return x + self.ls2(self.mlp(self.norm2(x)))
