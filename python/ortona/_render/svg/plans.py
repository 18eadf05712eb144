"""The floor plan of one storey of some buildings."""

from collections.abc import Iterable

from ortona._render.svg.canvas import FAINT, Canvas, text_width
from ortona._render.svg.geometry import Point, Rect, ring, turned
from ortona._render.svg.labels import Label
from ortona._render.svg.table import Building, Opening, Room, Table
from ortona._render.svg.terrain import draw_wear

Mark = tuple[Point, str]  # Where a symbol is, and the way that it faces.

_FLOORS = {"stone": "#e9e5dc", "timber": "#ead5b0", "concrete": "#cfd1cf"}
_WALLS = {"stone": "#4a463f", "timber": "#6b4a2b", "concrete": "#565c5e"}
_ABLAZE = "#f5b06b"
_WOOD = "#b0763a"
_ACROSS = [(-0.5, 0.0), (0.5, 0.0)]
_STEPS = [[(-0.4, y), (0.4, y)] for y in (-0.36, -0.12, 0.12, 0.36)]
_STAIRWELL = [(-0.4, -0.6), (0.4, -0.6), (0.4, 0.6), (-0.4, 0.6), (-0.4, -0.6)]
_LADDER = [[(x, -0.6), (x, 0.6)] for x in (-0.22, 0.22)] + [
    [(-0.22, y), (0.22, y)] for y in (-0.35, 0.0, 0.35)
]
_ZIGZAG = [(-0.65 + 0.26 * step, -0.3 - 0.32 * (step % 2)) for step in range(6)]
_FLAME = [(0, -0.8), (-0.6, -0.4), (-0.55, 0.35), (-0.25, 0), (0.05, 0.9), (0.6, 0), (0.55, -0.5)]


def draw(canvas: Canvas, table: Table, buildings: list[Building], storey: int) -> set[str]:
    """Returns the symbols that it used."""
    for building in buildings:
        _draw_rooms(canvas, building, table.rooms_on(storey, [building]))
    rooms = table.rooms_on(storey, buildings)
    openings = list(dict.fromkeys(opening for room in rooms for opening in room.openings))
    marks: dict[str, list[Mark]] = {kind: [] for kind in SYMBOLS}
    marks["furniture"] = [(at, "north") for room in rooms for at in _furniture(room)]
    for opening in openings:
        marks[opening.kind].append((opening.at, opening.outward))
        if opening.barricaded_in is not None and opening.barricaded_in.storey == storey:
            marks["barricade"] += _barricade(opening)
    for kind, draw_symbols in SYMBOLS.items():
        draw_symbols(canvas, marks[kind])
    for opening in dict.fromkeys(each for room in rooms for each in room.works):
        done = ["breached"] * (opening.kind == "breach")
        done += ["barricaded"] * bool(opening.barricaded_in)
        patch = canvas.circle(opening.at, 0.7, pointer_events="all")
        patch.tooltip(f"{opening.name}: {' and '.join(done)}")
    for building in buildings:
        if building.is_burning:
            _draw_flames(canvas, table.rooms_on(storey, [building]))
        if building.worn_to is not None and storey == 1:
            draw_wear(canvas, (building.rect.centre[0], building.rect.y + 0.6), building.worn_to)
    return {kind for kind in marks if marks[kind]}


def names(buildings: list[Building], storey: int, shift: Point = (0, 0)) -> list[Label]:
    def name(building: Building) -> Label:
        words = building.name + (f" ({building.storeys})" if storey == 1 < building.storeys else "")
        size = max(0.45, min(0.66, (building.rect.width - 0.5) / text_width(words, 1)))
        return Label(words, building.rect.moved(shift), size, is_inside=True)

    return list(map(name, buildings))


def works(table: Table, buildings: list[Building], storey: int) -> list[Rect]:
    """The barricades and breaches, which had better not be written over."""
    rooms = table.rooms_on(storey, buildings)
    return [Rect.around(each.at, 1.3, 1.3) for room in rooms for each in room.works]


