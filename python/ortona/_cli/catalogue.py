"""`ortona catalogue`."""

from dataclasses import asdict
from typing import Annotated

import typer

import ortona
from ortona._base.records import weapons_text
from ortona._cli import options
from ortona._cli.output import say, say_json, say_table


def catalogue(
    words: Annotated[list[str] | None, typer.Argument(help="Show only what has them all.")] = None,
    rules: Annotated[str, typer.Option(metavar="FILE", help="A ruleset.")] = "first_edition",
    nation: options.Nation = None,
    abilities: Annotated[bool, typer.Option("--abilities", help="List those instead.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """List or search a ruleset's units, or its abilities. A search looks through both."""
    wanted = " ".join(words or [])
    units = [] if abilities else ortona.catalogue(wanted, rules=rules, nation=nation)
    traits = ortona.abilities(wanted, rules=rules) if abilities or wanted else []
    if as_json:
        say_json({"units": list(map(asdict, units)), "abilities": list(map(asdict, traits))})
        return
    if units:
        head = ("Unit", "Nation", "Role", "Quality", "Figures", "Points", "Weapons and traits")
        say_table([head, *map(_row, units)])
    if traits:
        say(*[""] * bool(units))
        say_table(
            [("Ability", "Points", "Effect"), *((it.id, it.price, it.effect) for it in traits)]
        )
    if not units and not traits:
        say(f"Nothing in {rules} has {wanted!r}.")


def _row(unit: ortona.CatalogueUnit) -> tuple[object, ...]:
    has = "; ".join(filter(None, [weapons_text(unit.weapons), ", ".join(unit.traits)]))
    role = unit.role.replace("_", " ")
    return unit.id, unit.nation or "any", role, unit.quality, unit.figures, unit.points, has
