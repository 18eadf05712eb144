"""An army as it is being built: one change at a time, with its price and its legality."""

import json
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from ortona._base.records import points_text
from ortona._base.rulesets import EDITIONS
from ortona._errors import InputError
from ortona._lists.armies import edition_of, nation_of, of_nation
from ortona._lists.catalogue import CatalogueUnit, abilities, catalogue, stock_of
from ortona._lists.editing import Pick, Workshop
from ortona._lists.legality import faults_of
from ortona._lists.muster import Table
from ortona._render.svg.pieces import counter_svg
from ortona._render.words import names
from ortona._web.make.documents import Reader
from ortona._web.strict import Strict

_Key = Literal[
    "name", "quality", "men", "swap", "anti_tank_grenades", "spotter", "traits", "aboard"
]
_FIRST_ROLES = (
    *("lieutenant", "senior", "squad", "machine_gun", "light_mortar", "mortar", "anti_tank"),
    *("sniper", "flamethrower", "observer", "medic", "gun", "car", "tank", "transport"),
)


class Edit(Strict):
    army: dict[str, Any] | str  # Or the name of one to open.
    edition: Literal[1, 2, 3] | None = None
    nation: str | None = None
    add: str | None = None  # From the catalogue.
    unit: int | None = Field(None, ge=0)  # The one that is chosen, and that the rest is about.
    changes: dict[_Key, Any] = Field({})
    copies: Literal[0, 1, 2] = 1


def stock(edition: int, nation: str | None) -> dict[str, Any]:
    rules = EDITIONS[edition]
    return {
        "units": [
            {"id": it.id, "name": it.name, "role": names.capital(names.spaced(it.role))}
            | _shown(Pick("{}", stock_of(rules)[it.id]))
            for it in sorted(catalogue(rules=rules, nation=nation), key=_in_catalogue_order)
        ],
        "abilities": [
            vars(it) | {"name": names.capital(names.spaced(it.id))} for it in abilities(rules=rules)
        ],
    }


def _in_catalogue_order(unit: CatalogueUnit) -> tuple[int, str, int]:
    first = _FIRST_ROLES.index(unit.role) if unit.role in _FIRST_ROLES else len(_FIRST_ROLES)
    return first, unit.role, unit.points


def edited(edit: Edit, reader: Reader) -> dict[str, Any]:
    army: dict[str, Any] = {"units": []} | reader.expanded("army", edit.army)
    army = {key: it for key, it in army.items() if key not in {"kind", "version"}}
    army |= {"edition": edit.edition} if edit.edition else {}
    _check(army)
    if (edit.edition or edit.nation) and (nation := edit.nation or nation_of(army)):
        army = of_nation(army, nation)
    workshop = Workshop(army, EDITIONS[edition_of(army)])
    chosen = edit.unit
    if edit.add:
        chosen, army = None, army | {"units": [*army["units"], {"from": edit.add}]}
    picks = _picks(workshop, army)
    if chosen is not None:
        if chosen >= len(picks):
            raise InputError("the army has no such unit")
        picks = _with_changes(
            workshop, picks, chosen, {str(k): it for k, it in edit.changes.items()}
        )
        picks[chosen : chosen + 1] *= edit.copies
        chosen = chosen + edit.copies - 1 if edit.copies else None
        picks = _picks(
            workshop,
            _army_of(workshop, picks, is_tidied=edit.changes.keys().isdisjoint({"aboard", "name"})),
        )
    units = [it.recruit.unit for it in picks]
    return {
        "army": _army_of(workshop, picks, is_tidied=False),
        "units": [_shown(it) | {"name": it.name} for it in picks],
        "chosen": chosen,
        "options": None if chosen is None else _options(workshop, army, picks, picks[chosen]),
        "points": sum(it.points for it in units),
        "price": points_text(*units),
        "dice": len(units),
        "faults": faults_of([it.recruit for it in picks], edition_of(army), nation_of(army) or ""),
        "unmodelled": [
            *army.get("unmodelled", ()),
            *(
                f"{it.name}: {rule}"
                for it in picks
                for rule in it.recruit.entry.get("unmodelled", ())
            ),
        ],
    }


