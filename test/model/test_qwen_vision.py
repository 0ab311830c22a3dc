import pytest
import torch
from transformers import AutoModelForImageTextToText

from spatime_ros.model.backbones.qwen_vision import QwenVision


@pytest.mark.parametrize("side", [4, 6, 18])
@torch.no_grad()
def test_batched_windows_equal_the_stock_tower(presets, side):
    """At 18 cells and 112 px, as in the paper, windows come in three sizes."""
    tower = AutoModelForImageTextToText.from_pretrained(presets["qwen"].parent / "backbone").model.visual
    tower.window_size = tower.config.window_size = 112
    pixels = torch.randn(4 * side**2, 1176)
    stock = tower(pixels, grid_thw=torch.tensor([[1, 2 * side, 2 * side]])).pooler_output
    torch.testing.assert_close(QwenVision(tower, side)(pixels), stock, atol=1e-4, rtol=0)
