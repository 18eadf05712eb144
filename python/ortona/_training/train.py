"""Runs the C++ trainer for a length of time."""

import contextlib
import dataclasses
import functools
import json
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

from ortona import _core
from ortona._arena.bot_names import Named
from ortona._arena.cluster import Address, Cluster, connected
from ortona._arena.entrants import Player, entrant
from ortona._arena.fingerprints import digest, engine_digest, file_digest
from ortona._arena.specs import is_second, weights_of, with_weights
from ortona._arena.statistics import first_agents_scores, paired_interval
from ortona._base.arguments import CONFIGS, Part, PathLike, checked_threads, to_json, whole
from ortona._base.extras import needing
from ortona._base.folders import locked, refuse_to_replace
from ortona._errors import InputError
from ortona._model.loading import load
from ortona._model.sources import generator_of
from ortona._training.libtorch import import_neural
from ortona._training.metrics import Metrics, Row

_CHECKPOINT = "checkpoint.safetensors"
_FILES_OF_A_RUN = (
    *(
        f"{name}.safetensors"
        for name in ("best", "latest", "initial", "past/*round-*", "samples/round-*")
    ),
    *("metrics.jsonl", "curve.png"),
)


@dataclass(frozen=True, kw_only=True)
class Rating:
    """The network's score against one opponent."""

    score: float
    interval: tuple[float, float]  # 95%.
    games: int


@dataclass(frozen=True, kw_only=True)
class TrainingProgress:
    """Where a run has got to. Counts are from its very start, and times from this call's."""

    seconds: float = 0
    total_seconds: float  # An estimate, if the run is for a number of rounds.
    stage: str = "starting"  # Then "cloning", then "search".
    round: int = 0
    games: int = 0
    steps: int = 0
    learning_rate: float | None = None
    policy_loss: float | None = None
    value_loss: float | None = None
    ratings: dict[str, Rating] = field(default_factory=dict)  # The latest, by opponent.


@dataclass(frozen=True, kw_only=True)
class TrainingResult:
    """What a run leaves."""

    best: Path  # The weights that rated best. Being picked for it, that score flatters them.
    latest: Path
    initial: Path
    first_ratings: dict[str, Rating]  # By opponent: at the start, or when the rating last changed.
    ratings: dict[str, Rating]  # Of the latest.
    rounds: int
    games: int
    steps: int
    unmodelled: tuple[str, ...]  # Special rules that its scenarios name, and that were not played.


