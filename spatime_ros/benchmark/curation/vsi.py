"""VSI-Bench → StreamVSI-Bench: a question is due once its objects have been seen (Sec. 5.3)."""

import random
from collections.abc import Sequence

from spatime_ros.benchmark.curation.channels import ask_round_untimed
from spatime_ros.benchmark.curation.footage import Dropped, Footage
from spatime_ros.benchmark.curation.objects import names_in, resolve
from spatime_ros.benchmark.curation.question_files import SourceQuestion
from spatime_ros.benchmark.curation.visibility import Visibility
from spatime_ros.benchmark.records import Item
from spatime_ros.scenes.scene import Box

WHOLE_VIDEO = ("room_size_estimation", "route_planning")


def named_boxes(source: SourceQuestion, boxes: Sequence[Box]) -> list[list[Box]]:
    """The instances of each category that decides when the question is due."""
    if source.question_type in WHOLE_VIDEO:
        return []
    return [resolve(name, boxes) for name in names_in(source.question_type, source.text)]


def answer_round(kind: str, categories: list[list[Box]], index: Visibility, last_round: int) -> int:
    """The four rules of Appendix C."""
    if kind in WHOLE_VIDEO:
        return last_round
    if not categories:
        raise Dropped("its wording is unknown")
    if not all(categories):
        raise Dropped("an object that it names has no box")
    if kind == "object_counting":  # every instance must be seen
        categories = [[box] for box in categories[0]]
    views = [[view for box in boxes for view in index[box].items()] for boxes in categories]
    if not all(views):
        raise Dropped("an object that it names is never visible")
    if kind == "object_size_estimation":
        return max(views[0], key=lambda view: view[1])[0]
    return max(min(seen)[0] for seen in views)


def convert_vsi(
    source: SourceQuestion, footage: Footage, boxes: Sequence[Box], index: Visibility, rng: random.Random
) -> Item:
    kind = source.question_type
    due = answer_round(kind, named_boxes(source, boxes), index, max(footage.rounds))
    ask = ask_round_untimed(footage.rounds, due, rng)
    return footage.item(source.id, kind, source.text, source.options, source.answer, ask, due)
