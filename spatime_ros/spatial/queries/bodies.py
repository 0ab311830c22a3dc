"""Finds the objects that a question names, as they lie from the camera at the time that it asks about."""

import math
from dataclasses import replace

from spatime_ros.spatial.detector.names import kinds_of, label_of
from spatime_ros.spatial.objects.found import MOVERS, Found
from spatime_ros.spatial.queries.answer import Missing, NotYet
from spatime_ros.spatial.queries.asking import Asking, no_depth
from spatime_ros.spatial.queries.body import Body, no_range
from spatime_ros.spatial.queries.shortlist import nearest_to_camera, pairs_within
from spatime_ros.spatial.queries.words import clock, moment, named
from spatime_ros.spatial.query import NOW, Thing
from spatime_ros.spatial.worlds import Viewpoint

ON, NEAR = 0.25, 1.0  # metres between the closest points
UNCHECKED = {"my", "our", "your"}  # details that single out nothing


def view_round(asking: Asking) -> int:
    """The round whose frame shows the time that is asked about. A busy detector may have skipped that one."""
    number = math.floor(asking.end)
    for then in (number, number - 1, number + 1):
        if then <= asking.round and asking.memory.objects.looked_at(then):
            if then != number:
                asking.note(f"The nearest frame that the detector saw is the one at {clock(then)}.")
            return then
    raise Missing(f"The detector has no record of the frame at {clock(number)}; ask about another time.")


def bodies(asking: Asking, thing: Thing | None, in_view: bool = False) -> Found[Body]:
    """All that fit, apart from their `detail`. None is any object."""
    found = _named(asking, thing.name if thing else None, in_view)
    for name, limit in ((thing.on, ON), (thing.near, NEAR)) if thing else ():
        if name and found.sure:
            if not asking.memory.has_depth:  # triangulation is too coarse for it
                raise Missing(no_depth(asking.memory))
            others = _named(asking, name, in_view=False)
            if not others.sure:
                raise Missing(f"No {name} has been seen, so what is by it is not known; ask without it.")
            pairs = pairs_within(found.sure, others.sure, limit)
            beside = dict.fromkeys(one for one, other in pairs if _beside(one, other, limit))
            found = Found(tuple(beside), found.in_doubt or others.in_doubt)
    return found


def the(asking: Asking, thing: Thing, among: tuple[Body, ...] | None = None) -> Body:
    """The one that is meant: of several, the nearest."""
    candidates = bodies(asking, thing, asking.query.in_view).sure if among is None else among
    candidates = _without_narrower(asking, thing, candidates)
    if not candidates:
        if asking.query.end != NOW and (
            asking.query.in_view or asking.memory.camera_in(asking.round) is None
        ):
            raise Missing(f"No {named(thing)} was in view at {clock(asking.end)}; ask about another time.")
        if (gone := left(asking, thing)) and gone.placed:
            raise NotYet(f"The {thing.name} is gone from where it was {moment(gone.placed.last_round)}.")
        seen = asking.memory.objects.seen(thing.name).sure and not (thing.on or thing.near)
        raise NotYet(f"No {named(thing)} {'is in view' if seen else 'has been seen'}.")
    check_detail(asking, thing, certain=len(candidates) == 1)
    if len(candidates) == 1:
        return candidates[0]
    if not (ranged := [body for body in candidates if body.has_range]):
        if asking.memory.has_poses and not asking.memory.has_depth:
            raise no_range(asking, thing.name)
        raise Missing(
            f"There is more than one {thing.name} in view, and no depth to tell which is the nearest."
        )
    asking.note(f"That is the nearest {thing.name} of {len(candidates)}.")
    return nearest_to_camera(ranged)


def left(asking: Asking, thing: Thing) -> Body | None:
    """Of those that are gone, the one that was seen last."""
    if thing.on or thing.near or (camera := viewpoint(asking)) is None:
        return None
    gone = [one for one in asking.memory.objects.find(thing.name).gone if one.world == camera.world]
    last = max(gone, key=lambda one: one.last_round, default=None)
    return Body(asking, last.label, camera, last) if last else None


def viewpoint(asking: Asking) -> Viewpoint | None:
    try:
        return asking.memory.worlds.viewpoint(replace(asking, notes=[]).camera_at(asking.end))
    except (Missing, NotYet):
        return None


def _without_narrower(asking: Asking, thing: Thing, candidates: tuple[Body, ...]) -> tuple[Body, ...]:
    """Whoever names both "the chair" and "the armchair" means another chair, if there is one."""
    query, label = asking.query, label_of(thing.name)
    narrower = [
        body
        for other in filter(None, (*query.things, query.anchor, query.facing))
        if label_of(other.name) in kinds_of(label) - {label}
        for body in bodies(asking, other, query.in_view).sure
    ]
    return tuple(body for body in candidates if not any(map(body.same, narrower))) or candidates


def check_detail(asking: Asking, thing: Thing, certain: bool) -> None:
    """`certain` is whether the answer would be about the same object, whatever the detail."""
    if thing.detail and not certain and thing.detail not in UNCHECKED:
        raise Missing(
            f"The detector has seen the {thing.name}, but cannot check '{thing.detail}'; ask without that."
        )
    if thing.detail:
        asking.note(f"The detector cannot check '{thing.detail}'.")


def _named(asking: Asking, name: str | None, in_view: bool) -> Found[Body]:
    memory, camera = asking.memory, viewpoint(asking)
    placed = memory.objects.find(name) if camera and not in_view else Found()
    there = (*placed.sure, *(one for one in placed.gone if one.first_round <= asking.end <= one.last_round))
    still = [one for one in there if camera and one.world == camera.world and one.label not in MOVERS]
    found = [Body(asking, one.label, camera, one) for one in still]
    if still and name is not None:
        return Found(tuple(found), placed.in_doubt)
    shown, known = memory.objects.in_view(name, view_round(asking)), {one.id for one in still}
    found += [Body(asking, s.label, camera, s.placed, s) for s in shown.sure if s.id not in known]
    return Found(tuple(found), placed.in_doubt or shown.in_doubt)


def _beside(body: Body, other: Body, limit: float) -> bool:
    if not (body.has_range and other.has_range) or body.gap(other) > limit:
        return False
    return limit != ON or float((body.centre - other.centre) @ body.up) > 0
