"""Writes the answers of several questions together, greedily."""

from collections.abc import Sequence

import torch
from torch import Tensor

from spatime_ros.model.spatime import SpaTime
from spatime_ros.stream.dialogue import Dialogue
from spatime_ros.stream.memory import Memory
from spatime_ros.stream.protocol import Block, RoundFormat


@torch.no_grad()
def write_answers(
    model: SpaTime,
    layout: RoundFormat,
    memory: Memory,
    dialogues: Sequence[Dialogue],
    hidden: Tensor,
    limit: int,
) -> list[str]:
    """`hidden` [dialogues, width] ends each one's latest round. An answer stops at `limit` tokens."""
    backbone = model.backbone
    answers: dict[Dialogue, list[int]] = {dialogue: [] for dialogue in dialogues}
    blocks = [
        (dialogue, Block.of_text(opening)) for dialogue in dialogues if (opening := layout.answer_opening())
    ]
    writing = list(dialogues)
    for _ in range(limit):
        if blocks:
            hidden = memory.advance(blocks)
        logits = backbone.logits(hidden).index_fill(1, backbone.state_ids, -torch.inf)
        tokens = logits[:, : backbone.tokenizer.size].argmax(dim=1).tolist()  # Qwen's head has spare rows
        blocks = [
            (dialogue, Block.of_text([token]))
            for dialogue, token in zip(writing, tokens, strict=True)
            if token != layout.end_of_turn
        ]
        for dialogue, block in blocks:
            answers[dialogue] += block.ids
        if not (writing := [dialogue for dialogue, _ in blocks]):
            break
    # A ROS string ends at its first NUL.
    return [backbone.tokenizer.decode(ids).replace("\0", "") for ids in answers.values()]
