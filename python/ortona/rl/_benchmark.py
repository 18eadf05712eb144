"""The benchmark: environments that never change, and one way to score a policy in them."""

import hashlib
import json
import warnings
from dataclasses import dataclass, replace
from statistics import fmean
from types import MappingProxyType
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ortona._arena.agents import Agent, agent
from ortona._arena.entrants import Entrant, Player, Seating, entrant
from ortona._arena.policies import Caller, is_policy
from ortona._arena.statistics import paired_interval
from ortona._base.arguments import Part, checked_threads, one_of, whole
from ortona._errors import InputError
from ortona._model.layout import Layout, LayoutOptions
from ortona._model.sources import source_for
from ortona.rl._games import Games
from ortona.rl._options import TEST_SEEDS, Settings

_OPPONENT = "tactician:v1"
_V1_RULES = {"footprints": False, "wrecks": False}
_SCENARIOS = {  # Of the names that are not simply a scenario's.
    "GeneratedSmall": "generated_small",
    "GeneratedCity": "generated_city",
    "GeneratedThirdEdition": {"extend": "generated", "rules": {"extend": "third_edition"}},
}
_SHORTLIST = 8
_GAMES_AT_ONCE = 50
_GAMES_SIGNED = 4
_STEPS_BETWEEN_ENTITIES = 7  # They are large.
_FIRST_UNIT_ACTION = 64

BENCHMARKS = MappingProxyType(
    {
        "ortona/Skirmish-v1": "43746aa34a172b3c",
        "ortona/Village-v1": "93bc9fa70bc1b896",
        "ortona/Ortona-v1": "0e485bff51a6a7a8",
        "ortona/Barrage-v1": "1236bc8485eaa5b7",
        "ortona/Generated-v1": "7538fb6c318c1ba0",
        "ortona/SkirmishShortlist-v1": "f475e4e1aa621667",
        "ortona/VillageShortlist-v1": "f5afc09af7948677",
        "ortona/OrtonaShortlist-v1": "08c3d2dcd380ebe4",
        "ortona/BarrageShortlist-v1": "253bfcac42bf0836",
        "ortona/GeneratedShortlist-v1": "e0e2394d2641d747",
        "ortona/Skirmish-v2": "1f7ea98607dcff19",
        "ortona/Village-v2": "4b73884b6ded3b51",
        "ortona/Ortona-v2": "d9e833110c090ae0",
        "ortona/Barrage-v2": "51382b13e74ebc98",
        "ortona/Generated-v2": "45297b580c781143",
        "ortona/GeneratedSmall-v2": "f90ee8bd5947623e",
        "ortona/GeneratedCity-v2": "bd44c3e5fc2b77b3",
        "ortona/GeneratedThirdEdition-v2": "9abcf3f14d830d68",
        "ortona/SkirmishShortlist-v2": "28c01e30c60c27a4",
        "ortona/VillageShortlist-v2": "d108b9be3f9ed144",
        "ortona/OrtonaShortlist-v2": "29995e96399ebf4e",
        "ortona/BarrageShortlist-v2": "12ba88c5ef058465",
        "ortona/GeneratedShortlist-v2": "72365a3e7dbe8fe1",
    }
)


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """A policy's result on the test seeds of one benchmark."""

    benchmark: str
    signature: str  # Of the environment as it played here. `BENCHMARKS` has the published one.
    opponent: str
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int  # Losses by an illegal action.
    score: float  # A draw is half.
    interval: tuple[float, float]  # 95%, allowing for the pairing.

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.benchmark} ({self.signature}) against {self.opponent}: {self.score:.1%} "
            f"(95% interval {low:.1%} to {high:.1%}) in {self.games} games, "
            f"{self.forfeits} forfeited"
        )


def arguments_of(benchmark: str) -> dict[str, Any]:
    """What `gym_env` takes to make it."""
    one_of("the benchmark", benchmark, BENCHMARKS)
    name, _, version = benchmark.removeprefix("ortona/").partition("-")
    scenario = _SCENARIOS.get(name, name.removesuffix("Shortlist").lower())
    return {
        "scenario": {"extend": scenario, "rules": _V1_RULES} if version == "v1" else scenario,
        "opponent": _OPPONENT,
        "shortlist": _SHORTLIST if name.endswith("Shortlist") else None,
        "complete": version != "v1",
    }


def signature_of(benchmark: str) -> str:
    """Hashes what a learner sees in some random games, and the names of features and actions.

    It takes in no text of the scenario, so a definition that nothing uses changes nothing.
    """
    arguments = arguments_of(benchmark)
    settings = Settings(observation="planes", reward="shaped", shortlist=arguments["shortlist"])
    digest = hashlib.blake2b(digest_size=8)
    _sign_games(arguments["scenario"], settings, digest)
    if arguments["complete"]:
        entities = replace(settings, observation="entities", actions=not settings.shortlist)
        _sign_games(arguments["scenario"], entities, digest, _STEPS_BETWEEN_ENTITIES)
    return digest.hexdigest()


