"""The untrained backbone as a teacher, so that training keeps its answers to ordinary questions."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor
from tqdm import trange

from spatime_ros.benchmark.jsonl import read_json, write_json
from spatime_ros.model.attention import Run
from spatime_ros.model.build import untrained_model
from spatime_ros.model.config import MemoryConfig
from spatime_ros.model.spatime import SpaTime
from spatime_ros.stream.answers import write_answers
from spatime_ros.stream.memory import Memory
from spatime_ros.stream.protocol import Block, PlainFormat, embed_block
from training.packing import Tree, answer_rows
from training.rooms.store import Room, cache_file
from training.rooms.wordings import ordinary_question

QUESTIONS_PER_FRAME = 12
ANSWER_TOKENS = 36
WEIGHT = 3.0  # beside Eq. 12

Label = tuple[int, int, str, str]  # a room, a second, a question and the backbone's answer


class Teacher:
    def __init__(self, student: SpaTime) -> None:
        backbone = student.backbone
        self._model = untrained_model(student.config, backbone.dtype).to(backbone.device)
        self._layout = PlainFormat(self._model)

    def labels(self, rooms: Sequence[Room], frames: int, folder: Path) -> list[Label]:
        """Model-labelled answers, each to one frame alone."""
        labels: list[Label] = []
        for number in trange(frames, desc="labels", disable=None):
            rng, at = random.Random(number), number % len(rooms)
            second = rng.randrange(len(rooms[at].poses))
            questions = [ordinary_question(rng) for _ in range(QUESTIONS_PER_FRAME)]
            settings = (
                rooms[at].identity,
                self._model.config.backbone.weights,
                second,
                questions,
                ANSWER_TOKENS,
            )
            if not (file := cache_file(folder, "labels", *settings).with_suffix(".json")).exists():
                write_json(file, self._answers(rooms[at].visual[second], questions))
            answers = read_json(file)
            labels += [(at, second, *pair) for pair in zip(questions, answers, strict=True) if pair[1]]
        return labels

    def losses(self, student: SpaTime, tree: Tree, hidden: Tensor) -> list[Tensor]:
        """Each imitated answer's divergence from the teacher. `hidden` is the last layer's output."""
        losses = []
        for sample, path in tree.questions:
            if not (sample.imitate and (rows := answer_rows(path))):
                continue
            visual = next(
                p.features.visual for p in path if p.features and p.round == sample.clues.evidence_round
            )
            words = tree.ids[rows.start + 1 : rows.stop]
            ours = _log_p(student, student.backbone.decoder.norm(hidden[rows.start : rows.stop]))
            theirs = _log_p(self._model, self._hidden(visual, sample.clues.plain_question, words))
            divergences = F.kl_div(ours, theirs, reduction="none", log_target=True).sum(dim=1)
            # The first words decide whether an answer is brief and to the point.
            shares = 1 / (3 + torch.arange(len(ours), device=ours.device))
            losses.append(WEIGHT * divergences @ shares / shares.sum())
        return losses

    @torch.no_grad()
    def _hidden(self, visual: Tensor, question: str, words: list[int]) -> Tensor:
        """[1 + words, width]: the rows that predict each word, and what follows the last."""
        backbone, embeddings, positions, position = self._model.backbone, [], [], 0
        for block in (self._layout.opening(), self._layout.round(0, (), question), Block.of_text(words)):
            embeddings.append(embed_block(self._model, block, visual.to(backbone.device, backbone.dtype)))
            positions.append(position + block.positions)
            position += block.extent
        rows = torch.cat(embeddings)
        return backbone(rows, torch.cat(positions, dim=1), [Run(slice(0, len(rows)))])[-1 - len(words) :]

    def _answers(self, visual: Tensor, questions: list[str]) -> list[str]:
        memory = Memory(self._model, self._layout, MemoryConfig(unbounded=True), ANSWER_TOKENS)
        blocks = [(memory.trunk.fork(memory.question_pool), self._layout.round(0, (), q)) for q in questions]
        for dialogue, block in blocks:
            dialogue.make_room(len(block.ids) + ANSWER_TOKENS)
            dialogue.begin(0)
        hidden = memory.advance(blocks, visual.to(self._model.backbone.device, self._model.backbone.dtype))
        dialogues = [dialogue for dialogue, _ in blocks]
        return write_answers(self._model, self._layout, memory, dialogues, hidden, ANSWER_TOKENS)


def _log_p(model: SpaTime, hidden: Tensor) -> Tensor:
    backbone = model.backbone
    return backbone.logits(hidden)[:, : backbone.tokenizer.base_size].log_softmax(dim=1)
