"""Changing an army's units one at a time, with their prices."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ortona._base.arguments import Part
from ortona._errors import InputError
from ortona._lists.muster import LEAST_SQUAD, Recruit, Table, mustered

_USUAL_SQUAD = 10


@dataclass(frozen=True)
class Pick:
    """One unit of a list."""

    text: str  # Its entry, as JSON.
    recruit: Recruit = field(compare=False)
    origin: int | None = None  # Which of the units that were given it is, however it has changed.

    @property
    def entry(self) -> dict[str, Any]:
        entry: dict[str, Any] = json.loads(self.text)
        return entry

    @property
    def name(self) -> str:
        return self.recruit.unit.name

    @property
    def points(self) -> int:
        return self.recruit.unit.points

    @property
    def men(self) -> int:
        return self.recruit.unit.starting_figures

    @property
    def sizes(self) -> range:
        """Those that it may have. It is empty for anything but a squad that is paid for."""
        if "squad" not in self.recruit.roles:
            return range(0)
        return range(
            LEAST_SQUAD, 1 + self.recruit.entry.get("most_men", max(_USUAL_SQUAD, self.men))
        )

    def __str__(self) -> str:
        unit = self.recruit.unit
        said = [unit.quality, *[f"{self.men} men"] * bool(self.sizes)]
        said += [f"{it.get('count', 1)} more {it['weapon']}" for it in self.entry.get("swap", [])]
        said += ["spotter"] * bool(self.entry.get("spotter"))
        return f"{self.name} ({', '.join(said)}; {self.points} points)"


def cost_of(picks: Iterable[Pick]) -> int:
    return sum(it.points for it in picks)


class Workshop:
    """For one army, under one ruleset."""

    def __init__(self, army: Table, rules: Part) -> None:
        self._army = {key: it for key, it in army.items() if key != "units"}
        self._rules = rules
        self._known: dict[str, Recruit | None] = {}

    def picks_of(self, army: Table, first_origin: int = 0) -> list[Pick]:
        """One for each of a `count`, under the name that the engine gives it."""
        recruits = mustered(army, self._rules)
        entries = [
            {key: it for key, it in unit.items() if key != "count"}
            for unit in army["units"]
            for _ in range(unit.get("count", 1))
        ]
        return [
            Pick(json.dumps(entry | {"name": it.unit.name}, sort_keys=True), it, origin)
            for origin, (entry, it) in enumerate(zip(entries, recruits, strict=True), first_origin)
        ]

    def made(self, entry: Table, origin: int | None = None) -> Pick | None:
        """None if there can be no such unit, or it has no price."""
        text = json.dumps(entry, sort_keys=True)
        if text not in self._known:
            alone = {key: it for key, it in entry.items() if key != "aboard"}
            try:
                recruit = mustered(self._army | {"units": [alone]}, self._rules)[0]
                self._known[text] = None if recruit.unit.unpriced else recruit
            except InputError:
                self._known[text] = None
        known = self._known[text]
        return None if known is None else Pick(text, known, origin)

    def changed(self, pick: Pick, **changes: object) -> Pick | None:
        """A list's own price moves as the sum of the parts does. None takes a key out."""
        entry = {key: it for key, it in (pick.entry | changes).items() if it is not None}
        if "points" in entry:
            before, after = (
                self.made({key: it for key, it in each.items() if key != "points"})
                for each in (pick.entry, entry)
            )
            if before is None or after is None or pick.points == 0:
                return None
            entry["points"] = pick.points + after.points - before.points
        return self.made(entry, pick.origin)

    def army_of(self, picks: Iterable[Pick]) -> dict[str, Any]:
        """One whose transport is gone, or is now too small for it, starts on foot."""
        picks = list(picks)
        seats = {it.name.casefold(): it.recruit.seats for it in picks}
        units = [it.entry for it in picks]
        for pick, unit in zip(picks, units, strict=True):
            carrier = str(unit.get("aboard", "")).casefold()
            takes_seats = seats.get(carrier) and pick.recruit.unit.type != "gun"
            if carrier not in seats or (takes_seats and seats[carrier] < pick.men):
                unit.pop("aboard", None)
            elif takes_seats:
                seats[carrier] = seats[carrier] - pick.men or -1
        return self._army | {"units": units}
