"""The JSON of Easy Army. Its figures for weapons are not to be trusted, and are not read."""

import re
from typing import Literal

from ortona._lists.phrases import phrases, words_of
from ortona._lists.roster import Entry, Hull, Line, ListError, Roster, edition_named, whole_number
from ortona._lists.trees import Tree, branches, text

_MOST_POINTS = 100_000


def read(tree: Tree) -> Roster:
    platoons = branches(tree, "Platoons")
    units = [unit for platoon in platoons for unit in branches(platoon, "Units")]
    entries: list[Entry] = []
    for unit in units:
        entry = _entry(unit)
        if text(unit, "UnitSkill"):
            entries.append(entry)
        # With no skill it is no unit, but a rule for the vehicle before it.
        elif entries and entries[-1].hull:
            entries[-1].points += entry.points
            entries[-1].lines += entry.lines or [Line(entry.name, sort="option")]
        else:
            raise ListError(f"{entry.name!r} has no skill, and follows no vehicle")
    _check_total(tree, "TotalPoints", sum(it.points for it in entries), "points")
    _check_total(tree, "OrderDice", len(entries), "order dice")

    titles = " ".join(text(it, "PlatoonName") for it in platoons)
    books = " ".join(text(it, "Source") for it in units)
    countries = [text(it, "Country") for it in branches(tree, "PickList")]
    names = (text(it, "PlatoonSubName").replace("+", " ").strip() for it in platoons)
    return Roster(
        name=next(filter(None, names), ""),
        edition=edition_named(f"{titles} {books}"),
        nation=max(countries, key=countries.count) if countries else f"{titles} {books}",
        entries=entries,
    )


def _check_total(tree: Tree, key: str, found: int, what: str) -> None:
    if key in tree and (stated := whole_number(key, tree[key], _MOST_POINTS)) != found:
        raise ListError(f"its units add up to {found} {what}, and its {key} is {stated}")


def _entry(unit: Tree) -> Entry:
    name = text(unit, "UnitName")
    points = whole_number(f"the points of {name!r}", text(unit, "UnitPoints"), _MOST_POINTS)
    entry = Entry(name, points, [])
    if skill := text(unit, "UnitSkill"):
        if not phrases("quality").exactly(words_of(skill)):
            raise ListError(f"{name}: {skill!r} is not inexperienced, regular or veteran")
        entry.lines.append(Line(skill, sort="option"))
    for item in branches(unit, "UnitItems"):
        # A comma in brackets parts nothing.
        parts = re.split(r",(?![^(]*\))", text(item, "ItemNotes"))
        notes = tuple(filter(None, map(str.strip, parts)))
        if not _is_set(item, "IsVehicle"):
            entry.lines.append(_line(item, notes))
        elif entry.hull is None and _line(item, notes).number == 1:
            keys = ("ItemMobility", "ItemDamageValue", "ItemTransport", "ItemTow")
            entry.hull = Hull(*(text(item, key) for key in keys))
            entry.lines += [Line(note, sort="option") for note in notes]
        else:
            raise ListError(f"{name!r} has several vehicles in one unit")
    return entry


def _line(item: Tree, notes: tuple[str, ...]) -> Line:
    name, quantity = text(item, "ItemName"), text(item, "ItemQuantity")
    is_crewed = any(re.match(r"team ?\(", it, re.IGNORECASE) for it in notes)
    sort: Literal["figures", "weapon", "option"] = "option"
    if _is_set(item, "IsGun") or (is_crewed and " with " not in name.lower()):
        sort = "weapon"
    elif quantity:
        sort = "figures"
    return Line(name, whole_number(f"the number of {name!r}", quantity or 1, 99), sort, notes)


def _is_set(item: Tree, key: str) -> bool:
    return text(item, key).lower() == "true"
