"""Linear layers in 8-bit integers, for an x86 CPU without bf16."""

from functools import cache

import torch
from scipy.linalg import hadamard
from torch import Tensor, nn

from spatime_ros.model.cpu.linear import PackedLinear, linear

MIXED = 64  # channels that are mixed with each other
# Without VNNI, a pair of products is added in 16 bits, so the inputs or the weights must give up a bit.
SAFE = 127 if torch.cpu._is_vnni_supported() else 63


class Int8Linear(nn.Module):
    """Each row of the weights and each token has its own scale, so nothing needs calibrating.

    A transformer has a few channels that are far larger than the rest, and they would take all 8 bits. So the
    inputs are first rotated, which spreads those over their neighbours, and the weights are rotated to match.
    """

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        whole, self._scales = whole_weights(_rotated(layer.weight.detach()), 127)
        self._weight = torch.ops.onednn.qlinear_prepack(whole, None)
        self._zeros, self.bias = torch.zeros(len(whole), dtype=torch.long), layer.bias

    def forward(self, x: Tensor) -> Tensor:
        rows = _rotated(x.reshape(-1, x.shape[-1]))
        scales = _largest(rows) / SAFE
        whole = rows.div_(scales).add_(SAFE + 1.5).to(torch.uint8)
        y = torch.ops.onednn.qlinear_pointwise(
            whole,
            1.0,
            SAFE + 1,
            self._weight,
            self._scales,
            self._zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        y = y.mul_(scales) if self.bias is None else torch.addcmul(self.bias, y, scales, out=y)
        return y.view(*x.shape[:-1], -1)


def whole_weights(weight: Tensor, most: int) -> tuple[Tensor, Tensor]:
    """[outputs, ...] in int8, and each output's scale."""
    rows = weight.flatten(1)
    scales = _largest(rows) / most
    return (rows / scales).round().to(torch.int8).view(weight.shape), scales[:, 0]


def quantize_linears(module: nn.Module) -> None:
    """In a float32 module. A layer whose width does not suit stays in float32."""
    for parent in module.modules():
        for name, child in parent.named_children():
            if type(child) is nn.Linear:
                setattr(parent, name, PackedLinear(child) if child.in_features % MIXED else Int8Linear(child))


@cache
def _rotation() -> Tensor:
    with torch.inference_mode(False):
        return torch.ops.mkldnn._reorder_linear_weight(torch.tensor(hadamard(MIXED) / MIXED**0.5).float())


def _rotated(rows: Tensor) -> Tensor:
    return linear(rows.reshape(-1, MIXED), _rotation()).view(rows.shape)


def _largest(rows: Tensor) -> Tensor:
    return torch.maximum(rows.amax(dim=1, keepdim=True), -rows.amin(dim=1, keepdim=True)).clamp_(min=1e-12)
