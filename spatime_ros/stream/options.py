"""What users may set about an engine. The node's parameters and the commands' flags are made from these."""

from dataclasses import dataclass, fields, replace
from typing import Literal

from spatime_ros.model.config import MemoryConfig, RuntimeConfig
from spatime_ros.settings import Count, Index, Positive, option


@dataclass(frozen=True, kw_only=True)
class EngineOptions(RuntimeConfig):
    model: str = option("small", "a preset, a preset's YAML file or a checkpoint folder")
    sensors: Literal["auto", "both", "depth", "pose", "none"] = option(
        "auto", "which of depth and pose to use where they exist: auto, both, depth, pose or none"
    )
    window: Index = option(0, "past rounds that the language model sees; 0 is the model's own")
    geometry_window: Index = option(
        0, "past frames that geometry sees besides the first; 0 is the model's own"
    )
    pool: Index = option(0, "rounds that open questions may hold together; 0 is the model's own")
    unbounded: bool = option(False, "forget nothing, as in the paper")

    def sensor_names(self) -> tuple[str, ...]:
        return tuple(name for name in ("depth", "pose") if self.sensors in ("auto", "both", name))

    def memory(self, default: MemoryConfig) -> MemoryConfig:
        return replace(
            default, **{f.name: value for f in fields(default) if (value := getattr(self, f.name))}
        )


@dataclass(frozen=True, kw_only=True)
class NodeOptions(EngineOptions):
    max_goals: Count = option(8, "goals that may be open at once")
    default_timeout: Positive = option(120.0, "seconds of stream time for a goal that sets none")
    camera_timeout: Positive = option(10.0, "seconds of wall time that a goal waits for a frame")
    backlog: Count = option(2, "rounds that may wait for a busy model; older ones are skipped")
