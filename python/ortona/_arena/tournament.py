"""Matches among several agents, and their ratings."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from ortona._arena.entrants import Player, Seating, entrant
from ortona._arena.statistics import first_agents_scores, paired_interval
from ortona._base.arguments import Part, checked_seed, checked_threads, whole
from ortona._errors import InputError
from ortona._model.game import Game
from ortona._model.loading import as_game, source_of
from ortona._model.sources import generator_of

_MOST_PLAYERS = 16
_MOST_GAMES = 100_000
_GAMES_BETWEEN_LOOKS = 40
_RISK = 0.05


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One player's rating."""

    player: str
    elo: float  # Above the first player named.
    interval: tuple[float, float]  # 95%.
    games: int
    score: float  # A draw is half.


@dataclass(frozen=True, kw_only=True)
class Meeting:
    """The games between two players, from the side of `a`."""

    a: str
    b: str
    games: int
    wins: int
    draws: int
    losses: int
    score: float
    interval: tuple[float, float]  # 95%. In a sequential test it allows for stopping early.
    verdict: str  # "stronger", "weaker", "level" (within the tolerance) or "unclear".


@dataclass(frozen=True, kw_only=True)
class TournamentResult:
    """The players from the strongest down, and each meeting."""

    standings: tuple[Standing, ...]
    meetings: tuple[Meeting, ...]
    unmodelled: tuple[str, ...]


def tournament(
    players: Sequence[Player],
    scenario: Game | Part = "village",
    *,
    games: int = 200,
    gauntlet: bool = False,
    sequential: bool = False,
    tolerance: float = 0.05,
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> TournamentResult:
    """Plays a match between every two players, each with the same dice and tables.

    Args:
        players: As for `match`. The first has an Elo of 0.
        scenario: As for `match`.
        games: In each match, or at most that with `sequential`. An even number.
        gauntlet: Whether to play only the first player's matches.
        sequential: Whether to stop each match once its verdict is clear.
        tolerance: Players are level if the score is surely within this of a half.
        seed: Decides all dice.
        threads: By default, one for each core.
        progress: Called now and then with the games played or spared, and the most in all.
    """
    from ortona._arena.ratings import elo, score_bounds

    if isinstance(players, str) or not 2 <= len(players) <= _MOST_PLAYERS:
        raise InputError(f"a tournament takes a list of 2 to {_MOST_PLAYERS} players")
    if whole("games", games, 2, _MOST_GAMES) % 2:
        raise InputError(f"games come in pairs, so their number must be even, not {games}")
    if not 0 <= tolerance < 0.5:
        raise InputError(f"tolerance is a share of the score from 0 to 0.5, not {tolerance}")
    entrants = list(map(entrant, players))
    names = _distinct([it.name for it in entrants])
    seating = Seating.of(source_of(generator_of(scenario) or as_game(scenario)), entrants)
    seed, threads = checked_seed(seed), checked_threads(threads)
    pairings = [
        (a, b) for a, b in itertools.combinations(range(len(names)), 2) if a == 0 or not gauntlet
    ]
    stride = max(_GAMES_BETWEEN_LOOKS, games // 200 * 2) if sequential else games
    meetings = []
    unmodelled: dict[str, None] = {}
    pairs: dict[tuple[int, int], list[float]] = {}
    before = 0

    def tell(done: int) -> None:
        if progress is not None:
            progress(before + done, games * len(pairings))

    for number, (a, b) in enumerate(pairings):
        results: list[dict[str, Any]] = []
        for start in range(0, games, stride):
            before, count = number * games + start, min(stride, games - start)
            results += seating.play(
                a,
                b,
                count,
                seed,
                threads=threads,
                first_pair=start // 2,
                progress=tell,
            )
            scores = first_agents_scores(game["outcome"] for game in results)
            pairs[a, b] = [fmean(scores[at : at + 2]) for at in range(0, len(scores), 2)]
            interval = score_bounds(pairs[a, b], _RISK) if sequential else paired_interval(scores)
            if (verdict := _verdict(interval, tolerance)) != "unclear":
                break
        unmodelled |= {rule: None for game in results for rule in game["unmodelled"]}
        meetings.append(
            Meeting(
                a=names[a],
                b=names[b],
                games=len(scores),
                wins=scores.count(1),
                draws=scores.count(0.5),
                losses=scores.count(0),
                score=fmean(scores),
                interval=interval,
                verdict=verdict,
            )
        )
    standings = [
        _standing(name, *rating, meetings)
        for name, rating in zip(names, elo(len(names), pairs), strict=True)
    ]
    return TournamentResult(
        standings=tuple(sorted(standings, key=lambda it: -it.elo)),
        meetings=tuple(meetings),
        unmodelled=tuple(unmodelled),
    )


def _distinct(names: list[str]) -> list[str]:
    return [
        f"{name} ({names[:at].count(name) + 1})" if name in names[:at] else name
        for at, name in enumerate(names)
    ]


def _verdict(interval: tuple[float, float], tolerance: float) -> str:
    low, high = interval
    if low > 0.5 or high < 0.5:
        return "stronger" if low > 0.5 else "weaker"
    return "level" if 0.5 - tolerance <= low and high <= 0.5 + tolerance else "unclear"


def _standing(
    name: str, rating: float, interval: tuple[float, float], meetings: list[Meeting]
) -> Standing:
    own = [it for it in meetings if name in (it.a, it.b)]
    games = sum(it.games for it in own)
    points = sum(it.draws / 2 + (it.wins if it.a == name else it.losses) for it in own)
    return Standing(player=name, elo=rating, interval=interval, games=games, score=points / games)
