"""`ortona check`."""

from typing import Annotated

import typer

import ortona
from ortona._cli import options
from ortona._cli.output import say, say_json, say_table


def check(
    file: Annotated[str, typer.Argument(help="A scenario's path, or a shipped one's name.")],
    as_json: options.AsJson = False,
) -> None:
    """Validate a scenario, and sum it up."""
    game = ortona.load(file)
    facts, table = game._facts, game._facts["map"]
    sides = [[unit for unit in game.new_state().units if unit.side == side] for side in (0, 1)]
    report = {
        "name": game.name,
        "setup_hash": game.setup_hash,
        "table": [table["width"], table["depth"]],
        "buildings": len(table["buildings"]),
        "objectives": len(table["objectives"]),
        "victory": facts["victory"],
        "turns": facts["turns"],
        "armies": facts["armies"],
        "units": [len(units) for units in sides],
        "dice": [sum(unit.has_die for unit in units) for units in sides],
        "figures": [sum(unit.figures for unit in units) for units in sides],
        "points": [sum(unit.points for unit in units) for units in sides],
    }
    if as_json:
        say_json(report)
        return
    say(
        f"{game.name}: {facts['victory']}, {facts['turns']} turns",
        *facts["description"].splitlines(),
        f'{table["width"]:g}" by {table["depth"]:g}"; buildings: {report["buildings"]}; '
        f"objectives: {report['objectives']}",
    )
    for side, units in enumerate(sides):
        totals = f"{report['points'][side]} points, {report['dice'][side]} dice"
        say("", f"{('Blue', 'Red')[side]}: {facts['armies'][side]}, {totals}")
        say_table([("Unit", "Quality", "Figures", "Points", "Weapons"), *map(_row, units)])


def _row(unit: ortona.Unit) -> tuple[object, ...]:
    weapons = ", ".join(name if count == 1 else f"{count} {name}" for name, count in unit.weapons)
    return unit.name, unit.quality, unit.figures, unit.points, weapons
