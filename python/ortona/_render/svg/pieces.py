"""The same picture in parts, for a page that shows one storey at a time and keeps what stays."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from ortona._render.svg import counters, labels, margins, plans, terrain, tokens, traces, units
from ortona._render.svg.canvas import SIDE_COLOURS, Canvas
from ortona._render.svg.geometry import Rect
from ortona._render.svg.labels import Label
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
        for objective in table.objectives:
            terrain.draw_objective(marks, objective)
        air = marks.window(table.rect)
        wrecks = units.draw_wrecks(air, scene.units)
        captions = [it for token in table.tokens for it in tokens.draw(air, token)]
        return [
            *self._terrain[1],
            {"key": "marks", "svg": marks.markup()},
            *_footprints(scene),
            _piece("traces", lambda canvas: traces.draw_events(canvas, before, events)),
            *_units(scene, table, [*terrain.names(table), *captions], wrecks),
        ]


def option_svg(scene: Scene, option: Option, label: str) -> str:
    return str(_piece("", lambda canvas: traces.draw_option(canvas, scene, option, label))["svg"])


def counter_svg(unit: Unit) -> str:
    canvas = Canvas.blank(unit.name)
    counters.draw(canvas.group(), unit, unit.figures, [])
    return canvas.document(Rect.around((0, 0), counters.SIZE, counters.SIZE), 30)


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
        for storey, cut in _cut_at(table, view):
            plans.draw(canvas, table, cut, storey)
        yield {"key": f"plan {view}", "svg": canvas.markup(), "storeys": [view]}


def _cut_at(table: Table, view: int) -> Iterator[tuple[int, list[Building]]]:
    """Each storey, with the buildings of which this view shows that one."""
    for storey in range(1, view + 1):
        yield storey, [each for each in table.standing if min(view, each.storeys) == storey]


def _footprints(scene: Scene) -> Iterator[Piece]:
    for unit in scene.units:
        for number, (place, figures, radius) in enumerate(units.circles_of(unit)):
            canvas = Canvas.part()
            units.draw_footprint(canvas, radius, SIDE_COLOURS[unit.side], figures)
            at = units.point_of(place)
            yield {"key": f"foot {unit.id} {number}", "svg": canvas.markup(), "at": at, "scale": 1}


def _units(scene: Scene, table: Table, others: list[Label], wrecks: list[Rect]) -> Iterator[Piece]:
    views = range(1, top_storey(scene.facts) + 1)

    def showing(building: Building, storey: int) -> list[int]:
        return [view for view in views if min(view, building.storeys) == storey]

    def views_of(group: units.Group) -> list[int]:
        room = table.rooms.get(group.place)
        return list(views) if room is None else showing(room.building, room.storey)

    groups = units.place_groups(table, [], scene.units)
    marks = units.storey_marks(table, groups, 1)
    for mark in marks:
        hidden = [view for view in views if view not in showing(mark.building, mark.storey)]
        key = f"mark {mark.building.name} {mark.storey} {mark.side}"
        yield _piece(key, mark.draw, storeys=hidden, leads_to=mark.storey)

    for view in views:
        canvas = Canvas.part()
        shown = [group for group in groups if view in views_of(group)]
        sheets = [sheet for unit in scene.units for sheet in units.by_sheet(shown, unit)]
        for sheet in sheets:
            if sheet[0].unit.id == scene.now["actor"]:
                units.draw_glow(canvas, sheet[0])
            units.draw_links(canvas, sheet)
        names = [*(units.label_of(sheet[0], scene.units) for sheet in sheets), *others]
        works: list[Rect] = []
        for storey, cut in _cut_at(table, view):
            names += plans.names(cut, storey)
            works += plans.works(table, cut, storey)
        taken = [*wrecks, *(it.patch for it in shown)]
        taken += [it.patch for it in marks if view not in showing(it.building, it.storey)]
        labels.draw(canvas, names, taken, works, table.rect.grown(0.4))
        yield {"key": f"names {view}", "svg": canvas.markup(), "storeys": [view]}
    for group in sorted(groups, key=lambda group: group.is_main):
        canvas = Canvas.part()
        units.draw_group(canvas, group, scene.units)
        yield {
            "key": f"unit {group.unit.id} {'' if group.is_main else group.place}",
            "svg": canvas.markup(),
            "storeys": views_of(group),
            "at": [round(part, 2) for part in group.at],
            "scale": int(100 * group.scale) / 100,
            "unit": group.unit.id,
        }
