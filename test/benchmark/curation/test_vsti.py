import random
from collections import Counter

import pytest
from staging import footage

from spatime_ros.benchmark.curation.footage import Dropped
from spatime_ros.benchmark.curation.question_files import SourceQuestion
from spatime_ros.benchmark.curation.vsti import convert_vsti
from spatime_ros.benchmark.templates import POSTFIX

SCENE = footage(127, duration=3036 / 24)  # 3,037 sensor frames fit the paper's Fig. A2
MOVE = "Approximately how far (in meters) did the camera move between frame 7 and frame 21 of 32?"


def convert(kind, text, options=(), protocol="paper", training=False, draws=60):
    source = SourceQuestion("1", "scene", kind, text, options, "A" if options else "1.5", training)
    return [convert_vsti(source, SCENE, protocol, random.Random(seed)) for seed in range(draws)]


@pytest.mark.parametrize(
    ("protocol", "times", "due"), [("paper", "27.68s and 83.04s", 83), ("corrected", "24.46s and 81.58s", 81)]
)
def test_times_of_the_papers_example(protocol, times, due):
    future = [item for item in convert("camera_displacement", MOVE, (), protocol) if item.channel == "future"]
    assert {item.question for item in future} == {
        f"How far (in meters) will the camera move between {times}?{POSTFIX}"
    }
    assert {(item.answer_round, item.answer, item.last_round) for item in future} == {(due, "1.5", 126)}


def test_asking_rounds_are_jittered_in_slots_of_the_32():
    items = convert("camera_displacement", MOVE, draws=600)
    asked = {
        c: {item.ask_round for item in items if item.channel == c} for c in ("future", "current", "past")
    }

    def rounds(slots):
        return {int(round(k / 32 * 3037 / 24, 2)) for k in slots}

    assert asked == {"future": rounds(range(2, 13)), "current": {83}, "past": rounds(range(22, 27))}
    assert all(item.answer_round == item.ask_round for item in items if item.channel != "future")


def test_training_files_take_the_channel_mix_of_table_a2():
    channels = Counter(
        item.channel for item in convert("camera_displacement", MOVE, training=True, draws=2000)
    )
    assert [channels[c] / 2000 for c in ("future", "current", "past")] == pytest.approx(
        [0.31, 0.17, 0.52], abs=0.03
    )


@pytest.mark.parametrize(
    ("kind", "source", "channel", "expected"),
    [
        (
            "camera_movement_direction",
            "During the sequence between frame 7 and frame 21 of 32, what was the primary consistent "
            "direction of the camera's movement relative to its orientation at the start? "
            "The options are Left and Right.",
            "future",
            "What will be the primary consistent direction of the camera's movement relative to its "
            "orientation from 27.68s to 83.04s?",
        ),
        (
            "camera_obj_abs_dist",
            "What is the approximate distance (in meters) between the camera (or the person filming) and the "
            "nearest point of the trash bin in frame 21 of 32?",
            "current",
            "At current time, what is the approximate distance (in meters) between the camera (or the person "
            "filming) and the nearest point of the trash bin?" + POSTFIX,
        ),
        (
            "camera_obj_rel_dist_v3",
            "Measuring from the closest point of each object, which of these objects (night stand, {bed}) is "
            "the closest to the camera in frame 21 of 32?",
            "future",
            "Measuring from the closest point of each object at 83.04s, which of these objects (night stand, "
            "{bed}) will be the closest to the camera?",
        ),
        (
            "obj_obj_relative_pos_lr",
            "In frame 21 of 32, relative to keyboard, is computer mouse to the [Left/Right]?",
            "future",
            "At 83.04s, will computer mouse be to the [Left/Right] relative to keyboard?",
        ),
        (
            "obj_obj_relative_pos_nf",
            "In frame 21 of 32, relative to the camera, is backpack [Near/Far] compared to trash bin?",
            "past",
            "Looking back, at 83.04s, relative to trash bin, is backpack to the [Near/Far]?",
        ),
    ],
)
def test_wordings_of_figure_a3(kind, source, channel, expected):
    assert {item.question for item in convert(kind, source, ("x", "y")) if item.channel == channel} == {
        expected
    }


def test_the_last_frame_is_due_within_the_stream():
    short = footage(2, duration=1.5)
    source = SourceQuestion("1", "scene", "camera_displacement", MOVE.replace("21", "32"), (), "1", False)
    assert {convert_vsti(source, short, "paper", random.Random(s)).answer_round for s in range(20)} == {1}


@pytest.mark.parametrize("text", ["How far did it go?", MOVE.replace("21", "33"), MOVE.replace("21", "2")])
def test_a_question_without_usable_frames_is_dropped(text):
    with pytest.raises(Dropped):
        convert("camera_displacement", text)
