"""JSON files as people save them, and writing them so that a kill loses nothing."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from spatime_ros.errors import SpaTimeError


def read_records(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object of a JSON array or of JSON Lines, after where it stands, for use in errors."""
    text = _read_text(path)
    if text.lstrip().startswith("["):
        found = ((f"record {n} of {path}", record) for n, record in enumerate(_parse(text, path), start=1))
    else:
        lines = ((f"line {n} of {path}", line) for n, line in enumerate(text.split("\n"), start=1))
        found = ((place, _parse(line, place)) for place, line in lines if line.strip())
    for place, record in found:
        if not isinstance(record, dict):
            raise SpaTimeError(f"There is no JSON object in {place}; give one object for each question.")
        yield place, record


def read_json(path: Path) -> Any:
    return _parse(_read_text(path), path)


def write_json(path: Path, content: Any) -> None:
    _replace(path, [json.dumps(content, indent=1) + "\n"])


def write_records(path: Path, records: Iterable[Mapping[str, Any]]) -> None:
    _replace(path, (json.dumps(record) + "\n" for record in records))


def _replace(path: Path, lines: Iterable[str]) -> None:
    part = path.with_name(f".{path.name}.{os.getpid()}")
    with part.open("w", encoding="utf-8") as file:
        file.writelines(lines)
        file.flush()
        os.fsync(file.fileno())
    part.replace(path)


def _read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise SpaTimeError(f"Cannot read {path} ({error.strerror}); check the path.") from None
    except UnicodeDecodeError:
        raise SpaTimeError(f"{path} is not UTF-8 text; give a JSON file saved as UTF-8.") from None


def _parse(text: str, place: object) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise SpaTimeError(f"Cannot parse {place} ({error}); give a JSON array or JSON Lines.") from None
