"""The ground, ruins, deployment zones and objectives."""

import itertools
from typing import Any

from ortona._base.scene import SIDES, Scene
from ortona._render.svg.canvas import INK, SIDE_COLOURS, Canvas
from ortona._render.svg.geometry import Point, Rect, along, scatter
from ortona._render.svg.labels import Label
from ortona._render.svg.table import Table

_GRASS = "#cdd6a3"
_SCORCHED = "#6e6046"
_UNHELD = "#7d6508"
_DANGER = "#a8281c"
_STEEL = "#45484c"
# In the order in which they are painted. Those without a fill are lines.
_STYLES: dict[str, dict[str, object]] = {
    "hill": {"fill": "#dcd39a", "stroke": "#b3a566", "stroke_width": 0.3},
    "rough": {"fill": "#c2ba8a", "stroke": "#a29a6a", "stroke_width": 0.1},
    "crops": {"fill": "#e6d47f", "stroke": "#c2ab4e", "stroke_width": 0.12},
    "water": {"fill": "#9cc3dc", "stroke": "#6fa0c0", "stroke_width": 0.2},
    "ford": {"fill": "#c5dbdc", "fill_opacity": 0.85},
    "woods": {"fill": "#8bb176", "stroke": "#5b8549", "stroke_width": 0.2},
    "road": {"stroke": "#e6dcc0"},
    "bridge": {"stroke": "#cbbfa6"},
    "trench": {"fill": "#7d6444", "stroke": "#b79f72", "stroke_width": 0.5},
    "mines": {
        "fill": _DANGER,
        "fill_opacity": 0.13,
        "stroke": _DANGER,
        "stroke_width": 0.14,
        "stroke_dasharray": "0.5 0.3",
    },
    "ruins": {
        "fill": "#bdb6a8",
        "stroke": "#7c766a",
        "stroke_width": 0.25,
        "stroke_dasharray": "0.9 0.5",
    },
    "hedge": {"stroke": "#3f6e35", "stroke_width": 0.6, "stroke_linecap": "round"},
    "fence": {"stroke": "#8a6238", "stroke_width": 0.25, "stroke_dasharray": "0.6 0.25"},
    "wall": {"stroke": "#6b675f", "stroke_width": 0.45},
    "wire": {"stroke": _STEEL, "stroke_width": 0.08},
}
# How far apart and how large the trees or stones are, their colour and their shape.
_TEXTURES = {
    "woods": (1.7, 1.45, "#5f8e4e", "round"),
    "rough": (1.5, 0.3, "#a29a6a", "round"),
    "ruins": (1.2, 0.4, "#9b9486", "square"),
    "crops": (1.0, 0.24, "#b99f3c", "square"),
    "ford": (1.0, 0.34, "#94a3a0", "round"),
    "mines": (1.3, 0.4, "#5a2a22", "round"),
}
_CLEARED = {"wire": "cut", "mines": "cleared"}


def draw(canvas: Canvas, table: Table) -> None:
    canvas.box(table.rect, fill=_GRASS)
    canvas.dots(scatter(table.rect.corners, 5.3, 2.2), 4.4, "#c9d39e")
    canvas.dots(scatter(table.rect.corners, 2.9, 0.3), 0.16, "#aab882")
    for kind in _STYLES:
        for feature in table.features:
            if feature["type"] == kind:
                _draw_feature(
                    canvas, kind, kind, feature["points"], feature["worn_to"], feature["width"]
                )
    shadows = [
        each.rect.moved((0.2 * each.storeys + 0.2, -0.2 * each.storeys - 0.2))
        for each in table.standing
    ]
    canvas.shapes([shadow.corners for shadow in shadows], fill=INK, fill_opacity=0.22)
    for building in table.buildings:
        if building.is_ruined:
            name = f"ruins of {building.name}"
            _draw_feature(canvas, "ruins", name, building.rect.corners, building.worn_to)


