"""A match in parts, for workers that have Ortona but none of this machine's files."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ortona._arena.agents import Agent, agent
from ortona._arena.cluster import Cluster
from ortona._arena.entrants import Entrant, Seating
from ortona._arena.luck import judge
from ortona._arena.specs import weights_of, with_weights
from ortona._base.outputs import write_file
from ortona._errors import InputError
from ortona._model.game import Game
from ortona._model.loading import source_of

# Enough parts to keep many workers busy, each long enough to be worth sending.
_PARTS = 64
_MOST_PAIRS_A_PART = 50


@dataclass(frozen=True)
class Traveller:
    """A player, with any weights that it names."""

    name: str
    entrant: Entrant | None = None
    weights: bytes = b""

    @classmethod
    def of(cls, player: Entrant) -> "Traveller":
        if player.is_shared:
            raise InputError("one bot cannot play on many machines: give its class instead")
        spec = player.source._spec if isinstance(player.source, Agent) else None
        if spec == player.name and (weights := weights_of(player.name)):
            return cls(player.name, weights=weights.read_bytes())
        return cls(player.name, player)

    def arrive(self, file: Path) -> Entrant:
        if self.entrant is not None:
            return self.entrant
        file.write_bytes(self.weights)
        return Entrant(self.name, agent(with_weights(self.name, file)))


def _play_part(
    setting: Game | str,
    players: tuple[Traveller, Traveller],
    seed: int,
    games: range,
    records: bool,
    steady: bool,
) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        entrants = [it.arrive(folder / f"{index}.safetensors") for index, it in enumerate(players)]
        results = Seating.of(source_of(setting), entrants).play(
            0,
            1,
            len(games),
            seed,
            first_pair=games.start // 2,
            replays=name if records else "",
            luck_judge=judge() if steady else None,
        )
        for result, file in zip(results, sorted(folder.glob("game-*.json")), strict=records):
            result["replay"] = file.read_bytes()
    return results


def play_remotely(
    cluster: Cluster,
    setting: Game | str,
    players: tuple[Entrant, Entrant],
    games: int,
    seed: int,
    replays: tuple[str, int],
    progress: Callable[[int], object] | None,
    *,
    steady: bool,
) -> list[dict[str, Any]]:
    """The same results as `_core.match` gives."""
    size = 2 * max(1, min(_MOST_PAIRS_A_PART, games // (2 * _PARTS)))
    parts = [range(first, min(games, first + size)) for first in range(0, games, size)]
    travellers = tuple(map(Traveller.of, players))
    folder, first_replay = replays

    def watch(done: list[int]) -> None:
        if progress is not None:
            progress(sum(len(parts[index]) for index in done))

    tasks = [(setting, travellers, seed, part, bool(folder), steady) for part in parts]
    results = [game for part in cluster.run(_play_part, tasks, watch) for game in part]
    for number, result in enumerate(results if folder else [], first_replay):
        write_file(Path(folder, f"game-{number:04}.json"), result.pop("replay"))
    return results