def train(
    recipe: Part,
    out: PathLike,
    *,
    minutes: float | None = None,
    rounds: int | None = None,
    resume: bool = False,
    scenario: Part | None = None,
    start: PathLike | None = None,
    opponent: Player | None = None,
    threads: int | None = None,
    model: object = None,
    device: str | None = None,
    ray: Address = False,
    progress: Callable[[TrainingProgress], object] | None = None,
) -> TrainingResult:
    """Trains a network, and leaves `out`/best.safetensors.

    It ends the round under way when the time is up, and then rates the network once more.
    The weights depend neither on the threads, nor on Ray, nor on where the run was stopped.

    Args:
        recipe: A shipped recipe's name, a path, or a dict of what a file would hold.
        out: The run's folder. One that holds a run is refused, unless `resume` is set.
        minutes: How long to go on; by default, as the recipe says.
        rounds: Stops once the run has had this many in all, in place of the recipe's minutes.
        resume: Whether to go on from the folder's checkpoint.
        scenario: To train and rate on, in place of the recipe's. The run keeps it when resumed.
        start: Weights for a new run to go on from, or "shipped", in place of the recipe's.
        opponent: Any player, to train and rate against in place of the recipe's. The network then
            learns to beat that one. Give it again to resume. It cannot be used with Ray.
        threads: By default, one for each core.
        model: To train in place of Ortona's network: a PyTorch module as `agent` takes one, or
            "file.py:Class". It learns and plays on its own device, and ends with the last weights.
        device: Where the network learns, as PyTorch names it. By default the CPU, where the games
            of Ortona's network are always played. A model is moved there.
        ray: True to play on a Ray cluster of this machine, or the address of one.
        progress: Called several times a second.
    """
    if minutes is not None and not (math.isfinite(minutes) and minutes >= 0):
        raise InputError(f"minutes must be 0 or more, not {minutes}")
    if resume and start is not None:
        raise InputError("a run that is resumed goes on from its checkpoint, so it takes no start")
    last_round = math.inf if rounds is None else whole("rounds", rounds, 0, 10**9)
    rival = None if opponent is None else entrant(opponent)
    if rival is not None and ray:
        raise InputError("an opponent of your choice cannot be trained against on Ray")
    threads = 1 if rival is not None and rival.is_shared else checked_threads(threads)

    folder = Path(out)
    notes = _core.read_notes(str(folder / _CHECKPOINT)) if resume else {}
    chosen = notes.get("scenario", "") if scenario is None else _stored(scenario)
    plan = _core.Recipe(CONFIGS, to_json(_changed(recipe, chosen, start)))
    rated_as, rated_by = plan.rated_players
    rating_hash = _rating_hash(
        plan.hash_of_rating_games(), rated_as, rival.name if rival else rated_by
    )

    with contextlib.ExitStack() as stack:
        student, travelling = stack.enter_context(
            _own_student(plan, notes, device)
            if model is None
            else _student_of(model, device, folder)
        )
        stack.enter_context(locked(folder, "training"))
        if not (folder / _CHECKPOINT).exists():
            refuse_to_replace(folder, _FILES_OF_A_RUN, "training")
        cluster = stack.enter_context(connected(ray, threads))
        trainer = _core.Trainer(
            plan,
            student,
            str(folder),
            resume,
            threads,
            chosen,
            rating_hash,
            None if rival is None else (rival.name, rival.maker()),
        )
        metrics = stack.enter_context(
            contextlib.closing(Metrics(folder, trainer.counters["round"]))
        )
        limit = 60 * (
            minutes if minutes is not None else math.inf if rounds is not None else trainer.minutes
        )
        play = None if cluster is None else functools.partial(_play_on, cluster, travelling)
        began, first_round = time.monotonic(), trainer.counters["round"]
        earlier = metrics.rows[-1]["seconds"] if metrics.rows else 0
        counters: dict[str, Any] = trainer.counters
        rated = metrics.rated_by(rating_hash)
        now = TrainingProgress(
            total_seconds=limit, ratings=_ratings(rated[-1]) if rated else {}, **counters
        )

        def tick(_: int) -> None:
            if progress is not None:
                progress(dataclasses.replace(now, seconds=time.monotonic() - began))

        def record(report: dict[str, Any], rates: bool) -> None:
            nonlocal now
            row: dict[str, Any] = trainer.counters | report
            now = dataclasses.replace(now, **row)
            if rates:
                ratings = {name: _rating(outcomes) for name, outcomes in trainer.rate(tick)}
                row["ratings"] = {name: dataclasses.asdict(it) for name, it in ratings.items()}
                row["rating_hash"] = rating_hash
                now = dataclasses.replace(now, ratings=ratings)
            metrics.add(row | {"seconds": round(earlier + time.monotonic() - began, 1)})
            trainer.checkpoint()

        if not rated:
            record(dict.fromkeys(("learning_rate", "policy_loss", "value_loss")), rates=True)
        elif trainer.best_score is None:  # It was stopped between a rating and its checkpoint.
            trainer.rate(tick)
            trainer.checkpoint()
        is_last = now.round >= last_round
        while not is_last:
            report = trainer.round(tick, play)
            seconds, played = time.monotonic() - began, trainer.counters["round"]
            expected = seconds * (last_round - first_round) / (played - first_round)
            now = dataclasses.replace(now, total_seconds=min(limit, expected))
            is_last = seconds >= limit or played >= last_round
            record(report, rates=is_last or played % trainer.rate_every == 0)
        tick(0)
    return TrainingResult(
        best=folder / "best.safetensors",
        latest=folder / "latest.safetensors",
        initial=folder / "initial.safetensors",
        first_ratings=_ratings(metrics.rated_by(rating_hash)[0]),
        ratings=now.ratings,
        rounds=now.round,
        games=now.games,
        steps=now.steps,
        unmodelled=tuple(dict.fromkeys(trainer.unmodelled)),
    )


