"""An army's units as the engine has them: whole, priced, and with their roles in a platoon."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ortona import _core
from ortona._base.arguments import CONFIGS, Part, nested, to_json
from ortona._base.records import Unit
from ortona._base.rulesets import EDITIONS, edition_number
from ortona._model.game import Game
from ortona._model.loading import BYSTANDER, load

Table = Mapping[str, Any]

LEAST_SQUAD = 5
_VEHICLES = {"tracked": "tank", "half_track": "car", "wheeled": "car"}
_BARE_TABLE = {"width": 24, "depth": 24}


def expanded(kind: str, part: Part, edition: int = 0) -> dict[str, Any]:
    """What a file holds, with all that it extends and includes."""
    document: dict[str, Any] = json.loads(_core.expand_part(CONFIGS, kind, to_json(part), edition))
    return document


@functools.cache
def ruleset_of(edition: int) -> Table:
    """With its whole catalogue."""
    return expanded("ruleset", EDITIONS[edition])


def edition_named_by(rules: Part | None) -> int:
    """0 for changes that leave it open."""
    if isinstance(rules, Mapping):
        return edition_named_by(rules.get("extend")) or nested(rules).get("points", {}).get(
            "edition", 0
        )
    return 0 if rules is None else edition_number(expanded("ruleset", rules))


@dataclass(frozen=True)
class Recruit:
    unit: Unit
    entry: Table  # As its list has it, over all that it is made from.
    roles: frozenset[str]

    @property
    def seats(self) -> int:
        return int(self.entry.get("capacity", self.entry.get("unarmed_capacity", 0)))


def mustered(army: Table, rules: Part | None = None) -> list[Recruit]:
    """Spotters are left out. `army` is an expanded one."""
    units = army.get("units")
    if isinstance(units, list):
        army = {**army, "units": [_unplaced(it) if isinstance(it, Mapping) else it for it in units]}
    scenario = {"map": _BARE_TABLE, "mission": "attrition"}
    return recruits_of(load(scenario | {"armies": [army, BYSTANDER]}, rules=rules))


def _unplaced(unit: Table) -> Table:
    kept = {key: it for key, it in unit.items() if key not in {"at", "storey", "facing"}}
    return kept | ({"spotter": True} if isinstance(unit.get("spotter"), Mapping) else {})


def recruits_of(game: Game) -> list[Recruit]:
    """Blue's."""
    document = json.loads(game._native.expanded)
    army = document["armies"][0]
    entries = [it for it in army["units"] for _ in range(it.get("count", 1))]
    units = [it for it in game.new_state().units if it.side == 0 and it.has_die]

    def weapon(name: str) -> Table:
        usual, own = (it.get("weapon", {}).get(name, {}) for it in (document["rules"], army))
        return {**usual, **own}

    return [
        Recruit(unit, entry, frozenset(_roles(unit, entry, weapon(_name(entry.get("weapon", ""))))))
        for unit, entry in zip(units, entries, strict=True)
    ]


def _name(written: str) -> str:
    return written.strip().lower().replace(" ", "_").replace("-", "_")


def _roles(unit: Unit, entry: Table, weapon: Table) -> set[str]:
    """Those of configs/lists/platoons.toml."""
    listed = entry.get("traits", [])
    traits = set(map(_name, [listed] if isinstance(listed, str) else listed))
    if unit.points == 0 and not unit.unpriced:
        return {"free"}
    if "rank" in entry and _name(entry["rank"]) != "none":
        return {"lieutenant" if "lieutenant" in _name(entry["rank"]) else "senior"}
    if "medic" in traits:
        return {"medic"}
    if unit.type in _VEHICLES:
        if any(entry.get(key) for key in ("capacity", "unarmed_capacity", "tow")):
            return {"transport"}
        commands = traits & {"command_vehicle", "flag_signals"}
        return {_VEHICLES[unit.type]} | ({"command_vehicle"} if commands else set())
    if unit.type == "gun":
        return {"gun"}
    if entry.get("observer") or entry.get("air_observer"):
        return {"observer"}
    if traits & {"commissar", "political_officer"}:
        return {"political"}
    if "weapon" in entry:
        return {_role_of_team(weapon)}
    if unit.starting_figures < LEAST_SQUAD:
        hunts = entry.get("anti_tank_grenades") or any("tank_hunters" in it for it in traits)
        return {"anti_tank" if hunts else "small_squad"}
    return {"squad"} | (traits & {"engineers"})


def _role_of_team(weapon: Table) -> str:
    if weapon.get("anti_tank", weapon.get("shaped_charge")):
        return "anti_tank"
    if weapon.get("sniper"):
        return "sniper"
    if "flame_hits" in weapon:
        return "flamethrower"
    if "indirect_from" in weapon:
        return "mortar" if weapon.get("fixed") else "light_mortar"
    return "machine_gun"
