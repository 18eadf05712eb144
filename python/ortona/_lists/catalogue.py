"""The units and abilities of a ruleset."""

import functools
import tomllib
from dataclasses import dataclass
from pathlib import Path

from ortona._base.arguments import CONFIGS, Part, one_of
from ortona._base.rulesets import EDITIONS
from ortona._lists.muster import Recruit, Table, expanded, mustered, ruleset_of
from ortona._lists.phrases import shipped
from ortona._render.account.forces import effects_text

_UNITS_AT_ONCE = 12


@dataclass(frozen=True)
class CatalogueUnit:
    """A unit that an army can take with `from`."""

    id: str
    name: str
    nation: str | None  # None if any army may take it.
    role: str  # Its place in a platoon.
    quality: str
    figures: int
    points: int
    weapons: tuple[tuple[str, int], ...]
    traits: tuple[str, ...]


@dataclass(frozen=True)
class CatalogueAbility:
    """A special rule that an army or a unit can take with `traits`."""

    id: str
    price: str
    effect: str


def catalogue(
    words: str = "", *, rules: Part = "first_edition", nation: str | None = None
) -> list[CatalogueUnit]:
    """The units of a ruleset that have all of `words` somewhere, and that a nation may take."""
    units = [_listed(name, it) for name, it in stock_of(rules).items()]
    return [it for it in units if may_take(nation, it.id) and _has(it, words)]


def abilities(words: str = "", *, rules: Part = "first_edition") -> list[CatalogueAbility]:
    """The special rules of a ruleset that have all of `words` somewhere."""
    ruleset = expanded("ruleset", rules)
    listed = [
        CatalogueAbility(name, _price(it), effects_text(it))
        for name, it in sorted(traits_of(ruleset).items())
    ]
    return [it for it in listed if _has(it, words)]


def traits_of(ruleset: Table) -> Table:
    return {**ruleset.get("ability", {}), **ruleset.get("trait", {})}


def stock_of(rules: Part) -> dict[str, Recruit]:
    """Each unit of the catalogue. One that is there only for others to be made from is left out."""
    for edition, name in EDITIONS.items():
        if rules == name:
            return _stock_of_edition(edition)
    return _stock(expanded("ruleset", rules), rules)


@functools.cache
def _stock_of_edition(edition: int) -> dict[str, Recruit]:
    return _stock(ruleset_of(edition), EDITIONS[edition])


def _stock(ruleset: Table, rules: Part) -> dict[str, Recruit]:
    units = ruleset.get("unit", {})

    def is_whole(name: str) -> bool:
        unit = units[name]
        has_parts = bool(unit.keys() & {"figures", "weapon", "weapons"})
        is_vehicle = unit.get("type") in {"tracked", "half_track", "wheeled"}
        return has_parts or is_vehicle or (unit.get("from") in units and is_whole(unit["from"]))

    names = sorted(filter(is_whole, units))
    stock: dict[str, Recruit] = {}
    for first in range(0, len(names), _UNITS_AT_ONCE):
        some = names[first : first + _UNITS_AT_ONCE]
        army = {"units": [{"from": it} for it in some]}
        stock |= zip(some, mustered(army, rules), strict=True)
    return stock


def may_take(nation: str | None, unit: str, *, is_only_common: bool = False) -> bool:
    if nation is None:
        return not is_only_common or unit not in _owners()
    nations = shipped("nations")
    one_of("nation", nation.lower(), nations)
    return _owners().get(unit) in {None, nations[nation.lower()]["catalogue"]}


@functools.cache
def _owners() -> dict[str, str]:
    """The national catalogue of each unit that is in one."""
    return {
        unit: catalogue
        for catalogue in {it["catalogue"] for it in shipped("nations").values()}
        for file in Path(CONFIGS, "units").glob(f"*{catalogue}_units.toml")
        for unit in tomllib.loads(file.read_text("utf-8"))["unit"]
    }


def _listed(name: str, recruit: Recruit) -> CatalogueUnit:
    unit = recruit.unit
    return CatalogueUnit(
        id=name,
        name=recruit.entry.get("name", name),
        nation=_owners().get(name),
        role=min(recruit.roles, key=lambda it: it in {"engineers", "command_vehicle"}),
        quality=unit.quality,
        figures=unit.starting_figures,
        points=unit.points,
        weapons=unit.weapons,
        traits=tuple(recruit.entry.get("traits", ())),
    )


def _price(trait: Table) -> str:
    ways = {"points": "", "flat_points": "", "points_per_man": " a man"}
    return " and ".join(f"{trait[key]:g}{it}" for key, it in ways.items() if key in trait) or "-"


def _has(listed: CatalogueUnit | CatalogueAbility, words: str) -> bool:
    def plain(text: str) -> str:
        return text.casefold().replace("_", " ").replace("-", " ")

    text = plain(" ".join(map(str, vars(listed).values())))
    return all(word in text for word in plain(words).split())
