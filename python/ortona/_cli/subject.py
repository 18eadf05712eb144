"""What `ortona check` is asked about, made into a game."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ortona import _core
from ortona._base import rulesets
from ortona._base.arguments import CONFIGS, Part
from ortona._base.kinds import MOST_FILE_BYTES, is_builders_list, kind_of
from ortona._errors import InputError
from ortona._lists.armies import nation_of, read_army
from ortona._lists.legality import faults_of
from ortona._lists.muster import recruits_of, ruleset_of
from ortona._model.game import Game
from ortona._model.loading import BYSTANDER, load

# The standard table, and the largest, for an army whose places need it.
_BARE_TABLES = ({"width": 72, "depth": 48}, {"width": 96, "depth": 72})


@dataclass(frozen=True)
class Subject:
    kind: str  # scenario, position, map or army.
    game: Game

    @property
    def sides(self) -> tuple[int, ...]:
        """Those that are the user's, rather than stand-ins."""
        return {"map": (), "army": (0,)}.get(self.kind, (0, 1))


def read(file: str, rules: str | None = None) -> Subject:
    kind = _kind_of(file)
    if kind == "map":
        return Subject(kind, _map_alone(file, rules))
    if kind == "army":
        if is_builders_list(file):
            read_army(file, rules=rules)  # Its faults are none of the table's.
        return Subject(kind, _army_alone(file, rules or _core.ruleset_of_army(CONFIGS, file)))
    game = load(file, rules=rules)
    return Subject("position" if "position" in _document(game) else "scenario", game)


def changed_rules(game: Game) -> dict[str, Any]:
    """The options that differ from its edition's, by the keys that `--rule` takes."""
    return rulesets.as_changes(_document(game)["rules"])


def rules_name(game: Game) -> str:
    return str(_document(game)["rules"]["name"])


def faults_of_army(checked: Subject) -> list[str] | None:
    """None for anything but an army under one of the editions, with or without house rules."""
    document = _document(checked.game)
    edition = rulesets.edition_number(document["rules"])
    if checked.kind != "army" or rules_name(checked.game) != ruleset_of(edition)["name"]:
        return None
    return faults_of(recruits_of(checked.game), edition, nation_of(document["armies"][0]) or "")


def _kind_of(file: str) -> str:
    for kind in ("scenario", "map", "army"):
        if file.lower() in _core.shipped(CONFIGS, kind):
            return kind
    try:
        if not Path(file).is_file() or Path(file).stat().st_size > MOST_FILE_BYTES:
            return "scenario"
        return kind_of(file, Path(file).read_bytes())
    except OSError:
        return "scenario"


def _plain(table: Part, army: Part) -> dict[str, Any]:
    return {"map": table, "armies": [army, BYSTANDER], "mission": "attrition"}


def _map_alone(file: str, rules: str | None) -> Game:
    scenario = _plain(file, BYSTANDER) | ({"rules": rules} if rules else {})
    return load(scenario | {"name": load(scenario)._facts["map"]["name"]})


def _army_alone(file: str, rules: str) -> Game:
    for table in _BARE_TABLES:
        scenario = _plain(table, file) | {"rules": rules}
        try:
            return load(scenario | {"name": load(scenario)._facts["armies"][0]})
        except InputError as error:
            refusal = error
    raise InputError(
        f"{refusal}\n(an army is checked on a bare table under {rules};"
        " if it needs its own map or rules, check its scenario)"
    )


def _document(game: Game) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(game._native.expanded)
    return document
