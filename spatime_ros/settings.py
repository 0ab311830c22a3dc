"""Settings that are read from YAML and checked by name."""

from pathlib import Path
from typing import Any, TypeVar

import pydantic
import yaml

from spatime_ros.errors import SpaTimeError, first_line

T = TypeVar("T", bound="Settings")


class Settings(pydantic.BaseModel):
    """Immutable, and a misspelt key is an error."""

    model_config = pydantic.ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def checked(cls: type[T], values: Any, origin: object) -> T:
        try:
            return cls.model_validate(values)
        except pydantic.ValidationError as error:
            faults = "; ".join(
                f"{'.'.join(map(str, fault['loc'])) or 'top level'}: {fault['msg']}"
                for fault in error.errors()[:3]
            )
            raise SpaTimeError(f"Bad settings in {origin} ({faults}); correct them.") from error


def read_yaml(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return yaml.safe_load(file)
    except (OSError, yaml.YAMLError) as error:
        reason = " ".join(str(error).split()) or first_line(error)
        raise SpaTimeError(f"Cannot read {path} ({reason}); give a readable YAML file.") from error
