"""`ortona train`."""

import contextlib
import dataclasses
import importlib.util
import math
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

import ortona
from ortona._cli import options
from ortona._cli.output import (
    printable,
    progress_bar,
    say,
    say_json,
    say_table,
    say_unmodelled,
    score_text,
)


def train(
    recipe: Annotated[str, typer.Argument(help="A shipped name, such as standard, or a path.")],
    out: Annotated[Path, typer.Option(help="The run's folder.")],
    minutes: Annotated[float | None, typer.Option(help="By default, the recipe's.")] = None,
    rounds: Annotated[int | None, typer.Option(help="Stop after this many rounds in all.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the checkpoint.")] = False,
    scenario: Annotated[str | None, typer.Option(help="Train and rate on this one.")] = None,
    start: Annotated[str | None, typer.Option(help="Weights for a new run, or shipped.")] = None,
    model: Annotated[str | None, typer.Option(help="Your own network, as file.py:Class.")] = None,
    opponent: Annotated[str | None, typer.Option(help="Train against this player.")] = None,
    device: options.Device = None,
    threads: options.Threads = None,
    ray: options.Ray = None,
    as_json: options.AsJson = False,
) -> None:
    """Train a network, and leave OUT/best.safetensors."""
    sys.path.append("")  # For a model's module in the current folder.
    with shown_progress() as show:
        try:
            result = ortona.train(
                recipe,
                out,
                minutes=minutes,
                rounds=rounds,
                resume=resume,
                scenario=scenario,
                start=start,
                opponent=opponent,
                threads=threads,
                model=model,
                device=device,
                ray=ray or False,
                progress=show,
            )
        except KeyboardInterrupt:
            change = "add --resume" if start is None else "give --resume in place of --start"
            print(f"Stopped. To go on from the last round, {change}.", file=sys.stderr)
            raise
    if as_json:
        paths = {"best": result.best, "latest": result.latest, "initial": result.initial}
        say_json(dataclasses.asdict(result) | {key: str(path) for key, path in paths.items()})
        return
    say(f"Trained on {result.games:,} games, in {result.steps:,} steps. Weights: {result.best}")
    say_table(
        (f"against {opponent}", when, score_text(ratings[opponent]))
        for opponent in result.ratings
        for when, ratings in (("before", result.first_ratings), ("after", result.ratings))
        if opponent in ratings
    )
    if not all(map(importlib.util.find_spec, ("matplotlib", "tensorboard"))):
        say("For a learning curve and TensorBoard: pip install 'ortona[train]'")
    say_unmodelled(result.unmodelled)


@contextlib.contextmanager
def shown_progress() -> Iterator[Callable[[ortona.TrainingProgress], None]]:
    with progress_bar() as bar:
        task = bar.add_task("starting", total=None)
        last_status = ""

        def show(now: ortona.TrainingProgress) -> None:
            nonlocal last_status
            status = _status(now)
            total = now.total_seconds if math.isfinite(now.total_seconds) else None
            bar.update(task, total=total, completed=now.seconds, description=status)
            if bar.disable and status != last_status:
                left = "" if total is None else f", {max(0, total - now.seconds):.0f} s left"
                print(f"{now.seconds:4.0f} s{left}: {status}", file=sys.stderr)
            last_status = status

        yield show


def _status(now: ortona.TrainingProgress) -> str:
    parts = [now.stage, f"{now.games:,} games"]
    if now.policy_loss is not None:
        parts.append(f"loss {now.policy_loss:.3f}")
    parts += [f"{rating.score:.0%} against {name}" for name, rating in now.ratings.items()]
    return printable(", ".join(parts))
