"""Trains a model by a recipe. The same command resumes a run that was stopped."""

import argparse
import json
import logging
import math
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from torch import nn
from tqdm import trange

from spatime_ros.benchmark.records import read_manifest
from spatime_ros.errors import SpaTimeError
from spatime_ros.model.build import trainable_model
from spatime_ros.model.checkpoint import save_checkpoint
from spatime_ros.model.config import find_model
from spatime_ros.model.cpu.heap import keep_freed_memory
from spatime_ros.model.spatime import SpaTime
from training.cache import NO_CACHE, Cache
from training.curriculum import Curriculum
from training.curves import Curves
from training.device import check_device
from training.distillation import Teacher
from training.folder import CHECKPOINT, LOGS, STATE, claimed, saving
from training.geometry import prepare_geometry
from training.optimizer import Optimizer
from training.ordinary import model_labels
from training.recipe import Recipe, read_recipe
from training.state import Progress, SavedState
from training.step import Stepper

log = logging.getLogger("training")


def train(recipe: Recipe, out: Path, data: Sequence[Path], cache: Path | None = None) -> None:
    if not data:
        raise SpaTimeError("Training needs --data; give a folder that `spatime build` wrote.")
    settings = _settings(recipe, data)
    check_device(find_model(recipe.model)[0])
    accelerator = Accelerator(cpu=not torch.cuda.is_available())
    log.setLevel(logging.INFO if accelerator.is_main_process else logging.ERROR)
    with claimed(out) if accelerator.is_main_process else nullcontext():
        kept = Cache(cache or out / "cache") if recipe.cache_features else NO_CACHE
        _train(recipe, settings, accelerator, out, data, kept)
        log.info("The model is in %s.", out / CHECKPOINT)
        accelerator.end_training()


def _train(
    recipe: Recipe,
    settings: dict[str, Any],
    accelerator: Accelerator,
    out: Path,
    data: Sequence[Path],
    cache: Cache,
) -> None:
    torch.manual_seed(recipe.seed)
    keep_freed_memory()
    with accelerator.local_main_process_first():  # it fills the caches for the others
        model = prepare_model(recipe, accelerator.device)
        curriculum = Curriculum(model, recipe, data, accelerator.num_processes, cache)
        if find_model(recipe.model)[1] is None:
            _initialise(model, recipe, curriculum, cache)
        teacher = Teacher(model) if recipe.distillation else None
        if recipe.distillation and teacher:
            frames = recipe.distillation.labelled_frames
            curriculum.labels = model_labels(teacher, curriculum.scenes(), frames, cache)
    parameters = {name: p for name, p in model.named_parameters() if p.requires_grad}
    stepper = Stepper(model, recipe, accelerator, teacher)
    optimizer = Optimizer(parameters, recipe.optimizer)
    state = SavedState(out / STATE, settings, parameters, optimizer)
    progress = state.load()
    curves = Curves(out / LOGS, progress.steps) if accelerator.is_main_process else None

    hidden = None if accelerator.is_main_process else True
    for step in (
        bar := trange(
            progress.steps, curriculum.steps, initial=progress.steps, total=curriculum.steps, disable=hidden
        )
    ):
        if progress.stale >= recipe.patience:
            log.info("Stopping early, as validation has not improved %d times.", progress.stale)
            break
        batch = curriculum.batch(step)
        figures = stepper.run(batch, f"{recipe.seed} {step}", list(parameters.values()))
        figures["gradient"] = nn.utils.clip_grad_norm_(parameters.values(), recipe.optimizer.clip).item()
        if not math.isfinite(figures["gradient"]):
            raise SpaTimeError(
                f"Step {step} has no finite gradient; lower the learning rates. The last save holds."
            )
        figures["rate"] = curriculum.rate(step)
        optimizer.update(figures["rate"])
        progress.steps = step + 1
        bar.set_postfix(loss=figures["loss"], refresh=False)
        if curves:
            curves.add("train", figures, step)
        if progress.steps % recipe.save_every == 0 or progress.steps == curriculum.steps:
            best = _validate(stepper, curriculum, progress, curves)
            if accelerator.is_main_process:
                with saving(out):
                    if best:  # first, so that a kill between the two repeats the steps and loses nothing
                        save_checkpoint(model, out / CHECKPOINT, torch.float16 if recipe.save_half else None)
                    state.save(progress)
            accelerator.wait_for_everyone()


def prepare_model(recipe: Recipe, device: torch.device) -> SpaTime:
    """Frozen weights in the dtype of the arithmetic, and trained ones in float32."""
    config, checkpoint = find_model(recipe.model)
    return trainable_model(recipe.model_config(config), checkpoint, recipe.dtype(device), masters=True).to(
        device
    )


def _initialise(model: SpaTime, recipe: Recipe, curriculum: Curriculum, cache: Cache) -> None:
    """For a model that begins from a preset, and not from a checkpoint."""
    backbone, geometry = model.backbone, model.config.geometry
    if recipe.geometry_steps and geometry and geometry.kind == "dinov2":
        prepare_geometry(model, curriculum.scenes(), recipe.geometry_steps, recipe.seed, cache)
    if recipe.state_words:
        with torch.no_grad():
            words = backbone.embed([backbone.tokenizer.encode("{text}", w)[0] for w in recipe.state_words])
            if backbone.state_rows is None:
                backbone.tables()[0][backbone.state_ids] = words.float()
            else:
                backbone.state_rows[0] = words


def _validate(stepper: Stepper, curriculum: Curriculum, progress: Progress, curves: Curves | None) -> bool:
    """Whether the model is the best so far. Without validation, the latest is."""
    if (batch := curriculum.validation()) is None:
        return True
    figures = stepper.run(batch, "validation")
    if curves:
        curves.add("validation", figures, progress.steps - 1)
    progress.stale = 0 if figures["loss"] < progress.best_loss else progress.stale + 1
    progress.best_loss = min(progress.best_loss, figures["loss"])
    return not progress.stale


def _settings(recipe: Recipe, data: Sequence[Path]) -> dict[str, Any]:
    """All that a resumed run must keep. It may move to another machine."""
    free = ("precision", "gradient_checkpointing", "patience", "cache_features", "save_half")
    settings = {
        key: value for key, value in json.loads(json.dumps(asdict(recipe))).items() if key not in free
    }
    return settings | {"data": [read_manifest(folder).questions_sha256 for folder in data]}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.train", description=__doc__)
    add = parser.add_argument
    add("recipe", type=Path, metavar="RECIPE", help="a YAML file, such as training/recipes/paper.yaml")
    add("out", type=Path, metavar="OUT", help="the run's folder; OUT/checkpoint is the result")
    add("--data", type=Path, nargs="+", default=[], metavar="BENCHMARK", help="what `spatime build` wrote")
    add(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change the recipe; repeat it for more",
    )
    add("--cache", type=Path, help="for `cache_features`; runs can share it (default: OUT/cache)")
    arguments = parser.parse_args(argv)
    logging.basicConfig(format="%(message)s")
    try:
        train(read_recipe(arguments.recipe, arguments.set), arguments.out, arguments.data, arguments.cache)
    except SpaTimeError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{error}; check the path and its disk.", file=sys.stderr)
    except torch.OutOfMemoryError:
        print(
            "The GPU is out of memory; lower benchmark.tree_tokens and benchmark.max_tokens.", file=sys.stderr
        )
    except KeyboardInterrupt:
        return 130
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
