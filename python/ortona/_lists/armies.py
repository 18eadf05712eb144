"""An army by itself: reading it, and judging it."""

from typing import Any

from ortona._base.arguments import Part, one_of
from ortona._errors import InputError
from ortona._lists.legality import faults_of
from ortona._lists.muster import Table, edition_named_by, expanded, mustered
from ortona._lists.phrases import shipped
from ortona._model.loading import BYSTANDER, load

_LARGEST_TABLE = {"width": 96, "depth": 72}


def read_army(
    army: Part, *, rules: Part | None = None, nation: str | None = None
) -> dict[str, Any]:
    """Any army, as a dict of what a TOML file would hold. It refers to no other file.

    Args:
        army: A shipped name, a dict, or the path of any file that holds one.
        rules: Those that it is for. By default, its own edition's.
        nation: Its nation, whose rules then replace those of the one that it has.
    """
    edition = edition_named_by(rules)
    document = expanded("army", army, edition)
    if edition > edition_of(document):
        document["edition"] = edition
    if nation is not None:
        document = of_nation(document, nation.lower())
    try:
        mustered(document, rules)
    except InputError:
        # The dict has lost the file's lines, which this gives with the same mistakes.
        load({"map": _LARGEST_TABLE, "mission": "attrition"}, rules=rules, armies=[army, BYSTANDER])
        raise
    return document


def edition_of(army: Table) -> int:
    return int(army.get("edition", 1))


def why_illegal(army: Part, *, rules: Part | None = None) -> list[str]:
    """What keeps an army from fitting its edition's platoons. It is empty for a legal one."""
    document = read_army(army, rules=rules)
    return faults_of(mustered(document, rules), edition_of(document), nation_of(document) or "")


def nation_of(army: Table) -> str | None:
    """If it is one of those that have a catalogue."""
    nation = str(army.get("nation", "")).strip().lower()
    return nation if nation in shipped("nations") else None


def of_nation(army: Table, nation: str) -> dict[str, Any]:
    """With that nation's rules in its edition, in place of any other's."""
    nations = shipped("nations")
    one_of("nation", nation, nations)
    national = {it for each in nations.values() for its in each["traits"].values() for it in its}
    own = [it for it in army.get("traits", []) if it not in national]
    notes = [it for it in army.get("unmodelled", []) if not it.startswith("the national rules of")]
    traits = [*nations[nation]["traits"][str(edition_of(army))], *own]
    changed = {**army, "nation": nation, "traits": traits, "unmodelled": notes}
    return {key: value for key, value in changed.items() if value != [] or key == "units"}
