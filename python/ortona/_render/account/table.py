"""The table: its terrain and buildings, what has been done to them, and its tokens."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ortona._base.rulesets import Table
from ortona._render.account.notation import area, box, listed, noted, point
from ortona._render.account.sources import Sources
from ortona._render.words.names import spaced

_LINES = {"road", "bridge", "hedge", "fence", "wall", "wire"}
_HAZARDS = {"mines", "wire"}
_EFFECTS = {
    "woods": "rough, seen into but not through",
    "ruins": "rough",
    "water": "impassable",
    "hill": "blocks sight",
    "ford": "rough",
    "trench": "obstacle",
    "hedge": "obstacle",
    "fence": "obstacle",
    "wall": "obstacle",
    "wire": "obstacle",
}
_WORKS = {"breaches": "Breached", "loopholes": "Loopholes"}


def table(known: Sources) -> Iterator[str]:
    plan = known.map
    yield (
        f'TABLE: {plan["width"]:g}" by {plan["depth"]:g}". A place x,y is inches east and north of'
        f' the south-west corner. Units stand on spots {plan["spacing"]:g}" apart, or in rooms.'
        + f" Shells drift with north at the {spaced(plan['north_corner'])} corner."
        * known.scene.facts["has_tokens"]
    )
    yield from _terrain(known)
    yield from _buildings(known)
    changes = known.scene.now["table"]
    for key, title in _WORKS.items():
        if changes[key]:
            yield f"{title}: {listed(changes[key], '; ')}."
    barricades = (
        noted(
            it["opening"], not it["opening"].startswith(f"{it['room']} ") and f"from {it['room']}"
        )
        for it in changes["barricades"]
    )
    if said := listed(barricades, "; "):
        yield f"Barricaded: {said}."
    if said := listed((f"{it['room']} has {it['left']}" for it in changes["furniture"]), "; "):
        yield f"Furniture left: {said}."
    if said := listed(map(_token, changes["tokens"]), "; "):
        yield f"Tokens: {said}."


def _worn(known: Sources, sort: str) -> dict[int | str, int]:
    return {it[sort]: it["level"] for it in known.scene.now["table"]["worn"] if sort in it}


def _terrain(known: Sources) -> Iterator[str]:
    """A line for all the pieces that are alike."""
    worn, alike = _worn(known, "feature"), defaultdict(list)
    for number, piece in enumerate(known.map["terrain"], 1):
        kind, level = piece["type"], worn.get(number, piece["cover"])
        if kind in _HAZARDS and worn.get(number) == 0:
            continue
        title = noted(
            kind,
            kind in {"road", "bridge"} and f'{piece["width"]:g}" wide',
            (level or number in worn) and known.cover(level),
            _EFFECTS.get(kind),
        )
        course = f"along {' '.join(map(point, piece['points']))}"
        alike[title].append(course if kind in _LINES else area(piece["points"], known.centre))
    for title, shapes in alike.items():
        yield f"- {title}: {listed(shapes, '; ')}"


def _buildings(known: Sources) -> Iterator[str]:
    if not known.map["buildings"]:
        return
    yield (
        "Buildings. A room is called BUILDING/ROOM, and its number is its storey. An opening is"
        " in the middle of its wall unless a place is given."
    )
    changes, worn = known.scene.now["table"], _worn(known, "building")
    openings = defaultdict(list)
    for opening in known.map["openings"]:
        if opening["kind"] != "wall":
            openings[opening["room"]].append(opening)
    first_with: dict[str, str] = {}
    for index, house in enumerate(known.map["buildings"]):
        name = house["name"]
        is_ruined = name in changes["ruined"]
        facts = [
            box(house["rect"]),
            house["material"],
            is_ruined and "fallen into ruins",
            name in changes["burning"] and "burning",
            (name in worn or not is_ruined) and known.cover(worn.get(name, house["cover"])),
        ]
        line = f"- {name}: {listed(facts)}."
        if not is_ruined:
            plan = _FloorPlan(known.map, index, openings)
            model = first_with.setdefault(plan.words(house["rect"][:2]), name)
            line += f" Rooms: {plan.words((0, 0)) if model == name else f'laid out as in {model}'}."
        yield line


class _FloorPlan:
    def __init__(self, table: Table, building: int, openings: dict[int, list[Table]]) -> None:
        self._house = table["buildings"][building]
        self._rooms = {at: it for at, it in enumerate(table["rooms"]) if it["building"] == building}
        self._all_rooms = table["rooms"]
        self._openings = openings

    def words(self, origin: Sequence[float]) -> str:
        """With places measured from `origin`. A room's floor is given once for all storeys."""
        floors = {tuple(self._house["rect"]): ""}
        parts = []
        for index, room in self._rooms.items():
            x, y, width, depth = rect = tuple(room["rect"])
            floor = floors.get(rect, box((x - origin[0], y - origin[1], width, depth)))
            floors.setdefault(rect, f"over {self._short(room)}")
            furniture = room["furniture"] and f"furniture {room['furniture']}"
            parts.append(noted(self._short(room), floor, *self._ways(index, origin), furniture))
        return listed(parts, "; ")

    def _ways(self, index: int, origin: Sequence[float]) -> list[str]:
        x, y, width, depth = self._rooms[index]["rect"]
        kinds = defaultdict(list)
        for opening in self._openings[index]:
            east, north = opening["at"]
            is_flight = opening["kind"] in {"stairs", "ladder"}
            is_central = [east == x + width / 2, north == y + depth / 2]
            words = [
                not is_flight and opening["outward"],
                not (all(is_central) if is_flight else any(is_central))
                and f"at {point((east - origin[0], north - origin[1]))}",
                opening["beyond"] is not None
                and f"to {self._short(self._all_rooms[opening['beyond']])}",
            ]
            kinds[opening["kind"]].append(listed(words, " "))
        return [f"{kind} {' and '.join(ways)}" for kind, ways in kinds.items()]

    def _short(self, room: Table) -> str:
        return str(room["name"].removeprefix(f"{self._house['name']}/"))


def _token(token: Table) -> str:
    kind = token["type"]
    owner = token["unit"].partition(":")[0] if kind == "base" else token["unit"]
    return noted(
        f"{'shell landing' if 'aimed_at' in token else spaced(kind)} at {point(token['at'])}",
        kind != "marker" and f"of {owner}",
        token["across"] and f'{token["across"]:g}" across',
        "aimed_at" in token and f"aimed at {point(token['aimed_at'])}",
        "target" in token and f"on {token['target']}",
        token.get("marked") and ("already adjusted" if kind == "blast" else "due"),
    )
