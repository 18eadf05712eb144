"""Names on the table. Each goes where it covers no counter and no other name, or is left out."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ortona._render.svg.canvas import INK, Canvas, text_width
from ortona._render.svg.geometry import Point, Rect

_LINE = 1.25  # Of a label's size.
_SMALLER = 0.78
_GAPS = (0.05, 0.9, 1.9)  # From what it names. Past the first, a line leads there.


@dataclass(frozen=True)
class Label:
    words: str
    names: Rect
    size: float
    colour: str = INK
    is_inside: bool = False  # It goes within what it names, or nowhere.
    is_italic: bool = False


def draw(
    canvas: Canvas, labels: Iterable[Label], taken: list[Rect], shunned: list[Rect], page: Rect
) -> None:
    """The earlier labels get the better places. They keep off `shunned` if they can."""
    taken = list(taken)
    for label in labels:
        around = label.names.grown(text_width(label.words, label.size) + 2 * _GAPS[-1])
        near, better_not = ([it for it in each if around.overlap(it)] for each in (taken, shunned))
        for gap, patches in _places(label):
            free = [it for it in patches if page.holds(it) and not any(map(it.overlap, near))]
            if free:
                taken.append(min(free, key=lambda it: round(sum(map(it.overlap, better_not)), 1)))
                _write(canvas, label, taken[-1], is_led=gap > _GAPS[0])
                break


def _places(label: Label) -> Iterator[tuple[float, list[Rect]]]:
    area = label.names
    x, y = area.centre
    for gap in (0.0,) if label.is_inside else _GAPS:
        for size in (label.size, label.size * _SMALLER):
            width, height = text_width(label.words, size), size * _LINE
            centres: list[Point]
            slide = abs(width - area.width) / 2
            if label.is_inside:
                edge = max(0, area.depth / 2 - height / 2 - 0.25)
                slide = max(0, slide - 0.25)
                centres = [(x + a, y + b) for b in (edge, -edge, 0) for a in (0, slide, -slide)]
            else:
                aside, up = (area.width + width) / 2 + gap, (area.depth + height) / 2 + gap
                centres = [(x, y - up), (x, y + up), (x + aside, y), (x - aside, y)]
                centres += [(x + a, y + b) for a in (slide, -slide) for b in (-up, up)]
                centres += [(x + a, y + b) for a in (aside, -aside) for b in (-up / 2, up / 2)]
            yield gap, [Rect.around(it, width, height) for it in centres]


def _write(canvas: Canvas, label: Label, patch: Rect, *, is_led: bool) -> None:
    if is_led:
        start = patch.nearest(label.names.centre)
        end = label.names.grown(-0.3).nearest(start)
        if math.dist(start, end) > 0.3:
            canvas.lines([[start, end]], stroke=label.colour, stroke_width=0.08)
    slant = {"font_style": "italic"} if label.is_italic else {}
    canvas.group(data_shows="label").text(
        patch.centre, label.words, patch.depth / _LINE, label.colour, "white", patch.width, **slant
    )
