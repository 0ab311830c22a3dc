import csv
import json
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from spatime_ros.model.config import GeometryConfig, VitConfig, find_model
from spatime_ros.model.geometry.aggregator import MEAN, SPECIAL, STD
from spatime_ros.model.geometry.build import load_geometry, random_geometry
from spatime_ros.model.geometry.cache import GeometryCache
from spatime_ros.model.pixels import normalize


@pytest.fixture
def vectors(test_data):
    return test_data / "streamvggt_vectors"


def reference_config(vectors, weights, fused_pair=-1):
    sizes = json.loads((vectors / "config.json").read_text())["model"]
    width = sizes["embed_dim"]
    return GeometryConfig(
        kind="streamvggt",
        weights=str(weights),
        frame_size=sizes["img_size"],
        vit=VitConfig(
            width=width, depth=sizes["vit_depth"], heads=sizes["vit_num_heads"], native_size=sizes["img_size"]
        ),
        width=width,
        heads=sizes["num_heads"],
        pairs=sizes["depth"],
        fused_pair=fused_pair % sizes["depth"],
        projector_width=1,
    )


def cases(vectors):
    inputs, expected = load_file(vectors / "inputs.safetensors"), load_file(vectors / "expected.safetensors")
    names = json.loads((vectors / "config.json").read_text())["cases"]
    assert names
    for name in names:
        outputs = {
            key.partition(".")[2]: value for key, value in expected.items() if key.startswith(f"{name}.")
        }
        yield inputs[f"{name}.frames_uint8"] / 255, outputs


def assert_matches(actual, expected):
    torch.testing.assert_close(torch.stack(actual), expected, atol=5e-6, rtol=0)


@torch.no_grad()
def test_streamvggt_matches_reference(vectors):
    aggregator = load_geometry(reference_config(vectors, vectors / "weights.safetensors"))
    for frames, expected in cases(vectors):
        cache = GeometryCache()
        outputs = [list(aggregator.pair_outputs(frame, cache)) for frame in frames]
        for name, pair in {"layer0": 0, "penultimate": -2, "last": -1}.items():
            assert_matches([pairs[pair] for pairs in outputs], expected[name])
        patches = [aggregator.patch_embed(normalize(frame, MEAN, STD)) for frame in frames]
        assert_matches(patches, expected["patch_embed"])


@torch.no_grad()
def test_window_matches_reference(vectors):
    aggregator = load_geometry(reference_config(vectors, vectors / "weights.safetensors"))
    for frames, expected in cases(vectors):
        cache = GeometryCache(window=1)
        for _ in range(2):  # the second time over what the first left in the buffers
            outputs = [list(aggregator.pair_outputs(frame, cache))[-1] for frame in frames]
            assert_matches(outputs, expected["last_first_plus_window1"])
            cache.reset()


@torch.no_grad()
def test_published_file_loads_as_it_is_and_later_pairs_are_skipped(vectors, tmp_path):
    published = load_file(vectors / "weights.safetensors")
    assert any(key.startswith("camera_head.") for key in published)
    torch.save(published, tmp_path / "checkpoints.pth")
    config = reference_config(vectors, tmp_path, fused_pair=-2)
    aggregator = load_geometry(config)
    assert len(aggregator.global_blocks) == config.pairs - 1
    for frames, expected in cases(vectors):
        cache = GeometryCache()
        outputs = [aggregator(frame, cache).flatten(0, 1) for frame in frames]
        assert_matches(outputs, expected["penultimate"][:, SPECIAL:])


def test_full_size_matches_manifest(vectors):
    with (vectors / "streamvggt_full_manifest.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["key"].startswith("aggregator.")]
    paper = find_model("paper")[0].geometry
    with torch.device("meta"):
        aggregator = random_geometry(replace(paper, fused_pair=paper.pairs - 1))
    ours = aggregator.state_dict(prefix="aggregator.")
    assert {key: ",".join(map(str, value.shape)) for key, value in ours.items()} == {
        row["key"]: row["shape"] for row in rows
    }
