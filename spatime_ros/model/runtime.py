"""Makes a model ready to run: on its device, in its fastest dtype, with the adapters merged."""

import logging
from functools import cache
from pathlib import Path

import torch

from spatime_ros.errors import SpaTimeError
from spatime_ros.model.adapters import merge_adapters
from spatime_ros.model.build import random_model, trainable_model, untrained_model
from spatime_ros.model.config import ModelConfig, RuntimeConfig
from spatime_ros.model.cpu.features import has_int8, has_native_bf16, has_quick_int8
from spatime_ros.model.cpu.heap import keep_freed_memory
from spatime_ros.model.cpu.int8 import quantize_linears
from spatime_ros.model.cpu.linear import pack_linears
from spatime_ros.model.gpu import gpu_fault, has_nvidia_gpu, is_hidden
from spatime_ros.model.spatime import SpaTime
from spatime_ros.model.speedups import compile_static_parts, quantize_decoder

log = logging.getLogger(__name__)


def load_model(
    config: ModelConfig, checkpoint: Path | None, runtime: RuntimeConfig, random_weights: bool = False
) -> SpaTime:
    device = pick_device(runtime.device)
    if runtime.threads:
        torch.set_num_threads(runtime.threads)
    name = dtype_name(config, runtime)
    dtype = torch.float32 if name == "int8" else getattr(torch, name)
    log.info("Running on %s in %s.", device_name(device), name)
    if random_weights:
        with torch.device("cpu") if runtime.quantize else device:  # whole, it may not fit the card
            model = random_model(config, dtype)
    elif checkpoint is None:
        model = untrained_model(config, dtype)
    else:
        model = trainable_model(config, checkpoint, dtype)
        merge_adapters(model)
    if model.projector is not None:  # not the whole model: its rotary frequencies must stay in float32
        model.projector.to(dtype)
    if runtime.quantize:
        quantize_decoder(model, device)
    model.to(device)
    model.backbone.offload_embeddings()
    if runtime.compile:
        compile_static_parts(model)
    elif device.type == "cpu":
        for part in (model.backbone.decoder, *model.backbone.vision_blocks(), model.geometry):
            if part is not None:
                (quantize_linears if name == "int8" else pack_linears)(part)
    if device.type == "cpu":
        keep_freed_memory()
    return model


def dtype_name(config: ModelConfig, runtime: RuntimeConfig) -> str:
    """With int8, all but the linear layers are in float32."""
    device = pick_device(runtime.device)
    possible = device.type == "cpu" and has_int8() and not (runtime.compile or runtime.quantize)
    if runtime.dtype == "int8" and not possible:
        raise SpaTimeError(
            "The dtype int8 needs an x86 CPU with AVX2, and neither compile nor quantize; use auto."
        )
    if runtime.dtype != "auto":
        return runtime.dtype
    name = str(fastest_dtype(device)).removeprefix("torch.")
    pays = possible and has_quick_int8() and not config.adapter.spare_layers
    return "int8" if name == "float32" and pays else name


def pick_device(name: str) -> torch.device:
    if name == "auto":
        return _best_device()
    device = torch.device(name)
    if device.type != "cuda":
        return device
    if 0 < (count := torch.cuda.device_count()) <= int(name.partition(":")[2] or 0):
        raise SpaTimeError(
            f"The device is {name}, but torch {torch.__version__} sees {count} GPUs; "
            f"choose one up to cuda:{count - 1}."
        )
    if fault := gpu_fault(name):
        raise SpaTimeError(f"The device is {name}, but {fault}, or choose the device cpu.")
    return device


@cache  # the model and the detector both ask, and one warning is enough
def _best_device() -> torch.device:
    if (fault := gpu_fault()) is None:
        return torch.device("cuda")
    if torch.cuda.is_available() or (has_nvidia_gpu() and not is_hidden()):
        log.warning("This machine's GPU goes unused, as %s, or choose the device cpu.", fault)
    return torch.device("cpu")


def device_name(device: torch.device) -> str:
    if device.type == "cuda":
        return f"{device} ({torch.cuda.get_device_name(device)})"
    return f"the CPU ({torch.get_num_threads()} threads)"


def fastest_dtype(device: torch.device) -> torch.dtype:
    if device.type == "cuda":  # bf16 came with Ampere
        return torch.bfloat16 if torch.cuda.get_device_capability(device) >= (8, 0) else torch.float16
    return torch.bfloat16 if has_native_bf16() else torch.float32
