"""`ortona dataset`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import ortona
from ortona._cli import options
from ortona._cli.output import progress_bar, say, say_json, say_unmodelled


def dataset(
    out: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    players: Annotated[
        tuple[str, str] | None, typer.Option(metavar="A B", help="Who plays, as in a match.")
    ] = None,
    scenario: Annotated[str | None, typer.Option(help="By default, village.")] = None,
    games: Annotated[int | None, typer.Option(help="By default, 100.")] = None,
    seed: Annotated[int | None, typer.Option(help="Decides every roll.")] = None,
    threads: options.Threads = None,
    replays: Annotated[
        list[Path] | None, typer.Option(help="Or a replay, a saved game or a folder. Repeatable.")
    ] = None,
    skip: Annotated[
        bool, typer.Option("--skip", help="Leave out the files that cannot be used.")
    ] = False,
    only: Annotated[str | None, typer.Option(help="Keep only this player's decisions.")] = None,
    observation: Annotated[str, typer.Option(help="flat, units, planes or entities.")] = "flat",
    actions: Annotated[bool, typer.Option("--actions", help="Add a row for each action.")] = False,
    turned: Annotated[bool, typer.Option("--turned", help="Turn it to the mover's side.")] = False,
    pad_to: Annotated[
        list[str] | None, typer.Option(metavar="SCENARIO", help="Pad to hold this. Repeatable.")
    ] = None,
    array: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Keep only this array. Repeatable.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Turn games into arrays of observations, masks, actions and returns, on disk."""
    sys.path.append("")  # For a bot's module in the current folder.
    layout: dict[str, Any] = {"observation": observation, "actions": actions, "turned": turned}
    if pad_to:
        layout["pad_to"] = pad_to[0] if len(pad_to) == 1 else pad_to
    with progress_bar() as bar:
        task = bar.add_task("Games", total=None)
        made = ortona.dataset(
            out,
            players=players,
            scenario=scenario,
            games=games,
            seed=seed,
            threads=threads,
            replays=replays or None,
            skip=skip,
            only=only,
            arrays=array or None,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
            **layout,
        )
    if as_json:
        counts = {"decisions": len(made), "games": made.num_games, "unfinished": made.unfinished}
        notes = {"skipped": made.skipped, "unmodelled": made.unmodelled}
        say_json({"out": str(out), "shapes": made.shapes} | counts | notes)
        return
    say(f"{out}: {made}", *(f"  Left out: {reason}" for reason in made.skipped))
    say_unmodelled(made.unmodelled)
