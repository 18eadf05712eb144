"""Playing the games of one question within a budget, and keeping them so that it can go on.

The clock is the time that each job took when it was played. So a question that is asked again
retraces its steps at once, and spends only what is left.
"""

import contextlib
import functools
import math
import numbers
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict, Unpack

from ortona._arena.cluster import Address, Cluster, connected
from ortona._arena.entrants import entrant
from ortona._arena.fingerprints import digest, engine_digest, mind_digest, weights_digest
from ortona._arena.luck import JUDGE
from ortona._arena.remote_match import Traveller
from ortona._arena.specs import is_neural
from ortona._base.arguments import Part, PathLike, checked_seed, checked_threads, whole
from ortona._base.extras import needing
from ortona._base.folders import locked, refuse_to_replace
from ortona._errors import InputError
from ortona._research.adapting import adapted
from ortona._research.journal import Journal, Summary
from ortona._research.questions import jobs
from ortona._research.questions.jobs import Job

REPORT_FILES = ("report.html", "replays/example-*")
_MOST_GAMES = 100_000_000
_MOST_MINUTES = 100_000


class Options(TypedDict, total=False):
    """What every question takes. docs/questions.md describes each."""

    agent: str
    minutes: float | None
    games: int | None
    seed: int
    adapt: int
    folder: PathLike | None
    threads: int | None
    ray: Address
    progress: Callable[[str, float], object] | None


@dataclass(frozen=True)
class _Budget:
    seconds: float
    games: float

    @classmethod
    def of(cls, options: Options, usual_minutes: float) -> "_Budget":
        minutes, games = options.get("minutes"), options.get("games")
        if minutes is not None and not (
            isinstance(minutes, numbers.Real) and 0 < minutes <= _MOST_MINUTES
        ):
            raise InputError(
                f"minutes must be above 0 and at most {_MOST_MINUTES}, not {minutes!r}"
            )
        return cls(
            60 * (minutes or (usual_minutes if games is None else math.inf)),
            math.inf if games is None else whole("games", games, 1, _MOST_GAMES),
        )


class Inquiry:
    def __init__(
        self, options: Options, budget: _Budget, path: Path, cluster: Cluster | None
    ) -> None:
        self.agent = options.get("agent", "policy")
        self.folder = None if options.get("folder") is None else path
        self.seed = checked_seed(options.get("seed", 0))
        self.stage = "starting"
        self.games = 0
        self.seconds = 0.0
        self.player = entrant(self.agent)
        self.adapts = options.get("adapt", 0)
        self._budget, self._path, self._cluster = budget, path, cluster
        self._threads = checked_threads(options.get("threads"))
        self._progress = options.get("progress") or (lambda *_: None)
        self._journal = Journal(path / "journal.jsonl", "question", jobs.NAMES)
        self._mind = self._mind_of_player()
        self._last_kept = time.monotonic()

    @property
    def spent(self) -> float:
        """The share of the budget."""
        return max(self.seconds / self._budget.seconds, self.games / self._budget.games)

    @property
    def tables_at_once(self) -> int:
        """Enough to keep the workers busy. A budget of games is spent alike on any machine."""
        if self._budget.seconds == math.inf:
            return 8
        return 64 if self._cluster else max(8, 2 * self._threads)

    @property
    def may_adapt(self) -> bool:
        return is_neural(self.agent) and not self.adapts

    def seed_for(self, *purpose: object) -> int:
        """Each purpose has tables and dice of its own."""
        return int(digest([self.seed, *purpose]), 16)

    def adapt_to(self, scenarios: Sequence[Part]) -> None:
        """Fine-tunes the agent, if that was asked for. The budget starts afterwards."""
        if not self.adapts:
            return
        spec = adapted(
            self.agent,
            scenarios[:64],
            self._path,
            rounds=self.adapts,
            threads=self._threads,
            ray=self._cluster is not None,
            progress=lambda done: self._progress("adapting", done / self.adapts),
        )
        self.player = entrant(spec)
        self._mind = self._mind_of_player()
        self._last_kept = time.monotonic()

    def run(self, batch: Sequence[Job]) -> list[Summary]:
        keys = list(map(self._key, batch))
        summaries = {key: self._journal.parts[key] for key in keys if key in self._journal.parts}
        missing = list(
            {key: job for key, job in zip(keys, batch, strict=True) if key not in summaries}.items()
        )

        def count(summary: Summary) -> None:
            self.seconds += summary["seconds"][0]
            self.games += jobs.GAMES_ON_A_TABLE * len(summary["results"])
            self._progress(self.stage, min(1, self.spent))

        def keep(index: int, summary: Summary) -> None:
            key, now = missing[index][0], time.monotonic()
            summaries[key] = summary | {"seconds": [round(now - self._last_kept, 3)]}
            self._last_kept = now
            if self._mind is not None:
                self._journal.add(key, summaries[key])
            count(summaries[key])

        for summary in list(summaries.values()):
            count(summary)
        if not missing:
            self._last_kept = time.monotonic()
        self._play([job for _, job in missing], keep)
        return [summaries[key] for key in keys]

    def _play(self, batch: list[Job], keep: Callable[[int, Summary], None]) -> None:
        if self._cluster is not None:
            traveller = Traveller.of(self.player)
            self._cluster.run(
                jobs.done_on_worker, [(it, traveller) for it in batch], lambda _: None, keep
            )
            return
        pool = ThreadPoolExecutor(1 if self.player.is_shared else self._threads)
        try:
            for index, summary in enumerate(pool.map(lambda it: jobs.done(it, self.player), batch)):
                keep(index, summary)
        finally:
            pool.shutdown(cancel_futures=True)

    def _mind_of_player(self) -> str | None:
        mind = mind_digest(self.player)
        return None if mind is None else digest([self.agent, mind])

    def _key(self, job: Job) -> str:
        return digest([engine_digest(), _judge_digest(), self._mind, repr(job)])


@functools.cache
def _judge_digest() -> str:
    return weights_digest(JUDGE)


@contextlib.contextmanager
def inquiry(usual_minutes: float, **options: Unpack[Options]) -> Iterator[Inquiry]:
    """It refuses what it can before any game is played."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    budget = _Budget.of(options, usual_minutes)
    agent = options.get("agent", "policy")
    if not isinstance(agent, str):
        raise InputError("agent must be an agent's name and options, such as 'zero:sims=48'")
    entrant(agent)
    if whole("adapt", options.get("adapt", 0), 0, 100_000) and not is_neural(agent):
        raise InputError("adapt fine-tunes a network, so it needs an agent such as policy or zero")
    with contextlib.ExitStack() as stack:
        if (folder := options.get("folder")) is None:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
        else:
            with needing("study"):
                import matplotlib  # noqa: F401
        path = Path(folder)
        stack.enter_context(locked(path, "answering a question"))
        if not (path / "journal.jsonl").exists():
            refuse_to_replace(path, REPORT_FILES, "the report")
        threads = checked_threads(options.get("threads"))
        yield Inquiry(
            options,
            budget,
            path,
            stack.enter_context(connected(options.get("ray", False), threads)),
        )
