"""Questions in English about a world of boxes, through the reader, the scene memory and the routing."""

import math
from dataclasses import replace
from itertools import count

import pytest
from fake_detector import camera_at
from made_scene import box, frame, measuring
from tiny import as_if_trained

from spatime_ros.engine.engine import Engine
from spatime_ros.frames.frame import SECOND
from spatime_ros.model.adapters import merge_adapters
from spatime_ros.model.build import untrained_model
from spatime_ros.model.config import MemoryConfig, find_model
from spatime_ros.question import Basis, ErrorCode, Question, State
from spatime_ros.storage import WriteError
from spatime_ros.stream.door import FrontDoor
from spatime_ros.stream.offline import answer_offline

ROOM = (
    box("couch", (5, 0.8, 0), (5.9, 2.8, 0.8)),
    box("chair", (4, -1.5, 0), (4.5, -1, 0.9)),
    box("chair", (7, -2.5, 0), (7.5, -2, 0.9)),
    box("refrigerator", (1.7, 6, 0), (2.4, 6.7, 1.8)),
)
# Four seconds ahead at 0.5 m/s, a quarter turn to the left in two, and four seconds ahead again.
WALK = [camera_at(t / 2, 0, 0, pitch=10) for t in range(5)] + [camera_at(2, 0, 45, pitch=10)]
WALK += [camera_at(2, t / 2, 90, pitch=10) for t in range(5)]


@pytest.fixture(scope="module")
def door(presets):
    model = untrained_model(find_model(str(presets["smol"]))[0])
    return FrontDoor(Engine(model, MemoryConfig(window=4), 2), measuring())


def walk(**sensors):
    return [frame(seconds, pose, ROOM, **sensors) for seconds, pose in enumerate(WALK)]


def ask(door, number, text, *options, frames=None, **goal):
    (trace,) = answer_offline(door, frames or walk(), [Question(text, options, number, **goal)])
    assert [f.round for f in trace.feedback[:1]] in ([], [trace.result.ask_round])
    assert all(f.state == State.STANDBY for f in trace.feedback[:-1])
    assert (State.RESPONSE in [f.state for f in trace.feedback]) == (
        not trace.result.error_code and not trace.result.forced
    )
    return trace.result


@pytest.mark.parametrize(
    ("number", "text", "due", "value", "slack"),
    [
        (0, "How far will the camera move between 2 s and 8 s?", 8, math.sqrt(2), 0),
        (10, "how far have you walked in total", 10, 4, 0),
        (10, "How far are we from the start, in feet?", 10, math.sqrt(8) / 0.3048, 0),
        (1, "How far will you move in the next three seconds?", 4, 1.5, 0),
        (8, "How many degrees did you turn in the last 5 seconds?", 8, 90, 0),
        (3, "How fast are you going?", 3, 0.5, 0),
        (0, "How fast are you going?", 1, 0.5, 0),
        (4, "How far is the sofa?", 4, 3.11, 0.15),
        (10, "How far was the couch at 2 s?", 10, 4.08, 0.15),
        (4, "How far away is the chair?", 4, 2.24, 0.15),
        (0, "How far is the fridge?", 6, 6, 0.15),
        (10, "How many chairs have you seen?", 10, 2, 0),
        (10, "How many beds are there?", 10, 0, 0),
        (4, "What is the distance between the couch and the chair?", 4, 1.87, 0.2),
        (10, "How tall is the fridge in centimetres?", 10, 180, 20),
        (10, "When did you first see the fridge?", 10, 6, 0),
        (10, "How long ago did you last see a chair?", 10, 6, 0),
        (10, "How far is the nearest obstacle ahead?", 10, 4, 0.05),
    ],
)
def test_a_quantity_is_measured_in_its_round(door, number, text, due, value, slack):
    result = ask(door, number, text)
    assert (result.error_msg, result.basis, result.answer_round) == ("", Basis.MEASURED, due)
    assert result.value == pytest.approx(value, abs=slack + 1e-6) and result.understood


