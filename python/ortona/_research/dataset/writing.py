"""Filling a dataset's folder. The manifest comes last, so nothing unfinished reads as complete."""

import contextlib
import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from ortona._base.outputs import write_file
from ortona._base.version import __version__
from ortona._errors import InputError
from ortona._research.dataset.reading import GAMES, KIND, MANIFEST, VERSION
from ortona._research.dataset.rows import GameRows
from ortona._research.dataset.shards import ShardBuilder, path_of

# A shard is closed at the end of the game that takes it past this, before compression.
SHARD_BYTES = 4 << 20


class Writer:
    def __init__(self, folder: Path, games: TextIO) -> None:
        self.games = 0
        self.skipped: list[str] = []
        self.folder = folder
        self._records = games
        self._unfinished = 0
        self._shard = ShardBuilder()
        self._shards: list[int] = []

    def add(self, game: GameRows) -> None:
        """A game with no rows takes no number."""
        if not game.episodes:
            return
        outcome = game.record["outcome"]
        for side, episode in game.episodes.items():
            result = math.nan if outcome is None else outcome * (1 - 2 * side)
            for row, action in episode:
                self._shard.add(row, actions=action, returns=result, sides=side, games=self.games)
        print(json.dumps({"game": self.games} | game.record), file=self._records)
        self.games += 1
        self._unfinished += outcome is None
        if self._shard.bytes >= SHARD_BYTES:
            self._close_shard()

    def finish(self, description: dict[str, Any]) -> None:
        if self._shard.decisions:
            self._close_shard()
        self._records.flush()
        manifest = {"kind": KIND, "version": VERSION, "ortona": __version__, "games": self.games}
        manifest |= {
            "unfinished": self._unfinished,
            "skipped": self.skipped,
            "shards": self._shards,
        }
        write_file(self.folder / MANIFEST, json.dumps(manifest | description) + "\n")

    def discard(self) -> None:
        shards = (path_of(self.folder, number) for number in range(len(self._shards) + 1))
        for file in (self.folder / MANIFEST, *shards, self.folder / GAMES):
            file.unlink(missing_ok=True)

    def _close_shard(self) -> None:
        self._shard.write(path_of(self.folder, len(self._shards)))
        self._shards.append(self._shard.decisions)
        self._shard = ShardBuilder()


@contextlib.contextmanager
def writing_to(folder: Path) -> Iterator[Writer]:
    """The folder must be new or empty. If anything goes wrong, it is left as it was found."""
    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise FileExistsError
        games = (folder / GAMES).open("x", encoding="utf-8")  # Of two writers, this stops one.
    except FileExistsError:
        raise InputError(f"{folder}: a dataset needs a new or empty folder") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot write here: {error.strerror}") from None
    writer = Writer(folder, games)
    try:
        with games:
            yield writer
    except BaseException:
        writer.discard()
        if is_new:
            with contextlib.suppress(OSError):
                folder.rmdir()
        raise
