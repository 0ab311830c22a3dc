"""Where a person can walk."""

import numpy as np
from scipy.sparse import csgraph
from scipy.spatial import KDTree

from spatime_ros.scenes.rooms.layout import Floats, Layout

CELL = 0.1  # metres
ELBOW_ROOM = 0.35  # metres from furniture and walls


class Floor:
    """The largest connected part of the free floor, as a graph over a grid of `points` [n, 2]."""

    def __init__(self, layout: Layout) -> None:
        half = layout.size[:2] / 2
        points = np.mgrid[-half[0] : half[0] : CELL, -half[1] : half[1] : CELL].reshape(2, -1).T
        clearance = (half - np.abs(points)).min(axis=1)
        for box in (piece.box for piece in layout.pieces):
            outside = np.abs((points - box.center[:2]) @ box.axes[:2, :2].T) - box.size[:2] / 2
            clearance = np.minimum(clearance, np.linalg.norm(outside.clip(min=0), axis=1))
        points, clearance = points[clearance > ELBOW_ROOM], clearance[clearance > ELBOW_ROOM]

        tree = KDTree(points)
        graph = tree.sparse_distance_matrix(tree, 2.3 * CELL).tocsr()  # steps in sixteen directions
        _, regions = csgraph.connected_components(graph)
        largest = regions == np.bincount(regions).argmax()
        self.points: Floats = points[largest]
        # Steps close to furniture cost more, so routes keep to the middle of a passage.
        self._graph = graph[largest][:, largest].multiply(1 + 0.3 / clearance[largest]).tocsr()

    def pick_spot(self, rng: np.random.Generator) -> int:
        return int(rng.integers(len(self.points)))

    def route(self, start: int, end: int) -> Floats:
        """The points [n, 2] along the easiest way between two spots."""
        _, towards_end = csgraph.dijkstra(self._graph, indices=end, return_predecessors=True)
        spots = [start]
        while spots[-1] != end:
            spots.append(towards_end[spots[-1]])
        return self.points[spots]
