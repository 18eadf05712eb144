"""A few tables of one scenario, played here or on a worker."""

import json
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ortona import _core
from ortona._arena.entrants import Entrant, Seating
from ortona._arena.luck import judge
from ortona._arena.remote_match import Traveller
from ortona._model.game import Game
from ortona._model.loading import load, source_of
from ortona._model.sources import generator_of
from ortona._research.journal import Summary

NAMES = ("scores", "results", "labels", "units", "seconds")
GAMES_ON_A_TABLE = 2


@dataclass(frozen=True)
class Job:
    scenario: str  # As JSON. It names no file of the user's.
    seed: int
    tables: range
    is_valued: bool = False  # The network's value of the start stands in for games.
    is_detailed: bool = False  # It keeps each table's mission and terrain, and what units did.

    def source(self) -> _core.GameSource:
        document = json.loads(self.scenario)
        return source_of(generator_of(document) or load(document))


def done(job: Job, player: Entrant) -> Summary:
    """For each table, blue's score less its luck, and that in each game as it was played."""
    summary: Summary = {name: [] for name in NAMES}
    if job.is_valued:
        values = _core.opening_values(
            job.source(), judge(), job.seed, job.tables.start, len(job.tables), 1
        )
        return summary | {"scores": [round((it + 1) / 2, 5) for it in values]}
    games = play(job, player, luck_judge=judge())
    pairs = list(zip(games[::2], games[1::2], strict=True))
    summary["results"] = [[(it["outcome"] + 1) / 2 for it in pair] for pair in pairs]
    summary["scores"] = [
        round(0.5 + sum(it["outcome"] - it["luck"] for it in pair) / 4, 5) for pair in pairs
    ]
    if job.is_detailed:
        source = job.source()
        facts = (Game(source.game_of_pair(job.seed, it))._facts for it in job.tables)
        summary["labels"] = [[it["victory"], it["map"]["name"]] for it in facts]
        summary["units"] = _unit_totals(games)
    return summary


def done_on_worker(job: Job, traveller: Traveller) -> Summary:
    with tempfile.TemporaryDirectory() as folder:
        return done(job, traveller.arrive(Path(folder, "weights.safetensors")))


def play(job: Job, player: Entrant, **options: Any) -> list[dict[str, Any]]:  # noqa: ANN401
    return Seating.of(job.source(), [player]).play(
        0,
        0,
        GAMES_ON_A_TABLE * len(job.tables),
        job.seed,
        first_pair=job.tables.start,
        is_study=True,
        **options,
    )


def _unit_totals(games: list[dict[str, Any]]) -> list[dict[str, Any]]:
    totals: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for unit in (unit for game in games for unit in game["units"]):
        kept = {key: unit[key] for key in ("points", "points_destroyed", "pins_given", "survived")}
        totals[unit["side"], unit["unit"]].update(kept | {"games": 1})
    return [{"side": side, "unit": name, **sums} for (side, name), sums in totals.items()]
