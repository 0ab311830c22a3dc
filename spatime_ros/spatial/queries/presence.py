"""Whether an object has been seen, how many of it, and when."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import replace

from spatime_ros.spatial.objects.found import MOVERS, UNKNOWN_TIME, Found
from spatime_ros.spatial.queries.answer import Answer, Missing, NotYet
from spatime_ros.spatial.queries.asking import Asking, no_depth, no_poses
from spatime_ros.spatial.queries.bodies import bodies, check_detail, left, viewpoint
from spatime_ros.spatial.queries.body import Body
from spatime_ros.spatial.queries.options import by_meaning, by_number, by_rank, quantity, yes_or_no
from spatime_ros.spatial.queries.shortlist import nearest_to_camera
from spatime_ros.spatial.queries.sides import sides_of
from spatime_ros.spatial.queries.words import PLACES, amount, clock, moment, named, sentence
from spatime_ros.spatial.query import NOW, Kind, Thing


def present(asking: Asking) -> Answer:
    thing = asking.query.things[0]
    seen = _rounds(asking, thing)
    if not _by_place(asking):
        if not seen.sure:
            return yes_or_no(False, _none(asking, seen.in_doubt))
        check_detail(asking, thing, certain=False)
        last = seen.sure[-1]
        when = "is in view" if last == asking.round else f"was in view {moment(last)}"
        if (gone := _all_gone(asking, last)) is not None:
            reason = f"The {thing.name} {when}, but its place is now empty."
            return gone.about(yes_or_no(asking.query.ever or asking.query.start is not None, reason))
        return _about(yes_or_no(True, sentence(f"the {thing.name} {when}")), asking)
    if not (found := _fitting(asking)).sure:
        return yes_or_no(False, _none(asking, found.in_doubt))
    check_detail(asking, thing, certain=False)
    return _there(asking, found.sure)


def count(asking: Asking) -> Answer:
    query, (thing,) = asking.query, asking.query.things
    seen = _rounds(asking, thing)
    if _by_place(asking) or not seen.sure:
        found = _fitting(asking) if _by_place(asking) else Found((), seen.in_doubt)
        number, in_doubt = len(found.sure), found.in_doubt
    else:
        number, in_doubt = _distinct(asking, thing)
    if not number and not in_doubt and seen.sure and _all_gone(asking, seen.sure[-1]):
        return Answer(f"0. Where a {thing.name} was seen, there is none now.", by_number(0), 0)
    if not number:
        return Answer(f"0. {_none(asking, in_doubt)}", by_number(0), 0)
    if in_doubt:
        raise Missing(
            f"The detector is sure of {number}, and unsure of something else that may be a {thing.name}; "
            "look from another side, and ask again."
        )
    check_detail(asking, thing, certain=False)
    return Answer(f"{number} {'in view' if query.in_view else 'seen so far'}.", by_number(number), number)


def appears(asking: Asking) -> Answer:
    """Its `end`, if it names one, is when the wait is over."""
    query, (thing,) = asking.query, asking.query.things
    now = replace(asking, query=replace(query, end=NOW, in_view=query.limit is None))
    if found := _fitting(now).sure:
        check_detail(asking, thing, certain=True)
        return _there(now, found)
    within = f"came within {amount(query.limit, asking.unit('length'))}" if query.limit else "came into view"
    never = yes_or_no(False, f"No {named(thing)} {within}.")
    if query.end != NOW and asking.round >= math.floor(asking.end):
        return never
    raise NotYet(f"No {named(thing)} {within}.", never)


def when_seen(asking: Asking) -> Answer:
    query, (thing,) = asking.query, asking.query.things
    rounds = rounds_seen(asking, thing)
    number, unit = rounds[0 if query.kind == Kind.FIRST_SEEN else -1], asking.unit("time")
    ago = asking.round - number
    if number <= UNKNOWN_TIME:
        raise Missing("That was in an earlier run, whose clock was another; ask where it is.")
    if query.ago:
        answer = quantity(ago, unit, f" ago, {moment(number)}.")
    elif number < 0:
        answer = quantity(-number, unit, f" before this stream began, {clock(ago)} ago.")
        answer = replace(answer, value=-answer.value)
    else:
        answer = quantity(
            number, unit, f" into the stream, {f'{clock(ago)} ago' if ago else 'which is now'}."
        )
    return _about(answer, asking)


def order(asking: Asking) -> Answer:
    firsts = {thing.name: rounds_seen(asking, thing)[0] for thing in asking.query.things}
    names = sorted(firsts, key=firsts.__getitem__)
    return Answer(
        sentence(", then ".join(f"{name} ({moment(firsts[name]).removeprefix('at ')})" for name in names)),
        by_rank(firsts),
    )


def rounds_seen(asking: Asking, thing: Thing) -> tuple[int, ...]:
    """Waits until there is one."""
    if not (rounds := _rounds(asking, thing).sure):
        raise NotYet(f"No {named(thing)} has been seen.")
    if thing.on or thing.near:
        raise Missing(
            f"When it was seen is kept for any {thing.name}, wherever it is; ask without its place."
        )
    check_detail(asking, thing, certain=False)
    return rounds


def _rounds(asking: Asking, thing: Thing) -> Found[int]:
    seen, start = asking.memory.objects.seen(thing.name), asking.query.start
    first = bisect_left(seen.sure, math.floor(start.at(asking.ask_round))) if start else 0
    return Found(seen.sure[first : bisect_right(seen.sure, asking.end)], seen.in_doubt)


def _by_place(asking: Asking) -> bool:
    query, (thing,) = asking.query, asking.query.things
    return bool(query.in_view or query.limit or query.side or thing.on or thing.near)


def _fitting(asking: Asking) -> Found[Body]:
    """Those that are where the question says."""
    query = asking.query
    found = bodies(asking, query.things[0], query.in_view)
    if query.side == "behind" and not found.sure and asking.memory.camera_in(asking.round) is None:
        raise Missing(no_poses(asking.memory))
    fitting = [body for body in found.sure if not query.side or query.side in sides_of(body)]
    if query.limit is not None:
        ranged = [body for body in fitting if body.has_range]
        near = tuple(body for body in ranged if body.distance <= query.limit)
        return Found(near, found.in_doubt or len(ranged) < len(fitting))
    return Found(tuple(fitting), found.in_doubt)


def _distinct(asking: Asking, thing: Thing) -> tuple[int, bool]:
    memory, start = asking.memory, asking.query.start
    if not memory.has_depth or not memory.has_poses:
        raise Missing(
            f"Telling one {thing.name} from another needs depth and poses; ask how many are in view. "
            + (no_poses(memory) if memory.has_depth else no_depth(memory))
        )
    found, since = memory.objects.find(thing.name), start.at(asking.ask_round) if start else -math.inf
    # A person who has walked on was still seen. A thing that is gone may be one that now stands elsewhere.
    past = asking.query.ever or start is not None
    gone = [one for one in found.gone if one.last_round >= asking.end or (past and not found.sure)]
    placed = [
        one for one in (*found.sure, *gone) if one.first_round <= asking.end and one.last_round >= since
    ]
    if len(gone) > 1 or (past and found.sure and any(one.last_round >= since for one in found.gone)):
        raise Missing(f"A {thing.name} that has moved would be counted twice; ask how many there are now.")
    if not placed and not found.gone:
        raise Missing(f"The {thing.name} was seen, but without depth or a pose; ask how many are in view.")
    if len(placed) > 1 and any(one.label in MOVERS for one in placed):
        raise Missing(f"A {thing.name} that has moved would be counted twice; ask how many are in view.")
    if len({one.world for one in placed}) > 1:
        raise Missing(
            f"The poses have jumped, so a {thing.name} may be counted twice; ask how many are in view."
        )
    return len(placed), found.in_doubt


def _none(asking: Asking, in_doubt: bool) -> str:
    query, (thing,) = asking.query, asking.query.things
    if in_doubt:
        raise Missing(
            f"The detector is unsure whether something that it saw is a {thing.name}; "
            "look from another side, and ask again."
        )
    within = f" within {amount(query.limit, asking.unit('length'))}" if query.limit else ""
    place = f" {PLACES[query.side]}" if query.side else ""
    since = " in that time" if query.start else ""
    seen = "is seen in this view" if query.in_view else "has been seen"
    return f"No {named(thing)} {seen}{place}{within}{since}."


def _there(asking: Asking, found: tuple[Body, ...]) -> Answer:
    name = asking.query.things[0].name
    if not (ranged := [body for body in found if body.has_range]):
        return found[0].about(Answer(f"Yes. The {name} is in view.", by_meaning("yes")))
    nearest = nearest_to_camera(ranged)
    metres, shown = amount(nearest.distance, asking.unit("length")), "in view, " * asking.query.in_view
    return nearest.about(Answer(f"Yes. The {name} is {shown}{metres} away.", by_meaning("yes")))


def _all_gone(asking: Asking, last_seen: int) -> Body | None:
    """The one that was seen last, if it and all the others have gone by now."""
    thing = asking.query.things[0]
    gone, others = left(asking, thing), asking.memory.objects.find(thing.name).sure
    latest = gone and gone.placed and gone.placed.last_round == last_seen and asking.end >= asking.round
    return gone if latest and not others else None


def _about(answer: Answer, asking: Asking) -> Answer:
    """With the one that was seen last, if any is placed or in view."""
    name, objects, camera = asking.query.things[0].name, asking.memory.objects, viewpoint(asking)
    placed = [one for one in objects.find(name).sure if camera and one.world == camera.world]
    latest = max(placed, key=lambda one: one.last_round, default=None)
    shown = None if latest else next(iter(objects.in_view(name, asking.round).sure), None)
    if (one := latest or shown) is None:
        return answer
    return Body(replace(asking, notes=[]), one.label, camera, latest, shown).about(answer)
