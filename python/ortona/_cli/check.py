"""`ortona check`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from ortona._base.outputs import PICTURE
from ortona._base.records import Unit, points_text, weapons_text
from ortona._base.scene import SIDES, Scene
from ortona._cli import options, position, subject
from ortona._cli.output import say, say_json, say_table, say_unmodelled
from ortona._render.svg import picture


def check(
    file: Annotated[
        str, typer.Argument(help="A scenario, position, map or army: its path or shipped name.")
    ],
    svg: Annotated[Path | None, typer.Option(metavar="OUT", help="Write its picture here.")] = None,
    ruleset: options.Ruleset = None,
    as_json: options.AsJson = False,
) -> None:
    """Validate a scenario, position, map or army, and sum it up."""
    checked = subject.read(file, ruleset)
    game, state = checked.game, checked.game.new_state()
    forces = [[unit for unit in state.units if unit.side == side] for side in checked.sides]
    report: dict[str, Any] = {"kind": checked.kind, "name": game.name}
    if checked.kind != "army":
        report |= _table(game._facts["map"])
    if checked.kind in {"scenario", "position"}:
        report |= _mission(state._scene())
        report |= {"setup_hash": game.setup_hash, "rules": subject.changed_rules(game)}
    if forces:
        report |= _forces(game._facts, forces)
    if checked.kind == "position":
        report["position"] = position.summary(state)
    if (faults := subject.faults_of_army(checked)) is not None:
        report |= {"legal": not faults, "why_illegal": faults}
    report["unmodelled"] = game.unmodelled
    if svg is not None:
        PICTURE.write(svg, picture.draw(state._scene(), checked.sides), source=file)
    if as_json:
        say_json(report)
        return

    _say_setting(report, game._facts["description"])
    if checked.kind == "position":
        position.say_summary(report["position"], report["armies"])
    else:
        for side, units in enumerate(forces):
            whose = "Army" if checked.kind == "army" else SIDES[side].capitalize()
            totals = f"{points_text(*units)} points, {report['dice'][side]} dice"
            say("", f"{whose}: {report['armies'][side]}, {totals}")
            say_table([("Unit", "Quality", "Figures", "Points", "Weapons"), *map(_row, units)])
            if report["unpriced"][side]:
                say(f"No price is given for: {', '.join(report['unpriced'][side])}")
    if "legal" in report:
        _say_legality(report["why_illegal"], subject.rules_name(game))
    say_unmodelled(game.unmodelled)


def _say_legality(faults: list[str], edition: str) -> None:
    if faults:
        say("", f"It plays, but is not legal in {edition.lower()}:", *(f"  {it}" for it in faults))
    else:
        say("", f"It is legal in {edition.lower()}.")


def _table(table: dict[str, Any]) -> dict[str, Any]:
    counts = {key: len(table[key]) for key in ("buildings", "rooms", "objectives")}
    return {"table": [table["width"], table["depth"]]} | counts


def _mission(scene: Scene) -> dict[str, Any]:
    attacker = None if scene.attacker is None else SIDES[scene.attacker]
    return {"victory": scene.facts["victory"], "turns": scene.facts["turns"], "attacker": attacker}


def _forces(facts: dict[str, Any], forces: list[list[Unit]]) -> dict[str, Any]:
    """The armies at full strength, even in a position."""
    return {
        "armies": facts["armies"][: len(forces)],
        "units": [len(units) for units in forces],
        "dice": [sum(unit.has_die for unit in units) for units in forces],
        "figures": [sum(unit.starting_figures for unit in units) for units in forces],
        "points": [sum(unit.points for unit in units) for units in forces],
        "points_at_least": [any(unit.unpriced for unit in units) for units in forces],
        "unpriced": [sorted({it for unit in units for it in unit.unpriced}) for units in forces],
    }


def _say_setting(report: dict[str, Any], description: str) -> None:
    if "victory" in report:
        attacker = f", {report['attacker']} attacking" if report["attacker"] else ""
        mission = f"{report['victory'].replace('_', ' ')}{attacker}, {report['turns']} turns"
        say(f"{report['name']}: {mission}", *description.splitlines())
    else:
        say(f"{report['name']}: a valid {report['kind']}")
    if "table" in report:
        counts = "; ".join(f"{key}: {report[key]}" for key in ("buildings", "rooms", "objectives"))
        say('{:g}" by {:g}"; '.format(*report["table"]) + counts)
    if report.get("rules"):
        say("", "Rules that differ from the default:")
        for key, value in report["rules"].items():
            say(f"  {key} = {json.dumps(value, ensure_ascii=False)}")


def _row(unit: Unit) -> tuple[object, ...]:
    return (
        unit.name,
        unit.quality,
        unit.figures,
        points_text(unit) if unit.unpriced else unit.points,
        weapons_text(unit.weapons),
    )
