"""Rendered rooms with their frozen features, computed once and kept on disk."""

import json
import random
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor
from tqdm import tqdm

from spatime_ros.frames.frame import Rgb
from spatime_ros.model.build import untrained_model
from spatime_ros.model.config import MemoryConfig, ModelConfig
from spatime_ros.model.geometry.cache import GeometryCache
from spatime_ros.model.spatime import SpaTime
from spatime_ros.scenes.rooms.render import render_room
from spatime_ros.scenes.scene import Scene
from spatime_ros.stream.engine import Engine
from spatime_ros.stream.question import Question
from training.episodes import Walk
from training.wordings import WORDINGS

LABEL_EVERY = 6  # rounds
LABELS_PER_FRAME = 8
LABEL_TOKENS = 28


@dataclass(frozen=True)
class Room:
    """One frame a second."""

    walk: Walk
    visual: Tensor  # V_t, [seconds, tokens, width]
    geometry: Tensor | None  # G_t, [seconds, rows, columns, geometry width]


def load_rooms(model: SpaTime, count: int, seconds: int, bf16: bool, folder: Path) -> list[Room]:
    """The rooms with seeds 0 to `count` - 1."""
    rooms, teacher = [], None
    folder.mkdir(parents=True, exist_ok=True)
    for seed in tqdm(range(count), "rooms"):
        scene, file = render_room(seed, seconds), folder / f"room_{seed}_{seconds}s.safetensors"
        if not file.exists():
            teacher = teacher or _teacher(model.config, torch.bfloat16 if bf16 else torch.float32)
            with torch.autocast("cpu", torch.bfloat16, enabled=bf16):
                _encode(model, teacher, scene, file.with_suffix(".part"), random.Random(seed))
            file.with_suffix(".part").replace(file)
        rooms.append(_read(scene, file, model.geometry is not None))
    return rooms


def _read(scene: Scene, file: Path, has_geometry: bool) -> Room:
    with safe_open(file, "pt") as stored:
        geometry = stored.get_tensor("geometry") if has_geometry else None
        labels = {int(second): json.loads(answers) for second, answers in stored.metadata().items()}
        poses = [frame.pose for frame in scene.frames() if frame.pose is not None]
        return Room(Walk(poses, scene.boxes, labels), stored.get_tensor("visual"), geometry)


def _encode(model: SpaTime, teacher: Engine, scene: Scene, file: Path, rng: random.Random) -> None:
    memory = GeometryCache(model.config.memory.geometry_window)
    visual, geometry, labels = [], [], {}
    for second, frame in enumerate(scene.frames()):
        rgb = frame.read_rgb()
        visual.append(model.visual_tokens(rgb))
        if (tokens := model.geometry_tokens(rgb, memory)) is not None:
            geometry.append(tokens)
        if second % LABEL_EVERY == 0:
            texts = rng.sample(WORDINGS["ordinary"], LABELS_PER_FRAME)
            questions = [text.format(object=rng.choice(scene.boxes).label) for text in texts]
            labels[str(second)] = json.dumps(_label(teacher, rgb, questions))
    features = {"visual": visual, "geometry": geometry}
    save_file(
        {name: torch.stack(parts).bfloat16() for name, parts in features.items() if parts}, file, labels
    )


def _teacher(config: ModelConfig, dtype: torch.dtype) -> Engine:
    return Engine(untrained_model(config, dtype), MemoryConfig(unbounded=True), LABEL_TOKENS)


def _label(teacher: Engine, rgb: Rgb, questions: list[str]) -> dict[str, str]:
    """The first sentence of each of the backbone's answers. Those that do not finish one are dropped."""
    teacher.reset()
    tickets = [teacher.ask(Question(text)) for text in questions]
    results = teacher.step(0, rgb).results
    sentences = [results[ticket].answer.partition(".") for ticket in tickets]
    return {text: words + stop for text, (words, stop, _) in zip(questions, sentences, strict=True) if stop}
