"""Attention over a tree of dialogues, for training and inference alike.

One forward pass holds several runs of tokens end to end. Each run attends causally to itself, and fully to
the keys that come before it in its own dialogue. No run sees another's, and there is no mask over the pass.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.attention.bias import causal_lower_right
from transformers import AttentionInterface

TREE_ATTENTION = "spatime_tree"

KeysValues = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class Run:
    """Consecutive tokens of one dialogue within a pass."""

    rows: slice
    prefix: slice | None = None  # rows of the same pass that precede it (training)
    cached: Sequence[KeysValues] = ()  # views of earlier passes, each [layers, kv_heads, tokens, head_dim]
    store: KeysValues | None = None  # where its own keys and values go, likewise


def tree_attention(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: None, *, runs: Sequence[Run], **_: Any
) -> tuple[Tensor, None]:
    """[1, heads, tokens, head_dim] → [1, tokens, heads, head_dim], as transformers expects."""
    layer: Any = module.layer_idx
    outputs = []
    for run in runs:
        own = key[:, :, run.rows], value[:, :, run.rows]
        past = [(keys[layer, None], values[layer, None]) for keys, values in run.cached]
        if run.prefix is not None:
            past.append((key[:, :, run.prefix], value[:, :, run.prefix]))
        if run.store is not None:
            for destination, source in zip(run.store, own, strict=True):
                destination[layer] = source[0]
        # The kernels' log-sum-exp has no gradient, so training pays for a copy of the past.
        attend = _attend_joined if torch.is_grad_enabled() else _attend_in_place
        outputs.append(attend(query[:, :, run.rows], past, own).transpose(1, 2))
    return torch.cat(outputs, dim=1), None


def _attend_joined(query: Tensor, past: list[KeysValues], own: KeysValues) -> Tensor:
    groups = query.shape[1] // own[0].shape[1]
    key, value = (
        torch.cat(parts, dim=2).repeat_interleave(groups, dim=1) for parts in zip(*past, own, strict=True)
    )
    return F.scaled_dot_product_attention(query, key, value, causal_lower_right(query.shape[2], key.shape[2]))


def _attend_in_place(query: Tensor, past: list[KeysValues], own: KeysValues) -> Tensor:
    """Attends to each stretch of keys where it lies, then weighs each by its share of the softmax."""
    _, heads, tokens, dim = query.shape
    kv_heads = own[0].shape[1]
    key, value = (part.repeat_interleave(heads // kv_heads, dim=1) for part in own)
    parts = [fused_attention(query, key, value, causal=True)]
    # The past is unmasked, so the query heads that share a key head can pose as further rows of it.
    folded = query.reshape(1, kv_heads, -1, dim)
    parts += [fused_attention(folded, key, value, causal=False) for key, value in past]
    outputs = torch.stack([output.reshape(query.shape) for output, _ in parts])
    shares = torch.stack([log_sum.reshape(1, heads, tokens, 1) for _, log_sum in parts]).softmax(dim=0)
    return (outputs * shares).sum(dim=0).to(query.dtype)


def fused_attention(query: Tensor, key: Tensor, value: Tensor, causal: bool) -> tuple[Tensor, Tensor]:
    """The kernels behind `scaled_dot_product_attention`, which also give each row's log-sum-exp."""
    aten = torch.ops.aten
    if query.device.type == "cpu":
        return aten._scaled_dot_product_flash_attention_for_cpu(query, key, value, is_causal=causal)
    if query.dtype == torch.bfloat16:  # a card that has bf16 has FlashAttention too
        return aten._scaled_dot_product_flash_attention(query, key, value, is_causal=causal)[:2]
    output, log_sum, *_ = aten._scaled_dot_product_efficient_attention(
        query, key, value, None, True, 0.0, causal
    )
    return output, log_sum[..., : query.shape[2]]  # this kernel pads its rows


AttentionInterface.register(TREE_ATTENTION, tree_attention)
