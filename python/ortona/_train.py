"""Runs the C++ trainer for a length of time."""

import dataclasses
import json
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ortona._arguments import CONFIGS, PathLike, checked_threads, reference
from ortona._errors import InputError
from ortona._game import Game, restore
from ortona._torch import import_neural


@dataclass(frozen=True, kw_only=True)
class TrainingProgress:
    """Where a run has got to. Counts are from its very start, and times from this call's."""

    seconds: float = 0
    total_seconds: float
    stage: str = "starting"  # Then "cloning", then "search".
    round: int = 0
    games: int = 0
    steps: int = 0
    policy_loss: float | None = None
    value_loss: float | None = None
    score: float | None = None  # Of the latest rating.


@dataclass(frozen=True, kw_only=True)
class TrainingResult:
    """What a run leaves."""

    best: Path  # The weights with the best rating.
    initial: Path  # The random weights that it started from.
    best_score: float  # Picked as the best of several, so it flatters.
    opponent: str
    game: Game  # Where ratings were played.
    games: int
    steps: int
    unmodelled: tuple[str, ...]  # Special rules that its scenarios name, and that were not played.


def train(
    recipe: PathLike,
    out: PathLike,
    *,
    minutes: float | None = None,
    resume: bool = False,
    threads: int | None = None,
    progress: Callable[[TrainingProgress], object] | None = None,
) -> TrainingResult:
    """Trains a network, and leaves `out`/best.safetensors.

    It ends the round under way when the time is up, and then rates the network once more.

    Args:
        recipe: A shipped recipe's name, or a path.
        out: The run's folder. One that holds a run is refused, unless `resume` is set.
        minutes: How long to go on; by default, as the recipe says.
        resume: Whether to go on from the folder's checkpoint.
        threads: By default, one for each core.
        progress: Called several times a second.
    """
    if minutes is not None and not (math.isfinite(minutes) and minutes >= 0):
        raise InputError(f"minutes must be 0 or more, not {minutes}")
    import_neural()
    from ortona._neural import Trainer

    folder = Path(out)
    trainer = Trainer(CONFIGS, reference(recipe), str(folder), resume, checked_threads(threads))
    now = TrainingProgress(total_seconds=60 * (trainer.minutes if minutes is None else minutes))
    start = time.monotonic()

    def tick(_: int) -> None:
        if progress is not None:
            progress(dataclasses.replace(now, seconds=time.monotonic() - start))

    while True:
        report = trainer.round(tick)
        now = dataclasses.replace(now, seconds=time.monotonic() - start, **report)
        is_last = now.seconds >= now.total_seconds
        if is_last or now.round % trainer.rate_every == 0:
            report["score"] = trainer.rate(tick)
            now = dataclasses.replace(now, score=report["score"])
        with (folder / "metrics.jsonl").open("a", encoding="utf-8") as metrics:
            metrics.write(json.dumps(report) + "\n")
        if is_last:
            break
    tick(0)
    return TrainingResult(
        best=folder / "best.safetensors",
        initial=folder / "initial.safetensors",
        best_score=trainer.best_score or 0.0,
        opponent=trainer.opponent,
        game=restore(trainer.scenario),
        games=now.games,
        steps=now.steps,
        unmodelled=tuple(dict.fromkeys(trainer.unmodelled)),
    )
