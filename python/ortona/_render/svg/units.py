"""Where counters and their names go, on the table and on the plans of upper storeys."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ortona._base.scene import SIDES
from ortona._render.svg import counters
from ortona._render.svg.canvas import GOLD, SIDE_COLOURS, Canvas, text_width
from ortona._render.svg.geometry import Point, Rect

if TYPE_CHECKING:
    from ortona._base.records import Unit
    from ortona._render.svg.storeys import Plan
    from ortona._render.svg.table import Building, Room, Table

_NAME_SIZE = 0.62
_DETACHMENT = 1.45
_SMALLEST = 0.5
_UPSTAIRS = [(-0.6, -0.4), (0.6, -0.4), (0.6, 0.25), (0.0, 0.7), (-0.6, 0.25)]


@dataclass
class Group:
    """The figures of one unit that are in one place."""

    unit: Unit
    place: str
    figures: int
    is_main: bool
    at: Point = (0, 0)
    scale: float = 1
    shift: Point = (0, 0)  # Of the plan that it is on.

    @property
    def patch(self) -> Rect:
        size = self.scale * (counters.SIZE if self.is_main else _DETACHMENT)
        # A round counter has its badges above it, and nothing below.
        is_round = self.is_main and self.unit.type == "infantry" and not self.unit.aim
        return Rect.around(self.at, size, size).moved((0, 0.25 * self.scale * is_round))


@dataclass
class Mark:
    building: Building
    storey: int
    side: int
    at: Point

    def draw(self, canvas: Canvas) -> None:
        mark = canvas.stamp(self.at)
        mark.tooltip(f"{SIDES[self.side]} has men on storey {self.storey} of {self.building.name}")
        draw_upstairs_mark(mark, SIDE_COLOURS[self.side], self.storey)


def passengers_of(unit: Unit, units: list[Unit]) -> list[Unit]:
    return [other for other in units if other.aboard == unit.id and other.figures]


def name_of(unit: Unit, units: list[Unit]) -> str:
    return unit.name + "".join(
        f" {'towing' if each.type == 'gun' else '+'} {each.name}"
        for each in passengers_of(unit, units)
    )


def statuses_of(unit: Unit) -> str:
    """What follows its name."""
    return f" [{', '.join(unit.statuses)}]" if unit.statuses else ""


def draw(
    canvas: Canvas,
    table: Table,
    plans: list[Plan],
    units: list[Unit],
    actor: str | None,
    busy: list[Rect],
) -> None:
    """`busy` is what names should keep clear of."""
    draw_ground_taken(canvas.window(table.rect), units)
    groups = place_groups(table, plans, units)
    taken = busy + [group.patch for group in groups]
    for mark in storey_marks(table, groups, taken, 2):
        mark.draw(canvas)
    for group in groups:
        if group.is_main and group.unit.id == actor:
            canvas.circle(group.at, 1.7 * group.scale, fill=GOLD, opacity=0.75)
    for unit in units:
        for sheet in _by_sheet(groups, unit):
            draw_links(canvas, sheet)
            draw_name(canvas, sheet[0], units, table.rect, taken)
    for group in sorted(groups, key=lambda group: group.is_main):
        draw_group(canvas.stamp(group.at, group.scale), group, units)


def draw_ground_taken(canvas: Canvas, units: list[Unit]) -> None:
    """Wrecks, and the circle that each unit covers outdoors."""
    for unit in units:
        if unit.wreck:
            wreck = canvas.stamp(unit.wreck)
            wreck.tooltip(f"wreck of {unit.name}")
            counters.draw_wreck(wreck, unit.facing or "north")
        # An older replay has no radii.
        for (place, _), radius in zip(unit.places, unit.radii, strict=False):
            if radius:
                draw_footprint(canvas, _point_of(place), radius, SIDE_COLOURS[unit.side])


def draw_footprint(canvas: Canvas, at: Point, radius: float, colour: str) -> None:
    style = {"fill": colour, "fill_opacity": 0.16, "stroke": colour, "stroke_width": 0.07}
    canvas.circle(at, radius, data_shows="footprint", **style)


def _point_of(place: str) -> Point:
    x, y = map(float, place.split(","))
    return x, y


def draw_group(canvas: Canvas, group: Group, units: list[Unit]) -> None:
    """Draws at the origin of `canvas`."""
    if group.is_main:
        counters.draw(canvas, group.unit, group.figures, passengers_of(group.unit, units))
    else:
        counters.draw_detachment(canvas, group.unit, group.place, group.figures)


def draw_upstairs_mark(canvas: Canvas, colour: str, storey: int) -> None:
    canvas.shapes([_UPSTAIRS], fill=colour, stroke="white", stroke_width=0.08)
    canvas.text((0, 0.05), str(storey), 0.7, "white", font_weight="bold")


def place_groups(table: Table, plans: list[Plan], units: list[Unit]) -> list[Group]:
    sharing: dict[str, list[Group]] = defaultdict(list)
    for unit in units:
        for index, (place, figures) in enumerate(unit.places):
            sharing[place].append(Group(unit, place, figures, is_main=index == 0))
    shifts = {(each, plan.storey): plan.shift for plan in plans for each in plan.buildings}
    for place, groups in sharing.items():
        shift: Point = (0, 0)
        if room := table.rooms.get(place):
            shift = shifts.get((room.building, room.storey), shift)
            area = _clear_floor(room).moved(shift)
        else:
            area = Rect.around(_point_of(place), len(groups) * counters.SIZE, counters.SIZE)
        for group, (at, scale) in zip(groups, _cells(area, len(groups)), strict=True):
            group.at, group.shift = at, shift
            group.scale = scale if group.is_main else min(1, scale * counters.SIZE / _DETACHMENT)
    return [group for groups in sharing.values() for group in groups]


def _clear_floor(room: Room) -> Rect:
    """Leaves the barricades and the building's name in view, where there is space to."""
    spare = max(0, min(room.rect.width, room.rect.depth) - counters.SIZE)
    floor = room.rect.grown(-min(0.6, spare / 2))
    is_named = room.rect.top == room.building.rect.top and floor.depth >= counters.SIZE + 0.5
    return floor._replace(depth=floor.depth - 0.5 * is_named)


