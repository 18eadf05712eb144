"""Where counters and their names go, on the table and on the plans of upper storeys."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ortona._base.scene import SIDES
from ortona._render.svg import counters
from ortona._render.svg.canvas import GOLD, SIDE_COLOURS, Canvas
from ortona._render.svg.geometry import Point, Rect, along, ring
from ortona._render.svg.labels import Label

if TYPE_CHECKING:
    from ortona._base.records import Unit
    from ortona._render.svg.storeys import Plan
    from ortona._render.svg.table import Building, Room, Table

_NAME_SIZE = 0.74
_DETACHMENT = 1.45
_FIGURE = 0.44
_LEAST_GAP, _MOST_EASED = 2.0, 0.5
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
    def size(self) -> float:
        """Before it is scaled."""
        return counters.SIZE if self.is_main else _DETACHMENT

    @property
    def patch(self) -> Rect:
        return Rect.around(self.at, self.scale * self.size, self.scale * self.size)


@dataclass
class Mark:
    building: Building
    storey: int
    side: int
    at: Point

    @property
    def patch(self) -> Rect:
        return Rect.around((self.at[0], self.at[1] + 0.15), 1.3, 1.2)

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
    canvas: Canvas, table: Table, plans: list[Plan], units: list[Unit], actor: str | None
) -> tuple[list[Label], list[Rect]]:
    """Returns their names, and the ground that their counters take."""
    ground = canvas.window(table.rect)
    wrecks = draw_wrecks(ground, units)
    for unit in units:
        for place, figures, radius in circles_of(unit):
            draw_footprint(ground.stamp(point_of(place)), radius, SIDE_COLOURS[unit.side], figures)
    groups = place_groups(table, plans, units)
    marks = storey_marks(table, groups, 2)
    for mark in marks:
        mark.draw(canvas)
    for group in groups:
        if group.is_main and group.unit.id == actor:
            draw_glow(canvas, group)
    sheets = [sheet for unit in units for sheet in by_sheet(groups, unit)]
    for sheet in sheets:
        draw_links(canvas, sheet)
    for group in sorted(groups, key=lambda group: group.is_main):
        draw_group(canvas.stamp(group.at, group.scale), group, units)
    taken = [*wrecks, *(it.patch for it in groups), *(it.patch for it in marks)]
    return [label_of(sheet[0], units) for sheet in sheets], taken


def draw_wrecks(canvas: Canvas, units: list[Unit]) -> list[Rect]:
    """Returns the ground that they take."""
    patches = []
    for unit in units:
        if unit.wreck:
            wreck = canvas.stamp(unit.wreck)
            wreck.tooltip(f"wreck of {unit.name}")
            counters.draw_wreck(wreck, unit.facing or "north")
            patches.append(Rect.around(unit.wreck, counters.SIZE, counters.SIZE))
    return patches


def circles_of(unit: Unit) -> list[tuple[str, int, float]]:
    """Each place that it covers outdoors, with its figures and radius. An older replay has none."""
    return [(*it, radius) for it, radius in zip(unit.places, unit.radii, strict=False) if radius]


def draw_footprint(canvas: Canvas, radius: float, colour: str, figures: int = 0) -> None:
    """Draws at the origin of `canvas`. The figures stand round the counter, if there is room."""
    style = {"fill": colour, "fill_opacity": 0.14, "stroke": colour, "stroke_width": 0.06}
    canvas.circle((0, 0), radius, data_shows="footprint", **style)
    if figures > 1 and radius > 1:
        men = ring((0, 0), [radius - 0.6 * _FIGURE] * figures)
        group = canvas.group(data_shows="figures")
        group.dots(men, _FIGURE + 0.14, "white")
        group.dots(men, _FIGURE, colour)


def draw_glow(canvas: Canvas, group: Group) -> None:
    canvas.circle(group.at, 1.7 * group.scale, fill=GOLD, opacity=0.8)


def point_of(place: str) -> Point:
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
            area = Rect.around(point_of(place), counters.SIZE, counters.SIZE)
        for group, (at, scale) in zip(groups, _cells(area, len(groups)), strict=True):
            group.at, group.shift = at, shift
            group.scale = scale if group.is_main else min(1, scale * counters.SIZE / _DETACHMENT)
    placed = [group for groups in sharing.values() for group in groups]
    _ease_apart([group for group in placed if group.place not in table.rooms])
    _shrink_to_fit(table, placed)
    return placed


def _ease_apart(groups: list[Group]) -> None:
    """On spots that are an inch apart, counters would otherwise be too small to read."""
    reaches = [Rect.around(group.at, 2 * _MOST_EASED, 2 * _MOST_EASED) for group in groups]
    for pair in itertools.combinations(zip(groups, reaches, strict=True), 2):
        (one, _), (other, _) = pair
        east, north = other.at[0] - one.at[0], other.at[1] - one.at[1]
        gap = max(abs(east), abs(north))
        if 0 < gap < _LEAST_GAP and one.place != other.place:
            for (group, reach), way in zip(pair, (-1, 1), strict=True):
                share = way * (_LEAST_GAP - gap) / gap / 2
                group.at = reach.nearest((group.at[0] + share * east, group.at[1] + share * north))


def _shrink_to_fit(table: Table, groups: list[Group]) -> None:
    """Until no two that can be seen together touch."""
    for one, other in itertools.combinations(groups, 2):
        here, there = table.rooms.get(one.place), table.rooms.get(other.place)
        if here and there and here.building is there.building and here.storey != there.storey:
            continue
        gap = max(abs(one.at[0] - other.at[0]), abs(one.at[1] - other.at[1]))
        most = 2 * gap / (one.size + other.size)
        one.scale, other.scale = min(one.scale, most), min(other.scale, most)


def _clear_floor(room: Room) -> Rect:
    """Leaves the walls and the building's name in view, where there is space to."""
    spare = max(0, min(room.rect.width, room.rect.depth) - counters.SIZE)
    floor = room.rect.grown(-min(0.25, spare / 2))
    is_named = room.rect.top == room.building.rect.top and floor.depth >= counters.SIZE + 0.8
    return floor._replace(depth=floor.depth - 0.8 * is_named)


