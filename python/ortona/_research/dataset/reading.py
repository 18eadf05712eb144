"""A dataset that is on disk."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ortona._base.arguments import PathLike, checked_seed, whole
from ortona._base.extras import needing
from ortona._errors import InputError
from ortona._research.dataset.decisions import Decisions, chosen_arrays
from ortona._research.dataset.gathering import Gatherer
from ortona._research.replay import DAMAGE

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

KIND, VERSION = "dataset", 1
MANIFEST, GAMES = "dataset.json", "games.jsonl"

_MOST = 2**31


class Dataset:
    """The decisions of some games, in a folder. Make one with `dataset`, or open one with `load`.

    Its length is the number of decisions.

    Attributes:
        folder: Where it is.
        layout: The layout options that it was made with. A `Game` in `pad_to` is only described.
        shapes: Of each array in one observation. The flat layout has one, called "flat".
        parts: The same, but for the flat layout the arrays that it is made of, in order.
        feature_names: For each of the parts that has them, the names of its features.
        num_actions: The length of a mask.
        num_games: How many games it holds.
        unfinished: How many of those were never finished.
        skipped: Why each game that was left out could not be used.
        unmodelled: The special rules that its scenarios name and the engine does not play.
    """

    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        self.folder = folder
        self.layout: dict[str, Any] = dict(manifest["layout"])
        self.shapes = {name: tuple(map(int, it)) for name, it in manifest["shapes"].items()}
        self.parts = {name: tuple(map(int, it)) for name, it in manifest["parts"].items()}
        self.feature_names: dict[str, list[str]] = dict(manifest["feature_names"])
        self.num_actions = int(manifest["num_actions"])
        self.num_games = int(manifest["games"])
        self.unfinished = int(manifest["unfinished"])
        self.skipped: list[str] = list(manifest["skipped"])
        self.unmodelled: tuple[str, ...] = tuple(manifest["unmodelled"])
        self._decisions = [int(count) for count in manifest["shards"]]

    @classmethod
    def load(cls, folder: PathLike) -> Dataset:
        """Opens what `dataset` wrote. It reads no rows yet."""
        file = Path(folder, MANIFEST)
        try:
            manifest = json.loads(file.read_bytes())
            kind, version = manifest["kind"], manifest["version"]
            if (kind, version) == (KIND, VERSION):
                return cls(Path(folder).absolute(), manifest)
        except OSError as error:
            if Path(folder, GAMES).exists() and not file.exists():
                raise InputError(f"{folder}: this dataset was never finished") from None
            raise InputError(f"{file}: cannot read it: {error.strerror}") from None
        except (RecursionError, *DAMAGE) as error:
            raise InputError(f"{file}: this manifest is damaged ({error!r})") from None
        if kind != KIND:
            raise InputError(f'{file}: not a dataset: it lacks "kind": "{KIND}"')
        raise InputError(f"{file}: this Ortona reads a dataset up to version {VERSION}; upgrade it")

    def __len__(self) -> int:
        return sum(self._decisions)

    def batches(
        self,
        size: int = 256,
        *,
        shuffle: bool = True,
        seed: int | None = None,
        arrays: Sequence[str] | None = None,
        mix: int = 64,
    ) -> Iterator[Decisions]:
        """Goes through every decision once. The last batch may be smaller.

        Args:
            size: The rows in a batch.
            shuffle: False gives them by game, then by side, then in the order of play.
            seed: Decides the order. By default each call has another.
            arrays: Only these arrays of the observations.
            mix: How many shards, drawn at random, are held in memory and shuffled together.
        """
        size, mix = whole("size", size, 1, _MOST), whole("mix", mix, 1, _MOST)
        seed = None if seed is None else checked_seed(seed)
        gatherer = self._gatherer(arrays)
        rows = gatherer.shuffled(seed, mix) if shuffle else gatherer.in_order()
        return gatherer.batches(rows, size)

    def read(self, *, arrays: Sequence[str] | None = None) -> Decisions:
        """Every decision at once and in order, for a dataset that fits in memory."""
        return next(self.batches(len(self), shuffle=False, arrays=arrays))

    def episodes(self, *, arrays: Sequence[str] | None = None) -> Iterator[Decisions]:
        """The decisions of one side in one game at a time, in the order of play."""
        return self._gatherer(arrays).episodes(closed=False)

    def games(self) -> Iterator[dict[str, Any]]:
        """Of each game: its source, scenario, players, blue's outcome, and its corrections."""
        file = self.folder / GAMES
        try:
            with file.open("rb") as lines:
                yield from map(json.loads, lines)
        except (OSError, ValueError) as error:
            raise InputError(f"{file}: this file is missing or damaged ({error})") from None

    def to_minari(
        self, dataset_id: str, *, arrays: Sequence[str] | None = None, **metadata: object
    ) -> Any:  # noqa: ANN401
        """Makes a local Minari dataset, with an episode for each side of each game, and returns it.

        Args:
            dataset_id: Such as "ortona/skirmish/tactician-v0".
            arrays: Only these arrays of the observations. Minari does not compress them.
            **metadata: For `minari.create_dataset_from_buffers`, such as `author` or `eval_env`.
        """
        episodes = self._gatherer(arrays).episodes(closed=True)
        with needing("minari"):
            import h5py  # noqa: F401  # Minari would miss it only after making the folder.

            from ortona._research.dataset.to_minari import create
        players = dict.fromkeys(name for game in self.games() for name in game["players"])
        described = {"algorithm_name": ", ".join(players), "description": str(self)} | metadata
        return create(dataset_id, episodes, described)

    def _gatherer(self, arrays: Sequence[str] | None) -> Gatherer:
        shapes = {name: self.shapes[name] for name in chosen_arrays(arrays, self.shapes)}
        return Gatherer(self.folder, self._decisions, shapes, self.num_actions)

    def __str__(self) -> str:
        text = f"{len(self):,} decisions from {self.num_games:,} game{'s' * (self.num_games != 1)}"
        if self.unfinished:
            text += f", {self.unfinished:,} unfinished and so with NaN for returns"
        return text + (f"; {len(self.skipped):,} more left out" if self.skipped else "")

    def __repr__(self) -> str:
        return f"<Dataset {str(self.folder)!r}: {self}>"
