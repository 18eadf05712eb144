"""Playing whatever a study's journal lacks."""

import functools
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from ortona._arena.cluster import Cluster
from ortona._arena.entrants import Entrant, Seating, entrant
from ortona._arena.fingerprints import digest, engine_digest, mind_digest, weights_digest
from ortona._arena.luck import JUDGE
from ortona._arena.remote_match import Traveller
from ortona._arena.specs import is_neural
from ortona._model.game import Game
from ortona._research.adapting import adapted
from ortona._research.journal import Summary
from ortona._research.study import parts
from ortona._research.study.design import Arm, Design
from ortona._research.study.folder import StudyFolder
from ortona._research.study.players import Player

_PAIRS_IN_A_PART = 25
_PARTS_SENT_AT_ONCE = 256
_TABLES_TO_ADAPT_ON = 48

# Told what is being done, how much of it is, and of how much.
Progress = Callable[[str, int, int], object]


@dataclass(frozen=True)
class Run:
    """One arm, as one agent plays it."""

    arm: Arm
    entrants: tuple[Entrant, ...]
    names: tuple[str, ...]
    fingerprint: str  # Of all that its games depend on, but for their tables.
    is_reusable: bool  # Whether that is known well enough for a later call to take its games.

    @functools.cached_property
    def seating(self) -> Seating:
        named = zip(self.entrants, self.names, strict=True)
        return Seating.of(self.arm.source, [replace(it, name=name) for it, name in named])


@dataclass(frozen=True)
class _Part:
    """Some pairs of a run's games."""

    run: Run
    pairs: range
    setups: list[str]  # The hash of each pair's table, armies, mission and rules.

    @property
    def key(self) -> str:
        return f"{digest([self.run.fingerprint, self.setups])}:{self.pairs.start}:{self.pairs.stop}"


class Runner:
    def __init__(
        self,
        design: Design,
        folder: StudyFolder,
        threads: int,
        cluster: Cluster | None,
        tell: Progress,
    ) -> None:
        self._design = design
        self._folder = folder
        self._threads = threads
        self._cluster = cluster
        self._tell = tell
        self._summaries = dict(folder.journal.parts)
        self._done = 0
        self._total = 2 * design.pairs * len(design.arms) * len(design.players)
        # By agent, then by arm.
        self.runs = {
            agent.name: [self._run(arm, agent) for arm in design.arms] for agent in design.players
        }

    def play(self) -> dict[str, list[list[Summary]]]:
        """For each agent and arm, its parts."""
        keys: dict[str, list[list[str]]] = {
            agent: [[] for _ in runs] for agent, runs in self.runs.items()
        }
        missing: dict[str, _Part] = {}
        for agent, arm, part in self._parts():
            keys[agent][arm].append(part.key)
            if part.key in self._summaries or part.key in missing:
                self._count(part)
            else:
                missing[part.key] = part
            if self._cluster is None or len(missing) == _PARTS_SENT_AT_ONCE:
                self._play(list(missing.values()))
                missing.clear()
        self._play(list(missing.values()))
        return {
            agent: [[self._summaries[key] for key in arm] for arm in arms]
            for agent, arms in keys.items()
        }

    def _parts(self) -> Iterator[tuple[str, int, _Part]]:
        """Each with its agent and the number of its arm. It makes tables only as it goes."""
        for first in range(0, self._design.pairs, _PAIRS_IN_A_PART):
            pairs = range(first, min(self._design.pairs, first + _PAIRS_IN_A_PART))
            for number, arm in enumerate(self._design.arms):
                setups = [arm.game(pair).setup_hash for pair in pairs]
                for agent, runs in self.runs.items():
                    yield agent, number, _Part(runs[number], pairs, setups)

    def _tick(self, more: int) -> None:
        self._tell("playing", self._done + more, self._total)

    def _count(self, part: _Part) -> None:
        self._done += 2 * len(part.pairs)
        self._tick(0)

    def _keep(self, part: _Part, summary: Summary) -> None:
        if part.run.is_reusable:
            self._folder.journal.add(part.key, summary)
        self._summaries[part.key] = summary
        self._count(part)

    def _play(self, batch: list[_Part]) -> None:
        if self._cluster is not None:
            self._cluster.run(
                parts.play_on_worker,
                [(*_task(it), self._design.steady) for it in batch],
                lambda _: self._tick(0),
                lambda index, summary: self._keep(batch[index], summary),
            )
            return
        for part in batch:
            arm = part.run.arm
            results = parts.play(
                part.run.seating,
                arm.seed,
                part.pairs,
                self._threads,
                self._tick,
                steady=self._design.steady,
            )
            self._keep(part, parts.summarised(results))

    def _run(self, arm: Arm, agent: Player) -> Run:
        players = arm.players(agent)
        names = tuple(it.name for it in players)
        entrants = tuple(it.given or entrant(self._adapted(arm, it.spec)) for it in players)
        minds = list(map(mind_digest, entrants))
        # A file is known by what it holds, and not by where it is.
        specs = [it.name if mind else it.spec for it, mind in zip(players, minds, strict=True)]
        judged = [weights_digest(JUDGE)] if self._design.steady else []
        fingerprint = digest([engine_digest(), arm.seed, specs, minds, *judged])
        return Run(arm, entrants, names, fingerprint, is_reusable=None not in minds)

    def _adapted(self, arm: Arm, spec: str) -> str:
        rounds = self._design.adapt
        if not rounds or not is_neural(spec):
            return spec
        # Generated tables to learn on are others than those that are measured.
        tables = range(_TABLES_TO_ADAPT_ON if arm.is_generated else 1)
        scenarios = [json.loads(arm.game(it, arm.seed ^ 2**63)._native.expanded) for it in tables]
        return adapted(
            spec,
            scenarios,
            self._folder.path,
            rounds=rounds,
            threads=self._threads,
            ray=self._cluster is not None,
            progress=lambda done: self._tell(f"adapting to {arm.name}", done, rounds),
        )


def _task(part: _Part) -> tuple[object, ...]:
    arm = part.run.arm
    games = [Game(part.run.seating.source.game_of_pair(arm.seed, pair)) for pair in part.pairs]
    travellers = tuple(map(Traveller.of, part.run.entrants))
    return games, travellers, part.run.seating.padding, arm.seed, part.pairs
