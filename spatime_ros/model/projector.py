"""The geometry projector of Eq. 5."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from spatime_ros.model.sensors import FEATURES

SENSOR_GAIN = 10.0  # about a dozen features are active, beside the thousands of G_t


class Projector(nn.Module):
    def __init__(
        self,
        geometry_width: int,
        hidden_width: int,
        llm_width: int,
        side: int,
        sensors: bool = False,
        gain: float = 1.0,
        clears: int = 0,
    ) -> None:
        super().__init__()
        self.side, self.gain = side, gain
        self.norm = nn.RMSNorm(geometry_width, eps=1e-6)
        self.fc1 = nn.Linear(4 * geometry_width, hidden_width)
        self.sensors = nn.Linear(FEATURES, hidden_width, bias=False) if sensors else None
        self.fc2 = nn.Linear(hidden_width, llm_width)
        self.cleared = nn.Parameter(torch.zeros(llm_width, clears)) if clears else None
        with torch.no_grad():  # training starts from the backbone's own behaviour
            self.fc2.weight.zero_()
            self.fc2.bias.zero_()

    def forward(self, geometry: Tensor, sensors: Tensor | None = None) -> Tensor:
        """G_t [frames, rows, columns, geometry_width] → [frames, side², llm_width], row by row.

        `sensors` is [side², FEATURES], or that for each frame.
        """
        _, rows, columns, _ = geometry.shape
        grid = geometry[:, : rows - rows % 2, : columns - columns % 2].to(self.norm.weight.dtype)
        if grid.shape[1:3] != (2 * self.side,) * 2:  # fewer visual tokens than geometry cells, or more
            grid = F.adaptive_avg_pool2d(grid.permute(0, 3, 1, 2), 2 * self.side).permute(0, 2, 3, 1)
        # Each 2 × 2 cell becomes one vector: top left, top right, bottom left, bottom right.
        cells = self.norm(grid).unflatten(2, (self.side, 2)).unflatten(1, (self.side, 2)).transpose(2, 3)
        hidden = self.fc1(cells.flatten(3).flatten(1, 2))
        if self.sensors is not None and sensors is not None:
            hidden = hidden + SENSOR_GAIN * self.sensors(sensors.to(hidden))
        return self.gain * self.fc2(F.gelu(hidden))

    def clear(self, visual: Tensor) -> Tensor:
        """V_t without its part along the orthonormal `cleared`, where it would be noise on the output."""
        if self.cleared is None:
            return visual
        return visual - (visual.to(self.cleared) @ self.cleared @ self.cleared.T).to(visual)
