"""Points and rectangles, in inches east and north."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]

FACINGS = ("north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west")


class Rect(NamedTuple):
    """Its south-west corner and its size."""

    x: float
    y: float
    width: float
    depth: float

    @classmethod
    def around(cls, centre: Point, width: float, depth: float) -> Rect:
        return cls(centre[0] - width / 2, centre[1] - depth / 2, width, depth)

    @classmethod
    def bounding(cls, points: Iterable[Point]) -> Rect:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def top(self) -> float:
        return self.y + self.depth

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.depth / 2

    @property
    def corners(self) -> list[Point]:
        return [(self.x, self.y), (self.right, self.y), (self.right, self.top), (self.x, self.top)]

    def grown(self, by: float) -> Rect:
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.depth + 2 * by)

    def moved(self, by: Point) -> Rect:
        return Rect(self.x + by[0], self.y + by[1], self.width, self.depth)

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.x), self.right), min(max(point[1], self.y), self.top)

    def holds(self, other: Rect) -> bool:
        return all(self.nearest(corner) == corner for corner in other.corners[::2])

    def overlap(self, other: Rect) -> float:
        across = min(self.right, other.right) - max(self.x, other.x)
        up = min(self.top, other.top) - max(self.y, other.y)
        return max(0, across) * max(0, up)


def turned(outline: Iterable[Point], facing: str, at: Point = (0, 0)) -> list[Point]:
    """Places an outline whose points are to the right of and ahead of `at`."""
    angle = FACINGS.index(facing) * math.pi / 4
    sin, cos = math.sin(angle), math.cos(angle)
    return [(at[0] + x * cos + y * sin, at[1] - x * sin + y * cos) for x, y in outline]


def ring(centre: Point, radii: Sequence[float]) -> list[Point]:
    """Points at even angles, one at each radius."""
    step = 2 * math.pi / len(radii)
    return [
        (centre[0] + radius * math.sin(index * step), centre[1] + radius * math.cos(index * step))
        for index, radius in enumerate(radii)
    ]


def along(start: Point, end: Point, gap: float) -> list[Point]:
    """The middles of the equal parts, each about `gap` long, of a line."""
    parts = max(1, round(math.dist(start, end) / gap))
    shares = ((part + 0.5) / parts for part in range(parts))
    return [
        (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
        for share in shares
    ]


def scatter(outline: Sequence[Point], gap: float, clearance: float) -> list[Point]:
    """Points about `gap` apart and `clearance` inside a polygon. They are the same each time."""
    bounds = Rect.bounding(outline)
    rows, columns = (range(math.ceil(size / gap)) for size in (bounds.depth, bounds.width))
    points = []
    for row, column in itertools.product(rows, columns):
        x = bounds.x + gap * (column + 0.25 + row % 2 / 2 + math.sin(7 * row + 13 * column) / 5)
        y = bounds.y + gap * (row + 0.5 + math.sin(11 * row + 5 * column) / 5)
        if all(_holds(outline, edge) for edge in ring((x, y), [clearance] * 4)):
            points.append((round(x, 1), round(y, 1)))
    return points


def _holds(outline: Sequence[Point], point: Point) -> bool:
    x, y = point
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in itertools.pairwise([*outline, outline[0]])
    )
    return crossings % 2 == 1
