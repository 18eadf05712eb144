"""One unit's counter, with its order die, pins and other badges."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ortona._render.svg.canvas import INK, SIDE_COLOURS, SIDE_RIMS, Canvas
from ortona._render.svg.geometry import Point, Rect, ring, turned

if TYPE_CHECKING:
    from ortona._base.records import Unit

SIZE = 2.3
BADGES = {"pins": "#ffc928", "aim tokens": "#9be3c4", "men aboard": "#e3d3ff"}

_ORDER_MARKS = {"fire": "F", "advance": "A", "run": "R", "ambush": "Am", "rally": "Ra", "down": "D"}
# Outlines, to the right of and ahead of the unit's spot.
_HULL = [(-0.75, -1.25), (-0.75, 0.85), (0.0, 1.45), (0.75, 0.85), (0.75, -1.25)]
_POINTER = [(-0.5, 0.7), (0.0, 1.6), (0.5, 0.7)]
_BARREL = [(-0.22, 0.0), (-0.22, 1.75), (0.22, 1.75), (0.22, 0.0)]
_TOW_BARS = [[(0.0, -1.25), (0.0, -3.0)], [(-0.65, -1.9), (0.65, -1.9)]]
# Where tracks and wheels begin and end along the hull.
_RUNNING_GEAR = {
    "tracked": [(-1.15, 0.8)],
    "half_track": [(-1.15, 0.0), (0.35, 0.8)],
    "wheeled": [(-1.05, -0.55), (0.3, 0.8)],
}


def draw(canvas: Canvas, unit: Unit, figures: int, passengers: list[Unit]) -> None:
    """Draws at the origin of `canvas`. `figures` are those at the unit's own place."""
    canvas.tooltip("\n".join(map(_describe, [unit, *passengers])))
    if unit.type in _RUNNING_GEAR:
        if any(passenger.type == "gun" for passenger in passengers):
            _draw_tow(canvas, unit)
        _draw_vehicle(canvas, unit)
    else:
        _draw_troops(canvas, unit, figures)
    if unit.order:
        die = canvas.group()
        die.tooltip(unit.order)
        face = Rect.around((1.0, 0.9), 1.1, 1.0)
        die.box(face, rx=0.15, fill="white", stroke=INK, stroke_width=0.08)
        die.text(face.centre, _ORDER_MARKS[unit.order], 0.6)
    corners = [(-1.0, 0.9), (-1.0, -0.8), (1.0, -0.8)]
    for at, (kind, count) in zip(corners, badges_of(unit, passengers).items(), strict=True):
        if count:
            draw_badge(canvas, at, kind, count)


def draw_wreck(canvas: Canvas, facing: str) -> None:
    """Draws at the origin of `canvas`."""
    canvas.shapes([turned(_HULL, facing)], fill="#4d4944", stroke=INK, stroke_width=0.13)
    cross = (turned([(-0.45, way), (0.45, -way)], facing) for way in (-0.55, 0.55))
    canvas.lines(cross, stroke="#e08a4a", stroke_width=0.18)


def badges_of(unit: Unit, passengers: list[Unit]) -> dict[str, int]:
    counts = unit.pins, unit.aim, sum(passenger.figures for passenger in passengers)
    return dict(zip(BADGES, counts, strict=True))


def draw_badge(canvas: Canvas, at: Point, kind: str, count: int | None = None) -> None:
    badge = canvas.group()
    badge.circle(at, 0.5, fill=BADGES[kind], stroke=INK, stroke_width=0.08)
    if count is not None:
        badge.tooltip(f"{kind}: {count}")
        badge.text(at, str(count), 0.65)


def draw_detachment(canvas: Canvas, unit: Unit, place: str, figures: int) -> None:
    """Draws, at the origin of `canvas`, figures that are away from their unit's own place."""
    colour = SIDE_COLOURS[unit.side]
    canvas.tooltip(f"{unit.name}: {figures} at {place}")
    style = {"fill": "white", "stroke": colour, "stroke_width": 0.2}
    if unit.side == 1:
        canvas.shapes([ring((0, 0), [0.68] * 6)], **style)
    else:
        canvas.circle((0, 0), 0.62, **style)
    canvas.text((0, 0), str(figures), 0.75, colour, font_weight="bold")


def _describe(unit: Unit) -> str:
    weapons = ", ".join(f"{count} {name}" for name, count in unit.weapons) or "unarmed"
    notes = [f"{unit.quality} {unit.type.replace('_', '-')}", weapons]
    notes += ["immobilised"] if unit.immobilised else []
    notes += [f"officers lost: {unit.officers_lost}"] if unit.officers_lost else []
    notes += unit.statuses
    return f"{unit.name}: {'; '.join(notes)}"


def _body(canvas: Canvas, unit: Unit) -> Canvas:
    return canvas.group(
        fill=SIDE_COLOURS[unit.side], stroke=SIDE_RIMS[unit.side], stroke_width=0.13
    )


def _draw_troops(canvas: Canvas, unit: Unit, figures: int) -> None:
    body = _body(canvas, unit)
    if unit.facing:
        body.shapes([turned(_BARREL if unit.type == "gun" else _POINTER, unit.facing)])
    if unit.type == "gun":
        body.box(Rect.around((0, 0), 1.7, 1.7), rx=0.3)
    elif unit.type == "cavalry":
        body.shapes([ring((0, 0), [1.25] * 4)])
    elif unit.side == 1:
        body.shapes([ring((0, 0), [1.06 if unit.has_die else 0.68] * 6)])
    else:
        body.circle((0, 0), 0.95 if unit.has_die else 0.6)
    canvas.text((0, 0), str(figures), 0.95 if unit.has_die else 0.7, "white", font_weight="bold")


def _draw_tow(canvas: Canvas, unit: Unit) -> None:
    """A gun, hitched behind the vehicle."""
    facing = unit.facing or "north"
    canvas.lines((turned(line, facing) for line in _TOW_BARS), stroke=INK, stroke_width=0.2)
    _body(canvas, unit).shapes([turned(Rect.around((0, -1.9), 0.8, 0.7).corners, facing)])


def _draw_vehicle(canvas: Canvas, unit: Unit) -> None:
    facing = unit.facing or "north"
    gear = [
        [(x, rear), (x, front)] for x in (-0.9, 0.9) for rear, front in _RUNNING_GEAR[unit.type]
    ]
    canvas.lines((turned(line, facing) for line in gear), stroke=INK, stroke_width=0.32)
    _body(canvas, unit).shapes([turned(_HULL, facing)])
    if unit.immobilised:
        canvas.text((0, 0), "X", 0.95, "white", font_weight="bold")
    elif unit.weapons:
        canvas.circle((0, 0), 0.36, fill="white")
        canvas.lines([turned([(0, 0), (0, 1)], facing)], stroke="white", stroke_width=0.15)
