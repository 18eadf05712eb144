"""One unit's counter, with its order die, pins and other badges."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ortona._render.svg.canvas import INK, SIDE_COLOURS, SIDE_RIMS, Canvas
from ortona._render.svg.geometry import Point, Rect, ring, turned
from ortona._render.svg.symbols import TROOPS, VEHICLES

if TYPE_CHECKING:
    from ortona._base.records import Unit

# All of a counter lies within a square of this side, whichever way it faces.
SIZE = 2.7
BADGES = {"pins": "#ffc928", "aim tokens": "#9be3c4", "men aboard": "#e3d3ff"}

_ORDER_MARKS = {"fire": "F", "advance": "A", "run": "R", "ambush": "Am", "rally": "Ra", "down": "D"}
_CORNER = 0.87
# Outlines, to the right of and ahead of the unit's spot.
_HULL = [(-0.62, -1.0), (-0.62, 0.85), (0.0, 1.26), (0.62, 0.85), (0.62, -1.0)]
_POINTER = [(-0.7, 0.55), (0.0, 1.3), (0.7, 0.55)]
# Where tracks and wheels begin and end along the hull.
_RUNNING_GEAR = {
    "tracked": [(-0.95, 0.85)],
    "half_track": [(-0.95, 0.05), (0.4, 0.85)],
    "wheeled": [(-0.9, -0.4), (0.35, 0.85)],
}
# An older replay has no symbols.
_SYMBOL_OF_TYPE = {"infantry": "squad", "tracked": "tank", "half_track": "car", "wheeled": "car"}


def symbol_of(unit: Unit) -> str:
    return unit.symbol or _SYMBOL_OF_TYPE.get(unit.type, unit.type)


def draw(canvas: Canvas, unit: Unit, figures: int, passengers: list[Unit]) -> None:
    """Draws at the origin of `canvas`. `figures` are those at the unit's own place."""
    canvas.tooltip("\n".join(map(_describe, [unit, *passengers])))
    draw_body(canvas, unit.side, unit.type, symbol_of(unit), unit.facing)
    if unit.immobilised:
        _draw_tab(canvas, "X")
    elif unit.type not in _RUNNING_GEAR:
        _draw_tab(canvas, str(figures))
    if unit.order:
        die = canvas.group()
        die.tooltip(unit.order)
        face = Rect.around((_CORNER - 0.04, _CORNER), 0.96, 0.86)
        die.box(face, rx=0.15, fill="white", stroke=INK, stroke_width=0.07)
        mark = _ORDER_MARKS[unit.order]
        die.text(face.centre, mark, 0.66 if len(mark) == 1 else 0.48, font_weight="bold")
    corners = [(-_CORNER, _CORNER), (-_CORNER, -_CORNER), (_CORNER, -_CORNER)]
    for at, (kind, count) in zip(corners, badges_of(unit, passengers).items(), strict=True):
        if count:
            draw_badge(canvas, at, kind, count)


def draw_body(canvas: Canvas, side: int, kind: str, symbol: str, facing: str | None) -> None:
    """`kind` is a unit's type."""
    body = canvas.group(
        fill=SIDE_COLOURS[side], stroke=SIDE_RIMS[side], stroke_width=0.12, data_symbol=symbol
    )
    if kind in _RUNNING_GEAR:
        facing = facing or "north"
        gear = [
            [(x, rear), (x, front)] for x in (-0.76, 0.76) for rear, front in _RUNNING_GEAR[kind]
        ]
        body.lines((turned(line, facing) for line in gear), stroke=INK, stroke_width=0.3)
        body.shapes([turned(_HULL, facing)])
        VEHICLES[symbol].draw(body, facing)
        return
    if facing:
        body.shapes([turned(_POINTER, facing)], fill="white", stroke=INK, stroke_width=0.08)
    radius = 0.88 if facing else 0.98
    if side == 1:
        body.shapes([ring((0, 0), [1.1 * radius] * 6)])
    else:
        body.circle((0, 0), radius)
    TROOPS[symbol].draw(body)


def draw_wreck(canvas: Canvas, facing: str) -> None:
    """Draws at the origin of `canvas`."""
    canvas.shapes([ring((0, 0), [1.35, 1.0] * 7)], fill=INK, fill_opacity=0.25)
    canvas.shapes([turned(_HULL, facing)], fill="#4d4944", stroke=INK, stroke_width=0.13)
    cross = (turned([(-0.38, way), (0.38, -way)], facing) for way in (-0.5, 0.5))
    canvas.lines(cross, stroke="#e08a4a", stroke_width=0.18)


def badges_of(unit: Unit, passengers: list[Unit]) -> dict[str, int]:
    counts = unit.pins, unit.aim, sum(passenger.figures for passenger in passengers)
    return dict(zip(BADGES, counts, strict=True))


def draw_badge(canvas: Canvas, at: Point, kind: str, count: int | None = None) -> None:
    badge = canvas.group()
    badge.circle(at, 0.43, fill=BADGES[kind], stroke=INK, stroke_width=0.07)
    if count is not None:
        badge.tooltip(f"{kind}: {count}")
        badge.text(at, str(count), 0.62 if count < 10 else 0.48, font_weight="bold")


def draw_detachment(canvas: Canvas, unit: Unit, place: str, figures: int) -> None:
    """Draws, at the origin of `canvas`, figures that are away from their unit's own place."""
    colour = SIDE_COLOURS[unit.side]
    canvas.tooltip(f"{unit.name}: {figures} at {place}")
    style = {"fill": "white", "stroke": colour, "stroke_width": 0.2}
    if unit.side == 1:
        canvas.shapes([ring((0, 0), [0.62] * 6)], **style)
    else:
        canvas.circle((0, 0), 0.6, **style)
    canvas.text((0, 0), str(figures), 0.7, colour, font_weight="bold")


def _draw_tab(canvas: Canvas, words: str) -> None:
    tab = Rect.around((0, -0.94), 0.34 + 0.38 * len(words), 0.7)
    canvas.box(tab, rx=0.22, fill=INK, stroke="white", stroke_width=0.06)
    canvas.text(tab.centre, words, 0.58, "white", font_weight="bold")


def _describe(unit: Unit) -> str:
    weapons = ", ".join(f"{count} {name}" for name, count in unit.weapons) or "unarmed"
    notes = [f"{unit.quality} {unit.type.replace('_', '-')}", weapons]
    notes += ["immobilised"] if unit.immobilised else []
    notes += [f"officers lost: {unit.officers_lost}"] if unit.officers_lost else []
    notes += unit.statuses
    return f"{unit.name}: {'; '.join(notes)}"
