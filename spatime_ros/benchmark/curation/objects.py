"""From a question's words to a scene's boxes (Sec. 5.3)."""

import re
from collections.abc import Sequence

from spatime_ros.scenes.scene import Box

# The data sets' labels that the questions call by another name.
VOCABULARY = {
    "tv monitor": "tv",
    "couch": "sofa",
    "office chair": "chair",
    "trash can": "trash bin",
    "recycling bin": "trash bin",
    "mouse": "computer mouse",
    "ceiling lamp": "ceiling light",
    "bookshelves": "bookshelf",
    "shoe": "shoes",
}
_NAMES = {  # each group holds a name, or a list of them
    "object_counting": r"How many (.+)\(s\)",
    "object_size_estimation": r"height\) of the (.+), measured",
    "object_abs_distance": r"distance between the (.+?) and the (.+) \(in meters\)",
    "object_rel_distance": r"these objects \((.+)\) is the closest to the (.+?)\?",
    "object_rel_direction": r"standing by the (.+) and facing the (.+), is the (.+?) to (?:my|the) ",
    "obj_appearance_order": r"in the video: (.+)\?",
    "route_planning": r"beginning \w+ the (.+?),? (?:and facing|facing|with your back to) "
    r"(?:the )?(.+?)\. .*?navigate to (?:the )?(.+?)\.",
}


def names_in(question_type: str, text: str) -> list[str]:
    """The objects that a VSI-Bench question names. A route's are free text."""
    pattern = next((pattern for kind, pattern in _NAMES.items() if question_type.startswith(kind)), None)
    match = re.search(pattern, " ".join(text.split())) if pattern else None
    return [name for group in match.groups() for name in group.split(", ")] if match else []


def category(label: str) -> str:
    plain = " ".join(label.replace("_", " ").lower().split())
    return VOCABULARY.get(plain, plain)


def resolve(name: str, boxes: Sequence[Box]) -> list[Box]:
    """The boxes of that category, or else those that end in it: a coffee table is a table."""
    wanted = category(name)
    exact = [box for box in boxes if category(box.label) == wanted]
    return exact or [box for box in boxes if category(box.label).endswith(f" {wanted}")]
