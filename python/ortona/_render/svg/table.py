"""The map, joined with what the game has done to it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ortona._base.scene import Scene
from ortona._render.svg.geometry import Point, Rect


@dataclass(eq=False)
class Building:
    name: str
    rect: Rect
    storeys: int
    material: str
    is_ruined: bool
    is_burning: bool
    worn_to: int | None  # The cover level that bombardment has left it.


@dataclass(eq=False)
class Room:
    name: str
    building: Building
    storey: int
    rect: Rect
    furniture: int  # What is left.
    openings: list[Opening] = field(default_factory=list)

    @property
    def label(self) -> str:
        """What tells it from the other rooms of its storey."""
        return self.name.removeprefix(f"{self.building.name}/{self.storey}").strip()

    @property
    def works(self) -> list[Opening]:
        """Its breaches and its own barricades."""
        return [
            each for each in self.openings if each.kind == "breach" or each.barricaded_in is self
        ]


@dataclass(eq=False)
class Opening:
    name: str
    kind: str  # door, window, stairs, ladder, breach or loopholes.
    at: Point
    outward: str  # From `room`.
    room: Room
    barricaded_in: Room | None


class Table:
    def __init__(self, scene: Scene) -> None:
        drawn, changes = scene.facts["map"], scene.now["table"]
        wear = {
            each.get("building", each.get("feature")): each["level"] for each in changes["worn"]
        }
        self.rect = Rect(0, 0, drawn["width"], drawn["depth"])
        self.tokens: list[dict[str, Any]] = changes["tokens"]
        self.features: list[dict[str, Any]] = [
            feature | {"worn_to": wear.get(number)}
            for number, feature in enumerate(drawn["terrain"], 1)
        ]
        holders = {index: side for side in (0, 1) for index in scene.now["held"][side]}
        self.objectives: list[dict[str, Any]] = [
            objective | {"holder": holders.get(index)}
            for index, objective in enumerate(drawn["objectives"])
            if index not in scene.now.get("left_out", ())
        ]
        self.buildings = [
            Building(
                name=each["name"],
                rect=Rect(*each["rect"]),
                storeys=each["storeys"],
                material=each["material"],
                is_ruined=each["name"] in changes["ruined"],
                is_burning=each["name"] in changes["burning"],
                worn_to=wear.get(each["name"]),
            )
            for each in drawn["buildings"]
        ]
        furniture = {each["room"]: each["left"] for each in changes["furniture"]}
        self.rooms = {
            each["name"]: Room(
                name=each["name"],
                building=self.buildings[each["building"]],
                storey=each["storey"],
                rect=Rect(*each["rect"]),
                furniture=furniture.get(each["name"], each["furniture"]),
            )
            for each in drawn["rooms"]
        }
        self._add_openings(drawn["openings"], changes)

    @property
    def standing(self) -> list[Building]:
        return [building for building in self.buildings if not building.is_ruined]

    def rooms_on(self, storey: int, buildings: list[Building]) -> list[Room]:
        rooms = self.rooms.values()
        return [room for room in rooms if room.storey == storey and room.building in buildings]

    def _add_openings(self, openings: list[dict[str, Any]], changes: dict[str, Any]) -> None:
        rooms = list(self.rooms.values())
        barricades = {each["opening"]: self.rooms[each["room"]] for each in changes["barricades"]}
        holes = dict.fromkeys(changes["breaches"], "breach")
        holes |= dict.fromkeys(changes.get("loopholes", ()), "loopholes")
        for each in openings:
            if each["kind"] == "wall" and each["name"] not in holes:
                continue
            opening = Opening(
                name=each["name"],
                kind=holes.get(each["name"], each["kind"]),
                at=each["at"],
                outward=each["outward"],
                room=rooms[each["room"]],
                barricaded_in=barricades.get(each["name"]),
            )
            for index in (each["room"], each["beyond"]):
                if index is not None:
                    rooms[index].openings.append(opening)