def _sign_games(scenario: Any, settings: Settings, digest: hashlib.blake2b, every: int = 1) -> None:  # noqa: ANN401
    games = Games(scenario, settings, size=_GAMES_SIGNED, opponent=_OPPONENT)
    games.reset(seeds=[*range(_GAMES_SIGNED - 1), TEST_SEEDS[-1]])
    for state in map(games.state, range(games.size)):
        # Words are left out: a new rule may take a spare id, and the masks show those in use.
        names = map(state._native.action_name, range(_FIRST_UNIT_ACTION, state.game.num_actions))
        digest.update(json.dumps([state.game.feature_names, list(names)]).encode())
    step = 0
    while not games.over.all():
        rewards = games.step(games.sample(step := step + 1))
        if step % every == 0:
            # Rounded, since the last bit of a float may differ between machines.
            for array in (games.rows.round(3) + 0, rewards.round(3) + 0, games.masks):
                digest.update(array.tobytes())


def evaluate(
    policy: Player,
    benchmark: str = "ortona/Village-v1",
    *,
    games: int = 400,
    opponent: Player | None = None,
    threads: int | None = None,
    **layout: Unpack[LayoutOptions],
) -> Evaluation:
    """Scores a player by the protocol: once as each side, on each of the first test seeds.

    Args:
        policy: Any player that `ortona.match` takes. A policy is shown the benchmark's own
            observations, unless `layout` or its `Agent` says otherwise.
        benchmark: A key of `BENCHMARKS`. A score in shortlist mode has its own id, since the
            shortlist does much of the playing.
        games: An even number. The protocol is 400.
        opponent: In place of the benchmark's own. The result names it.
        threads: By default, one for each core.
        **layout: As the policy was trained with, such as `observation="entities"`.
    """
    arguments = arguments_of(benchmark)
    if whole("games", games, 2, 1_000_000) % 2 == 1:
        raise InputError(f"games are played in pairs, so they cannot number {games}")
    own = entrant(policy)
    shown = Layout.of(layout) if layout else None
    if shown and not is_policy(policy):
        raise InputError(f"only a bare policy takes the options of a layout, and not {own.name}")
    usual = {key: arguments[key] for key in ("shortlist", "complete")}
    other = arguments["opponent"] if opponent is None else opponent
    signature = signature_of(benchmark)
    if signature != BENCHMARKS[benchmark]:
        message = f"{benchmark} does not play here as published, so its scores are not comparable"
        warnings.warn(message, stacklevel=2)

    if isinstance(own.source, Agent) and not isinstance(own.source._spec, str):
        given = vars(shown or own.source._layout or Layout())
        settings = Settings(**usual | {key: it for key, it in given.items() if it is not None})
        if settings.shortlist != arguments["shortlist"]:
            raise InputError(
                f"{benchmark} has shortlist={arguments['shortlist']}, and {own.name} "
                f"shortlist={settings.shortlist}"
            )
        play = Caller(own.source._spec)
        outcomes, forfeits = _play_policy(
            play, other, arguments["scenario"], settings, games, threads
        )
    else:
        players = entrant(agent(other, **usual) if is_policy(other) else other), own  # type: ignore[arg-type]
        outcomes, forfeits = _play_agent(players, arguments["scenario"], games, threads), 0
    scores = [(int(outcome) + 1) / 2 for outcome in outcomes.ravel()]
    return Evaluation(
        benchmark=benchmark,
        signature=signature,
        opponent=entrant(other).name,
        games=games,
        wins=scores.count(1),
        draws=scores.count(0.5),
        losses=scores.count(0),
        forfeits=forfeits,
        score=fmean(scores),
        interval=paired_interval(scores),
    )


def _play_policy(
    policy: Caller,
    opponent: Player,
    scenario: Part,
    settings: Settings,
    games: int,
    threads: int | None,
) -> tuple[NDArray[np.int8], int]:
    """Its outcomes as blue and as red on each table, and how many it has forfeited."""
    outcomes = np.zeros((games // 2, 2), np.int8)
    forfeits = 0
    for first in range(0, games // 2, _GAMES_AT_ONCE):
        seeds = TEST_SEEDS[first : min(first + _GAMES_AT_ONCE, games // 2)]
        batch = Games(scenario, settings, size=len(seeds), opponent=opponent, threads=threads)
        for side, sign in enumerate((1, -1)):
            batch.reset(seeds=seeds, sides=[side] * len(seeds))
            batch.play_out(policy)
            outcomes[first : first + len(seeds), side] = sign * batch.outcomes
            forfeits += int(batch.forfeited.sum())
    return outcomes, forfeits


def _play_agent(
    players: tuple[Entrant, Entrant], scenario: Part, games: int, threads: int | None
) -> NDArray[np.int8]:
    """The opponent comes first, and so has the seeds that an environment would give it."""
    seating = Seating.of(source_for(scenario).fitting(), players)
    results = seating.play(
        0, 1, games, TEST_SEEDS[0], threads=checked_threads(threads), counts_seeds=True
    )
    blue = np.array([it["outcome"] for it in results], np.int8).reshape(-1, 2)
    return blue[:, ::-1] * np.array([1, -1], np.int8)
