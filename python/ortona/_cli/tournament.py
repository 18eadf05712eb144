"""`ortona tournament`."""

import dataclasses
import sys
from typing import Annotated

from typer import Argument, Option

import ortona
from ortona._cli import options
from ortona._cli.output import progress_bar, say, say_json, say_table, say_unmodelled, score_text
from ortona._model.loading import changed, mission_part


def tournament(
    agents: Annotated[list[str], Argument(help="Two or more. The first has an Elo of 0.")],
    scenario: options.Scenario = "village",
    games: Annotated[int, Option(help="In each match; or at most, with --sequential.")] = 200,
    gauntlet: Annotated[bool, Option("--gauntlet", help="Only the first plays the rest.")] = False,
    sequential: Annotated[bool, Option("--sequential", help="Stop a match once clear.")] = False,
    tolerance: Annotated[float, Option(help="A score within this of a half is level.")] = 0.05,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    rules: options.Ruleset = None,
    rule: options.Rules = None,
    mission: options.Mission = None,
    zones: options.Zones = None,
    deployment: options.Deployment = None,
    attacker: options.Attacker = None,
    as_json: options.AsJson = False,
) -> None:
    """Rate several agents, by a match between every two."""
    sys.path.append("")  # For a bot's module in the current folder.
    with progress_bar() as bar:
        task = bar.add_task("playing", total=None)
        result = ortona.tournament(
            agents,
            changed(
                scenario,
                rules=options.rule_changes(rules, rule),
                mission=mission_part(mission, zones, deployment, attacker),
            ),
            games=games,
            gauntlet=gauntlet,
            sequential=sequential,
            tolerance=tolerance,
            seed=seed,
            threads=threads,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    if as_json:
        say_json({"scenario": scenario, "seed": seed} | dataclasses.asdict(result))
        return
    say(f"Ratings on {scenario} (seed {seed})")
    say_table([("Agent", "Elo", "95% interval", "Games", "Score"), *map(_row, result.standings)])
    say("", "Matches")
    say_table(
        (f"{it.a} against {it.b}", score_text(it), f"{it.games} games", it.verdict)
        for it in result.meetings
    )
    say_unmodelled(result.unmodelled)


def _row(it: ortona.Standing) -> tuple[object, ...]:
    low, high = it.interval
    interval = f"{low:+.0f} to {high:+.0f}" if high > low else ""
    return it.player, f"{it.elo:+.0f}", interval, it.games, f"{it.score:.1%}"
