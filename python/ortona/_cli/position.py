"""The summary of a position that `ortona check` gives."""

from typing import Any

from ortona._base.records import Unit
from ortona._base.scene import SIDES
from ortona._cli.output import say, say_table
from ortona._model.game import State


def summary(state: State) -> dict[str, Any]:
    """Besides its own keys, it has the breaches, tokens and so on, as a position file does."""
    table: dict[str, Any] = state._native.scene()["table"]
    return {
        "turn": state.turn,
        "to_move": SIDES[state.to_move] if state.choice != "begin" else None,
        "bag": state.bag,
        "victory_points": state.victory_points,
        "units": [_unit(unit) for unit in state.units],
    } | table


def say_summary(position: dict[str, Any], armies: list[str]) -> None:
    mover = f"{position['to_move']} to give an order" if position["to_move"] else "a die to draw"
    say("", f"Position: turn {position['turn']}, {mover}")
    if changes := _changes(position):
        say_table(changes)
    for side, name in enumerate(SIDES):
        score = f"{position['victory_points'][side]} VP, {position['bag'][side]} in the bag"
        say("", f"{name.capitalize()}: {armies[side]}, {score}")
        units = [unit for unit in position["units"] if unit["id"].startswith(f"{name}:")]
        in_play = [unit for unit in units if unit["status"] == "in_play"]
        say_table([("Unit", "Figures", "Pins", "Order", "Place"), *map(_row, in_play)])
        for status in ("lost", "exited"):
            if gone := [_name(unit["id"]) for unit in units if unit["status"] == status]:
                say(f"  {status.capitalize()}: {', '.join(gone)}")


def _unit(unit: Unit) -> dict[str, Any]:
    status = "exited" if unit.exited else "in_play" if unit.figures else "lost"
    keys = ("figures", "starting_figures", "pins", "order", "places", "aboard")
    return {"id": unit.id, "status": status} | {key: getattr(unit, key) for key in keys}


def _name(unit_id: str) -> str:
    return unit_id.partition(":")[2]


def _row(unit: dict[str, Any]) -> tuple[object, ...]:
    if unit["aboard"]:
        where = f"aboard {_name(unit['aboard'])}"
    elif len(unit["places"]) == 1:
        where = unit["places"][0][0]
    else:
        where = "; ".join(f"{men} at {place}" for place, men in unit["places"]) or "off the table"
    strength = f"{unit['figures']} of {unit['starting_figures']}"
    return _name(unit["id"]), strength, unit["pins"], unit["order"] or "-", where


def _changes(position: dict[str, Any]) -> list[tuple[str, str]]:
    worn = [
        f"{each.get('building') or 'feature ' + str(each['feature'])} to level {each['level']}"
        for each in position["worn"]
    ]
    lists = {
        "Breaches": position["breaches"],
        "Barricades": [each["opening"] for each in position["barricades"]],
        "Burning": position["burning"],
        "Ruined": position["ruined"],
        "Worn": worn,
        "Tokens": [
            "{} at {:g},{:g}".format(each["type"], *each["at"]) for each in position["tokens"]
        ],
    }
    return [(heading, "; ".join(items)) for heading, items in lists.items() if items]
