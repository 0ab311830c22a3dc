"""Reads a detector's folder as transformers publishes it."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from transformers import AutoConfig, AutoModelForObjectDetection, ResNetConfig
from transformers.utils import logging as transformers_logging

from spatime_ros.model.cpu.features import has_quick_int8
from spatime_ros.model.cpu.int8 import quantize_linears
from spatime_ros.model.cpu.linear import pack_linears

# From timm's names for a ResNet's weights to those of transformers, in this order.
TIMM_NAMES = (
    (r"model\.conv1\.", "model.embedder.embedder.convolution."),
    (r"model\.bn1\.", "model.embedder.embedder.normalization."),
    (r"\.layer(\d)\.(\d+)\.", lambda found: f".encoder.stages.{int(found[1]) - 1}.layers.{found[2]}."),
    (r"\.conv(\d)\.", lambda found: f".layer.{int(found[1]) - 1}.convolution."),
    (r"\.bn(\d)\.", lambda found: f".layer.{int(found[1]) - 1}.normalization."),
    (r"\.downsample\.0\.", ".shortcut.convolution."),
    (r"\.downsample\.1\.", ".shortcut.normalization."),
)
RESNET_DEPTHS = {"resnet50": [3, 4, 6, 3], "resnet101": [3, 4, 23, 3]}


def read_settings(folder: Path, name: str) -> dict[str, Any]:
    return json.loads((folder / name).read_text())


def read_image_settings(folder: Path) -> dict[str, Any]:
    joint = "processor_config.json"  # where transformers 5 saves them beside a tokenizer
    settings = (folder / joint).exists() and read_settings(folder, joint).get("image_processor")
    return settings or read_settings(folder, "preprocessor_config.json")


@contextmanager
def quietly() -> Iterator[None]:
    """Without transformers' progress bars and its table of the weights that it did not need."""
    verbosity, bars = transformers_logging.get_verbosity(), transformers_logging.is_progress_bar_enabled()
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    try:
        yield
    finally:
        transformers_logging.set_verbosity(verbosity)
        if bars:
            transformers_logging.enable_progress_bar()


def read_model(kind: Any, folder: Path, device: torch.device) -> Any:
    """`kind` is a class of transformers. Its weights are in float32."""
    settings = read_settings(folder, "config.json")
    options = {"dtype": torch.float32, "output_loading_info": True}
    with quietly():
        if kind is AutoModelForObjectDetection and _has_timm_resnet(settings):
            model, report = _without_timm(folder, settings, options)
        else:
            model, report = kind.from_pretrained(folder, use_safetensors=True, **options)
    if missing := sorted(report["missing_keys"]):  # they would be random, and so would the detections
        raise ValueError(f"its weights lack {missing[0]}")
    model.eval().requires_grad_(False).to(device)
    if device.type == "cpu":
        model.to(memory_format=torch.channels_last)
    return model


def speed_up(module: torch.nn.Module, device: torch.device) -> None:
    if device.type == "cpu":
        (quantize_linears if has_quick_int8() else pack_linears)(module)


def half_precision(device: torch.device) -> torch.autocast:
    """On a GPU. bf16 would move a box by up to 0.4% of the image."""
    return torch.autocast("cuda", torch.float16, enabled=device.type == "cuda")


def _has_timm_resnet(settings: dict[str, Any]) -> bool:
    return (
        settings["model_type"] == "detr"
        and settings.get("backbone") in RESNET_DEPTHS
        and not settings.get("backbone_config")
        and not settings.get("dilation")
    )


def _without_timm(folder: Path, settings: dict[str, Any], options: dict[str, Any]) -> Any:
    """DETR's published config asks for timm, but transformers has the same ResNet under other names."""
    from transformers import DetrForObjectDetection

    settings = {key: value for key, value in settings.items() if key != "use_timm_backbone"}
    depths = RESNET_DEPTHS[settings.pop("backbone")]
    settings["backbone_config"] = ResNetConfig(depths=depths, out_features=["stage4"])
    weights = {}
    for file in folder.glob("*.safetensors"):
        for key, tensor in load_file(file).items():
            for pattern, name in TIMM_NAMES if ".backbone." in key else ():
                key = re.sub(pattern, name, key)
            weights[key] = tensor
    config = AutoConfig.for_model(**settings)
    return DetrForObjectDetection.from_pretrained(None, config=config, state_dict=weights, **options)
