"""Optional changes to a merged model that save memory or time."""

from typing import Any

import torch
from torch import nn

from spatime_ros.errors import SpaTimeError
from spatime_ros.model.spatime import SpaTime


def quantize_decoder(model: SpaTime, device: torch.device) -> None:
    """Stores the language model's linear layers in NF4. Each shrinks as it reaches `device`."""
    try:
        from bitsandbytes.nn import Linear4bit, Params4bit
    except ImportError as error:
        raise SpaTimeError("4-bit weights need bitsandbytes; run `pip install bitsandbytes`.") from error
    layers = model.backbone.decoder.layers
    for name in [name for name, module in layers.named_modules() if isinstance(module, nn.Linear)]:
        dense = layers.get_submodule(name)
        packed = Linear4bit(
            dense.in_features, dense.out_features, False, dense.weight.dtype, quant_type="nf4", device="meta"
        )
        packed.weight = Params4bit(dense.weight.data, requires_grad=False, quant_type="nf4", module=packed)
        packed.bias = dense.bias
        layers.set_submodule(name, packed.to(device))


def compile_static_parts(model: SpaTime) -> None:
    """Compiles what keeps its shape from round to round, block by block, so that like blocks share one graph.

    Attention over the caches stays eager: it is a few large fused kernels, whose number changes every round.
    """
    static: list[Any] = [*model.backbone.vision_blocks()]
    if (geometry := model.geometry) is not None:
        static += [
            geometry.patch_embed,
            *geometry.frame_blocks,
            *(block.mlp for block in geometry.global_blocks),
        ]
    for part in static:
        part.compile(dynamic=False)
    for layer in model.backbone.decoder.layers:
        for part in (layer.input_layernorm, layer.post_attention_layernorm, layer.mlp):
            part.compile(dynamic=True)  # in the number of tokens
