"""Each processor is given the frame at the size that we choose, as it has its own rules for choosing one."""

import pytest
import torch
from PIL import Image
from tiny import picture
from transformers.models.qwen2_vl.image_processing_pil_qwen2_vl import Qwen2VLImageProcessorPil
from transformers.models.smolvlm.image_processing_pil_smolvlm import SmolVLMImageProcessorPil

from spatime_ros.model.backbones.build import load_backbone, random_backbone
from spatime_ros.model.config import find_model
from spatime_ros.model.hub import locate

SIZES = [(360, 540), (720, 400)]


def pixels(preset, rgb):
    with torch.device("meta"):
        backbone = random_backbone(find_model(preset)[0], torch.float32)
    return backbone.pixels(rgb)


@pytest.mark.parametrize("size", SIZES)
def test_qwen_pixels_equal_its_processors(size):
    rgb = picture(0, size)
    trimmed = Image.fromarray(rgb).resize((518, 518), Image.Resampling.BICUBIC).crop((0, 0, 504, 504))
    stock = Qwen2VLImageProcessorPil()(images=[trimmed], return_tensors="pt")
    assert stock["image_grid_thw"].tolist() == [[1, 36, 36]]
    torch.testing.assert_close(pixels("paper", rgb), stock["pixel_values"], atol=1e-6, rtol=0)


@pytest.mark.parametrize("size", SIZES)
def test_smol_pixels_equal_its_processors(size):
    rgb, backbone = picture(0, size), find_model("small-untrained")[0].backbone
    processor = SmolVLMImageProcessorPil.from_pretrained(
        locate(backbone.weights),
        do_resize=False,  # its first resize, which only prepares for splitting into tiles
        do_image_splitting=False,
        max_image_size={"longest_edge": backbone.frame_size},
    )
    stock = processor(images=[[Image.fromarray(rgb)]], return_tensors="pt")["pixel_values"][0, 0]
    torch.testing.assert_close(pixels("small-untrained", rgb), stock, atol=1e-6, rtol=0)


@torch.no_grad()
def test_smol_visual_tokens_equal_the_stock_towers_below_its_native_size():
    backbone = load_backbone(find_model("small-untrained")[0], torch.float32)
    frame = backbone.pixels(picture(0))
    ours = backbone.visual_tokens(frame)
    backbone.vision.config._attn_implementation = "sdpa"
    stock = backbone.connector(backbone.vision(frame[None]).last_hidden_state)[0]
    torch.testing.assert_close(ours, stock, atol=2e-3, rtol=1e-4)
