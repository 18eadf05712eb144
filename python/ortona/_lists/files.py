"""Turns a builder's list or a workbook into what the engine reads. The engine calls `imported`."""

import json
from typing import Any

from ortona._errors import InputError
from ortona._lists import battlescribe, easy_army
from ortona._lists.archives import unpacked
from ortona._lists.catalogue import traits_of
from ortona._lists.muster import ruleset_of
from ortona._lists.phrases import Phrases, phrases, shipped, words_of
from ortona._lists.roster import ListError, Roster
from ortona._lists.units import unit_from
from ortona._lists.workbooks import as_csv
from ortona._text import decoded

_MOST_UNITS = 32


def imported(content: bytes, name: str, edition: int) -> str:
    """CSV for a workbook. For a list, an army as JSON: under `edition`, or its own if that is 0."""
    suffix = name.lower().rpartition(".")[2]
    try:
        if suffix in {"xlsx", "ods"}:
            return as_csv(content)
        return json.dumps(_army(_roster(content, name, suffix), edition))
    except ListError as error:
        raise InputError("\n".join(f"{name}: {it}" for it in str(error).split("\n"))) from None


def _roster(content: bytes, name: str, suffix: str) -> Roster:
    if suffix == "rosz":
        rosters = [
            it
            for file, it in unpacked(content).items()
            if file.lower().endswith(".ros") and not file.startswith("__MACOSX/")
        ]
        if len(rosters) != 1:
            raise ListError(f"it holds {len(rosters)} .ros files, and should hold one")
        content = rosters[0]
    if suffix != "json":
        return battlescribe.read(battlescribe.tree_of(content))
    try:
        tree = json.loads(decoded(content, name))
    except (json.JSONDecodeError, RecursionError) as error:
        raise ListError(f"this is not valid JSON: {error}") from None
    if isinstance(tree, dict) and "Platoons" in tree:
        return easy_army.read(tree)
    if isinstance(tree, dict) and isinstance(tree.get("roster"), dict):
        return battlescribe.read(tree["roster"])
    raise ListError("this is not a list from Easy Army or New Recruit")


def _army(roster: Roster, edition: int) -> dict[str, Any]:
    if not 0 < sum(it.count for it in roster.entries) <= _MOST_UNITS:
        raise ListError(f"an army has from 1 to {_MOST_UNITS} units")
    if not (edition := edition or roster.edition or 0):
        raise ListError("it does not say which edition it is for: name the rules")
    units, faults = [], []
    for entry in roster.entries:
        try:
            units.append(unit_from(entry, edition))
        except ListError as error:
            faults.append(str(error))
    if faults:
        raise ListError("\n".join(faults))
    army = {
        "kind": "army",
        "version": 1,
        "name": roster.name[:40].strip() or "Army",
        "edition": edition,
    }
    return army | _national(roster, edition) | {"units": units}


def _national(roster: Roster, edition: int) -> dict[str, Any]:
    """Builders do not list a nation's rules, but for those that are chosen."""
    nations = shipped("nations")
    known = Phrases({name: it["names"] for name, it in nations.items()})
    nation = next(iter(known.within(words_of(roster.nation)).names), None)
    traits = list(nations[nation]["traits"][str(edition)]) if nation else []
    unmodelled = [] if nation else [f"the national rules of {roster.nation[:40] or 'its nation'}"]
    playable = traits_of(ruleset_of(edition))
    for option in roster.options:
        trait = phrases("trait", tuple(playable)).exactly(words_of(option))
        if trait not in playable:
            unmodelled.append(option[:80])
        elif trait not in traits:
            traits.append(trait)
    found = {"nation": nation, "traits": traits, "unmodelled": unmodelled}
    return {key: value for key, value in found.items() if value}
