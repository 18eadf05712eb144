"""Unit counters, with their order dice and pins."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ortona._svg.canvas import INK, SIDE_COLOURS, Canvas, Point

if TYPE_CHECKING:
    from ortona._state import Unit

_FACINGS = [
    "north",
    "north_east",
    "east",
    "south_east",
    "south",
    "south_west",
    "west",
    "north_west",
]
_ORDER_MARKS = {"fire": "F", "advance": "A", "run": "R", "ambush": "Am", "rally": "Ra", "down": "D"}
_TROOPS = {"infantry", "cavalry", "gun"}
# Outlines, to the right of and ahead of the unit's spot.
_HULL = [(-0.85, -1.25), (-0.85, 0.85), (0.0, 1.45), (0.85, 0.85), (0.85, -1.25)]
_POINTER = [(-0.5, 0.7), (0.0, 1.6), (0.5, 0.7)]
_STOREY_GAP = 2.6
_COUNTER = 2.3

Patch = tuple[float, float, float, float]  # Its centre, width and height.


def draw(canvas: Canvas, units: list[Unit], actor: str) -> None:
    placed = []
    for unit in units:
        if unit.position is None:
            continue
        # Units on different storeys share a position, so they stand side by side.
        storeys = sorted(other.storey or 0 for other in units if other.position == unit.position)
        shift = (storeys.index(unit.storey or 0) - (len(storeys) - 1) / 2) * _STOREY_GAP
        placed.append((unit, (unit.position[0] + shift, unit.position[1])))
    taken = [(*at, _COUNTER, _COUNTER) for _, at in placed]
    for unit, at in placed:
        _draw_label(canvas, unit, at, taken)
    for unit, at in placed:
        if unit.id == actor:
            canvas.circle(at, 1.7, fill="#ffe45c", opacity=0.75)
        _draw_counter(canvas, unit, at)
        _draw_markers(canvas, unit, at)


def _draw_label(canvas: Canvas, unit: Unit, at: Point, taken: list[Patch]) -> None:
    """Puts the name wherever around the counter it covers least, and adds that to `taken`."""
    words = unit.name + (f" /{unit.storey}" if unit.storey else "")
    width = 0.36 * len(words)
    drop = 2.0 if (unit.facing or "").startswith("south") else 1.55
    aside = width / 2 + _COUNTER / 2 + 0.1
    offsets = [(0, -drop), (aside, -0.2), (-aside, -0.2), (0, 2.0), (aside, -1.0), (-aside, -1.0)]
    patches = [(at[0] + right, at[1] + up, width, 0.7) for right, up in offsets]
    best = min(patches, key=lambda patch: sum(_overlap(patch, other) for other in taken))
    taken.append(best)
    canvas.text(best[:2], words, size=0.62, halo="white", fill=SIDE_COLOURS[unit.side])


def _overlap(a: Patch, b: Patch) -> float:
    across, up = ((a[i + 2] + b[i + 2]) / 2 - abs(a[i] - b[i]) for i in (0, 1))
    return max(0, min(across, a[2], b[2])) * max(0, min(up, a[3], b[3]))


def _turned(outline: list[Point], at: Point, facing: str) -> list[Point]:
    angle = _FACINGS.index(facing) * math.pi / 4
    sin, cos = math.sin(angle), math.cos(angle)
    return [(at[0] + x * cos + y * sin, at[1] - x * sin + y * cos) for x, y in outline]


def _draw_counter(canvas: Canvas, unit: Unit, at: Point) -> None:
    style = {"fill": SIDE_COLOURS[unit.side], "stroke": "white", "stroke_width": 0.12}
    if unit.type in _TROOPS:
        if unit.facing:
            canvas.path("polygon", _turned(_POINTER, at, unit.facing), None, **style)
        if unit.type == "gun":
            counter = canvas.box(at, 1.7, 1.7, rx=0.3, **style)
        else:
            counter = canvas.circle(at, 0.95 if unit.has_die else 0.6, **style)
        mark = str(unit.figures)
    else:
        counter = canvas.path("polygon", _turned(_HULL, at, unit.facing or "north"), None, **style)
        mark = "X" if unit.immobilised else "\N{BLACK CIRCLE}"
    size = 0.95 if unit.has_die else 0.7
    canvas.text(at, mark, size=size, fill="white", font_weight="bold", pointer_events="none")
    weapons = ", ".join(f"{count} {name}" for name, count in unit.weapons) or "unarmed"
    canvas.tooltip(counter, f"{unit.name}: {unit.quality}; {weapons}")


def _draw_markers(canvas: Canvas, unit: Unit, at: Point) -> None:
    x, y = at
    if unit.order:
        die = (x + 1.0, y + 0.9)
        box = canvas.box(die, 1.1, 1.0, rx=0.15, fill="white", stroke=INK, stroke_width=0.08)
        canvas.tooltip(box, unit.order)
        canvas.text(die, _ORDER_MARKS[unit.order], size=0.6, fill=INK, pointer_events="none")
    if unit.pins:
        badge = (x - 1.0, y + 0.9)
        ring = canvas.circle(badge, 0.52, fill="#ffc928", stroke=INK, stroke_width=0.08)
        canvas.tooltip(ring, f"pins: {unit.pins}")
        canvas.text(badge, str(unit.pins), size=0.7, fill=INK, pointer_events="none")
