"""What users may set about an engine. The node's parameters and the commands' flags are made from these."""

from pydantic import Field

from spatime_ros.model.config import MemoryConfig, RuntimeConfig


class EngineOptions(RuntimeConfig):
    model: str = Field(default="small", description="a preset, a preset's YAML file or a checkpoint folder")
    window: int = Field(
        default=0, ge=0, description="past rounds that the language model sees; 0 is the model's own"
    )
    geometry_window: int = Field(
        default=0,
        ge=0,
        le=1000,
        description="past frames that geometry sees besides the first; 0 is the model's own",
    )
    pool: int = Field(
        default=0, ge=0, description="rounds that open questions may hold together; 0 is the model's own"
    )
    unbounded: bool = Field(default=False, description="forget nothing, as in the paper")

    def memory(self, default: MemoryConfig) -> MemoryConfig:
        chosen = {name: value for name in MemoryConfig.model_fields if (value := getattr(self, name))}
        return default.model_copy(update=chosen)


class NodeOptions(EngineOptions):
    max_goals: int = Field(default=8, ge=1, description="goals that may be open at once")
    default_timeout: float = Field(
        default=120.0, gt=0, description="seconds of stream time for a goal that sets none"
    )
    camera_timeout: float = Field(
        default=10.0, gt=0, description="seconds of wall time that a goal waits for a frame"
    )
    backlog: int = Field(
        default=2, ge=1, description="rounds that may wait for a busy model; older ones are skipped"
    )
