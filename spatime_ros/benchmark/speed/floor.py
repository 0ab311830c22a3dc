"""A round's arithmetic floor: its useful operations at the device's best rate."""

from collections.abc import Callable
from typing import Any

import torch
from torch import nn
from torch.utils.flop_counter import FlopCounterMode, sdpa_flop_count

from spatime_ros.benchmark.speed.clock import seconds
from spatime_ros.model.backbones.base import Backbone
from spatime_ros.model.cpu.linear import pack_linears


def count_operations(job: Callable[[], object]) -> int:
    """In matrix products, convolutions and attention; a multiply-add counts as two."""

    def attention(query: Any, key: Any, value: Any, *_: Any, **__: Any) -> int:
        return sdpa_flop_count(query, key, value)

    def linear(x: Any, weight: Any, *_: Any, **__: Any) -> int:
        return 2 * x.numel() * weight[0]

    cpu_kernels: dict[Any, Any] = {torch.ops.aten._scaled_dot_product_flash_attention_for_cpu: attention}
    if torch.backends.mkldnn.is_available():
        cpu_kernels[torch.ops.mkldnn._linear_pointwise] = linear
    with (
        torch.compiler.set_stance("force_eager"),
        FlopCounterMode(display=False, custom_mapping=cpu_kernels) as counter,
    ):
        job()
    return counter.get_total_flops()


def reading_seconds(backbone: Backbone) -> float:
    """To read the language model's weights once, which each token of an answer must."""
    device, weights = backbone.device, (*backbone.decoder.layers.parameters(), backbone.head.weight)
    x = torch.ones(2**27, device=device)
    return (
        sum(weight.nbytes for weight in weights) / x.nbytes * min(seconds(x.sum, device) for _ in range(10))
    )


def peak_rate(device: torch.device, dtype: torch.dtype) -> float:
    """Operations a second in a large matrix product."""
    size = 8192 if device.type == "cuda" else 1024
    x = torch.randn(size, size, device=device, dtype=dtype)
    layer = nn.Sequential(nn.Linear(size, size, bias=False, device=device, dtype=dtype)).requires_grad_(False)
    if device.type == "cpu":
        pack_linears(layer)
    return 2 * size**3 / min(seconds(lambda: layer(x), device) for _ in range(20))