def names(table: Table) -> list[Label]:
    """Of the objectives, minefields and ruined buildings."""
    labels = []
    for each in table.objectives:
        words = each["name"] + ("" if each["holder"] is None else f" ({SIDES[each['holder']]})")
        circle = Rect.around(each["at"], 2 * each["radius"], 2 * each["radius"])
        labels.append(Label(words, circle, 0.8, _colour_of(each), is_italic=True))
    labels += [
        Label("mines", Rect.bounding(each["points"]), 0.7, _DANGER, is_inside=True)
        for each in table.features
        if each["type"] == "mines" and each["worn_to"] != 0
    ]
    return labels + [
        Label(each.name, each.rect, 0.6, _SCORCHED, is_inside=True, is_italic=True)
        for each in table.buildings
        if each.is_ruined
    ]


def draw_wear(canvas: Canvas, at: Point, level: int) -> None:
    """Says what cover bombardment has left."""
    canvas.box(Rect.around(at, 2.6, 0.8), rx=0.4, fill=_SCORCHED)
    canvas.text(at, f"cover {level}", 0.55, "white")


def draw_zones(canvas: Canvas, scene: Scene) -> None:
    """Both during deployment, and after it any that the other side makes for."""
    for side, zone in enumerate(scene.facts["map"]["zones"]):
        is_goal = scene.facts["seeks_far_zone"][1 - side]
        if scene.now["turn"] == 0 or is_goal:
            colour = SIDE_COLOURS[side]
            edge = {"stroke": colour, "stroke_width": 0.12, "stroke_dasharray": "0.8 0.5"}
            outline = zone.get("outline") or Rect(*zone["rect"]).corners
            area = canvas.shapes([outline], fill=colour, fill_opacity=0.09, **edge)
            area.tooltip(f"{SIDES[side]}'s zone")
    if scene.facts.get("scores_quarters"):
        width, depth = scene.facts["map"]["width"], scene.facts["map"]["depth"]
        cross = [(width / 2, 0), (width / 2, depth)], [(0, depth / 2), (width, depth / 2)]
        borders = canvas.lines(cross, stroke=INK, stroke_width=0.1, stroke_dasharray="0.8 0.5")
        borders.tooltip("the borders of the quarters")


def draw_objective(canvas: Canvas, objective: dict[str, Any]) -> None:
    x, y = objective["at"]
    colour = _colour_of(objective)
    edge = {"stroke": colour, "stroke_width": 0.15, "stroke_dasharray": "0.5 0.35"}
    canvas.circle((x, y), objective["radius"], fill=colour, fill_opacity=0.12, **edge)
    flag = [(x, y - 0.8), (x, y + 0.8), (x + 1.1, y + 0.4), (x, y)]
    canvas.shapes([flag], fill=colour, stroke=colour, stroke_width=0.12)


def _colour_of(objective: dict[str, Any]) -> str:
    return _UNHELD if objective["holder"] is None else SIDE_COLOURS[int(objective["holder"])]


def _draw_feature(
    canvas: Canvas, kind: str, name: str, points: list[Point], worn_to: int | None, width: float = 0
) -> None:
    style = _STYLES[kind] | ({"stroke_width": width} if width else {})
    is_area = "fill" in style
    group = canvas.group()
    trace = group.shapes if is_area else group.lines
    if worn_to == 0:
        group.tooltip(f"{name}, {_CLEARED.get(kind, 'blown away')}")
        scar = {"stroke": INK, "stroke_width": 0.12, "stroke_dasharray": "0.2 0.4"}
        trace(
            [points], opacity=0.5, fill=_SCORCHED if is_area else "none", fill_opacity=0.3, **scar
        )
        return
    group.tooltip(name if worn_to is None else f"{name}, worn to cover {worn_to}")
    if kind == "bridge":
        group.lines([points], stroke="#5f584c", stroke_width=width + 0.8)
    trace([points], **style, **({} if worn_to is None else {"opacity": 0.6}))
    if kind in _TEXTURES:
        gap, across, colour, cap = _TEXTURES[kind]
        marks = scatter(points, gap, across / 2 + 0.15)
        group.dots(marks, across, colour, cap)
        if kind == "woods":
            group.dots([(x - 0.15, y + 0.15) for x, y in marks], 0.85, "#7fae68")
    if kind == "wire":
        for stretch in itertools.pairwise(points):
            for coil in along(*stretch, 0.55):
                group.circle(coil, 0.36, stroke=_STEEL, stroke_width=0.08)
    if worn_to is not None:
        draw_wear(group, Rect.bounding(points if is_area else points[:2]).centre, worn_to)