@pytest.mark.parametrize(
    ("number", "text", "due", "start"),
    [
        (4, "Is there an elephant?", 4, "No. No elephant has been seen."),
        (10, "Are we more than 3 m from where we started?", 10, "No. It is 2.83 m"),
        (10, "Have you seen a sofa?", 10, "Yes."),
        (10, "Can you see a sofa?", 10, "No."),
        (0, "Tell me when a fridge appears.", 6, "Yes."),
        (0, "Tell me when a chair comes within 2.4 m.", 4, "Yes."),
        (2, "Which side is the couch on?", 2, "Left."),
        (2, "Is the couch on your right?", 2, "No."),
        (4, "Which is closer, the couch or the chair?", 4, "The chair"),
        (10, "Which way did you move between 4 s and 10 s?", 10, "Left."),
        (6, "Have you moved in the last two seconds?", 6, "No."),
        (8, "Am I stuck?", 8, "No."),
        (10, "Can I drive 5 m ahead?", 10, "No. The clearance is 4.0"),
        (10, "Can I drive 3 m ahead?", 10, "Yes. The clearance is 4.0"),
    ],
)
def test_a_verdict_leads_its_answer(door, number, text, due, start):
    result = ask(door, number, text)
    assert (result.error_msg, result.basis, result.answer_round) == ("", Basis.MEASURED, due)
    assert result.answer.startswith(start) and "safe" not in result.answer
    assert math.isnan(result.value) != ("clearance" in start)


def test_an_object_comes_with_its_position_and_of_several_the_nearest_is_named(door):
    result = ask(door, 10, "Where is the chair?")
    assert result.position == pytest.approx((4.25, -1.25, 0.45), abs=0.3)
    assert "nearest chair of 2" in result.answer and "to the right" in result.answer


@pytest.mark.parametrize(
    ("text", "options", "index"),
    [
        ("Which way did the camera move from 0 s to 4 s?", ["A. Left", "B. Forward", "C. Backward"], 1),
        ("How far have you travelled in total?", ["under 2 m", "2 to 5 m", "over 5 m"], 1),
        ("Which is closest to the camera?", ["couch", "fridge", "chair"], 0),
        ("Is there a piano?", ["yes", "no"], 1),
        ("Which appeared first, the fridge or the couch?", ["fridge", "couch"], 1),
        (
            "If I am standing by the couch and facing the fridge, is the chair to my left, right, or back?",
            ["back", "right", "left"],
            2,  # 122° to the left
        ),
    ],
)
def test_the_option_that_fits_is_chosen(door, text, options, index):
    result = ask(door, 10, text, *options)
    assert (result.error_msg, result.basis, result.option_index) == ("", Basis.MEASURED, index)


@pytest.mark.parametrize(
    ("text", "options", "sensors", "cause"),
    [
        ("How far did you move in the last 2 s?", (), {"poses": False}, "no poses"),
        ("How far will you move in the next 5 s?", (), {"poses": False}, "no poses"),
        ("How far is the couch?", (), {"depth": False, "poses": False}, "no depth"),
        ("How far is the nearest obstacle?", (), {"depth": False}, "no depth"),
        ("How many chairs are there?", (), {"depth": False}, "depth and poses"),
        ("How far did you move in the last minute?", (), {}, "before the stream"),
        ("What is the size of this room in square meters?", (), {}, "only guess"),
        ("Is there a red couch?", (), {}, "cannot check 'red'"),
        ("Can I drive 2 m backwards?", (), {}, "turn the camera"),
        ("How many chairs are there?", ("5", "7"), {}, "None of the options"),
    ],
)
def test_what_nothing_can_answer_is_refused_at_once(door, text, options, sensors, cause):
    result = ask(door, 4, text, *options, frames=walk(**sensors), answer_on_timeout=True)
    assert (result.error_code, result.answer, result.ask_round) == (ErrorCode.NO_EVIDENCE, "", 4)
    assert cause in result.error_msg and math.isnan(result.value)


def test_a_camera_alone_gives_presence_waits_and_sides(door):
    frames = walk(depth=False, poses=False)
    assert ask(door, 0, "Tell me when the fridge appears", frames=frames).answer_round == 6
    assert ask(door, 9, "Have you seen a couch?", frames=frames).answer.startswith("Yes")
    assert ask(door, 1, "Is the couch on the left or the right?", frames=frames).answer.startswith("Left")


def test_the_chair_beside_the_armchair_is_another_one(door):
    things = (box("armchair", (3, 0.5, 0), (3.8, 1.3, 0.9)), box("chair", (4, -1.5, 0), (4.5, -1, 0.9)))
    frames = [frame(seconds, pose, things) for seconds, pose in enumerate(WALK[:2])]
    assert ask(door, 1, "Is the chair left or right of the armchair?", frames=frames).answer.startswith(
        "Right"
    )


