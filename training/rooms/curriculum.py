"""A recipe's stages of lessons on rendered rooms."""

import random
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import torch
from accelerate import PartialState
from torch import Tensor
from tqdm import tqdm

from spatime_ros.errors import SpaTimeError
from spatime_ros.model.spatime import SpaTime
from spatime_ros.scenes.rooms.render import render_room
from training.objective import Figures
from training.packing import Tree
from training.rooms.circuit import LAYERS
from training.rooms.episodes import draw_episode, still_frames
from training.rooms.geometry import train_geometry
from training.rooms.passage import fit_projector
from training.rooms.settings import RoomsConfig
from training.rooms.solve import Solver
from training.rooms.store import Room
from training.rooms.teacher import Teacher
from training.samples import Batch, Episode

STATE_WORDS = (" ...", " Okay", ":")  # after a colon, the backbone goes on to answer


class RoomCurriculum:
    def __init__(self, model: SpaTime, config: RoomsConfig, seed: int, fresh: bool, cache: Path) -> None:
        """A `fresh` model first gets its geometry encoder and its circuit. `cache` keeps what is costly."""
        geometry, adapter = model.config.geometry, model.config.adapter
        if (
            (geometry and geometry.kind != "dinov2")
            or adapter.spare_layers != LAYERS
            or adapter.embeddings == "full"
        ):
            raise SpaTimeError(
                f"Rooms train a model like `small`, with a dinov2 geometry encoder, state_rows and {LAYERS} "
                "spare_layers; train this one on what `spatime build` writes."
            )
        self._model, self._config, self._seed, self._fresh = model, config, seed, fresh
        pretrain = fresh and geometry is not None and config.geometry_steps > 0
        rooms = []
        for number in tqdm(range(max(config.count, config.geometry_rooms * pretrain)), "rooms", disable=None):
            rooms.append(Room(render_room(number, config.seconds), model, cache))
            rooms[-1].prepare(visual=number < config.count)
        if pretrain:
            train_geometry(model, rooms[: config.geometry_rooms], config.geometry_steps, seed, cache)
        self._rooms, self._teacher = rooms[: config.count], Teacher(model)
        self._labels = self._teacher.labels(self._rooms, config.labelled_frames, cache)
        self._lessons = {lesson.name: lesson for lesson in config.lessons}
        self._plan = [(stage, step) for stage in config.stages for step in range(stage.steps)]
        self.steps = len(self._plan)

    def batch(self, step: int) -> Batch:
        """The circuit is fitted here, before the first step, so that a resumed run does not repeat it."""
        if self._fresh and not step:
            self._fit_circuit()
        stage, _ = self._plan[step]
        trees = [partial(self._episodes, stage.lessons, f"{step} {tree}") for tree in range(stage.trees)]
        return Batch(
            trees, stage.trees * sum(self._lessons[name].questions for name in stage.lessons), LAYERS
        )

    def rate(self, step: int) -> float:
        stage, within = self._plan[step]
        return float(np.interp(within, (0, stage.steps), stage.rate))

    def validation(self) -> None:
        """Every step's questions are new, so its own figures serve."""

    def extra_loss(self, tree: Tree, hidden: Tensor) -> tuple[Tensor, Figures]:
        """The imitation, summed over the tree's questions."""
        losses = self._teacher.losses(self._model, tree, hidden)
        return sum(losses, hidden.new_zeros(())), Figures(imitation=[loss.item() for loss in losses])

    def _episodes(self, names: Sequence[str], seed: str) -> list[Episode]:
        rng = random.Random(f"{self._seed} {seed}")
        return [
            draw_episode(self._model, self._rooms, self._labels, self._lessons[name], rng) for name in names
        ]

    def _fit_circuit(self) -> None:
        model, backbone, config = self._model, self._model.backbone, self._config.circuit
        directions = torch.eye(backbone.width, device=backbone.device)
        if model.projector is not None:
            directions = fit_projector(
                model.projector, still_frames(model, self._rooms), config.projector_steps
            )
        with torch.no_grad():
            words = [backbone.tokenizer.encode(word)[0] for word in STATE_WORDS]
            if backbone.state_rows is not None:
                backbone.state_rows[0] = backbone.embed(words)
            trees, state = [], PartialState()
            for tree in range(state.process_index, config.trees, state.num_processes):
                names = islice(cycle(config.lessons), tree * config.episodes, (tree + 1) * config.episodes)
                episodes = self._episodes(list(names), f"circuit {tree}")
                trees.append(
                    Tree(model, episodes, window=model.config.memory.window, rng=random.Random(tree))
                )
        Solver(model, trees, directions).run()
