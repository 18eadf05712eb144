"""Which upper storeys are shown under the table, and where."""

from dataclasses import dataclass

from ortona._render.svg.geometry import Point, Rect
from ortona._render.svg.table import Building, Room, Table

_CAPTION = 1.5
_GAP = 1.6
_WIDEST_GAP = 4.0
_SLACK = 0.01
_LEAST_WIDTH = 4.0  # For the caption.


@dataclass
class Plan:
    """One storey of buildings that touch, so that a terrace stays a terrace."""

    storey: int
    buildings: list[Building]
    shift: Point = (0, 0)  # From where they stand on the table.

    @property
    def rect(self) -> Rect:
        corners = (corner for building in self.buildings for corner in building.rect.corners)
        return Rect.bounding(corners).moved(self.shift)

    @property
    def caption(self) -> Rect:
        return Rect(self.rect.x, self.rect.top + 0.4, _LEAST_WIDTH, 0.8)


def arrange(table: Table, occupied: set[str], top: float, *, shows_all: bool) -> list[Plan]:
    """Every upper storey if `shows_all` or if one row holds them, and else those in use."""
    upstairs = [
        room for room in table.rooms.values() if room.storey > 1 and not room.building.is_ruined
    ]
    plans = _plans_of(table, upstairs)
    if not shows_all and _spare_width(plans, table.rect.width) < _GAP:
        plans = _plans_of(table, [room for room in upstairs if room.name in occupied or room.works])
    # What one row leaves over is space for the names of units.
    gap = max(_GAP, min(_spare_width(plans, table.rect.width), _WIDEST_GAP))
    taken: list[Rect] = []
    for plan in plans:
        size = (_width(plan) + gap, plan.rect.depth + _CAPTION + _GAP / 2)
        slot = _highest_slot(size, taken, top, table.rect.width + gap)
        plan.shift = (slot.x - plan.rect.x, slot.top - _CAPTION - plan.rect.top)
        taken.append(slot)
    return plans


def _plans_of(table: Table, rooms: list[Room]) -> list[Plan]:
    """A block's storeys follow one another, and deep blocks come first, which packs best."""
    blocks = _blocks([each for each in table.standing if any(r.building is each for r in rooms)])
    blocks.sort(key=lambda block: -Plan(1, block).rect.depth)
    wanted = {(room.building, room.storey) for room in rooms}
    return [
        Plan(storey, part)
        for block in blocks
        for storey in range(2, max(building.storeys for building in block) + 1)
        for part in _blocks([building for building in block if (building, storey) in wanted])
    ]


def _blocks(buildings: list[Building]) -> list[list[Building]]:
    blocks: list[list[Building]] = []
    for building in buildings:
        reach = building.rect.grown(_SLACK)
        touching = [block for block in blocks if any(reach.overlap(each.rect) for each in block)]
        blocks = [block for block in blocks if block not in touching]
        blocks.append([*(each for block in touching for each in block), building])
    return blocks


def _width(plan: Plan) -> float:
    return max(plan.rect.width, _LEAST_WIDTH)


def _spare_width(plans: list[Plan], width: float) -> float:
    """The gap between the plans, were they all in one row."""
    return (width - sum(map(_width, plans))) / max(1, len(plans) - 1)


def _highest_slot(size: Point, taken: list[Rect], top: float, right: float) -> Rect:
    width, depth = size

    def hung_at(x: float) -> Rect:
        above = [
            each.y for each in taken if each.x + _SLACK < x + width and x + _SLACK < each.right
        ]
        return Rect(x, min(above, default=top) - depth, width, depth)

    lefts = {0.0} | {each.right for each in taken if each.right + width <= right + _SLACK}
    return max(map(hung_at, sorted(lefts)), key=lambda slot: round(slot.y, 2))
