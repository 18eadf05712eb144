"""What is written around the table: the heading, rulers, key, absent units and notes."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from ortona._render.svg import counters, plans, tokens, units
from ortona._render.svg.canvas import FAINT, INK, SIDE_COLOURS, Canvas, text_width
from ortona._render.svg.geometry import Point, Rect
from ortona._render.svg.symbols import TROOPS, VEHICLES

if TYPE_CHECKING:
    from ortona._base.records import Unit
    from ortona._base.scene import Scene

SIGNS = {it.name: symbol for symbol, it in (TROOPS | VEHICLES).items()}
SYMBOLS = (
    *SIGNS,
    *plans.SYMBOLS,
    "men upstairs",
    "detached figures",
    "footprint",
    "wreck",
    "blast token",
    *counters.BADGES,
)

_SIZE = 0.7
_LINE = 1.1
_RULER_STEP = 12


def draw_rulers(canvas: Canvas, table: Rect) -> None:
    for x in range(0, int(table.width) + 1, _RULER_STEP):
        canvas.text((x, -0.9), str(x), _SIZE, FAINT)
    for y in range(_RULER_STEP, int(table.depth) + 1, _RULER_STEP):
        canvas.text((-0.9, y - 0.4 * (y == table.depth)), str(y), _SIZE, FAINT)


def draw_title(canvas: Canvas, table: Rect, title: str, rise: float) -> None:
    size = min(1.5, table.width / 30, table.width / text_width(title, 1.15))
    canvas.text((table.width / 2, table.top + rise), title, size, font_weight="bold")


def draw_scores(canvas: Canvas, table: Rect, scene: Scene) -> None:
    lines = [
        scene.facts["armies"][side]
        + (" (attacking)" if side == scene.attacker else "")
        + f": {scene.now['points'][side]} VP, {scene.now['bag'][side]} in bag"
        for side in (0, 1)
    ]
    size = min(1.0, table.width / text_width("    ".join(lines), 1))
    for line, colour, x, anchor in zip(
        lines, SIDE_COLOURS, (0, table.width), ("start", "end"), strict=True
    ):
        canvas.text((x, table.top + 1.2), line, size, colour, text_anchor=anchor)


class Footer:
    """Fills the page under the table, from the top down."""

    def __init__(self, canvas: Canvas, top: float, width: float) -> None:
        self._canvas = canvas
        self._width = width
        self.top = top

    def key(self, symbols: set[str]) -> None:
        shown = [symbol for symbol in SYMBOLS if symbol in symbols]
        widths = [2.5 + text_width(symbol, _SIZE) for symbol in shown]
        for symbol, (x, y) in zip(shown, self._flow(widths, 1.7), strict=True):
            _draw_symbol(self._canvas.stamp((x + 0.7, y)), symbol)
            self._canvas.text((x + 1.7, y), symbol, _SIZE, FAINT, text_anchor="start")

    def tray(self, heading: str, waiting: list[Unit], everyone: list[Unit]) -> None:
        """Counters of units that are not on the table."""
        if not waiting:
            return
        colour = SIDE_COLOURS[waiting[0].side]
        self.note(heading, colour)
        names = [units.name_of(unit, everyone) + units.statuses_of(unit) for unit in waiting]
        widths = [3.3 + text_width(name, _SIZE) for name in names]
        for unit, name, (x, y) in zip(waiting, names, self._flow(widths, 2.5), strict=True):
            counter = self._canvas.stamp((x + 1.1, y), 0.8)
            counters.draw(counter, unit, unit.figures, units.passengers_of(unit, everyone))
            self._canvas.text((x + 2.4, y), name, _SIZE, colour, text_anchor="start")

    def note(self, words: str, colour: str = INK) -> None:
        self.top -= 0.3
        for line in textwrap.wrap(words, int(self._width / text_width("e", _SIZE))):
            self._canvas.text((0, self.top - _LINE / 2), line, _SIZE, colour, text_anchor="start")
            self.top -= _LINE

    def _flow(self, widths: list[float], height: float) -> list[Point]:
        """The middle of the left edge of each item, in as many rows as they need."""
        places: list[Point] = []
        left = 0.0
        for width in widths:
            if not places or left + width > self._width:
                left, self.top = 0, self.top - height
            places.append((left, self.top + height / 2))
            left += width
        return places


def _draw_symbol(canvas: Canvas, symbol: str) -> None:
    if symbol in {"door", "window", "loopholes"}:
        canvas.lines([[(-0.75, 0), (0.75, 0)]], stroke=INK, stroke_width=0.32)
    if symbol in SIGNS:
        kind = "tracked" if SIGNS[symbol] in VEHICLES else "infantry"
        counters.draw_body(canvas.stamp((0, 0), 0.62), 0, kind, SIGNS[symbol], None)
    elif symbol in plans.SYMBOLS:
        plans.SYMBOLS[symbol](canvas, [((0, 0.45 if symbol == "barricade" else 0), "north")])
    elif symbol in counters.BADGES:
        counters.draw_badge(canvas, (0, 0), symbol)
    elif symbol == "men upstairs":
        units.draw_upstairs_mark(canvas, FAINT, 2)
    elif symbol == "footprint":
        units.draw_footprint(canvas, 0.7, FAINT)
    elif symbol == "wreck":
        counters.draw_wreck(canvas.stamp((0, 0), 0.55), "north")
    elif symbol == "blast token":
        tokens.draw_sights(canvas, (0, 0), FAINT)
    else:
        canvas.circle((0, 0), 0.5, fill="white", stroke=FAINT, stroke_width=0.18)
