"""Reads the question files of VSTI-Bench and VSI-Bench, test and training alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from string import ascii_uppercase
from typing import Any

from spatime_ros.benchmark.jsonl import read_records
from spatime_ros.benchmark.records import VSI, VSTI, Name, Release
from spatime_ros.benchmark.templates import TEMPLATES, family_of
from spatime_ros.errors import SpaTimeError, first_line

NUMERIC = (
    *("camera_displacement", "camera_obj_abs_dist"),
    *("object_counting", "object_abs_distance", "object_size_estimation", "room_size_estimation"),
)
TEST_RELEASES: dict[tuple[Name, int], Release] = {
    (VSTI, 6042): "vsti-6042",
    (VSTI, 5736): "vsti-5736",
    (VSI, 5130): "vsi-5130",
}
_FRAMING = re.compile(r"<image>|These are frames of a video\.|(Please answer|Answer with) the .*")


@dataclass(frozen=True)
class SourceQuestion:
    id: str
    scene: str
    question_type: str
    text: str
    options: tuple[str, ...]  # without letters
    answer: str  # a number, or a letter
    training: bool


def read_questions(paths: Sequence[Path]) -> list[SourceQuestion]:
    questions: dict[str, SourceQuestion] = {}
    for path in paths:
        before = len(questions)
        for place, record in read_records(path):
            try:
                question = _parse(record)
            except (LookupError, TypeError, ValueError, AttributeError) as error:
                cause = f"it has no {error}" if isinstance(error, KeyError) else first_line(error)
                raise SpaTimeError(
                    f"Cannot use {place} ({cause}); give a question file of VSTI-Bench or VSI-Bench."
                ) from None
            if questions.setdefault(question.id, question) is not question:
                raise SpaTimeError(f"The id {question.id!r} in {place} is taken; give each question once.")
        if len(questions) == before:
            raise SpaTimeError(f"{path} holds no questions; download it again.")
    return list(questions.values())


def identify(questions: Sequence[SourceQuestion]) -> tuple[Name, Release]:
    """The files state no version, so a test release is known by its size."""
    timed = {family_of(question.question_type) in TEMPLATES for question in questions}
    if len(timed) > 1:
        raise SpaTimeError("The questions mix VSTI-Bench's types with others; build each benchmark apart.")
    name: Name = VSTI if timed.pop() else VSI
    if any(question.training for question in questions):
        return name, "vsti-train" if name == VSTI else "vsi-train"
    return name, TEST_RELEASES.get((name, len(questions)), "other")


def _parse(record: dict[str, Any]) -> SourceQuestion:
    if "problem" in record:  # a widespread copy of VSI-Bench, under Spatial-MLLM's names
        record = record | {
            "id": record["problem_id"],
            "question": record["problem"],
            "question_type": record["original_question_type"],
            "ground_truth": re.sub("</?answer>", "", record["solution"]),
            "video_path": record["path"],
        }
    if training := "conversations" in record:
        asked, answer = (turn["value"] for turn in record["conversations"])
        lines = [line for line in asked.splitlines() if not _FRAMING.fullmatch(line.strip())]
        text, _, listed = "\n".join(lines).partition("\nOptions:")
        options = listed.strip().splitlines()
    else:
        text, options, answer = record["question"], record.get("options") or [], record["ground_truth"]
    # Objects and times are found by their wording, which a word processor's no-break spaces would hide.
    if not (text := (text or "").replace("\xa0", " ").strip()):
        raise ValueError("its question is empty")
    kind = re.sub(r"(?<=^camera_movement_direction)_v\d$", "", record["question_type"])
    if kind in NUMERIC:  # such a record may carry options too
        options = []
        if not 0 <= float(answer) < float("inf"):
            raise ValueError(f"its answer {answer} is no size or count")
    else:
        options = [re.sub(r"^[A-Z]\. ", "", option.strip()) for option in options]
        answer = record.get("mc_answer") or answer
        if answer not in list(ascii_uppercase[: len(options)]):
            raise ValueError(f"its answer {answer!r:.40} is not the letter of an option")
    scene = record.get("scene_name") or PurePosixPath(record["video_path"]).stem
    return SourceQuestion(
        str(record["id"]), str(scene), kind, text, tuple(options), str(answer).strip(), training
    )
