"""The GPU path, as far as a CPU can test it. Where there is a GPU, the same tests run on it too."""

import pytest
import torch
from peft.tuners.lora import LoraLayer
from tiny import as_if_trained, hold_states, picture, record_passes, write_preset
from torch._dynamo.utils import counters
from torch.utils._python_dispatch import TorchDispatchMode

from spatime_ros.engine.engine import Engine
from spatime_ros.model import runtime
from spatime_ros.model.build import random_model
from spatime_ros.model.checkpoint import save_checkpoint
from spatime_ros.model.config import MemoryConfig, RuntimeConfig, find_model
from spatime_ros.model.cpu import features
from spatime_ros.model.cpu.int8 import Int8Linear
from spatime_ros.model.runtime import load_model
from spatime_ros.question import Question

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
on_each_device = pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])


@pytest.fixture
def load(config, tmp_path):
    save_checkpoint(as_if_trained(config), tmp_path)
    return lambda **flags: load_model(config, tmp_path, RuntimeConfig(**{"dtype": "float32"} | flags))


def streamed(model, warmed=lambda: None):
    engine = Engine(model, MemoryConfig(window=3, geometry_window=2), answer_tokens=2)
    engine.warm_up()
    warmed()
    hold_states(model)
    passes = record_passes(model)
    for number in range(8):
        engine.ask(Question("How far? " * (1 + number)))
        engine.step(number, picture(number))
    return torch.cat([hidden for runs in passes for hidden in runs]).float().cpu()


def relative_error(model):
    """Against the model as it was trained: unmerged, in float32 on the CPU."""
    exact = streamed(as_if_trained(model.config))
    return (streamed(model) - exact).norm() / exact.norm()


@on_each_device
@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 2e-3), ("float16", 0.02), ("bfloat16", 0.1)])
def test_each_dtype_is_close_to_float32_on_the_cpu(load, device, dtype, tolerance):
    model = load(device=device, dtype=dtype)
    assert {parameter.dtype for parameter in model.parameters()} == {getattr(torch, dtype)}
    assert not any(isinstance(module, LoraLayer) for module in model.modules())
    assert relative_error(model) < tolerance


@pytest.mark.skipif(not features.has_int8(), reason="needs an x86 CPU")
def test_int8_is_close_to_float32_even_with_an_outlying_channel(load):
    assert 0 < relative_error(load(device="cpu", dtype="int8")) < 0.15
    layer, rows = torch.nn.Linear(128, 32).requires_grad_(False), torch.randn(20, 128)
    layer.weight[:, 5], rows[:, 5] = 0, 100
    assert (Int8Linear(layer)(rows) - layer(rows)).norm() < 0.1 * layer(rows).norm()  # 0.2 unrotated


@pytest.mark.parametrize(
    ("vendor", "family", "extensions", "name"),
    [
        ("GenuineIntel", 6, "avx2 bf16", "bfloat16"),
        ("GenuineIntel", 6, "avx2", "int8"),
        ("GenuineIntel", 6, "", "float32"),
        ("AuthenticAMD", 25, "avx2", "int8"),
        ("AuthenticAMD", 23, "avx2", "float32"),
    ],
)
def test_the_cpus_features_choose_the_dtype(config, monkeypatch, vendor, family, extensions, name):
    monkeypatch.setattr(features, "_field", {"vendor_id": vendor, "cpu family": str(family)}.get)
    monkeypatch.setattr(features, "has_onednn", lambda dtype: True)
    monkeypatch.setattr(torch.cpu, "_is_avx2_supported", lambda: "avx2" in extensions)
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: "bf16" in extensions)
    assert runtime.dtype_name(config, RuntimeConfig(device="cpu")) == name


@on_each_device
def test_quantized_weights_take_4_bits(load, device):
    pytest.importorskip("bitsandbytes")
    model = load(device=device, quantize=True)
    layer = model.backbone.decoder.layers[0].mlp.up_proj
    assert 2 * layer.weight.nbytes == layer.in_features * layer.out_features
    assert 0 < relative_error(model) < 0.7  # random weights bear it badly; unrelated outputs give 1.4


@on_each_device
def test_warm_up_leaves_nothing_to_compile(load, device, monkeypatch):
    if device == "cpu":  # traces as on a GPU, without a minute of C++ compilation
        real = torch.compile
        monkeypatch.setattr(torch, "compile", lambda *args, **kwargs: real(*args, **kwargs, backend="eager"))
    torch.compiler.reset()
    counters.clear()
    graphs = []
    compiled = streamed(
        load(device=device, compile=True), lambda: graphs.append(counters["stats"]["unique_graphs"])
    )
    assert 0 < graphs[0] == counters["stats"]["unique_graphs"]
    assert not counters["graph_break"]
    torch.testing.assert_close(compiled, streamed(load(device=device)), atol=1e-2, rtol=0)


class Reads(TorchDispatchMode):
    """Counts copies from the meta device to the CPU. Any other look at a meta tensor's values raises."""

    count = 0

    def __torch_dispatch__(self, op, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if op is torch.ops.aten._to_copy.default and args[0].is_meta and str(kwargs.get("device")) == "cpu":
            self.count += 1
            return torch.zeros(args[0].shape)
        return op(*args, **kwargs)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_a_round_reads_nothing_from_the_device_but_the_states(config, dtype):
    """Meta tensors have no values. They also take the CUDA kernels' branch, and so check its shapes."""
    with torch.device("meta"):
        model = random_model(config, dtype)
    engine = Engine(model, MemoryConfig(window=2, geometry_window=1))
    engine.ask(Question("How far?"))
    with Reads() as reads:
        for number in range(6):
            engine.step(number, picture(number))
    assert reads.count == 6


@pytest.mark.parametrize(("tied", "place"), [(False, "cpu"), (True, "meta")])
def test_the_embeddings_leave_the_device_unless_they_are_the_head(tmp_path, tied, place):
    config, _ = find_model(str(write_preset(tmp_path, "qwen", tied=tied)))
    with torch.device("meta"):
        backbone = random_model(config).backbone
    with Reads():
        backbone.offload_embeddings()
    assert backbone.tables()[0].device.type == place
    assert backbone.head.weight.is_meta and backbone.embed([5, 6]).is_meta
