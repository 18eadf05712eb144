"""The same picture in parts, for a page that shows one storey at a time and keeps what stays."""

from __future__ import annotations

import json
from collections import defaultdict
from typing import TYPE_CHECKING, Any

from ortona._render.svg import counters, margins, plans, terrain, tokens, traces, units
from ortona._render.svg.canvas import GOLD, Canvas
from ortona._render.svg.geometry import Rect
from ortona._render.svg.table import Building, Table

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from ortona._base.records import Option, Unit
    from ortona._base.scene import Scene
    from ortona._render.words.names import Event

# Each has a `key` and `svg`; and may have the `storeys` from which it shows, a point that it is
# `at` with a `scale`, the `unit` that it stands for, and a storey that it `leads_to`.
Piece = dict[str, Any]


def top_storey(facts: dict[str, Any]) -> int:
    return max((int(each["storeys"]) for each in facts["map"]["buildings"]), default=1)


class Painter:
    """For the scenes of one game. It keeps the terrain from one to the next."""

    def __init__(self) -> None:
        self._terrain: tuple[str, list[Piece]] = "", []

    def pieces(self, scene: Scene, before: Scene, events: Sequence[Event]) -> list[Piece]:
        """From the bottom up. `events` led from `before` to `scene`."""
        table = Table(scene)
        version = json.dumps([scene.now["table"] | {"tokens": []}, scene.now["turn"] == 0])
        if self._terrain[0] != version:
            self._terrain = version, list(_terrain(scene, table))
        marks = Canvas.part()
        busy = [terrain.draw_objective(marks, objective) for objective in table.objectives]
        air = marks.window(table.rect)
        units.draw_ground_taken(air, scene.units)
        for token in table.tokens:
            tokens.draw(air, token)
        return [
            *self._terrain[1],
            {"key": "marks", "svg": marks.markup()},
            _piece("traces", lambda canvas: traces.draw_events(canvas, before, events)),
            *_units(scene, table, busy + plans.patches(table, table.standing, 1)),
        ]


def option_svg(scene: Scene, option: Option, label: str) -> str:
    return str(_piece("", lambda canvas: traces.draw_option(canvas, scene, option, label))["svg"])


def counter_svg(unit: Unit) -> str:
    canvas = Canvas.blank(unit.name)
    counters.draw(canvas.group(), unit, unit.figures, [])
    return canvas.document(Rect.around((0, 0), 3.4, 3.4), 34)


def key_svg(facts: dict[str, Any]) -> str:
    canvas = Canvas.blank("Key")
    footer = margins.Footer(canvas, 0, 24)
    footer.key(set(margins.SYMBOLS))
    if facts["has_tokens"]:
        tokens.draw_compass(canvas, (12, footer.top - 3.5), facts["map"]["north_corner"])
        footer.top -= 7.5
    return canvas.document(Rect.bounding([(-0.5, footer.top - 0.3), (24, 0.3)]), 440)


def _piece(key: str, draw: Callable[[Canvas], object], **more: object) -> Piece:
    canvas = Canvas.part()
    draw(canvas)
    return {"key": key, "svg": canvas.markup(), **more}


def _terrain(scene: Scene, table: Table) -> Iterator[Piece]:
    ground = Canvas.part()
    ground.box(table.rect.grown(1.9), rx=0.7, fill="#e9e1cc")
    within = ground.window(table.rect)
    terrain.draw(within, table)
    terrain.draw_zones(within, scene)
    margins.draw_rulers(ground, table.rect)
    if scene.facts["has_tokens"]:
        tokens.mark_north(ground, table.rect, scene.facts["map"]["north_corner"])
    yield {"key": "ground", "svg": ground.markup()}
    for view in range(1, top_storey(scene.facts) + 1):
        canvas = Canvas.part()
        for storey in range(1, view + 1):
            cut = [each for each in table.standing if min(view, each.storeys) == storey]
            plans.draw(canvas, table, cut, storey)
        yield {"key": f"plan {view}", "svg": canvas.markup(), "storeys": [view]}


def _units(scene: Scene, table: Table, busy: list[Rect]) -> Iterator[Piece]:
    views = range(1, top_storey(scene.facts) + 1)

    def showing(building: Building, storey: int) -> list[int]:
        return [view for view in views if min(view, building.storeys) == storey]

    def views_of(group: units.Group) -> list[int]:
        room = table.rooms.get(group.place)
        return list(views) if room is None else showing(room.building, room.storey)

    groups = units.place_groups(table, [], scene.units)
    taken = busy + [group.patch for group in groups]
    for mark in units.storey_marks(table, groups, taken, 1):
        hidden = [view for view in views if view not in showing(mark.building, mark.storey)]
        key = f"mark {mark.building.name} {mark.storey} {mark.side}"
        yield _piece(key, mark.draw, storeys=hidden, leads_to=mark.storey)

    sheets: dict[tuple[str, int], list[units.Group]] = defaultdict(list)
    for group in groups:
        room = table.rooms.get(group.place)
        sheets[group.unit.id, room.storey if room else 1].append(group)
    for (name, storey), sheet in sheets.items():
        sheet.sort(key=lambda group: not group.is_main)
        canvas = Canvas.part()
        if name == scene.now["actor"]:
            canvas.circle(sheet[0].at, 1.7 * sheet[0].scale, fill=GOLD, opacity=0.85)
        units.draw_links(canvas, sheet)
        units.draw_name(canvas, sheet[0], scene.units, table.rect, taken)
        yield {
            "key": f"name {name} {storey}",
            "svg": canvas.markup(),
            "storeys": views_of(sheet[0]),
        }
    for group in sorted(groups, key=lambda group: group.is_main):
        canvas = Canvas.part()
        units.draw_group(canvas, group, scene.units)
        yield {
            "key": f"unit {group.unit.id} {'' if group.is_main else group.place}",
            "svg": canvas.markup(),
            "storeys": views_of(group),
            "at": [round(part, 2) for part in group.at],
            "scale": round(group.scale, 2),
            "unit": group.unit.id,
        }
