"""From shards to dense arrays, with only a few shards in memory at a time."""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ortona._research.dataset.decisions import FLAT, Decisions
from ortona._research.dataset.shards import COLUMNS, MASKS, Array, Shard, path_of, stored_name

Rows = Iterator[tuple[Shard, int]]


@dataclass(frozen=True)
class Gatherer:
    folder: Path
    decisions: list[int]  # In each shard.
    shapes: dict[str, tuple[int, ...]]  # Of the arrays that are wanted.
    num_actions: int

    def in_order(self) -> Rows:
        for shard in map(self._shard, range(len(self.decisions))):
            yield from ((shard, row) for row in shard.decisions)

    def shuffled(self, seed: int | None, mix: int) -> Rows:
        chooser = np.random.default_rng(seed)

        def together(numbers: Array) -> Rows:
            rows = [(shard, row) for shard in map(self._shard, numbers) for row in shard.decisions]
            yield from (rows[at] for at in chooser.permutation(len(rows)))

        count = len(self.decisions)
        for numbers in np.array_split(chooser.permutation(count), math.ceil(count / mix)):
            yield from together(numbers)

    def batches(self, rows: Rows, size: int) -> Iterator[Decisions]:
        for left in range(sum(self.decisions), 0, -size):
            yield self._gather(itertools.islice(rows, size), min(size, left))

    def episodes(self, *, closed: bool) -> Iterator[Decisions]:
        """`closed` adds a row for what the side saw last."""
        for shard in map(self._shard, range(len(self.decisions))):
            for episode in shard.episodes():
                rows = episode if closed else episode[:-1]
                yield self._gather(((shard, row) for row in rows), len(rows))

    def _shard(self, number: int) -> Shard:
        names = [MASKS, *map(stored_name, self.shapes)]
        return Shard(path_of(self.folder, number), names, self.decisions[number])

    def _gather(self, rows: Iterable[tuple[Shard, int]], count: int) -> Decisions:
        seen = {name: np.zeros((count, *shape), np.float32) for name, shape in self.shapes.items()}
        others: dict[str, Array] = {name: np.zeros(count, kind) for name, kind in COLUMNS.items()}
        others[MASKS] = np.zeros((count, self.num_actions), np.bool_)
        views = {stored_name(name): it.reshape(count, -1) for name, it in seen.items()} | others
        for at, (shard, row) in enumerate(rows):
            shard.copy_row(row, views, at)
        return Decisions(observations=seen.get(FLAT, seen), **others)
