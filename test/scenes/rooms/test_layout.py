import itertools

import numpy as np
import pytest

from spatime_ros.scenes.rooms.layout import plan_layout

LATTICE = np.array(list(itertools.product(np.linspace(-0.499, 0.499, 6), repeat=3)))


@pytest.fixture(scope="module")
def layouts():
    return [plan_layout(np.random.default_rng(seed)) for seed in range(25)]


def points_in(box):
    return box.center + LATTICE * box.size @ box.axes


def holds(box, points):
    return (np.abs((points - box.center) @ box.axes.T) < box.size / 2).all(axis=1)


def test_a_room_holds_eight_to_twelve_pieces_within_its_walls(layouts):
    for layout in layouts:
        assert 8 <= len(layout.pieces) <= 12
        points = np.vstack([points_in(piece.box) for piece in layout.pieces])
        assert (np.abs(points - [0, 0, layout.size[2] / 2]) < layout.size / 2).all()


def test_pieces_do_not_overlap(layouts):
    for layout in layouts:
        for a, b in itertools.permutations([piece.box for piece in layout.pieces], 2):
            assert not holds(a, points_in(b)).any(), (a.label, b.label)


def test_every_piece_rests_on_the_floor_or_on_another(layouts):
    raised = set()
    for layout in layouts:
        for box in (piece.box for piece in layout.pieces):
            below = box.center - [0, 0, box.size[2] / 2 + 0.01]
            if below[2] > 0:
                raised.add(box.label)
                assert any(holds(piece.box, below[None]) for piece in layout.pieces)
    assert raised == {"lamp", "tv"}


def test_sofas_and_beds_face_into_the_room(layouts):
    boxes = [piece.box for layout in layouts for piece in layout.pieces if piece.box.label in ("sofa", "bed")]
    assert boxes
    assert all(box.axes[0] @ box.center < 0 for box in boxes)


def test_unseen_rooms_share_no_model_with_the_others(layouts):
    unseen = [plan_layout(np.random.default_rng(seed), unseen=True) for seed in range(25)]
    ours, theirs = ({piece.model for room in rooms for piece in room.pieces} for rooms in (layouts, unseen))
    assert len(theirs) > 12 and not ours & theirs