def test_depth_alone_measures_what_is_in_view(door):
    result = ask(door, 10, "How far is the fridge?", frames=walk(poses=False))
    assert result.value == pytest.approx(4, abs=0.15) and result.position is None


def test_sensors_that_are_switched_off_are_not_measured_with(door):
    blind = replace(door, measuring=replace(door.measuring, sensors=frozenset({"depth"})))
    assert ask(blind, 4, "How far have you walked?").error_code == ErrorCode.NO_EVIDENCE


def test_nothing_is_measured_across_a_jump_in_the_poses(door):
    frames = [frame(t, camera_at(t / 2 - 9 * (t >= 4), 0)) for t in range(8)]
    assert "jump at 4 s" in ask(door, 7, "How far did you move from 2 s to 6 s?", frames=frames).error_msg
    assert ask(door, 7, "How far did you move from 4 s to 6 s?", frames=frames).value == pytest.approx(1)


def test_the_path_follows_the_poses_between_rounds(door):
    frames = [frame(t / 4, camera_at(0.5 * (t % 2), 0), depth=False) for t in range(9)]
    assert ask(door, 2, "How far have you travelled?", frames=frames).value == pytest.approx(4)


def test_a_timeout_says_what_never_came_and_forces_only_what_was_measured(door):
    result = ask(door, 0, "How far is the piano?", timeout=3, answer_on_timeout=True)
    assert result.error_code == ErrorCode.TIMEOUT and "No piano has been seen" in result.error_msg
    result = ask(door, 0, "How far will you move between 1 s and 9 s?", timeout=3, answer_on_timeout=True)
    assert (result.forced, result.answer_round, result.value) == (True, 3, pytest.approx(1))
    assert result.understood.endswith("from 1 s to 3 s")


@pytest.mark.parametrize("start", [0, 3 * 3600, 3 * 86400])
def test_times_fall_in_the_right_round_however_old_the_stream_is(door, start):
    frames = walk()[: bool(start)] + [replace(f, stamp=f.stamp + start * SECOND) for f in walk()]
    due = {
        f"How far will the camera move between {start + 2} s and {start + 7.6} s?": 7,
        "How far will you go in the next 4 seconds?": 6,
        "How far will the couch be two seconds from now?": 4,
        "How far did you move in the last 2 seconds?": 2,
        f"Describe the floor at {start + 4} s.": 4,
        "What colour is the wall 3 seconds from now?": 5,
    }
    traces = answer_offline(door, frames, [Question(text, ask_round=start + 2) for text in due])
    assert [trace.result.answer_round - start for trace in traces] == list(due.values())
    assert [trace.result.basis for trace in traces] == [Basis.MEASURED] * 4 + [Basis.MODEL] * 2


def test_the_model_is_not_asked_about_a_time_that_has_left_its_window(door):
    assert ask(door, 10, "Describe what you saw at 8 s.").answer_round == 10
    result = ask(door, 10, "Describe what you saw at 2 s.")
    assert (result.error_code, result.basis) == (ErrorCode.NO_EVIDENCE, Basis.MODEL)


def test_with_answers_model_nothing_is_measured(door):
    result = ask(FrontDoor(door.engine), 4, "How far did you move between 1 s and 3 s?")
    assert (result.basis, result.understood, result.answer_round) == (Basis.MODEL, "", 4)


def test_a_model_that_estimates_takes_over_only_where_a_sensor_is_lacking(door, presets):
    model = as_if_trained(replace(find_model(str(presets["smol"]))[0], estimates=True))
    merge_adapters(model)
    estimating, text = replace(door, engine=Engine(model, answer_tokens=2)), "How far will you move in 2 s?"
    assert ask(estimating, 2, text).basis == Basis.MEASURED
    result = ask(estimating, 2, text, frames=walk(poses=False))
    assert (result.basis, result.answer_round) == (Basis.MODEL, 4)


def test_a_map_that_cannot_be_saved_keeps_the_answers_before_it(door, tmp_path, monkeypatch):
    saving, saves = FrontDoor(door.engine, measuring(tmp_path / "map.db")), count()

    def save(*_):
        if next(saves) >= 5:
            raise WriteError("The disk is full.")

    monkeypatch.setattr(saving.measuring.objects.file, "save", save)
    questions = [Question("How far away is the couch?", (), number) for number in (3, 8)]
    early, late = (trace.result for trace in answer_offline(saving, walk(), questions))
    assert early.value > 0 and not early.error_code
    assert (late.error_code, late.error_msg) == (ErrorCode.INFERENCE_FAILED, "The disk is full.")
