"""A moment of a game as plain data, which a replay stores and a picture is drawn from."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import Any

from ortona._base.records import Point, Unit, unit_from

SIDES = ("blue", "red")


@dataclass(frozen=True)
class Scene:
    """env/io/records/scene.cc writes both parts."""

    facts: dict[str, Any]
    now: dict[str, Any]

    def changed(self, changes: dict[str, Any]) -> Scene:
        units = {unit["id"]: unit for unit in [*self.now["units"], *changes.get("units", [])]}
        return Scene(self.facts, self.now | changes | {"units": list(units.values())})

    @functools.cached_property
    def units(self) -> list[Unit]:
        return [unit_from(unit) for unit in self.now["units"]]

    @property
    def attacker(self) -> int | None:
        return int(self.facts["attacker"]) if self.facts["has_attacker"] else None

    @property
    def status(self) -> str:
        turn, turns = self.now["turn"], self.facts["turns"]
        if self.now["outcome"] is not None:
            return ("red wins", "a draw", "blue wins")[int(self.now["outcome"]) + 1]
        if turn > turns:
            return f"turn {turn}, the extra one"
        return f"turn {turn} of {turns}" if turn else "deployment"

    def locate(self, place: str) -> tuple[Point, int | None] | None:
        """The point and storey of a spot, a room, an opening, or a unit that is on the table."""
        table = self.facts["map"]
        for unit in self.units:
            if unit.id == place:
                return None if unit.position is None else (unit.position, unit.storey)
        for room in table["rooms"]:
            if room["name"] == place:
                x, y, width, depth = room["rect"]
                return (x + width / 2, y + depth / 2), room["storey"]
        if "/" not in place:
            x, y = map(float, place.split(","))
            return (x, y), None
        opening = next(each for each in table["openings"] if each["name"] == place)
        return tuple(opening["at"]), table["rooms"][opening["room"]]["storey"]
