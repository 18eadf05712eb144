"""Arrows for what has just happened, and for what an adviser would do."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ortona._render.svg.canvas import GOLD, INK, SIDE_COLOURS, Canvas
from ortona._render.svg.geometry import Point, ring

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ortona._base.records import Option
    from ortona._base.scene import Scene
    from ortona._render.words.names import Event

_FIRE = "#d9411e"
_PLAN = "#5b2a86"
_HEAD = 0.9


def draw_arrow(
    canvas: Canvas, start: Point, end: Point, colour: str, *, dashed: bool = False, gap: float = 0
) -> None:
    """It stops `gap` short of its end, where there is space to."""
    length = math.dist(start, end)
    if length < 0.5:
        return
    east, north = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    gap = min(gap, max(0, length - 1.5))

    def back(by: float, aside: float = 0) -> Point:
        return end[0] - east * (gap + by) + north * aside, end[1] - north * (
            gap + by
        ) - east * aside

    shaft = [[start, back(min(length, _HEAD / 2))]]
    dashes = {"stroke_dasharray": "0.6 0.4"} if dashed else {}
    canvas.lines(shaft, stroke="white", stroke_width=0.42, opacity=0.55)
    canvas.lines(shaft, stroke=colour, stroke_width=0.2, **dashes)
    head = [back(0), back(_HEAD, 0.42), back(_HEAD, -0.42)]
    canvas.shapes([head], fill=colour, stroke="white", stroke_width=0.06)


def draw_events(canvas: Canvas, before: Scene, events: Iterable[Event]) -> None:
    places = {unit.id: unit.position for unit in before.units}
    aim: Point | None = None

    def point(place: str | None) -> Point | None:
        found = None if place is None else before.locate(place)
        return None if found is None else found[0]

    for event in events:
        kind, unit = event["event"], event.get("unit", "")
        start = places.get(unit)
        if kind == "move" and (start := point(event["from"])) and (end := point(event["to"])):
            colour = SIDE_COLOURS[unit.startswith("red")]
            canvas.dots([start], 0.55, colour)
            draw_arrow(canvas.group(data_shows="move"), start, end, colour, gap=1.1)
            places[unit] = end
        elif kind in {"attack", "assault", "gun"} and start and (aim := point(event["spot"])):
            shot = canvas.group(data_shows="shot")
            draw_arrow(shot, start, aim, _FIRE, dashed=kind != "assault", gap=1.1 * (kind != "gun"))
        elif kind == "drift" and unit and aim:
            draw_arrow(canvas, aim, (event["x"], event["y"]), INK, dashed=True)
        elif kind == "impact":
            at = event["x"], event["y"]
            canvas.circle(
                at,
                event["radius"],
                fill="#ff7a1a",
                fill_opacity=0.3,
                stroke=_FIRE,
                stroke_width=0.1,
            )
            _draw_burst(canvas, at, 0.9)
        elif kind == "casualties" and start:
            # Only a page that animates shows it.
            loss = canvas.group(data_shows="loss", opacity=0)
            words = f"\N{MINUS SIGN}{event['lost']}"
            loss.text((start[0], start[1] + 2), words, 1.5, _FIRE, "white", font_weight="bold")
        elif kind == "destroyed" and start and event["fate"] not in {"exited", "withdrawn"}:
            _draw_burst(canvas, start, 1.2)


def draw_option(canvas: Canvas, scene: Scene, option: Option, label: str) -> None:
    start, end, target = (
        found[0] if place and (found := scene.locate(place)) else None
        for place in (option.unit, option.destination, option.target)
    )
    if start and end:
        draw_arrow(canvas, start, end, _PLAN, gap=0.7)
    stand = end or start
    if stand and target:
        draw_arrow(canvas, stand, target, _PLAN, dashed=True, gap=1.2)
    if stand:
        at = stand if end and end != target else (stand[0] - 1.5, stand[1] - 0.9)
        canvas.circle(at, 0.72, fill=_PLAN, stroke=GOLD, stroke_width=0.14)
        canvas.text(at, label, 0.9, "white", font_weight="bold")


def _draw_burst(canvas: Canvas, at: Point, size: float) -> None:
    burst = canvas.group(data_shows="burst")
    burst.shapes([ring(at, [size, size / 2] * 8)], fill=GOLD, stroke=_FIRE, stroke_width=0.12)
