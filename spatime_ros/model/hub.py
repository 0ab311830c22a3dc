"""Finds published weights, in a folder or on the Hugging Face hub."""

from collections.abc import Sequence
from pathlib import Path

from huggingface_hub import snapshot_download

from spatime_ros.errors import SpaTimeError, first_line


def locate(weights: str, files: Sequence[str] = ("*.json", "*.safetensors")) -> Path:
    """The local path of `weights`. Of a hub model, only `files` are downloaded."""
    if (path := _find_local(weights, files)) is not None:
        return path
    try:
        return Path(snapshot_download(weights, allow_patterns=list(files)))
    except Exception as error:  # the hub client raises its HTTP library's errors as well as its own
        raise SpaTimeError(
            f"The weights '{weights}' are no folder here and could not be downloaded ({first_line(error)}); "
            "check the name and the network, or set `weights` in the model's YAML to their folder."
        ) from error


def _find_local(weights: str, files: Sequence[str]) -> Path | None:
    """Asks no server: on a robot's Wi-Fi, which often leads nowhere, a request can hang for minutes."""
    if (path := Path(weights).expanduser()).exists():
        return path
    try:
        snapshot = Path(snapshot_download(weights, allow_patterns=list(files), local_files_only=True))
    except (OSError, ValueError):  # not cached, or not a model's name
        return None
    # Older hub clients hand out what an interrupted download left.
    interrupted = any(snapshot.parents[1].glob("blobs/*.incomplete"))
    return snapshot if not interrupted and all(any(snapshot.glob(name)) for name in files) else None
