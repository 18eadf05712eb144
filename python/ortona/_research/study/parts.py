"""Playing some games of one arm, here or on a worker, and summing them up."""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ortona import _core
from ortona._arena.entrants import Seating
from ortona._arena.luck import judge
from ortona._arena.remote_match import Traveller
from ortona._model.game import Game
from ortona._model.loading import source_of
from ortona._model.sources import Padding
from ortona._research.journal import Summary

HEAT_CELL = 2  # Inches.


def play(
    seating: Seating,
    seed: int,
    pairs: range,
    threads: int = 1,
    progress: Callable[[int], object] | None = None,
    replays: str = "",
    *,
    steady: bool = False,
) -> list[dict[str, Any]]:
    return seating.play(
        0,
        1,
        2 * len(pairs),
        seed,
        threads=threads,
        first_pair=pairs.start,
        replays=replays,
        progress=progress,
        is_study=True,
        luck_judge=judge() if steady else None,
    )


def play_on_worker(
    games: list[Game],
    travellers: tuple[Traveller, ...],
    padding: Padding | None,
    seed: int,
    pairs: range,
    steady: bool,
) -> Summary:
    with tempfile.TemporaryDirectory() as folder:
        players = [it.arrive(Path(folder, f"{at}.safetensors")) for at, it in enumerate(travellers)]
    results = []
    for pair, game in zip(pairs, games, strict=True):
        results += play(
            Seating.of(source_of(game), players, padding),
            seed,
            range(pair, pair + 1),
            steady=steady,
        )
    return summarised(results)


def summarised(results: list[dict[str, Any]]) -> Summary:
    units: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    heat: Counter[tuple[int, bool, int, int]] = Counter()
    for result in results:
        for unit in result["units"]:
            figures = {key: value for key, value in unit.items() if key not in {"side", "unit"}}
            units[unit["side"], unit["unit"]].update(figures | {"games": 1})
        for side, is_loss, x, y, amount in result["happenings"]:
            heat[side, is_loss, int(x // HEAT_CELL), int(y // HEAT_CELL)] += amount
    return {
        "games": list(map(_game, results)),
        "units": [{"side": side, "unit": name, **sums} for (side, name), sums in units.items()],
        "heat": [[*place, amount] for place, amount in heat.items()],
        "unmodelled": list(dict.fromkeys(rule for it in results for rule in it["unmodelled"])),
    }


def _game(result: dict[str, Any]) -> dict[str, Any]:
    events = zip(_core.EVENT_KINDS, result["events"], strict=True)
    return {
        "score": (result["outcome"] + 1) / 2,
        **({"luck": round(result["luck"] / 2, 5)} if result["luck"] else {}),
        "margin": result["points"][0] - result["points"][1],
        "blue_losses": _share_lost(result["units"], 0),
        "red_losses": _share_lost(result["units"], 1),
        "signature": f"{result['signature']:016x}",
        "events": {kind: count for kind, count in events if count},
    }


def _share_lost(units: list[dict[str, Any]], side: int) -> float:
    """Of an army's points, by the figure."""
    own = [it for it in units if it["side"] == side]
    lost = sum(it["points"] * it["figures_lost"] / it["figures"] for it in own)
    return round(float(lost / max(1, sum(it["points"] for it in own))), 4)