def _check(army: Table) -> None:
    if army.get("edition", 1) not in list(EDITIONS) or not isinstance(army["units"], list):
        raise InputError("an army has a list of units, and an edition from 1 to 3")
    if not all(isinstance(army.get(key, []), list) for key in ("traits", "unmodelled")):
        raise InputError("an army's traits are a list")


def _picks(workshop: Workshop, army: Table) -> list[Pick]:
    return workshop.picks_of(army) if army["units"] else []


def _army_of(workshop: Workshop, picks: list[Pick], *, is_tidied: bool) -> dict[str, Any]:
    """Untidied, a unit that has no seat is left for the engine to refuse."""
    army = workshop.army_of(picks)
    return army if is_tidied else army | {"units": [it.entry for it in picks]}


def _with_changes(workshop: Workshop, picks: list[Pick], at: int, changes: Table) -> list[Pick]:
    def plainly(pick: Pick, keys: Table) -> Pick:
        entry = {key: it for key, it in (pick.entry | dict(keys)).items() if it is not None}
        return replace(pick, text=json.dumps(entry))

    old = picks[at]
    is_repriced = changes.keys() - {"name", "aboard"}
    new = (is_repriced and workshop.changed(old, **changes)) or plainly(old, changes)
    carrier = {"aboard": new.entry.get("name")}
    others = [plainly(it, carrier) if it.entry.get("aboard") == old.name else it for it in picks]
    return [*others[:at], new, *others[at + 1 :]]


def _shown(pick: Pick) -> dict[str, Any]:
    unit, entry = pick.recruit.unit, pick.recruit.entry
    notes = [
        unit.quality.capitalize(),
        *[names.men(unit.starting_figures)] * (unit.starting_figures > 1),
        names.weapons(unit.weapons),
        *map(names.spaced, _listed(entry.get("traits", []))),
        *[f"aboard {entry.get('aboard')}"] * ("aboard" in entry),
    ]
    return {
        "counter": counter_svg(unit),
        "points": points_text(unit),
        "kit": "; ".join(filter(None, notes)),
    }


def _listed(value: Any) -> list[Any]:  # noqa: ANN401
    return value if isinstance(value, list) else [value]


def _options(workshop: Workshop, army: Table, picks: list[Pick], pick: Pick) -> dict[str, Any]:
    """The value of each key that the unit can change, and what there is to choose from."""
    unit, entry = pick.recruit.unit, pick.recruit.entry
    options: dict[str, Any] = {
        "name": pick.name,
        "quality": unit.quality,
        "traits": _listed(entry.get("traits", [])),
    }
    if pick.sizes:
        rules = EDITIONS[edition_of(army)]
        squads = [it for it in catalogue(rules=rules, nation=nation_of(army)) if it.role == "squad"]
        weapons = {name for it in squads for name, _ in it.weapons} - {"rifle", "unarmed"}
        options |= {
            "men": pick.men,
            "sizes": [pick.sizes[0], pick.sizes[-1]],
            "swap": _listed(entry.get("swap", [])),
            "weapons": [(it, names.spaced(it)) for it in sorted(weapons)],
            "anti_tank_grenades": bool(entry.get("anti_tank_grenades")),
        }
    if unit.symbol in {"mortar", "howitzer"} and workshop.changed(pick, spotter=True):
        options["spotter"] = bool(entry.get("spotter"))
    carriers = [it.name for it in picks if it.recruit.unit.symbol == "transport"]
    if unit.type in {"infantry", "gun"} and (carriers or "aboard" in entry):
        options["aboard"] = entry.get("aboard", "")
        options["carriers"] = list(dict.fromkeys(filter(None, [*carriers, options["aboard"]])))
    return options
