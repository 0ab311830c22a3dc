"""Rules out most of a large map by a sphere around each object, before any surfaces are compared."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from spatime_ros.spatial.queries.body import Body


def contenders(bodies: Sequence[Body], anchor: Body | None = None, farthest: bool = False) -> list[Body]:
    """Those that could be the nearest to the anchor, or else to the camera."""
    if len(bodies) < 2 or (pose := bodies[0].pose) is None:
        return list(bodies)
    least, most = _bounds(_spheres(bodies), _spheres([anchor]) if anchor else np.append(pose[:3, 3], 0)[None])
    return [bodies[row] for row in np.flatnonzero(most >= least.max() if farthest else least <= most.min())]


def nearest_to_camera(bodies: Sequence[Body]) -> Body:
    return min(contenders(bodies), key=lambda body: body.distance)


def closest_pairs(first: Sequence[Body], second: Sequence[Body]) -> list[tuple[Body, Body]]:
    """The pairs of two different objects that could be the closest."""
    least, most = _bounds(_spheres(first), _spheres(second))
    # An object may stand in both lists, and so be its own nearest, once in each row.
    limit = np.partition(most, 1, axis=1)[:, 1].min() if len(second) > 1 else np.inf
    return _different(first, second, least <= limit)


def pairs_within(first: Sequence[Body], second: Sequence[Body], metres: float) -> list[tuple[Body, Body]]:
    """The pairs of two different objects that could be so close."""
    return _different(first, second, _bounds(_spheres(first), _spheres(second))[0] <= metres)


def _different(
    first: Sequence[Body], second: Sequence[Body], chosen: NDArray[np.bool_]
) -> list[tuple[Body, Body]]:
    pairs = ((first[row], second[column]) for row, column in np.argwhere(chosen))
    return [(one, other) for one, other in pairs if not one.same(other)]


def _spheres(bodies: Sequence[Body]) -> NDArray[np.float64]:
    """[bodies, 4]: the centre in the world, and the radius. What is not on the map could be anywhere."""
    return np.array(
        [body.placed.sphere if body.placed and body.mapped else (0, 0, 0, np.inf) for body in bodies]
    )


def _bounds(first: NDArray[np.float64], second: NDArray[np.float64]) -> tuple[NDArray[np.float64], ...]:
    """[first, second]: the least and the most that the gap can be."""
    apart, radii = cdist(first[:, :3], second[:, :3]), first[:, 3:] + second[:, 3]
    return apart - radii, apart + radii
