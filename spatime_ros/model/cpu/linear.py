"""Floating-point linear layers on oneDNN."""

import os

import torch
from torch import Tensor, nn

from spatime_ros.model.cpu.features import has_onednn

# oneDNN compiles a kernel for each shape, and every number of keys is a new shape. It and torch keep 1024 by
# default, which creep up to 300 MB over minutes. These caches are sized at first use; a round needs dozens.
for capacity in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(capacity, "192")


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return torch.ops.mkldnn._linear_pointwise(x, weight, bias, "none", [], "")


class PackedLinear(nn.Module):
    """A frozen linear layer whose weights oneDNN has laid out once, and not at every call."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach())
        self.bias = layer.bias

    def forward(self, x: Tensor) -> Tensor:
        return linear(x, self.packed, self.bias)


def pack_linears(module: nn.Module) -> None:
    for parent in module.modules():
        for name, child in parent.named_children():
            if type(child) is nn.Linear and has_onednn(child.weight.dtype):
                setattr(parent, name, PackedLinear(child))
