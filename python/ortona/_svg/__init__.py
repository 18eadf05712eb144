"""A picture of a state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ortona._svg import terrain, units
from ortona._svg.canvas import INK, SIDE_COLOURS, Canvas

if TYPE_CHECKING:
    from ortona._state import State

_PIXELS = 960
_MARGIN = 2.0
_HEADER = 3.0


def draw(state: State, facts: dict[str, Any], scene: dict[str, Any]) -> str:
    table = facts["map"]
    canvas = Canvas(table["depth"])
    width, height = table["width"] + 2 * _MARGIN, table["depth"] + 2 * _MARGIN + _HEADER
    corner = (-_MARGIN, -_MARGIN - _HEADER)
    canvas.add("rect", x=corner[0], y=corner[1], width=width, height=height, fill="#f6f2e8")
    terrain.draw(canvas, table, scene)
    units.draw(canvas, state.units, scene["actor"])
    _draw_rulers(canvas, table)
    _draw_header(canvas, state, facts)
    view = f"{corner[0]} {corner[1]} {width} {height}"
    return canvas.document(view, round(_PIXELS * min(1.0, width / 60)), facts["name"])


def _draw_rulers(canvas: Canvas, table: dict[str, Any]) -> None:
    for x in range(0, int(table["width"]) + 1, 12):
        canvas.text((x, -1), str(x), size=0.8, fill="#8a8474")
    for y in range(12, int(table["depth"]) + 1, 12):
        canvas.text((-1, y), str(y), size=0.8, fill="#8a8474")


def _draw_header(canvas: Canvas, state: State, facts: dict[str, Any]) -> None:
    width, top = facts["map"]["width"], facts["map"]["depth"]
    size = min(1.2, width / 40)
    if state.is_over:
        status = ("red wins", "a draw", "blue wins")[state.returns[0] + 1]
    else:
        status = f"turn {state.turn} of {facts['turns']}" if state.turn else "deployment"
    title = f"{facts['name']}: {status}"
    canvas.text((width / 2, top + 3.6), title, size=1.25 * size, fill=INK, font_weight="bold")
    for side, (x, anchor) in enumerate([(0, "start"), (width, "end")]):
        score = f"{state.victory_points[side]} VP, {state.bag[side]} in bag"
        canvas.text(
            (x, top + 1.3),
            f"{facts['armies'][side]}: {score}",
            size=0.9 * size,
            fill=SIDE_COLOURS[side],
            text_anchor=anchor,
        )