@contextlib.contextmanager
def _own_student(
    plan: _core.Recipe, checkpoint: dict[str, str], device: str | None
) -> Iterator[tuple[_core.Student, None]]:
    """For the network that a run's checkpoint or first weights are of, or else the recipe's."""
    notes = checkpoint or (_core.read_notes(plan.start) if plan.start else None)
    if not (plan.is_second if notes is None else is_second(notes)):
        import_neural()
        from ortona._neural import network_student

        yield network_student(_checked_device(device or "cpu")), None
        return
    with needing("torch"):
        from ortona._training.learner import one_torch_thread
        from ortona._training.second_student import SecondStudent
    with one_torch_thread():
        yield _core.second_student(SecondStudent(_checked_device(device or "cpu"))), None


@contextlib.contextmanager
def _student_of(
    model: object, device: str | None, folder: Path
) -> Iterator[tuple[_core.Student, object]]:
    """With what a worker needs to play its games. A model is left with the run's last weights."""
    with needing("torch"):
        from ortona._arena import models
        from ortona._training.learner import one_torch_thread
        from ortona._training.student import ModelStudent
    named = Named(model) if isinstance(model, str) else None
    module = models.checked_model(model if named is None else named.found)
    student = ModelStudent(module if device is None else module.to(_checked_device(device)))
    with one_torch_thread():
        yield _core.Student(student), named or student
    models.load_into(module, _core.read_model(str(folder / "latest.safetensors")))


def _stored(scenario: Part) -> str:
    """As JSON for the checkpoint. Unless it is generated, that holds all its parts."""
    return generator_of(scenario) or load(scenario)._native.expanded


def _changed(recipe: Part, scenario: str, start: PathLike | None) -> Part:
    if scenario:
        # A name goes between, since one table would be merged with the other.
        for it in ("generated", json.loads(scenario)):
            recipe = {"extend": recipe, "scenarios": [it], "rating": {"scenario": it}}
    return recipe if start is None else {"extend": recipe, "network": {"start": start}}


def _rating_hash(games: int, agent: str, opponent: str) -> str:
    """Of all that the score which picks `best` depends on, but for the network."""
    if weights := weights_of(opponent):
        opponent = with_weights(opponent, Path(file_digest(weights)))
    return digest([engine_digest(), games, agent, opponent])


def _checked_device(name: str) -> str:
    import torch

    try:
        return str(torch.ones(1, device=name).add(1).cpu().to(name).device)
    except (RuntimeError, AssertionError, ImportError, TypeError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"cannot train on the device {name!r}: {cause}") from None


def _rating(outcomes: list[int]) -> Rating:
    scores = first_agents_scores(outcomes)
    return Rating(score=fmean(scores), interval=paired_interval(scores), games=len(scores))


def _ratings(row: Row) -> dict[str, Rating]:
    return {
        name: Rating(**it | {"interval": tuple(it["interval"])})
        for name, it in row["ratings"].items()
    }


def _play_job(job: bytes, travelling: Any) -> bytes:  # noqa: ANN401
    if travelling is None:
        return _core.play_job(job, None)
    from ortona._arena.models import checked_model
    from ortona._training.learner import one_torch_thread
    from ortona._training.student import ModelStudent

    if isinstance(travelling, Named):
        travelling = ModelStudent(checked_model(travelling.found))
    with one_torch_thread():
        return _core.play_job(job, _core.Student(travelling))


def _play_on(
    cluster: Cluster, travelling: object, jobs: list[bytes], is_stopped: Callable[[], bool]
) -> list[bytes]:
    def watch(_: list[int]) -> None:
        if is_stopped():
            raise InterruptedError

    with contextlib.suppress(InterruptedError):
        return cluster.run(_play_job, [(job, travelling) for job in jobs], watch)
    return []
