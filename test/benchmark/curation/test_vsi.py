import json
import random

import numpy as np
import pytest
from staging import cube, footage

from spatime_ros.benchmark.curation.footage import Dropped
from spatime_ros.benchmark.curation.objects import names_in, resolve
from spatime_ros.benchmark.curation.question_files import SourceQuestion, identify, read_questions
from spatime_ros.benchmark.curation.vsi import convert_vsi, named_boxes
from spatime_ros.benchmark.templates import UNTIMED
from spatime_ros.scenes.scene import Box

INDEX = {
    cube(0, 0, 0, label="chair"): {2: 0.1, 30: 0.2},
    cube(0, 0, 0, label="office chair"): {20: 0.1},
    cube(0, 0, 0, label="tv_monitor"): {9: 0.1, 14: 0.3, 15: 0.2},
    cube(0, 0, 0, label="coffee table"): {4: 0.1},
    cube(0, 0, 0, label="bed"): {},
}
APART = "Measuring from the closest point of each object, what is the distance between the {} (in meters)?"


def convert(kind, text, seed=0):
    source = SourceQuestion("1", "scene", kind, text, (), "2", False)
    return convert_vsi(source, footage(40), list(INDEX), INDEX, random.Random(seed))


@pytest.mark.parametrize(
    ("kind", "text", "due"),
    [
        ("object_counting", "How many chair(s) are in this room?", 20),
        ("object_abs_distance", APART.format("chair and the tv"), 9),
        ("obj_appearance_order", "What will be the order of the categories in the video: table, chair?", 4),
        ("object_size_estimation", UNTIMED["object_size_estimation"].format(object="tv"), 14),
        ("room_size_estimation", UNTIMED["room_size_estimation"], 39),
        ("route_planning", "You are a robot beginning at the bed facing the tv.", 39),
    ],
)
def test_the_four_answer_frame_rules(kind, text, due):
    assert convert(kind, text).answer_round == due


@pytest.mark.parametrize(("name", "reason"), [("bed", "never visible"), ("piano", "no box")])
def test_an_ungrounded_question_is_dropped(name, reason):
    with pytest.raises(Dropped, match=reason):
        convert("object_abs_distance", APART.format(f"chair and the {name}"))


def test_three_in_ten_late_questions_are_asked_early():
    late = [convert("object_abs_distance", APART.format("chair and the tv"), seed) for seed in range(1000)]
    early = [item.ask_round for item in late if item.channel == "future"]
    assert len(early) == pytest.approx(300, abs=40) and set(early) == set(range(9))
    soon = [convert("object_abs_distance", APART.format("chair and the table"), seed) for seed in range(50)]
    assert {(item.channel, item.ask_round) for item in soon} == {("current", 4)}


def test_a_longer_label_matches_only_where_the_name_itself_has_no_box():
    table, coffee, lamp = (cube(0, 0, 0, label=label) for label in ("Table", "coffee table", "table lamp"))
    assert resolve("table", [table, coffee, lamp]) == [table]
    assert resolve("table", [coffee, lamp]) == [coffee]


def test_names_come_out_of_every_real_question_and_resolve(test_data):
    questions = read_questions([test_data / "vsibench/questions.json"])
    assert identify(questions) == ("StreamVSI-Bench", "vsi-5130")
    named = {"object_counting": 1, "object_size_estimation": 1, "room_size_estimation": 0}
    named |= {"object_abs_distance": 2, "object_rel_distance": 5, "obj_appearance_order": 4}
    for question in questions:
        names, kind = names_in(question.question_type, question.text), question.question_type
        assert len(names) >= 3 if kind == "route_planning" else len(names) == named.get(kind, 3), question

    rooms = json.loads((test_data / "vsibench/arkitscenes_meta_info_val.json").read_text())
    ours = [question for question in questions if question.scene in rooms]
    assert len({question.scene for question in ours}) == 150
    for question in ours:
        boxes = [
            Box(label, np.array(box["centroid"]), np.array(box["axesLengths"]), np.eye(3))
            for label, instances in rooms[question.scene]["object_bbox"].items()
            for box in instances
        ]
        assert all(found := named_boxes(question, boxes)), question
        if question.question_type == "object_counting" and question.id != "80":  # 5 chairs, but 2 boxes
            assert len(found[0]) == int(question.answer)
        if question.question_type == "object_size_estimation":
            assert 100 * found[0][0].size.max() == pytest.approx(float(question.answer), abs=0.51)