def _cells(area: Rect, count: int) -> list[tuple[Point, float]]:
    """The centres and scale of `count` counters, in the grid that lets them be largest."""

    def pitch(columns: int) -> float:
        return min(area.width / columns, area.depth / math.ceil(count / columns))

    columns = max(range(1, count + 1), key=pitch)
    rows = math.ceil(count / columns)
    step = min(pitch(columns), 1.2 * counters.SIZE)
    scale = max(_SMALLEST, min(1, step / counters.SIZE))
    x, y = area.centre
    return [
        ((x + step * (column - (columns - 1) / 2), y - step * (row - (rows - 1) / 2)), scale)
        for row, column in (divmod(index, columns) for index in range(count))
    ]


def _by_sheet(groups: list[Group], unit: Unit) -> list[list[Group]]:
    """A unit's groups on the table and on each plan, its main one first."""
    sheets: dict[Point, list[Group]] = defaultdict(list)
    for group in sorted(groups, key=lambda group: not group.is_main):
        if group.unit is unit:
            sheets[group.shift].append(group)
    return list(sheets.values())


def draw_links(canvas: Canvas, groups: list[Group]) -> None:
    """Joins the groups by the shortest lines that will do."""
    first, *rest = [group.at for group in groups]
    reached, links = [first], []
    while rest:
        link = min(((a, b) for a in reached for b in rest), key=lambda pair: math.dist(*pair))
        links.append(link)
        reached.append(link[1])
        rest.remove(link[1])
    canvas.lines(links, stroke=SIDE_COLOURS[groups[0].unit.side], stroke_width=0.2, opacity=0.7)


def storey_marks(table: Table, groups: list[Group], taken: list[Rect], lowest: int) -> list[Mark]:
    """Flags each storey that a side has men on, in the clearest corner of its building."""
    rooms = [(table.rooms[g.place], g.unit.side) for g in groups if g.place in table.rooms]
    marks = []
    for building in (each for each in table.standing if each.storeys > 1):
        held = {(room.storey, side) for room, side in rooms if room.building is building}
        corners = [Rect.around(at, 1.2, 1.2) for at in reversed(building.rect.grown(-0.7).corners)]
        for storey, side in sorted(each for each in held if each[0] >= lowest):
            patch = min(corners, key=lambda corner: sum(map(corner.overlap, taken)))
            taken.append(patch)
            marks.append(Mark(building, storey, side, (patch.centre[0], patch.centre[1] - 0.1)))
    return marks


def draw_name(
    canvas: Canvas, group: Group, units: list[Unit], table: Rect, taken: list[Rect]
) -> None:
    """Puts the name wherever around the counter it covers least, and adds that to `taken`."""
    words = name_of(group.unit, units) + (f" ({group.unit.figures})" * (len(group.unit.places) > 1))
    words += statuses_of(group.unit) * group.is_main
    width, half = text_width(words, _NAME_SIZE), group.patch.width / 2
    facing = group.unit.facing or ""
    below, above = (half + (0.95 if facing.startswith(way) else 0.42) for way in ("south", "north"))
    aside, slide = width / 2 + half + 0.15, max(0, width / 2 - half)
    offsets = [(0, -below), (0, above), (aside, -0.3), (-aside, -0.3)]
    offsets += [(right, up) for up in (-below, above) for right in (slide, -slide)]
    offsets += [(aside, -0.9), (-aside, -0.9), (0, -below - 0.75), (0, above + 0.75)]
    page = Rect(-1.5, group.at[1] - 9, table.width + 3, 18)
    around = Rect.around(group.at, 2 * (width + half + 1), 9)
    near = [other for other in taken if around.overlap(other)]

    def cost(patch: Rect) -> float:
        cut_off = patch.overlap(patch) - patch.overlap(page)
        return round(3 * cut_off + sum(patch.overlap(other) for other in near), 2)

    centred = Rect.around(group.patch.centre, width, 0.7)
    best = min((centred.moved(by) for by in offsets), key=cost)
    taken.append(best)
    canvas.text(best.centre, words, _NAME_SIZE, SIDE_COLOURS[group.unit.side], halo="white")
