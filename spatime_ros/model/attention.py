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

from spatime_ros.model.cpu.attention import attend_by_products, prefers_products
from spatime_ros.model.paged import Paged
from spatime_ros.model.rope import rotate

TREE_ATTENTION = "spatime_tree"

KeysValues = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class Earlier:
    """Rows of the same pass that precede a run (training)."""

    rows: slice
    turn: tuple[Tensor, Tensor] | None = None  # the cos and sin that move pinned keys up to the window


@dataclass(frozen=True)
class Run:
    """Consecutive tokens of one dialogue within a pass."""

    rows: slice
    earlier: Sequence[Earlier] = ()
    cached: Sequence[KeysValues] = ()  # views of earlier passes, each [layers, kv_heads, tokens, head_dim]
    store: KeysValues | None = None  # where its own keys and values go, likewise


def tree_attention(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: None,
    *,
    runs: Sequence[Run] | Paged,
    **_: Any,
) -> tuple[Tensor, None]:
    """[1, heads, tokens, head_dim] → [1, tokens, heads, head_dim], as transformers expects."""
    layer: Any = module.layer_idx
    if isinstance(runs, Paged):
        return runs(layer, query, key, value), None
    own_heads = slice(key.shape[1])  # a layer without spare heads leaves the cache's last unused
    lengths = [run.rows.stop - run.rows.start for run in runs]
    if getattr(module, "has_spare", False):
        value = _with_rest(value, runs)
    # Under autocast, RoPE leaves queries and keys in float32.
    queries, keys, values = (part.to(value.dtype).split(lengths, dim=2) for part in (query, key, value))
    outputs = []
    for run, own_query, own in zip(runs, queries, zip(keys, values, strict=True), strict=True):
        past = [
            (cached[0][layer, None, own_heads], cached[1][layer, None, own_heads]) for cached in run.cached
        ]
        for part in run.earlier:
            seen = key[:, :, part.rows] if part.turn is None else rotate(key[:, :, part.rows], *part.turn)
            past.append((seen.to(value.dtype), value[:, :, part.rows]))
        if run.store is not None:
            for destination, source in zip(run.store, own, strict=True):
                destination[layer, own_heads] = source[0]
        # The kernels' log-sum-exp has no gradient, so training pays for a copy of the past.
        attend = _attend_joined if torch.is_grad_enabled() else _attend_in_place
        outputs.append(attend(own_query, past, own).transpose(1, 2))
    return torch.cat(outputs, dim=1), None


def _with_rest(value: Tensor, runs: Sequence[Run]) -> Tensor:
    """A spare head that has nothing to say attends to the dialogue's first row, so its value there is 0.

    Weights cannot see to that: in bf16 they leave a little, which a loud head would add to every word.
    """
    if firsts := [run.rows.start for run in runs if not (run.earlier or run.cached)]:
        value = value.clone()
    for row in firsts:
        value[:, -1, row] = 0
    return value


def _attend_joined(query: Tensor, past: list[KeysValues], own: KeysValues) -> Tensor:
    groups = query.shape[1] // own[0].shape[1]
    key, value = (
        torch.cat(parts, dim=2).repeat_interleave(groups, dim=1) for parts in zip(*past, own, strict=True)
    )
    mask = causal_lower_right(query.shape[2], key.shape[2])
    if query.device.type == "cpu":  # where this kernel's backward pass is quickest in float32
        with torch.autocast("cpu", enabled=False):
            return F.scaled_dot_product_attention(query.float(), key.float(), value.float(), mask).to(
                query.dtype
            )
    return F.scaled_dot_product_attention(query, key, value, mask)


def _attend_in_place(query: Tensor, past: list[KeysValues], own: KeysValues) -> Tensor:
    """Attends to each stretch of keys where it lies, then weighs each by its share of the softmax."""
    if prefers_products(query):
        return attend_by_products(query, [*past, own], causal=True)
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
