"""AdamW, or Muon for the matrices with AdamW for the rest."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from spatime_ros.settings import Positive, Share

ADAM_RMS = 0.2  # of AdamW's usual update, to which Muon's is scaled so that one learning rate serves both
DAMPING = 1e-5  # of the largest squared singular value; directions much weaker than that are noise
LONGEST_SIDE = 1024  # a matrix whose shorter side is longer, such as an embedding, is left to AdamW


@dataclass(frozen=True, kw_only=True)
class OptimizerConfig:
    learning_rate: Positive
    projector_rate: Positive
    betas: tuple[Share, Share]
    weight_decay: Share
    clip: Positive  # the gradient's greatest norm
    muon: bool = False


class Optimizer(torch.optim.AdamW):
    """torch's own Muon iterates in bf16, which takes seconds a step on a CPU without those instructions."""

    def __init__(self, parameters: dict[str, nn.Parameter], config: OptimizerConfig) -> None:
        groups: dict[tuple[float, float, bool], list[nn.Parameter]] = {}
        for name, parameter in parameters.items():
            peak = config.projector_rate if name.startswith("projector.") else config.learning_rate
            muon = config.muon and parameter.ndim == 2 and min(parameter.shape) <= LONGEST_SIDE
            groups.setdefault((peak, config.weight_decay * (parameter.ndim > 1), muon), []).append(parameter)
        keys = "peak", "weight_decay", "muon"
        settings = [{"params": own, **dict(zip(keys, key, strict=True))} for key, own in groups.items()]
        super().__init__(settings, betas=config.betas, fused=True)

    @torch.no_grad()
    def update(self, rate: float) -> None:
        """One step at `rate` times the peak learning rates. It uses the gradients up."""
        for group in self.param_groups:
            group["lr"] = group["peak"] * rate
            for parameter in group["params"] if group["muon"] else ():
                if parameter.grad is not None:
                    self._muon(parameter, parameter.grad, group)
                    parameter.grad = None
        self.step()
        self.zero_grad()

    def _muon(self, parameter: Tensor, gradient: Tensor, group: dict[str, Any]) -> None:
        beta = group["betas"][0]
        state = self.state[parameter]
        state.setdefault("step", torch.zeros(()))  # AdamW's loading expects one
        momentum = state.setdefault("momentum", torch.zeros_like(parameter)).lerp_(gradient, 1 - beta)
        size = ADAM_RMS * max(parameter.shape) ** 0.5
        parameter.mul_(1 - group["lr"] * group["weight_decay"])
        parameter.sub_(orthogonal(gradient.lerp(momentum, beta)), alpha=group["lr"] * size)


def orthogonal(matrix: Tensor) -> Tensor:
    """The same singular vectors, with singular values near 1."""
    if len(matrix) > matrix.shape[1]:
        return orthogonal(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-20)
    squares, vectors = torch.linalg.eigh((matrix @ matrix.T).double())
    scales = (squares.clamp(min=0) + DAMPING * squares[-1] + 1e-12).rsqrt()
    return (vectors * scales @ vectors.T).to(matrix.dtype) @ matrix
