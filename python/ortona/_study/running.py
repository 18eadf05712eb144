"""Playing whatever a study's journal lacks."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import ortona
from ortona._agents import DEFAULT_WEIGHTS, Entrant, entrant, is_neural, weights_of, with_weights
from ortona._cluster import Cluster
from ortona._remote_match import Traveller
from ortona._study import parts
from ortona._study.design import Arm, Design
from ortona._study.journal import Journal, Summary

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
    fingerprint: str

    @property
    def players(self) -> parts.Players:
        return tuple((it.name, it.maker) for it in self.entrants)

    def key(self, pairs: range) -> str:
        return f"{self.fingerprint}:{pairs.start}:{pairs.stop}"


class Runner:
    def __init__(
        self, design: Design, folder: Path, threads: int, cluster: Cluster | None, tell: Progress
    ) -> None:
        self._design = design
        self._folder = folder
        self._threads = threads
        self._cluster = cluster
        self._tell = tell
        self._journal = Journal(folder / "journal.jsonl")
        self._ranges = [
            range(first, min(design.pairs, first + _PAIRS_IN_A_PART))
            for first in range(0, design.pairs, _PAIRS_IN_A_PART)
        ]
        # By agent, then by arm.
        self.runs = {
            agent: [self._run(arm, agent) for arm in design.arms] for agent in design.agents
        }

    def play(self) -> dict[str, list[list[Summary]]]:
        """For each agent and arm, its parts."""
        wanted = {
            run.key(pairs): (run, pairs)
            for pairs in self._ranges
            for runs in self.runs.values()
            for run in runs
        }
        missing = [part for key, part in wanted.items() if key not in self._journal.parts]
        self._total = sum(2 * len(pairs) for _, pairs in wanted.values())
        self._done = self._total - sum(2 * len(pairs) for _, pairs in missing)
        if self._cluster is None:
            for run, pairs in missing:
                arm = run.arm
                results = parts.play(
                    arm.source, run.players, arm.seed, pairs, self._threads, self._tick
                )
                self._keep(run, pairs, parts.summarised(results))
        else:
            for first in range(0, len(missing), _PARTS_SENT_AT_ONCE):
                self._play_on(self._cluster, missing[first : first + _PARTS_SENT_AT_ONCE])
        return {
            agent: [[self._journal.parts[run.key(it)] for it in self._ranges] for run in runs]
            for agent, runs in self.runs.items()
        }

    def _tick(self, more: int) -> None:
        self._tell("playing", self._done + more, self._total)

    def _keep(self, run: Run, pairs: range, summary: Summary) -> None:
        self._journal.add(run.key(pairs), summary)
        self._done += 2 * len(pairs)
        self._tick(0)

    def _play_on(self, cluster: Cluster, batch: list[tuple[Run, range]]) -> None:
        tasks = [
            (
                [run.arm.game(pair) for pair in pairs],
                tuple(map(Traveller.of, run.entrants)),
                run.arm.seed,
                pairs,
            )
            for run, pairs in batch
        ]
        cluster.run(
            parts.play_on_worker,
            tasks,
            lambda _: self._tick(0),
            lambda index, summary: self._keep(*batch[index], summary),
        )

    def _run(self, arm: Arm, agent: str) -> Run:
        setting = [ortona.__version__, arm.game(0).setup_hash, arm.is_generated, arm.seed]
        specs = arm.players(agent)
        playing = [self._adapted(arm, spec, setting) for spec in specs]
        fingerprint = _digest([setting, specs, list(map(_weights_digest, playing))])
        entrants = tuple(map(entrant, playing))
        return Run(arm, entrants, fingerprint)

    def _adapted(self, arm: Arm, spec: str, setting: list[object]) -> str:
        rounds = self._design.adapt
        if not rounds or not is_neural(spec):
            return spec
        folder = self._folder / "networks" / _digest([setting, rounds, _weights_digest(spec)])
        # Generated tables to learn on are others than those that are measured.
        tables = range(_TABLES_TO_ADAPT_ON if arm.is_generated else 1)
        scenarios = [json.loads(arm.game(it, arm.seed ^ 2**63)._native.expanded) for it in tables]
        for scenario in scenarios:
            del scenario["kind"], scenario["version"]
        rating = {"scenario": scenarios[0], "opponents": ["greedy"], "games": 2, "every": rounds}
        result = ortona.train(
            {"extend": "fine_tune", "scenarios": scenarios, "rating": rating},
            folder,
            rounds=rounds,
            resume=(folder / "checkpoint.safetensors").exists(),
            start=weights_of(spec),
            threads=self._threads,
            ray=self._cluster is not None,
            progress=lambda now: self._tell(f"adapting to {arm.name}", now.round, rounds),
        )
        return with_weights(spec, result.latest)


def _weights_digest(spec: str) -> str:
    if not is_neural(spec):
        return ""
    return hashlib.sha256((weights_of(spec) or Path(DEFAULT_WEIGHTS)).read_bytes()).hexdigest()


def _digest(facts: object) -> str:
    return hashlib.blake2b(json.dumps(facts).encode(), digest_size=8).hexdigest()