def _draw_rooms(canvas: Canvas, building: Building, rooms: list[Room]) -> None:
    floor = _ABLAZE if building.is_burning else _FLOORS[building.material]
    wall = _WALLS[building.material]
    if sum(room.rect.overlap(building.rect) for room in rooms) < building.rect.overlap(
        building.rect
    ):
        canvas.box(building.rect, fill=FAINT)
    floors = canvas.group(fill=floor, stroke=wall, stroke_width=0.14)
    for room in rooms:
        floors.box(room.rect).tooltip(room.name)
    cracks = {} if building.worn_to is None else {"stroke_dasharray": "0.9 0.2"}
    thickness = 0.6 if building.material == "concrete" else 0.32
    canvas.box(building.rect, stroke=wall, stroke_width=thickness, **cracks).tooltip(
        f"{building.name}: {building.material}, storeys: {building.storeys}"
        + (", burning" if building.is_burning else "")
        + ("" if building.worn_to is None else f", worn to cover {building.worn_to}")
    )
    for room in rooms:
        if room.label:
            size = min(0.55, (room.rect.width - 0.5) / text_width(room.label, 1))
            rise = 0.95 if room.furniture and text_width(room.label, size) > 1 else 0.5
            corner = (room.rect.right - 0.3, room.rect.y + rise)
            canvas.text(corner, room.label, max(size, 0.2), FAINT, text_anchor="end")


def _draw_flames(canvas: Canvas, rooms: list[Room]) -> None:
    flames = [turned(_FLAME, "north", room.rect.centre) for room in rooms]
    canvas.shapes(flames, fill="#ffd84d", stroke="#d9411e", stroke_width=0.2)


def _furniture(room: Room) -> list[Point]:
    return [
        (room.rect.x + 0.55 + 0.5 * piece, room.rect.y + 0.55) for piece in range(room.furniture)
    ]


def _barricade(opening: Opening) -> list[Mark]:
    """It faces out of the room that it defends. On stairs it is wide, to show behind a counter."""
    if opening.kind in {"stairs", "ladder"}:
        x, y = opening.at
        return [((x + aside, y + 0.1), "north") for aside in (-0.95, 0.95)]
    opposite = {"north": "south", "south": "north", "east": "west", "west": "east"}
    is_own = opening.barricaded_in is opening.room
    return [(opening.at, opening.outward if is_own else opposite[opening.outward])]


def _each(lines: Iterable[list[Point]], marks: list[Mark]) -> list[list[Point]]:
    return [turned(line, facing, at) for line in lines for at, facing in marks]


def _draw_furniture(canvas: Canvas, marks: list[Mark]) -> None:
    canvas.dots([at for at, _ in marks], 0.36, "#b99a72", "square")


def _draw_doors(canvas: Canvas, marks: list[Mark]) -> None:
    canvas.lines(_each([_ACROSS], marks), stroke="#e09a3e", stroke_width=0.4)


def _draw_windows(canvas: Canvas, marks: list[Mark]) -> None:
    canvas.lines(_each([_ACROSS], marks), stroke="#a8dcf7", stroke_width=0.22)


def _draw_loopholes(canvas: Canvas, marks: list[Mark]) -> None:
    slits = [[(x, -0.32), (x, 0.32)] for x in (-0.45, 0.0, 0.45)]
    canvas.lines(_each(slits, marks), stroke="#d9411e", stroke_width=0.14)


def _draw_stairs(canvas: Canvas, marks: list[Mark]) -> None:
    canvas.lines(_each([_STAIRWELL, *_STEPS], marks), stroke=FAINT, stroke_width=0.07)


def _draw_ladders(canvas: Canvas, marks: list[Mark]) -> None:
    canvas.lines(_each(_LADDER, marks), stroke=_WOOD, stroke_width=0.09)


def _draw_breaches(canvas: Canvas, marks: list[Mark]) -> None:
    holes = [ring(at, [0.65, 0.35] * 7) for at, _ in marks]
    canvas.shapes(holes, fill="#fff4dc", stroke="#d9411e", stroke_width=0.1)


def _draw_barricades(canvas: Canvas, marks: list[Mark]) -> None:
    canvas.lines(_each([_ZIGZAG], marks), stroke="#5c2d0c", stroke_width=0.18)


# In the order in which they are painted.
SYMBOLS = {
    "door": _draw_doors,
    "window": _draw_windows,
    "loopholes": _draw_loopholes,
    "stairs": _draw_stairs,
    "ladder": _draw_ladders,
    "furniture": _draw_furniture,
    "breach": _draw_breaches,
    "barricade": _draw_barricades,
}
