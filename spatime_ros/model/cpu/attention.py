"""Attention as two oneDNN products, for the CPUs on which torch's fused kernel is slow."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward

from spatime_ros.model.cpu.features import has_onednn, is_intel
from spatime_ros.model.cpu.linear import linear

VISION_ATTENTION = "spatime_vision"
FEWEST_QUERIES = 16  # with fewer, the cost of each call outweighs the gain


def prefers_products(query: Tensor) -> bool:
    """torch's fused attention rests on MKL, which is quick only on Intel. Elsewhere oneDNN's products win."""
    suits = query.device.type == "cpu" and query.shape[2] >= FEWEST_QUERIES
    return suits and has_onednn(query.dtype) and not is_intel()


def attend_by_products(query: Tensor, stretches: Sequence[tuple[Tensor, Tensor]], causal: bool) -> Tensor:
    """All are [1, heads, tokens, head_dim]. If `causal`, the last stretch of keys is the queries' own."""
    _, _, tokens, dim = query.shape
    # Gathering the keys costs far less than a product for each stretch.
    keys, values = (torch.cat(parts, dim=2)[0] for parts in zip(*stretches, strict=True))
    future = torch.full((tokens, tokens), -torch.inf, dtype=query.dtype).triu(1) if causal else None
    outputs = []
    # Head by head and in place, so that the scores stay in the CPU's cache.
    for head, rows in enumerate((query * dim**-0.5).reshape(len(keys), -1, dim)):
        scores = linear(rows, keys[head])
        if future is not None:
            scores.view(-1, tokens, scores.shape[1])[:, :, -tokens:] += future
        outputs.append(linear(torch.softmax(scores, dim=1, out=scores), values[head].T))
    return torch.stack(outputs).view(query.shape)


def vision_attention(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, **options: Any
) -> tuple[Tensor, None]:
    if mask is None and len(query) == 1 and not torch.compiler.is_compiling() and prefers_products(query):
        return attend_by_products(query, [(key, value)], causal=False).transpose(1, 2), None
    return sdpa_attention_forward(module, query, key, value, mask, **options)


AttentionInterface.register(VISION_ATTENTION, vision_attention)
