"""A recipe's stages of lessons on rendered rooms."""

import random
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from spatime_ros.errors import SpaTimeError
from spatime_ros.model.spatime import SpaTime
from spatime_ros.scenes.rooms.render import render_room
from training.objective import Figures
from training.packing import Tree
from training.rooms.episodes import draw_episode
from training.rooms.geometry import train_geometry
from training.rooms.hints import Hints
from training.rooms.settings import RoomsConfig
from training.rooms.store import Room
from training.rooms.teacher import Teacher
from training.samples import Batch, Episode


class RoomCurriculum:
    def __init__(self, model: SpaTime, config: RoomsConfig, seed: int, fresh: bool, cache: Path) -> None:
        """A `fresh` model's geometry encoder is trained first. What is costly to make stays in `cache`."""
        geometry, layers = model.config.geometry, len(model.backbone.decoder.layers)
        if (geometry and geometry.kind != "dinov2") or config.hints.readout > layers:
            raise SpaTimeError(
                f"Rooms train a model like `small`, with a dinov2 geometry encoder and at least "
                f"{config.hints.readout} layers; train this one on what `spatime build` writes."
            )
        self._model, self._config, self._seed = model, config, seed
        pretrain = fresh and geometry is not None and config.geometry_steps > 0
        rooms = []
        for number in tqdm(range(max(config.count, config.geometry_rooms * pretrain)), "rooms", disable=None):
            rooms.append(Room(render_room(number, config.seconds), model, cache))
            rooms[-1].prepare(visual=number < config.count)
        if pretrain:
            train_geometry(model, rooms[: config.geometry_rooms], config.geometry_steps, seed, cache)
        self._rooms, self._teacher = rooms[: config.count], Teacher(model)
        self._labels = self._teacher.labels(self._rooms, config.labelled_frames, cache)
        self.hints = Hints(model.backbone.width, config.hints).to(model.backbone.device)
        self._lessons = {lesson.name: lesson for lesson in config.lessons}
        self._plan = [(stage, step) for stage in config.stages for step in range(stage.steps)]
        self.steps = len(self._plan)

    def batch(self, step: int) -> Batch:
        stage, within = self._plan[step]
        names = islice(cycle(stage.lessons), within * stage.episodes % len(stage.lessons), None)
        lessons = [self._lessons[name] for name in islice(names, stage.episodes)]

        def load() -> list[Episode]:
            rng = random.Random(f"{self._seed} {step}")
            return [draw_episode(self._model, self._rooms, self._labels, lesson, rng) for lesson in lessons]

        layers = self._config.hints.readout if stage.shallow else None
        return Batch([load], sum(lesson.questions for lesson in lessons), layers)

    def rate(self, step: int) -> float:
        stage, within = self._plan[step]
        return float(np.interp(within, (0, stage.steps), stage.rate))

    def validation(self) -> None:
        """Every step's questions are new, so its own figures serve."""

    def extra_loss(self, tree: Tree, outputs: list[Tensor], layers: int | None) -> tuple[Tensor, Figures]:
        """The hints and the imitation, summed over the tree's questions."""
        hints, figures = self.hints(self._model, tree, outputs)
        loss = hints * len(tree.questions) * (1 if layers else self._config.hints.weight)
        if imitation := self._teacher.losses(self._model, tree, outputs[-1], layers):
            figures["imitation"] = torch.stack(imitation).tolist()
        return loss + sum(imitation), figures
