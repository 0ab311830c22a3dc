"""Attention over the paged memory in one call a layer, with shapes that do not depend on what it holds.

A token's *slot* is its place in the arena of keys and values. The arena is divided into tiles, and no
dialogue sees more than one stretch of any tile. So two small tables say all that the mask needs.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.attention.flex_attention import BlockMask, flex_attention

TILE = 128  # slots, or rows of queries

Span = tuple[int, int]  # from one slot up to before another


class Tables(NamedTuple):
    """All are int32. A query head is a further row of its key head, so a token has `groups` rows."""

    slots: Tensor  # [tokens] where each token's key and value go
    rows: Tensor  # [3, rows]: each one's dialogue, its slot, and the slot after its block's last
    seen: (
        Tensor  # [2, dialogues + 1, tiles]: the span that each dialogue sees there. The last is the padding.
    )
    counts: Tensor  # [2, 1, 1, row tiles]: how many tiles need the mask, and how many are seen whole
    tiles: Tensor  # [2, 1, 1, row tiles, tiles]: those, first in each row


class Shape(NamedTuple):
    tokens: int
    dialogues: int
    groups: int  # query heads for each key head
    slots: int  # in the arena, whose last takes the padding's keys


def tables_of(blocks: Sequence[tuple[Span, Sequence[Span]]], shape: Shape) -> Tables:
    """Each dialogue has the span of its new block, and the spans that it sees, which include that."""
    tokens = np.tile([[shape.dialogues], [shape.slots - 1], [0]], shape.tokens)
    seen = np.zeros((2, shape.dialogues + 1, shape.slots // TILE), np.int32)
    own, first = np.zeros(seen.shape[1:], bool), 0
    for dialogue, ((start, stop), spans) in enumerate(blocks):
        tokens[:, first : (first := first + stop - start)] = np.broadcast_arrays(
            dialogue, range(start, stop), stop
        )
        own[dialogue, start // TILE : (stop - 1) // TILE + 1] = True
        for low, high in spans:
            seen[:, dialogue, low // TILE : (high - 1) // TILE + 1] = [[low], [high]]
    rows, edges = tokens.repeat(shape.groups, axis=1), TILE * np.arange(seen.shape[2])
    present = np.zeros((-(-rows.shape[1] // TILE), shape.dialogues + 1), bool)  # by row tile
    present[np.arange(first * shape.groups) // TILE, rows[0, : first * shape.groups]] = True
    touched = present @ (seen[1] > 0)
    cut = present @ (own | (seen[0] > edges) | (seen[1] < edges + TILE))
    cut |= _is_decoding(rows.shape[1])
    kinds = np.stack([touched & cut, touched & ~cut])[:, None, None]
    parts = tokens[1], rows, seen, kinds.sum(axis=-1), np.argsort(~kinds, kind="stable")
    return Tables(*(torch.from_numpy(np.ascontiguousarray(part, np.int32)) for part in parts))


class Paged:
    """What `tree_attention` does in one pass. Making it reads nothing back, so a CUDA graph may hold it."""

    def __init__(self, arena: Tensor, tables: Tables, attend: Callable[..., Any]) -> None:
        """`arena` is [2, layers, kv_heads, slots, head_dim]."""
        self._arena, self._slots, self._attend = arena, tables.slots.long(), attend
        (dialogues, slots, ends), (low, high) = tables.rows, tables.seen

        def sees(_batch: Tensor, _head: Tensor, row: Tensor, slot: Tensor) -> Tensor:
            dialogue, tile = dialogues[row], slot // TILE
            to_come = (slot > slots[row]) & (slot < ends[row])
            return (low[dialogue, tile] <= slot) & (slot < high[dialogue, tile]) & ~to_come

        decoding = _is_decoding(len(slots))
        self._options = _kernel_options(arena.device, decoding)
        self.mask = BlockMask.from_kv_blocks(
            *(tables.counts[0], tables.tiles[0]),
            full_kv_num_blocks=None if decoding else tables.counts[1],
            full_kv_indices=None if decoding else tables.tiles[1],
            BLOCK_SIZE=TILE,
            mask_mod=sees,
            seq_lengths=(len(slots), arena.shape[3]),
            compute_q_blocks=False,
        )

    def __call__(self, layer: int, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        """[1, heads, tokens, head_dim] → [1, tokens, heads, head_dim]."""
        keys, values = self._arena[0, layer, None], self._arena[1, layer, None]
        keys.index_copy_(2, self._slots, key)
        values.index_copy_(2, self._slots, value)
        # The kernel for few queries takes grouped heads only in powers of two, and Qwen's groups are of 7.
        rows = query.unflatten(1, (key.shape[1], -1)).transpose(2, 3).flatten(2, 3).contiguous()
        output = self._attend(rows, keys, values, block_mask=self.mask, kernel_options=self._options)
        return output.unflatten(2, (query.shape[2], -1)).transpose(1, 2).flatten(2, 3)


def _is_decoding(rows: int) -> bool:
    """Few rows take the decoding kernel. It shares its work out evenly only if no tile is listed as whole."""
    return rows < TILE


def _kernel_options(device: torch.device, decoding: bool) -> dict[str, int] | None:
    if device.type != "cuda":
        return None
    if decoding:  # torch's two warps are meant for a few rows, and here there are up to a tile of them
        return {"num_warps": 8}
    # Cards such as the RTX 4090 get the A100's tiles, but have too little shared memory for them and a mask.
    roomy = torch.cuda.get_device_capability(device) in ((8, 0), (9, 0), (10, 0))
    return None if roomy else {"BLOCK_M": 64, "BLOCK_N": 64, "num_stages": 2, "num_warps": 4}


@cache
def compiled_attention() -> Callable[..., Any]:
    """Only once it is compiled does `flex_attention` skip the tiles that are not seen."""
    return torch.compile(flex_attention, dynamic=False, fullgraph=True)
