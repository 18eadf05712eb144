"""All that the account is written from. None of it holds a secret of the other side."""

import functools
import json
from collections.abc import Mapping
from typing import Any

from ortona import _core
from ortona._base import rulesets
from ortona._base.rulesets import Table
from ortona._base.scene import SIDES, Scene

# The tables of a ruleset whose entries are used by name.
DEFINITIONS = ("weapon", "trait", "ability", "victory", "zones", "deployment")


class Scenario:
    """A loaded scenario's document, in which all files and catalogue units are written out."""

    def __init__(self, expanded: str) -> None:
        document = json.loads(expanded)
        own = document["rules"]
        self.edition = rulesets.edition_of(own)
        self.house_rules = rulesets.house_rules(own)
        # A game that an older release stored lacks some of the core rules.
        usual = rulesets.rules_of(self.edition)
        self.rules: Table = {**usual, **own} | {
            sort: usual[sort] | own.get(sort, {}) for sort in DEFINITIONS
        }
        self.mission: Table = document["mission"]
        self.armies: list[Table] = document["armies"]

    @functools.cached_property
    def entries(self) -> list[Table]:
        """For each unit of the game, its entry in its army's list. A spotter's is empty."""
        entries: list[Table] = []
        for army in self.armies:
            for entry in army["units"]:
                has_spotter = entry.get("spotter", False) is not False
                entries += [entry, *[{}] * has_spotter] * int(entry.get("count", 1))
        return entries

    def part(self, sort: str) -> Table:
        """The mission's victory, zones or deployment, whether it names one or has its own."""
        part = self.mission.get(sort, {})
        table: Table = self.rules[sort][name_of(part)] if isinstance(part, str) else part
        return table

    def definition(self, sort: str, name: str, side: int) -> Table | None:
        """A weapon or trait as one army has it, if the army or the ruleset defines it."""
        usual, own = (part.get(sort, {}).get(name) for part in (self.rules, self.armies[side]))
        merged: Table | None = _merged(usual, own)
        return merged

    def resolved(self, value: Any) -> Any:  # noqa: ANN401
        """With each name of a ruleset key, such as "to_hit.sniper", replaced by its number."""
        if isinstance(value, Mapping):
            return {key: self.resolved(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.resolved(item) for item in value]
        found: Any = self.rules if isinstance(value, str) else None
        for key in name_of(str(value)).split("."):
            found = found.get(key) if isinstance(found, Mapping) else None
        return found if type(found) in (int, float) else value


class Sources:
    """One moment, as `side` sees it."""

    def __init__(self, state: _core.State, facts: dict[str, Any], side: int) -> None:
        self.side = side
        self.state = state.seen_by(side)
        self.scenario = _scenario_of(state.game.expanded)
        self.scene = Scene(facts, self.state.scene())
        self.map: Table = facts["map"]
        self.centre = self.map["width"] / 2, self.map["depth"] / 2
        self.stored: Table = json.loads(self.state.to_json())

    def terms(self, table: Table, side: int) -> dict[str, Any]:
        """What a victory, zones or deployment says of one side."""
        role = "attacker" if side == self.scene.facts["attacker"] else "defender"
        return {**table.get("both", {}), **table.get(role, {}), **table.get(SIDES[side], {})}

    @functools.cached_property
    def objectives(self) -> dict[int, Table]:
        """By index, those that are in the game, if the mission scores them."""
        victory = self.scenario.part("victory")
        if not any("objective" in self.terms(victory, side) for side in (0, 1)):
            return {}
        every = enumerate(self.map["objectives"])
        return {index: it for index, it in every if index not in self.scene.now["left_out"]}

    def cover(self, level: int) -> str:
        if not level:
            return "no cover"
        is_hard = level >= self.scenario.rules["table"]["hard_cover_level"]
        return f"{'hard' if is_hard else 'soft'} cover" + f" of level {level}" * (level > 1)


def name_of(text: str) -> str:
    """As the engine reads the name of a definition, which folds only ASCII."""
    return text.encode().strip().lower().decode()


@functools.lru_cache(maxsize=16)
def _scenario_of(expanded: str) -> Scenario:
    return Scenario(expanded)


def _merged(usual: Any, own: Any, key: str = "") -> Any:  # noqa: ANN401
    if isinstance(usual, Mapping) and isinstance(own, Mapping) and not own.get("replace"):
        return {it: _merged(usual.get(it), own.get(it), it) for it in {**usual, **own}}
    if key == "traits" and usual and own:
        return [*usual, *own]
    return usual if own is None else own
