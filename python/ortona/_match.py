"""Matches between two agents."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from ortona import _core
from ortona._agents import Player, entrant
from ortona._arguments import Part, PathLike, checked_seed, checked_threads, whole
from ortona._cluster import Address, connected
from ortona._errors import InputError
from ortona._game import Game, as_game, as_generator, source_of
from ortona._remote_match import play_remotely
from ortona._statistics import first_agents_scores, for_first_agent, paired_interval

_MOST_GAMES = 1_000_000


@dataclass(frozen=True, kw_only=True)
class MatchResult:
    """The result of a match, from the side of its first agent."""

    games: int
    wins: int
    draws: int
    losses: int
    score: float  # A draw is half.
    interval: tuple[float, float]  # 95%, allowing for the pairing.
    side_scores: tuple[float, float]  # Blue's and red's, whoever played them.
    margin: float  # The mean lead in victory points.
    events: dict[str, int]  # How many of each kind there were in all.
    setup_hash: str
    signature: str  # A hash of every event of every game.
    unmodelled: tuple[str, ...]  # Special rules that the files name, and that were not played.


def match(
    a: Player,
    b: Player,
    scenario: Game | Part = "village",
    *,
    games: int = 100,
    seed: int = 0,
    threads: int | None = None,
    replays: PathLike | None = None,
    progress: Callable[[int], object] | None = None,
    ray: Address = False,
) -> MatchResult:
    """Plays games in pairs, with the same dice and the sides swapped.

    The result is the same at any number of threads, and on Ray.

    Args:
        a: An agent, its name and options, a bot, a bot's class, or "module:Class". It is blue
            in the first game. Each game has a new agent, and a new bot of a class. A bot
            itself plays all the games, one after another.
        b: Its opponent.
        scenario: A game, what `load` takes, or "generated" for a new one in each pair.
        games: How many to play.
        seed: Decides all dice, and the agents' own randomness.
        threads: By default, one for each core.
        replays: A folder for a replay of each game. Numbering goes on from any that it holds.
        progress: Called now and then with the number of games finished.
        ray: True to play on a Ray cluster of this machine, or the address of one.
    """
    setting = as_generator(scenario) or as_game(scenario)
    first, second = entrant(a), entrant(b)
    threads = checked_threads(1 if first.is_shared or second.is_shared else threads)
    players = (first.name, first.maker), (second.name, second.maker)
    counts = whole("games", games, 1, _MOST_GAMES), checked_seed(seed)
    folder, first_replay = (
        ("", 1) if replays is None else (str(replays), _next_replay(Path(replays)))
    )
    with connected(ray, threads) as cluster:
        if cluster is None:
            results = _core.match(
                source_of(setting),
                *players,
                *counts,
                threads=threads,
                replays=folder,
                first_replay=first_replay,
                progress=progress,
            )
        else:
            results = play_remotely(
                cluster, setting, (first, second), *counts, (folder, first_replay), progress
            )

    scores = first_agents_scores(result["outcome"] for result in results)
    blue = fmean((result["outcome"] + 1) / 2 for result in results)
    leads = [result["points"][0] - result["points"][1] for result in results]
    totals = map(sum, zip(*(result["events"] for result in results), strict=True))
    setups = list(dict.fromkeys(result["setup"] for result in results))
    return MatchResult(
        games=len(results),
        wins=scores.count(1),
        draws=scores.count(0.5),
        losses=scores.count(0),
        score=fmean(scores),
        interval=paired_interval(scores),
        side_scores=(blue, 1 - blue),
        margin=fmean(for_first_agent(leads)),
        events=dict(zip(_core.EVENT_KINDS, totals, strict=True)),
        setup_hash=f"{setups[0]:016x}" if len(setups) == 1 else _digest(setups),
        signature=_digest(result["signature"] for result in results),
        unmodelled=tuple(dict.fromkeys(rule for game in results for rule in game["unmodelled"])),
    )


def _digest(hashes: Iterable[int]) -> str:
    packed = b"".join(value.to_bytes(8, "little") for value in hashes)
    return hashlib.blake2b(packed, digest_size=8).hexdigest()


def _next_replay(folder: Path) -> int:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        found = [re.fullmatch(r"game-(\d{1,9})\.json", file.name) for file in folder.iterdir()]
    except OSError as error:
        raise InputError(f"{folder}: cannot keep replays here: {error.strerror}") from None
    return 1 + max((int(number[1]) for number in found if number), default=0)
