"""`ortona odds`."""

import dataclasses
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Context, Option

import ortona
from ortona._cli import options
from ortona._cli.output import say, say_json, say_table, say_unmodelled
from ortona._errors import InputError
from ortona._model.odds import unmodelled_in

Answer = TypeVar("Answer")

_BAR_WIDTH = 40
_LEAST_SHOWN = 0.0005


def odds(
    context: Context,
    weapon: Annotated[str | None, Option(help="Such as rifle, lmg or heavy_howitzer.")] = None,
    inches: Annotated[float | None, Option("--range", help="In inches.")] = None,
    count: Annotated[int | None, Option(help="How many shoot (1), or assault (10).")] = None,
    cover: Annotated[str | None, Option(metavar="soft|hard", help="The target's cover.")] = None,
    pins: Annotated[int | None, Option(help="On the firer.")] = None,
    moved: Annotated[bool, Option("--moved", help="The firer has Advanced.")] = False,
    down: Annotated[bool, Option("--down", help="The target is Down.")] = False,
    inside: Annotated[bool, Option("--inside", help="The target is in a building.")] = False,
    target: Annotated[str | None, Option(metavar="QUALITY", help="Else regular.")] = None,
    figures: Annotated[int | None, Option(help="An infantry target's size; else 10.")] = None,
    armour: Annotated[int | None, Option(help="A vehicle target's armour.")] = None,
    facing: Annotated[
        str | None, Option(metavar="front|side|rear", help="Its face struck.")
    ] = None,
    open_topped: Annotated[bool, Option("--open-topped", help="The vehicle is.")] = False,
    quality: Annotated[str | None, Option(help="The firer's; else regular.")] = None,
    mounted: Annotated[bool, Option("--mounted", help="The weapon is on a vehicle.")] = False,
    indirect: Annotated[bool, Option("--indirect", help="A howitzer fires indirectly.")] = False,
    plot: Annotated[Path | None, Option(help="Draws the odds at every range to this file.")] = None,
    assault: Annotated[bool, Option("--assault", help="An assault, not a shot.")] = False,
    first: Annotated[
        str | None, Option(metavar="attackers|both|defenders", help="Who strikes first.")
    ] = None,
    target_weapon: Annotated[str | None, Option(help="What the defenders carry.")] = None,
    target_moved: Annotated[bool, Option("--target-moved", help="The vehicle Advanced.")] = False,
    grenades: Annotated[bool, Option("--grenades", help="Anti-tank ones, in an assault.")] = False,
    order_test: Annotated[bool, Option("--order-test", help="A test with --pins.")] = False,
    modifier: Annotated[int | None, Option(help="To the test, such as an officer's.")] = None,
    army: Annotated[str | None, Option(help="The firer's army, for its traits.")] = None,
    rules: options.Ruleset = None,
    rule: options.Rules = None,
    as_json: options.AsJson = False,
) -> None:
    """Work out the exact odds of one attack, assault or order test."""
    changes = options.rule_changes(rules, rule)
    given: dict[str, Any] = {
        "range" if name == "inches" else name: value
        for name, value in context.params.items()
        if value is not None and value is not False and name not in {"rules", "rule", "as_json"}
    } | {"rules": changes}
    result: ortona.Odds | ortona.AssaultOdds | ortona.OrderOdds
    if given.pop("order_test", False):
        result = _asked(ortona.order_odds, given, "an order test")
    elif given.pop("assault", False):
        result = _asked(ortona.assault_odds, given, "an assault")
    else:
        given.pop("plot", None)
        result = _asked(ortona.odds, ({"range": 1} if plot else {}) | given, "a shot")
        if plot is not None:
            ortona.plot_odds(file=plot, **{key: given[key] for key in given.keys() - {"range"}})
            if inches is None:
                say_json({"plot": str(plot)}) if as_json else say(f"Drawn in {plot}")
                return
    unmodelled = unmodelled_in(army, changes)
    if as_json:
        say_json(dataclasses.asdict(result) | {"unmodelled": unmodelled})
        return
    if isinstance(result, ortona.OrderOdds):
        test = f"2D6 for {result.needed} or less" if pins else "none"
        say_table([("Test", test), ("Obeys", f"{result.p_order:.1%}")])
    elif isinstance(result, ortona.AssaultOdds):
        _show_assault(result)
    elif result.dice == 0:
        say(
            "No shot is possible: the target is out of range, or too near for indirect fire, or",
            "proof against this weapon; or a fixed weapon has moved and is not --mounted.",
        )
    else:
        _show(result, is_vehicle=armour is not None, is_pinned=bool(pins))
    say_unmodelled(unmodelled)


def _asked(question: Callable[..., Answer], given: dict[str, Any], what: str) -> Answer:
    parameters = inspect.signature(question).parameters
    for name in given.keys() - parameters.keys():
        raise InputError(f"--{name.replace('_', '-')} has no bearing on {what}")
    for name, parameter in parameters.items():
        if parameter.default is parameter.empty and name not in given:
            raise InputError(f"the odds of {what} need --{name}")
    return question(**given)


def _show_assault(result: ortona.AssaultOdds) -> None:
    rows = [("Dares to charge", f"{result.p_charge:.1%}")] if result.p_charge < 1 else []
    rows += [
        ("Defenders lost", f"{result.p_defenders_lost:.1%}"),
        ("Attackers lost", f"{result.p_attackers_lost:.1%}"),
        ("Cost of a win", f"{result.mean_cost:.2f} men"),
    ]
    say_table(rows)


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
