"""The loops in which people train, by name. They use only what the first release has, unless
they are of something later, so that `against.py` can run them on an older build too."""

import functools
import random
from collections.abc import Callable
from typing import Any

import numpy as np
import setups
from timing import GAMES, SECONDS, Measure, rate, seconds_of

import ortona
import ortona.rl
from ortona import _core


def native(game: ortona.Game, seconds: float = SECONDS) -> dict[str, float]:
    return _core.bench(game._native, seconds, 1)


def decisions(game: ortona.Game, seconds: float = SECONDS) -> Measure:
    return lambda: native(game, seconds)["steps_per_s"]


def vector(
    scenario: str | ortona.Game = "village",
    games: int = GAMES,
    *,
    warm_up: int = 1500,
    **options: Any,  # noqa: ANN401
) -> Measure:
    """Random play, once the games are out of step with each other. It has one thread by default."""
    options = {"threads": 1, "copy": True} | options
    env = ortona.rl.vector_env(scenario, games, **options)
    env.reset(seed=1)

    def step() -> float:
        """A game that has ended spends its next step on a reset, which is no decision."""
        return games - int(np.count_nonzero(env.step(env.sample_actions())[2]))

    for _ in range(warm_up):
        step()
    return lambda: rate(step)


def self_play(agent: str, games: int) -> Measure:
    """Games a second on `village`."""
    village = ortona.load("village")
    native(village, 0)

    def play() -> None:
        ortona.match(agent, agent, village, games=games, seed=random.getrandbits(32), threads=1)

    return lambda: games / seconds_of(play)


against_v1 = functools.partial(vector, opponent="tactician:v1", warm_up=400)
entities = functools.partial(vector, observation="entities", actions=True, copy=False)

LOOPS: dict[str, Callable[[], Measure]] = {
    "The engine": lambda: decisions(ortona.load("village")),
    "The engine, ortona with two ruins": lambda: decisions(setups.damaged("ortona")),
    "vector_env": vector,
    "vector_env, in place": lambda: vector(copy=False),
    "vector_env on generated": lambda: vector("generated", warm_up=500),
    "Planes, in place": lambda: vector(observation="planes", copy=False, warm_up=600),
    "Entities and actions, in place": lambda: entities(warm_up=500),
    "Entities and actions on generated": lambda: entities("generated", warm_up=500),
    "Against tactician:v1": against_v1,
    "Shortlist, against tactician:v1": lambda: against_v1(
        observation="shortlist", shortlist=8, warm_up=80
    ),
    "tactician against itself, games": lambda: self_play("tactician", 40),
}
