"""How the rules of a loaded scenario differ from those of its edition."""

import functools
import json
from collections.abc import Iterator, Mapping
from typing import Any

from ortona import _core
from ortona._base.arguments import CONFIGS

Table = Mapping[str, Any]

EDITIONS = {1: "first_edition", 2: "second_edition", 3: "third_edition"}


def edition_number(rules: Table) -> int:
    return int(rules.get("points", {}).get("edition", 1))


def edition_of(rules: Table) -> str:
    return EDITIONS[edition_number(rules)]


@functools.cache
def rules_of(edition: str) -> Table:
    """With its catalogues and the core rules, as a loaded scenario holds them."""
    army = {"units": [{"figures": [{"weapon": "rifle"}], "arrives": "first_wave"}]}
    table = {"width": 8, "depth": 8}
    scenario = {"map": table, "armies": [army, army], "mission": "attrition", "rules": edition}
    rules: Table = json.loads(_core.load_game(CONFIGS, json.dumps(scenario)).expanded)["rules"]
    return rules


def house_rules(rules: Table) -> dict[str, Any]:
    """By dotted key. A key that an older release had yet to store is None."""
    own, usual = dict(_leaves(rules)), dict(_leaves(rules_of(edition_of(rules))))
    return {
        key: own.get(key)
        for key in own | usual
        if key not in {"name", "description", "unmodelled"}
        and _folded(own.get(key)) != _folded(usual.get(key))
    }


def as_changes(rules: Table) -> dict[str, Any]:
    """Its edition, unless that is the first, and the house rules that it has."""
    edition = edition_of(rules)
    changes = {key: it for key, it in house_rules(rules).items() if it is not None}
    return ({} if edition == "first_edition" else {"extend": edition}) | changes


def _leaves(table: Table, path: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, f"{path}{key}.")
        else:
            yield path + key, value


def _folded(value: object) -> object:
    return value.lower() if isinstance(value, str) else value
