"""`ortona match`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import ortona
from ortona._cli import options
from ortona._cli.output import progress_bar, say, say_json, say_unmodelled
from ortona._model.loading import changed, mission_part


def match(
    a: Annotated[
        str, typer.Argument(help="An agent such as tactician, or your bot as module:Class.")
    ],
    b: Annotated[str, typer.Argument(help="Its opponent. Options follow a colon: mcts:sims=400.")],
    scenario: options.Scenario = "village",
    games: Annotated[int, typer.Option(help="How many games to play.")] = 100,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    rules: options.Ruleset = None,
    rule: options.Rules = None,
    armies: Annotated[
        tuple[str, str] | None, typer.Option(metavar="BLUE RED", help="Names or paths.")
    ] = None,
    table: Annotated[
        str | None, typer.Option("--map", help="Another map: a name, a path, or generated:SEED.")
    ] = None,
    mission: options.Mission = None,
    zones: options.Zones = None,
    deployment: options.Deployment = None,
    attacker: options.Attacker = None,
    replays: Annotated[Path | None, typer.Option(help="A folder to save each game in.")] = None,
    ray: options.Ray = None,
    steady: options.Steady = False,
    as_json: options.AsJson = False,
) -> None:
    """Play two agents against each other, in pairs of games with the sides swapped.

    With one agent on both sides, it compares the armies.
    With --scenario generated, each pair has a new table, armies and mission.
    """
    sys.path.append("")  # For a bot's module in the current folder.
    game = changed(
        scenario,
        rules=options.rule_changes(rules, rule),
        armies=armies,
        map=table,
        mission=mission_part(mission, zones, deployment, attacker),
    )
    with progress_bar() as bar:
        task = bar.add_task(f"{a} against {b}", total=games)
        result = ortona.match(
            a,
            b,
            game,
            games=games,
            seed=seed,
            threads=threads,
            replays=replays,
            ray=ray or False,
            steady=steady,
            progress=lambda done: bar.update(task, completed=done),
        )
    if as_json:
        say_json({"a": a, "b": b, "scenario": scenario, "seed": seed} | result._report())
        return
    parts = {"map": table, "mission": mission, "zones": zones, "deployment": deployment}
    setting = scenario + "".join(f", {key} {part}" for key, part in parts.items() if part)
    contest = f"{a} against {b} on {setting}"
    if result.same_agent:
        contest = f"{' against '.join(result.armies)} on {setting}, both played by {a}"
    say(f"{contest} (set-up {result.setup_hash}, seed {seed})")
    say(*(f"  {line}" for line in result._lines()))
    say_unmodelled(result.unmodelled)
