"""Everything that shapes a model's input. Presets and checkpoints store it as YAML."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from spatime_ros.errors import SpaTimeError
from spatime_ros.settings import Settings, read_yaml

FORMAT_VERSION = 1
PRESETS = Path(__file__).parent / "presets"
CONFIG_FILE = "spatime.yaml"  # what makes a folder a checkpoint


class BackboneConfig(Settings):
    weights: str  # a hub id or a folder
    frame_size: PositiveInt  # frames are stretched to this square, then trimmed to whole tokens
    architecture: dict[str, Any] | None = None  # a transformers config, for building with no download


class VitConfig(Settings):
    """The DINOv2 that embeds patches."""

    width: PositiveInt
    depth: PositiveInt
    heads: PositiveInt
    native_size: PositiveInt = 518  # the side, in pixels, that its position embedding was trained at


class GeometryConfig(Settings):
    # `streamvggt`: `weights` holds the whole encoder. `dinov2`: it holds the patch embedding alone, and the
    # frame and global blocks belong to our checkpoint.
    kind: Literal["streamvggt", "dinov2"]
    weights: str
    frame_size: PositiveInt
    vit: VitConfig
    width: PositiveInt
    heads: PositiveInt
    pairs: PositiveInt  # pairs of a frame block and a global block
    fused_pair: NonNegativeInt  # the pair whose output is fused; later ones are never built
    projector_width: PositiveInt


class AdapterConfig(Settings):
    rank: PositiveInt
    alpha: PositiveInt
    dropout: float = Field(ge=0, lt=1)
    # Train the embedding and the head whole, as the paper does, or only their three state-token rows.
    embeddings: Literal["full", "state_rows"]


class MemoryConfig(Settings):
    window: PositiveInt = 60  # past rounds that the language model sees
    geometry_window: PositiveInt = 7  # past frames that geometry sees, besides the stream's first
    pool: PositiveInt = 224  # rounds that all open questions may hold together
    unbounded: bool = False  # keep everything, as the paper does


class ModelConfig(Settings):
    format_version: Literal[1]
    backbone: BackboneConfig
    geometry: GeometryConfig | None  # None is the Streamo baseline
    adapter: AdapterConfig
    memory: MemoryConfig = MemoryConfig()
    system_prompt: str
    state_tokens: tuple[str, str, str] = ("</Silence>", "</Standby>", "</Response>")


class RuntimeConfig(Settings):
    """How a model runs on this machine. No checkpoint stores it."""

    device: str = Field(
        default="auto", pattern=r"^(auto|cpu|cuda(:(0|[1-9]\d*))?)$", description="auto, cpu, cuda or cuda:N"
    )
    dtype: Literal["auto", "float32", "bfloat16", "float16"] = Field(
        default="auto", description="auto (the fastest on the device), float32, bfloat16 or float16"
    )
    quantize: bool = Field(default=False, description="hold the language model's weights in 4 bits")
    compile: bool = Field(default=False, description="compile the encoders and MLPs with torch.compile")


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.iterdir())


def find_model(name: str) -> tuple[ModelConfig, Path | None]:
    """The config of a preset name, YAML file or checkpoint folder, and the folder if it is a checkpoint."""
    candidates = (
        [PRESETS / name, PRESETS / f"{name}.yaml"] if name in preset_names() else [Path(name).expanduser()]
    )
    path = next((path for path in candidates if name and path.exists()), None)
    if path is None:
        raise SpaTimeError(
            f"There is no model '{name}'; give a preset ({', '.join(preset_names())}), "
            "a preset's YAML file or a checkpoint folder."
        )
    if not path.is_dir():
        return _read(path), None
    if not (path / CONFIG_FILE).is_file():
        raise SpaTimeError(
            f"{path} is not a checkpoint, as it has no {CONFIG_FILE}; give a folder that training wrote."
        )
    return _read(path / CONFIG_FILE), path


def _read(path: Path) -> ModelConfig:
    values = read_yaml(path)
    version = values.get("format_version") if isinstance(values, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise SpaTimeError(
            f"{path} has format version {version}, and this release reads up to {FORMAT_VERSION}; "
            "upgrade spatime_ros."
        )
    return ModelConfig.checked(values, path)
