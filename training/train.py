"""Trains a model on rendered rooms: python -m training.train RECIPE OUT.

OUT/checkpoint is the result. The same command resumes a run that was stopped.
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import torch
from peft.helpers import disable_input_dtype_casting
from tqdm import tqdm

from spatime_ros.errors import SpaTimeError
from spatime_ros.model.build import trainable_model
from spatime_ros.model.checkpoint import save_checkpoint
from spatime_ros.model.config import find_model
from spatime_ros.model.spatime import SpaTime
from spatime_ros.settings import checked, read_yaml
from training.episodes import draw_episode
from training.objective import question_losses
from training.packing import Tree
from training.recipe import Recipe, Stage
from training.rooms import Room, load_rooms

SAVE_EVERY = 10  # steps


def train(recipe: Recipe, out: Path) -> None:
    torch.manual_seed(recipe.seed)
    model = _prepare(recipe)
    rooms = load_rooms(model, recipe.rooms, recipe.room_seconds, recipe.bf16, out / "rooms")
    trained = {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}
    groups = [
        {
            "params": [p for name, p in trained.items() if name.startswith("projector.") == projector],
            "share": share,
        }
        for projector, share in ((False, 1.0), (True, recipe.projector_rate))
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    done, state_file = 0, out / "state.pt"
    if state_file.exists():
        state = torch.load(state_file, weights_only=True)
        done = state["steps"]
        model.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])

    model.backbone.decoder.train()
    schedule = list(_schedule(recipe))
    for step in tqdm(range(done, len(schedule)), "steps", len(schedule), initial=done):
        stage, rate = schedule[step]
        for group in optimizer.param_groups:
            group["lr"] = rate * group["share"] * min(1, (step + 1) / recipe.warm_up_steps)
        rng = random.Random(f"{recipe.seed} {step}")  # by step, so that a resumed run draws the same trees
        with torch.autocast("cpu", torch.bfloat16, enabled=recipe.bf16), disable_input_dtype_casting(model):
            tree = _draw_tree(model, rng.choice(rooms), stage, rng)
            losses, on_time = question_losses(model, tree, recipe.loss)
        losses.mean().backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        record = {
            "step": step,
            "tokens": len(tree),
            "loss": losses.mean().item(),
            "on_time": on_time.float().mean().item(),
        }
        with (out / "log.jsonl").open("a", encoding="utf-8") as log:
            print(json.dumps(record), file=log)
        if (step + 1) % SAVE_EVERY == 0 or step + 1 == len(schedule):
            torch.save(
                {"steps": step + 1, "weights": trained, "optimizer": optimizer.state_dict()},
                out / "state.part",
            )
            (out / "state.part").replace(state_file)
            save_checkpoint(model, out / "checkpoint", torch.float16)


def _prepare(recipe: Recipe) -> SpaTime:
    """Frozen weights in the dtype of the arithmetic, and trained ones in float32."""
    model = trainable_model(*find_model(recipe.model), torch.bfloat16 if recipe.bf16 else torch.float32)
    for parameter in model.parameters():
        if parameter.requires_grad:
            parameter.data = parameter.data.float()
    return model


def _schedule(recipe: Recipe) -> Iterator[tuple[Stage, float]]:
    for stage in recipe.stages:
        for rate in torch.linspace(*stage.learning_rate, stage.steps).tolist():
            yield stage, rate


def _draw_tree(model: SpaTime, room: Room, stage: Stage, rng: random.Random) -> Tree:
    episode = draw_episode(room.walk, rng.randint(*stage.seconds), stage.questions, rng)
    frames = {
        number: model.fuse(
            room.visual[second].to(model.backbone.dtype),
            None if room.geometry is None else room.geometry[second],
        )
        for number, second in episode.seconds.items()
    }
    return Tree(model, frames, episode.samples, stage.thinning, rng)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.train", description=__doc__)
    parser.add_argument("recipe", type=Path, help="a YAML file, such as training/recipes/small.yaml")
    parser.add_argument("out", type=Path, help="the run's folder")
    arguments = parser.parse_args()
    try:
        train(checked(Recipe, read_yaml(arguments.recipe), arguments.recipe), arguments.out)
    except SpaTimeError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
