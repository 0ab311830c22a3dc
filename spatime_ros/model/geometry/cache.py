"""KV_{<t} of Eq. 4: the keys and values of the geometry encoder's global blocks."""

import torch
from torch import Tensor


class GeometryCache:
    """Keeps the stream's first frame, which anchors the geometry, and `window` recent ones; None keeps all.

    Nothing in the keys encodes time, so a new frame simply overwrites the oldest.
    """

    def __init__(self, window: int | None = None) -> None:
        self.window = window
        self.frames = 0  # how many have been encoded
        self._blocks: dict[int, Tensor] = {}  # [2, heads, slots, tokens, head_dim] for each global block

    def remember(self, block: int, key: Tensor, value: Tensor) -> tuple[Tensor, Tensor]:
        """Stores the current frame's [heads, tokens, head_dim], and returns all that it may attend to."""
        frame = torch.stack([key, value])[:, :, None]
        if self.window is None:
            kept = self._blocks[block] = (
                torch.cat([self._blocks[block], frame], dim=2) if self.frames else frame
            )
        else:
            ring = self.window + 1  # the recent frames and the current one; slot 0 is the first frame's
            if block not in self._blocks:  # allocated whole, once
                self._blocks[block] = frame.repeat(1, 1, 1 + ring, 1, 1)
            slot = 1 + (self.frames - 1) % ring if self.frames else 0
            self._blocks[block][:, :, slot : slot + 1] = frame
            kept = self._blocks[block][:, :, : self.frames + 1]
        return kept[0].flatten(1, 2), kept[1].flatten(1, 2)

    def reset(self) -> None:
        self.frames = 0
        if self.window is None:
            self._blocks.clear()
