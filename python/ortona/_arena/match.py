"""Matches between two agents."""

import hashlib
import html
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from ortona import _core
from ortona._arena.agents import Agent
from ortona._arena.cluster import Address, connected
from ortona._arena.entrants import Player, Seating, entrant
from ortona._arena.luck import LEAST_STEADY_GAMES, judge
from ortona._arena.remote_match import play_remotely
from ortona._arena.statistics import (
    first_agents_scores,
    for_first_agent,
    paired_interval,
    score_text,
    steady_estimate,
)
from ortona._base.arguments import Part, PathLike, checked_seed, checked_threads, whole
from ortona._base.folders import replay_numbers
from ortona._model.game import Game
from ortona._model.loading import as_game, source_of
from ortona._model.sources import generator_of

_MOST_GAMES = 1_000_000
_BY_ARMY = "armies", "side_scores", "side_intervals", "side_wins", "side_margin"


@dataclass(frozen=True, kw_only=True, repr=False)
class MatchResult:
    """The result of a match: first from the side of its first agent, then by army.

    Where one agent plays both sides, its `score` is a half but for luck. The result is then the
    armies' `side_scores`, and each way of showing it leads with those.
    """

    games: int
    wins: int
    draws: int
    losses: int
    score: float  # A draw is half.
    interval: tuple[float, float]  # 95%, allowing for the pairing.
    steady: bool = False  # Whether luck was taken out of the scores. It is never out of the counts.
    margin: float  # The mean lead in victory points.
    same_agent: bool
    armies: tuple[str, str]  # Blue's and red's. "Blue" and "Red" if they change from pair to pair.
    side_scores: tuple[float, float]  # Theirs, whoever played them.
    side_intervals: tuple[tuple[float, float], tuple[float, float]]
    side_wins: tuple[int, int]
    side_margin: float  # Blue's mean lead in victory points.
    events: dict[str, int]  # How many of each kind there were in all.
    setup_hash: str
    signature: str  # A hash of every event of every game.
    unmodelled: tuple[str, ...]  # Special rules that the files name, and that were not played.

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def __repr__(self) -> str:
        fields = ", ".join(f"{key}={value!r}" for key, value in self._report().items())
        return f"MatchResult({fields})"

    def _repr_html_(self) -> str:
        caveats = [f"Not modelled: {rule}" for rule in self.unmodelled]
        return "<pre>{}</pre>".format(html.escape("\n".join([*self._lines(), *caveats])))

    def _report(self) -> dict[str, Any]:
        fields = asdict(self)
        return {key: fields[key] for key in _BY_ARMY if self.same_agent} | fields

    def _lines(self) -> list[str]:
        blue, red = (
            f"{army}: {score_text(score, interval)}"
            for army, score, interval in zip(
                self.armies, self.side_scores, self.side_intervals, strict=True
            )
        )
        armies = [f"Blue    {blue}", f"Red     {red}"]
        luck = ["Luck    taken out of the scores"] * self.steady
        if self.same_agent:
            blue_wins, red_wins = self.side_wins
            return [
                *armies,
                f"Games   blue won {blue_wins}, red {red_wins}; {self.draws} drawn",
                f"Margin  {self.side_margin:+.2f} victory points for blue",
                *luck,
            ]
        return [
            f"Score   {score_text(self.score, self.interval)}",
            f"Games   {self.wins} won, {self.draws} drawn, {self.losses} lost",
            f"Margin  {self.margin:+.2f} victory points",
            *armies,
            *luck,
        ]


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
    steady: bool = False,
) -> MatchResult:
    """Plays games in pairs, with the same dice and the sides swapped.

    The result is the same at any number of threads, and on Ray.

    Args:
        a: An agent, its name and options, a policy, a bot, a bot's class, or "module:name". It is
            blue in the first game. Each game has a new agent, and a new bot of a class. A bot
            itself plays all the games, one after another.
        b: Its opponent.
        scenario: A game, what `load` takes, or "generated" for a new one in each pair.
        games: How many to play.
        seed: Decides all dice, and the agents' own randomness.
        threads: By default, one for each core.
        replays: A folder for a replay of each game. Numbering goes on from any that it holds.
        progress: Called now and then with the number of games finished.
        ray: True to play on a Ray cluster of this machine, or the address of one.
        steady: Whether to take the luck of the dice out of the scores, as the shipped network
            values it. That narrows their intervals, and leaves their expected values alone.
    """
    setting = generator_of(scenario) or as_game(scenario)
    first, second = entrant(a), entrant(b)
    threads = checked_threads(threads)
    counts = (
        whole("games", games, LEAST_STEADY_GAMES if steady else 1, _MOST_GAMES),
        checked_seed(seed),
    )
    with (
        replay_numbers(replays, counts[0]) as (folder, first_replay),
        connected(ray, threads) as cluster,
    ):
        if cluster is None:
            results = Seating.of(source_of(setting), (first, second)).play(
                0,
                1,
                *counts,
                threads=threads,
                replays=folder,
                first_replay=first_replay,
                progress=progress,
                luck_judge=judge() if steady else None,
            )
        else:
            results = play_remotely(
                cluster,
                setting,
                (first, second),
                *counts,
                (folder, first_replay),
                progress,
                steady=steady,
            )

    scores = first_agents_scores(result["outcome"] for result in results)
    blue = [(result["outcome"] + 1) / 2 for result in results]
    outcomes = [result["outcome"] - result["luck"] for result in results]
    estimate = steady_estimate if steady else lambda each: (fmean(each), paired_interval(each))
    score, interval = estimate(first_agents_scores(outcomes))
    blue_score, (low, high) = estimate([(it + 1) / 2 for it in outcomes])
    names = [{result["armies"][side] for result in results} for side in (0, 1)]
    blue_army, red_army = (
        each.pop() if len(each) == 1 else colour
        for each, colour in zip(names, ("Blue", "Red"), strict=True)
    )
    leads = [result["points"][0] - result["points"][1] for result in results]
    totals = map(sum, zip(*(result["events"] for result in results), strict=True))
    setups = list(dict.fromkeys(result["setup"] for result in results))
    return MatchResult(
        games=len(results),
        wins=scores.count(1),
        draws=scores.count(0.5),
        losses=scores.count(0),
        score=score,
        interval=interval,
        steady=steady,
        margin=fmean(for_first_agent(leads)),
        same_agent=_identity(a) == _identity(b),
        armies=(blue_army, red_army),
        side_scores=(blue_score, 1 - blue_score),
        side_intervals=((low, high), (1 - high, 1 - low)),
        side_wins=(blue.count(1), blue.count(0)),
        side_margin=fmean(leads),
        events=dict(zip(_core.EVENT_KINDS, totals, strict=True)),
        setup_hash=f"{setups[0]:016x}" if len(setups) == 1 else _digest(setups),
        signature=_digest(result["signature"] for result in results),
        unmodelled=tuple(dict.fromkeys(rule for game in results for rule in game["unmodelled"])),
    )


def _identity(player: Player) -> object:
    """Two bots of one class may differ, and so may two agents of one name, by their networks."""
    spec: object = player
    code: list[object] = [None, None, None]
    if isinstance(player, Agent):
        spec, code = player._spec, [player._evaluator, player._model, player._layout]
    if not isinstance(spec, str):
        return id(spec), code[2]
    name, _, options = spec.partition(":")
    return name.strip().lower(), sorted(it.strip() for it in options.split(",")), [*map(id, code)]


def _digest(hashes: Iterable[int]) -> str:
    packed = b"".join(value.to_bytes(8, "little") for value in hashes)
    return hashlib.blake2b(packed, digest_size=8).hexdigest()
