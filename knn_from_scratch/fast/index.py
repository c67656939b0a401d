"""A k-d tree: find the nearest points without measuring the distance to most of them.

Cut space in two, again and again, until each cell holds a few dozen points. Visit the cells nearest
first, and stop at one that lies wholly beyond the k-th nearest point found so far. With many
columns hardly any cell does, and the tree is no quicker than measuring everything.
"""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from math import dist, inf
from operator import itemgetter
from typing import Any, NamedTuple

from .._arithmetic import TIE_TOLERANCE

Point = tuple[float, ...]
Leaf = list[tuple[int, Point]]
Found = list[tuple[float, int]]  # (distance, member), nearest first.
DISTANCE = itemgetter(0)

LEAF_SIZE = 48  # In Python, a step down the tree costs as much as measuring ten points.
SAMPLE_SIZE = 32
CACHED_POINTS = 256


class Cut(NamedTuple):
    """Along `axis`, cell number `low` ends at `low_end`, and the next starts at `high_start`."""

    axis: int
    low_end: float
    high_start: float
    low: int


class Index:
    """A tree over points[i], for each i in `members`, that finds the k nearest and their ties.

    >>> index = Index([(0.0,), (2.0,), (6.0,), (9.0,)], members=range(4), k=1)
    >>> index.search((4.0,))
    [(2.0, 1), (2.0, 2)]
    """

    def __init__(self, points: Sequence[Point], members: Iterable[int], k: int) -> None:
        self.k = k
        self.cells: list[Leaf | Cut] = []
        # A queue and not recursion: each 0-1 column can make the tree one level deeper.
        groups = deque([list(members)])
        while groups:
            group = groups.popleft()
            axis = _widest_axis(points, group) if len(group) > max(LEAF_SIZE, 2 * k) else None
            if axis is None:
                self.cells.append([(i, points[i]) for i in group])
            else:
                low, high = _halves(points, group, axis)
                ends = points[low[-1]][axis], points[high[0]][axis]
                self.cells.append(Cut(axis, *ends, low=len(self.cells) + 1 + len(groups)))
                groups += [low, high]

    def search(self, x: Point, slack: float = 1.0) -> Found:
        """The members within slack × the k-th distance from x."""
        k, cells = self.k, self.cells
        slack *= 1 + 2 * TIE_TOLERANCE
        found: Found = []
        radius = inf
        to_visit = [(0.0, 0, list(x))]  # A cell's distance, its number, and its nearest corner.
        while to_visit and to_visit[0][0] <= radius:
            _, number, corner = heappop(to_visit)
            cell = cells[number]
            while isinstance(cell, Cut):
                axis, low_end, high_start, low = cell
                far_corner = corner.copy()
                if x[axis] <= low_end:
                    cell, far, far_corner[axis] = cells[low], low + 1, high_start
                else:
                    cell, far, far_corner[axis] = cells[low + 1], low, low_end
                heappush(to_visit, (dist(x, far_corner), far, far_corner))
            if close := [(d, i) for i, point in cell if (d := dist(x, point)) <= radius]:
                found += close
                found.sort(key=DISTANCE)
                if len(found) >= k:
                    radius = slack * found[k - 1][0]
                    del found[bisect_right(found, radius, lo=k, key=DISTANCE) :]
        return found


def near_together(rows: Sequence[Any]) -> Sequence[int]:
    """The rows' indices, cell by cell.

    Queries in this order find their neighbours still in the processor's cache. On 200,000 rows
    that more than halves the time of a search.
    """
    cells = Index(rows, range(len(rows)), k=CACHED_POINTS).cells
    return [i for cell in cells if not isinstance(cell, Cut) for i, _ in cell]


def _widest_axis(points: Sequence[Point], group: list[int]) -> int | None:
    """The column in which a sample of the points is most spread out, if they differ at all."""
    sample = [points[i] for i in group[:: 1 + len(group) // SAMPLE_SIZE]]
    widths = [max(column) - min(column) for column in zip(*sample, strict=True)]
    return widths.index(max(widths)) if any(widths) else None


def _halves(points: Sequence[Point], group: list[int], axis: int) -> tuple[list[int], list[int]]:
    """Split near the median, but between different values, so that a 0-1 column splits clean."""

    def value(i: int) -> float:
        return points[i][axis]

    group = sorted(group, key=value)
    middle = len(group) // 2
    median = value(group[middle])
    gaps = bisect_left(group, median, key=value), bisect_right(group, median, key=value)
    cut = min((gap for gap in gaps if 0 < gap < len(group)), key=lambda gap: abs(gap - middle))
    return group[:cut], group[cut:]
