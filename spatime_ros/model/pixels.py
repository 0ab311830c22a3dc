"""Frames as the encoders take them."""

from collections.abc import Sequence

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from spatime_ros.frames.frame import Rgb


def stretch(rgb: Rgb, size: int, resample: Image.Resampling = Image.Resampling.BICUBIC) -> Tensor:
    """[3, size, size] in [0, 1]. Both encoders stretch the whole frame, so that their grids line up."""
    square = np.array(Image.fromarray(rgb).resize((size, size), resample))
    return torch.from_numpy(square).permute(2, 0, 1) / 255


def normalize(image: Tensor, mean: Sequence[float], std: Sequence[float]) -> Tensor:
    """`image` [3, height, width], per channel."""
    return torch.stack([(channel - m) / s for channel, m, s in zip(image, mean, std, strict=True)])
