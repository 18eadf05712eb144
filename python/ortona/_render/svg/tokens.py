"""Clouds, blast tokens, what observers call, markers, and the compass for drift."""

from typing import Any

from ortona._render.svg import traces
from ortona._render.svg.canvas import FAINT, GOLD, INK, SIDE_COLOURS, Canvas
from ortona._render.svg.geometry import FACINGS, Point, Rect, ring, turned
from ortona._render.svg.labels import Label

_CLOUDS = {"smoke": ("#fbfbfb", "#8f9296"), "gas": ("#dfe85a", "#8c9420")}
_PUFFS = 9
_CROSS = [[(-0.75, 0.0), (0.75, 0.0)], [(0.0, -0.75), (0.0, 0.75)]]
_NEEDLE = [(-0.3, 0.85), (0.0, 1.7), (0.3, 0.85)]
_NORTH_ROLL = 9
_AIRCRAFT_HALF = [(0.0, 1.1), (0.18, 0.8), (0.18, 0.45), (1.2, 0.25), (1.2, -0.05), (0.15, -0.1)]
_AIRCRAFT_HALF += [(0.1, -0.7), (0.5, -0.85), (0.5, -1.05)]
# The outline, caption and tooltip of each token that marks a point.
_MARKERS = {
    "air_strike": (
        [*_AIRCRAFT_HALF, *((-x, y) for x, y in reversed(_AIRCRAFT_HALF))],
        "air strike",
        "air strike called by {name}",
    ),
    "charge": (ring((0, 0), [0.75, 0.4] * 6), "charge", "demolition charge laid by {name}"),
    "marker": (ring((0, 0), [0.95, 0.42] * 5), "marker", "the marker"),
    "base": (
        [(-1.1, -0.7), (1.1, -0.7), (1.1, 0.2), (0.0, 1.0), (-1.1, 0.2)],
        "{side}'s base",
        "{side}'s base",
    ),
}


def draw(canvas: Canvas, token: dict[str, Any]) -> list[Label]:
    """Returns its caption, if it has one."""
    kind, at, radius = token["type"], token["at"], token["across"] / 2
    side, _, name = token["unit"].partition(":")
    group = canvas.group(data_token=kind)
    if kind in _CLOUDS:
        group.tooltip(f'{kind}, {token["across"]}" across')
        _draw_cloud(group, at, radius, kind)
        middle = Rect.around(at, 2 * radius, radius)
        return [Label(kind, middle, 0.6, _CLOUDS[kind][1], is_inside=True, is_italic=True)]
    colour = SIDE_COLOURS[side == "red"]
    if kind in _MARKERS:
        outline, caption, tooltip = _MARKERS[kind]
        fill, ink = (GOLD, INK) if kind == "marker" else (colour, colour)
        group.tooltip(tooltip.format(name=name, side=side))
        if radius:
            group.circle(at, radius, stroke=ink, stroke_width=0.1, stroke_dasharray="0.5 0.35")
        if kind == "air_strike":  # Its target's counter is on the point.
            at = at[0] + (3.8 if at[0] < 6 else -3.8), at[1]
        group.shapes([turned(outline, "north", at)], fill=fill, stroke=INK, stroke_width=0.08)
        return [_caption(at, caption.format(side=side), ink)]
    is_called = kind in {"barrage", "smoke_barrage"}
    words = kind.replace("_", " ")
    if is_called:
        group.tooltip(f'{words} called by {name}, about {radius:g}" in radius')
        group.circle(at, radius, stroke=colour, stroke_width=0.2, stroke_dasharray="1.2 0.5")
    else:
        group.tooltip(f'blast token of {name}, {radius:g}" in radius')
    if "aimed_at" in token:
        traces.draw_arrow(group, token["aimed_at"], at, INK, dashed=True)
    rim = {} if is_called else {"stroke": colour, "stroke_width": 0.1}
    fill = "white" if kind == "smoke_barrage" else "#ff7a1a"
    group.circle(at, radius, fill=fill, fill_opacity=0.12 if kind == "barrage" else 0.3, **rim)
    draw_sights(group, at, colour)
    return [_caption(at, words, colour)] * is_called


def draw_sights(canvas: Canvas, at: Point, colour: str) -> None:
    sights = canvas.group(stroke=colour, stroke_width=0.12)
    sights.circle(at, 0.45, fill="white")
    sights.lines(turned(line, "north", at) for line in _CROSS)


def draw_compass(canvas: Canvas, at: Point, north_corner: str) -> None:
    """The way that each roll of the D10 sends a token, as the table lies in the picture."""
    rose = canvas.stamp(at)
    rose.tooltip("drift: on 10 it stays; on 1 the opponent picks, or smoke clears")
    rose.circle((0, 0), 2.9, fill="white", stroke=FAINT, stroke_width=0.08)
    for eighths in range(len(FACINGS)):
        facing = FACINGS[(FACINGS.index(north_corner) + eighths) % len(FACINGS)]
        rose.shapes([turned(_NEEDLE, facing)], fill="#c9c2b0" if eighths else INK)
        roll = eighths + 1 if eighths else _NORTH_ROLL
        rose.text(turned([(0, 2.25)], facing)[0], str(roll), 0.75)
    rose.text((0, 0), "10", 0.75)
    rose.text((0, -3.5), "Drift (D10)", 0.7, FAINT)


def mark_north(canvas: Canvas, table: Rect, north_corner: str) -> None:
    x = table.right + 0.9 if north_corner.endswith("east") else -0.9
    y = table.top + 0.5 if north_corner.startswith("north") else -0.5
    canvas.circle((x, y), 0.65, fill=INK).tooltip("north, for drift")
    canvas.text((x, y), "N", 0.8, "white", font_weight="bold")


def _caption(at: Point, words: str, colour: str) -> Label:
    return Label(words, Rect.around(at, 2.2, 2.2), 0.7, colour, is_italic=True)


def _draw_cloud(canvas: Canvas, at: Point, radius: float, kind: str) -> None:
    fill, edge = _CLOUDS[kind]
    cloud = canvas.group(opacity=0.8)
    puffs = ring(at, [0.68 * radius] * _PUFFS)
    cloud.dots(puffs, 0.64 * radius + 0.16, edge)
    cloud.dots(puffs, 0.64 * radius, fill)
    cloud.circle(at, 0.7 * radius, fill=fill)
