"""`ortona train`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import ortona
from ortona._cli import options
from ortona._cli.output import progress_bar, say, say_json, say_table, say_unmodelled, score_text

_YARDSTICK_GAMES = 60


def train(
    recipe: Annotated[str, typer.Argument(help="standard, demo, or the path of a recipe.")],
    out: Annotated[Path, typer.Option(help="The run's folder.")],
    minutes: Annotated[float | None, typer.Option(help="By default, the recipe's.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the checkpoint.")] = False,
    threads: options.Threads = None,
    as_json: options.AsJson = False,
) -> None:
    """Train a network, and leave OUT/best.safetensors."""
    with progress_bar() as bar:
        task = bar.add_task("starting", total=None)
        last_round = 0

        def show(now: ortona.TrainingProgress) -> None:
            nonlocal last_round
            status = _status(now)
            bar.update(task, total=now.total_seconds, completed=now.seconds, description=status)
            if bar.disable and now.round != last_round:
                print(f"{now.seconds:4.0f} s of {now.total_seconds:.0f}: {status}", file=sys.stderr)
            last_round = now.round

        result = ortona.train(
            recipe, out, minutes=minutes, resume=resume, threads=threads, progress=show
        )
        bar.update(task, description="measuring it, before and after")
        scores = {
            opponent: [
                _measure(weights, opponent, result.game, threads)
                for weights in (result.initial, result.best)
            ]
            for opponent in ("random", result.opponent)
        }
    if as_json:
        against = {
            opponent: {"before": before.score, "after": after.score}
            for opponent, (before, after) in scores.items()
        }
        say_json(
            {
                "best": str(result.best),
                "games": result.games,
                "steps": result.steps,
                "scores": against,
                "unmodelled": result.unmodelled,
            }
        )
        return
    say(
        f"Trained on {result.games:,} games, in {result.steps:,} steps. Weights: {result.best}",
        f"The network alone, over {_YARDSTICK_GAMES} games of {result.game.name}:",
    )
    say_table(
        (f"against {opponent}", when, score_text(played), f"margin {played.margin:+.2f}")
        for opponent, pair in scores.items()
        for when, played in zip(("before", "after"), pair, strict=True)
    )
    say_unmodelled(result.unmodelled)


def _measure(
    weights: Path, opponent: str, game: ortona.Game, threads: int | None
) -> ortona.MatchResult:
    policy = f'policy:weights="{weights}"'
    return ortona.match(policy, opponent, game, games=_YARDSTICK_GAMES, threads=threads)


def _status(now: ortona.TrainingProgress) -> str:
    parts = [now.stage, f"{now.games:,} games"]
    if now.policy_loss is not None:
        parts.append(f"loss {now.policy_loss:.3f}")
    if now.score is not None:
        parts.append(f"rating {now.score:.0%}")
    return ", ".join(parts)
