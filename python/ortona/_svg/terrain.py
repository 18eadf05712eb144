"""The ground, buildings and objectives."""

import json
from typing import Any

from ortona._svg.canvas import INK, SIDE_COLOURS, Canvas

_GRASS = "#cdd6a3"
# In the order in which they are painted.
_STYLES: dict[str, dict[str, object]] = {
    "hill": {"fill": "#dcd39a", "stroke": "#b3a566", "stroke_width": 0.3},
    "rough": {
        "fill": "#c2ba8a",
        "stroke": "#a29a6a",
        "stroke_width": 0.15,
        "stroke_dasharray": 0.4,
    },
    "water": {"fill": "#9cc3dc", "stroke": "#6fa0c0", "stroke_width": 0.2},
    "woods": {"fill": "#7fa86b", "stroke": "#5b8549", "stroke_width": 0.3},
    "road": {"fill": "none", "stroke": "#e6dcc0"},
    "ruins": {
        "fill": "#bdb6a8",
        "stroke": "#7c766a",
        "stroke_width": 0.25,
        "stroke_dasharray": "0.9 0.5",
    },
    "hedge": {"fill": "none", "stroke": "#3f6e35", "stroke_width": 0.6, "stroke_linecap": "round"},
    "fence": {
        "fill": "none",
        "stroke": "#8a6238",
        "stroke_width": 0.25,
        "stroke_dasharray": "0.6 0.25",
    },
    "wall": {"fill": "none", "stroke": "#6b675f", "stroke_width": 0.45},
}
_FLOORS = {"stone": "#d9d4ca", "timber": "#dfc39a"}


def draw(canvas: Canvas, table: dict[str, Any], scene: dict[str, Any]) -> None:
    ground = canvas.window(table["width"])
    canvas.add("rect", ground, width=table["width"], height=table["depth"], fill=_GRASS)
    for kind, style in _STYLES.items():
        tag = "polyline" if style["fill"] == "none" else "polygon"
        for feature in table["terrain"]:
            if feature["type"] == kind:
                width = {"stroke_width": feature["width"]} if feature["width"] else {}
                canvas.tooltip(canvas.path(tag, feature["points"], ground, **style, **width), kind)
    changes = json.loads(scene["table"])
    for building in table["buildings"]:
        name = building["name"]
        _draw_building(canvas, building, name in changes["ruined"], name in changes["burning"])
    for index, objective in enumerate(table["objectives"]):
        held = [SIDE_COLOURS[side] for side in (0, 1) if index in scene["held"][side]]
        _draw_objective(canvas, objective, held[0] if held else "#8d7414")


def _draw_building(canvas: Canvas, building: dict[str, Any], ruined: bool, burning: bool) -> None:
    x, y, width, depth = building["rect"]
    centre = (x + width / 2, y + depth / 2)
    if ruined:
        canvas.box(centre, width, depth, **_STYLES["ruins"])
        return
    floor = "#f0944d" if burning else _FLOORS[building["material"]]
    walls = canvas.box(centre, width, depth, fill=floor, stroke="#4a463f", stroke_width=0.35)
    canvas.tooltip(
        walls, f"{building['name']}: {building['material']}, storeys: {building['storeys']}"
    )
    storeys = f" ({building['storeys']})" if building["storeys"] > 1 else ""
    canvas.text((centre[0], y + depth - 0.7), building["name"] + storeys, size=0.65, fill=INK)


def _draw_objective(canvas: Canvas, objective: dict[str, Any], colour: str) -> None:
    x, y = objective["at"]
    ring = {"fill": colour, "fill_opacity": 0.13, "stroke": colour, "stroke_dasharray": "0.5 0.35"}
    canvas.circle((x, y), objective["radius"], stroke_width=0.15, **ring)
    flag = [(x, y - 0.8), (x, y + 0.8), (x + 1.1, y + 0.4), (x, y)]
    canvas.path("polygon", flag, fill=colour, stroke=colour, stroke_width=0.12)
    below = (x, y - objective["radius"] - 0.5)
    canvas.text(below, objective["name"], size=0.75, fill=colour, font_style="italic")
