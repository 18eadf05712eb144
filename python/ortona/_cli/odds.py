"""`ortona odds`."""

import dataclasses
from typing import Annotated

from typer import Option

import ortona
from ortona._cli import options
from ortona._cli.output import say, say_json, say_table, say_unmodelled
from ortona._odds import unmodelled_in

_BAR_WIDTH = 40
_LEAST_SHOWN = 0.0005


def odds(
    weapon: Annotated[str, Option(help="Such as rifle, lmg or heavy_at_gun.")],
    inches: Annotated[float, Option("--range", help="In inches.")],
    count: Annotated[int, Option(help="How many of the weapon shoot.")] = 1,
    cover: Annotated[str, Option(metavar="soft|hard", help="The target's cover.")] = "none",
    pins: Annotated[int, Option(help="On the firer.")] = 0,
    moved: Annotated[bool, Option("--moved", help="The firer has Advanced.")] = False,
    down: Annotated[bool, Option("--down", help="The target is Down.")] = False,
    target: Annotated[str, Option(metavar="QUALITY", help="The target's quality.")] = "regular",
    figures: Annotated[int | None, Option(help="An infantry target's size; else 10.")] = None,
    armour: Annotated[int | None, Option(help="A vehicle target's armour.")] = None,
    facing: Annotated[str, Option(metavar="front|side|rear", help="The face struck.")] = "front",
    open_topped: Annotated[bool, Option("--open-topped", help="The vehicle is.")] = False,
    quality: Annotated[str, Option(help="The firer's quality.")] = "regular",
    mounted: Annotated[bool, Option("--mounted", help="The weapon is on a vehicle.")] = False,
    indirect: Annotated[bool, Option("--indirect", help="A howitzer fires indirectly.")] = False,
    army: Annotated[str | None, Option(help="The firer's army, for its traits.")] = None,
    rules: options.Ruleset = None,
    rule: options.Rules = None,
    as_json: options.AsJson = False,
) -> None:
    """Work out the exact odds of one attack."""
    changes = options.rule_changes(rules, rule)
    result = ortona.odds(
        weapon,
        range=inches,
        count=count,
        cover=cover,
        pins=pins,
        moved=moved,
        down=down,
        target=target,
        figures=figures,
        armour=armour,
        facing=facing,
        open_topped=open_topped,
        quality=quality,
        mounted=mounted,
        indirect=indirect,
        army=army,
        rules=changes,
    )
    unmodelled = unmodelled_in(army, changes)
    if as_json:
        say_json(dataclasses.asdict(result) | {"unmodelled": unmodelled})
        return
    if result.dice == 0:
        say(
            "No shot is possible: the target is out of range, or too near for indirect fire, or",
            "proof against this weapon; or a fixed weapon has moved and is not --mounted.",
        )
    else:
        _show(result, is_vehicle=armour is not None, is_pinned=pins > 0)
    say_unmodelled(unmodelled)


def _show(result: ortona.Odds, *, is_vehicle: bool, is_pinned: bool) -> None:
    needed = "no roll" if result.needed is None else f"{result.needed}+"
    rows = [("Firer obeys", f"{result.p_order:.1%}")] if is_pinned else []
    rows += [
        ("Shots", f"{result.dice}, needing {needed}"),
        ("Mean hits", f"{result.mean_hits:.2f}"),
        ("Pinned", f"{result.p_pin:.1%}"),
        ("Destroyed", f"{result.p_destroyed:.1%}"),
    ]
    if not is_vehicle:
        rows.append(("Mean kills", f"{result.mean_kills:.2f}"))
        rows += [
            (f"  {kills} killed", f"{chance:5.1%} {'#' * round(_BAR_WIDTH * chance)}")
            for kills, chance in enumerate(result.kills)
            if chance >= _LEAST_SHOWN
        ]
    say_table(rows)
