"""Generates questions that name no time, so that only evidence tells the model when to answer."""

import random
from collections import defaultdict
from collections.abc import Iterator

from spatime_ros.benchmark.curation.channels import ask_round_untimed
from spatime_ros.benchmark.curation.footage import Footage
from spatime_ros.benchmark.curation.objects import category
from spatime_ros.benchmark.curation.timed_questions import METRES, SPANS
from spatime_ros.benchmark.curation.visibility import Visibility
from spatime_ros.benchmark.curation.vsi import answer_round
from spatime_ros.benchmark.records import Item
from spatime_ros.benchmark.templates import UNTIMED
from spatime_ros.scenes.scene import Box


def untimed_questions(
    footage: Footage, index: Visibility, floor_area: float | None, count: int, rng: random.Random
) -> Iterator[Item]:
    """Up to `count` of each family. Counts and sizes are due by StreamVSI-Bench's rules."""
    rounds = footage.rounds
    instances = defaultdict(list)
    for box in index:
        instances[category(box.label)].append(box)
    seen = [(name, boxes) for name, boxes in instances.items() if all(index[box] for box in boxes)]
    alone = [(name, boxes[0]) for name, boxes in seen if len(boxes) == 1]

    def item(kind: str, name: str, answer: str, ask: int, due: int) -> Item:
        text = UNTIMED[kind].format(object=name)
        return footage.item(f"{footage.scene}/{kind}/{name}", kind, text, (), answer, ask, due)

    def by_rule(kind: str, name: str, boxes: list[Box], answer: str) -> Item:
        due = answer_round(kind, [boxes], index, rounds[-1])
        return item(kind, name, answer, ask_round_untimed(rounds, due, rng), due)

    # Several before one, or "1" would be the answer to nearly all.
    for name, boxes in sorted(rng.sample(seen, len(seen)), key=lambda entry: len(entry[1]) == 1)[:count]:
        yield by_rule("object_counting", name, boxes, str(len(boxes)))
    for name, box in rng.sample(alone, len(alone))[:count]:
        yield by_rule("object_size_estimation", name, [box], f"{100 * box.size.max():.0f}")
    if floor_area:
        yield by_rule("room_size_estimation", "room", [], f"{floor_area:.1f}")

    awaited = []
    for name, box in alone:
        first = min(index[box])
        before = [number for number in rounds if first - SPANS[1] <= number < first]
        pose = footage.frames[first].pose
        # With its pose lost, an earlier frame may have shown the object unnoticed.
        tracked = all(footage.frames[number].pose is not None for number in rounds if number < first)
        if before and tracked and pose is not None and METRES[0] <= (metres := box.distance(pose[:3, 3])):
            awaited.append(item("camera_obj_first_dist", name, f"{metres:.1f}", rng.choice(before), first))
    yield from rng.sample(awaited, len(awaited))[:count]
