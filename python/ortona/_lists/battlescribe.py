"""The rosters of BattleScribe and New Recruit, which are one tree in XML or in JSON."""

import math
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from ortona._lists.roster import Entry, Hull, Line, ListError, Roster, edition_named, whole_number
from ortona._lists.trees import Tree, branches, text

MOST_DEPTH = 40
_MOST_POINTS = 100_000
_LISTS = {"costs", "forces", "selections", "profiles", "characteristics", "rules"}
_NO_RULES = {"", "-", "n/a", "none"}


def tree_of(xml: bytes) -> Tree:
    """As New Recruit's JSON has it."""
    try:
        root = ElementTree.fromstring(xml, forbid_dtd=True)
    except DefusedXmlException:
        raise ListError("a roster may not have a DTD or entities") from None
    except (ParseError, LookupError, ValueError) as error:
        raise ListError(f"this is not valid XML: {error}") from None
    if _tag(root) != "roster":
        raise ListError(f"this holds a {_tag(root)[:40]!r}, and not a roster")
    return _converted(root, 0)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _converted(element: Element, depth: int) -> Tree:
    _check_depth(depth)
    tree: dict[str, Any] = {"$text": element.text, **element.attrib}
    for child in element:
        if _tag(child) in _LISTS:
            tree[_tag(child)] = [_converted(it, depth + 1) for it in child]
    return tree


def _check_depth(depth: int) -> None:
    if depth > MOST_DEPTH:
        raise ListError(f"it is nested more than {MOST_DEPTH} deep")


def read(roster: Tree) -> Roster:
    system = text(roster, "gameSystemName")
    if "bolt action" not in system.lower():
        raise ListError(f"this roster is for another game: {system[:60] or 'it names none'}")
    forces = list(_below(roster, "forces"))
    selections = [it for force in forces for it in branches(force, "selections")]
    prices = _prices(roster, selections)
    listed = Roster(
        name=text(roster, "name"),
        edition=edition_named(system) or 1,
        nation=text(forces[0], "catalogueName") if forces else "",
        entries=[],
    )
    for selection, points in zip(selections, prices, strict=True):
        if points or text(selection, "type") in {"unit", "model"}:
            listed.entries.append(_entry(selection, points))
        else:
            chosen = list(_below(selection, "selections")) or [selection]
            listed.options += [text(it, "name") for it in chosen]
    return listed


def _below(tree: Tree, key: str, depth: int = 0) -> Iterator[Tree]:
    _check_depth(depth)
    for branch in branches(tree, key):
        yield branch
        yield from _below(branch, key, depth + 1)


def _cost(tree: Tree) -> float | None:
    """Format 1.15 has an attribute, and later ones a list."""
    costs = (it for it in branches(tree, "costs") if text(it, "name").lower() in {"pts", "points"})
    written = next((text(it, "value") for it in costs), text(tree, "points"))
    try:
        return float(written) if written else None
    except ValueError:
        raise ListError(f"the cost of {text(tree, 'name')!r} is not a number") from None


def _prices(roster: Tree, selections: list[Tree]) -> list[float]:
    """A builder gives each selection its own cost. Other tools put totals on the parents."""
    tops = [_cost(it) or 0 for it in selections]
    sums = [
        top + sum(_cost(part) or 0 for part in _below(it, "selections"))
        for top, it in zip(tops, selections, strict=True)
    ]
    total = _cost(roster)
    if total is None:
        raise ListError("it has no total of points")
    for prices in (sums, tops):
        if math.isclose(sum(prices), total):
            return prices
    raise ListError(f"its units add up to {sum(sums):g} points, and its total is {total:g}")


def _entry(selection: Tree, points: float) -> Entry:
    name = text(selection, "name")
    count = max(1, whole_number(f"the number of {name!r}", selection.get("number", 1), 32))
    each = whole_number(f"the points of {name!r}", points / count, _MOST_POINTS)
    top = _line(selection, count)
    entry = Entry(name, each, [*top.under, *(Line(it, sort="option") for it in top.notes)], count)
    for part in (selection, *_below(selection, "selections")):
        for facts in map(_facts, branches(part, "profiles")):
            entry.composition = facts.get("composition", entry.composition)
            mobility = facts.get("type") or facts.get("movement type")
            if mobility and "damage value" in facts:
                seats = facts.get("transport", facts.get("transport slots", ""))
                entry.hull = Hull(mobility, facts["damage value"], seats, facts.get("tow", ""))
    return entry


def _facts(profile: Tree) -> dict[str, str]:
    return {
        text(it, "name").lower().removeprefix("unit "): text(it, "value", "$text")
        for it in branches(profile, "characteristics")
    }


def _line(selection: Tree, units: int) -> Line:
    """Its number is that in all of so many `units`. Its `type` is too often wrong to be read."""
    name = text(selection, "name")
    number = whole_number(f"the number of {name!r}", selection.get("number", 1), 999)
    profiles = list(map(_facts, branches(selection, "profiles")))
    notes = [text(it, "name") for it in branches(selection, "rules")]
    for facts in profiles:
        rules = map(str.strip, facts.get("special rules", "").split(","))
        notes += [it for it in rules if it.lower() not in _NO_RULES]
    under = tuple(_line(it, units) for it in branches(selection, "selections"))
    is_weapon = not under and any("range" in it and "shots" in it for it in profiles)
    return Line(name, max(1, number // units), "weapon" if is_weapon else None, tuple(notes), under)