def _cells(area: Rect, count: int) -> list[tuple[Point, float]]:
    """The centres and scale of `count` counters, in the grid that lets them be largest."""

    def pitch(columns: int) -> float:
        return min(area.width / columns, area.depth / math.ceil(count / columns))

    columns = max(range(1, count + 1), key=pitch)
    rows = math.ceil(count / columns)
    step = min(pitch(columns), 1.2 * counters.SIZE)
    scale = min(1, step / counters.SIZE)
    x, y = area.centre
    return [
        ((x + step * (column - (columns - 1) / 2), y - step * (row - (rows - 1) / 2)), scale)
        for row, column in (divmod(index, columns) for index in range(count))
    ]


def by_sheet(groups: list[Group], unit: Unit) -> list[list[Group]]:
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


def storey_marks(table: Table, groups: list[Group], lowest: int) -> list[Mark]:
    """Flags each storey that a side has men on, at the clearest place round its walls."""
    rooms = [(table.rooms[g.place], g.unit.side) for g in groups if g.place in table.rooms]
    taken = [group.patch for group in groups]
    marks: list[Mark] = []
    for building in (each for each in table.standing if each.storeys > 1):
        held = {(room.storey, side) for room, side in rooms if room.building is building}
        for storey, side in sorted(each for each in held if each[0] >= lowest):
            near = [it for it in taken if it.overlap(building.rect.grown(3))]
            tried = (Mark(building, storey, side, at) for at in _round_the_walls(building.rect))
            marks.append(min(tried, key=lambda it: sum(map(it.patch.overlap, near))))
            taken.append(marks[-1].patch)
    return marks


def _round_the_walls(walls: Rect) -> list[Point]:
    """The corners first, and from the inside outwards."""
    points: list[Point] = []
    for corners in (walls.grown(by).corners[::-1] for by in (-0.75, 0, 0.75, 1.5)):
        points += corners
        points += [
            at for side in itertools.pairwise([*corners, corners[0]]) for at in along(*side, 1)
        ]
    return points


def label_of(group: Group, units: list[Unit]) -> Label:
    words = name_of(group.unit, units) + (f" ({group.unit.figures})" * (len(group.unit.places) > 1))
    words += statuses_of(group.unit) * group.is_main
    across = max(group.patch.width, 2 * sum(group.unit.radii[:1]) * group.is_main)
    return Label(
        words, Rect.around(group.at, across, across), _NAME_SIZE, SIDE_COLOURS[group.unit.side]
    )
