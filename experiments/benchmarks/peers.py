"""EnvPool and Pgx in the loop of `training.vector`. Neither need be installed."""

import functools
import importlib
import importlib.util
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from timing import GAMES, SECONDS, Measure, rate


def envpool(name: str) -> Measure:
    """Only its steps are timed, since it has no quick way of its own to pick legal actions."""
    pool = importlib.import_module("envpool").make_gymnasium(name, num_envs=GAMES, num_threads=1)
    info, random = pool.reset()[1], np.random.default_rng(1)

    def measure() -> float:
        nonlocal info
        steps, seconds = 0, 0.0
        while seconds < SECONDS:
            masks = info["legal_action_mask"]
            actions = (masks * (1 + random.random(masks.shape, np.float32))).argmax(axis=1)
            start = time.perf_counter()
            info = pool.step(actions.astype(np.int32))[-1]
            seconds += time.perf_counter() - start
            steps += GAMES
        return steps / seconds

    return measure


def pgx(name: str) -> Measure:
    """Picking, stepping and starting again are compiled together."""
    jax, helpers = map(importlib.import_module, ("jax", "pgx.experimental"))
    env = importlib.import_module("pgx").make(name)
    step_all = jax.vmap(helpers.auto_reset(env.step, env.init))

    def advance(states: Any, key: Any) -> tuple[Any, Any]:  # noqa: ANN401
        key, picking, rolling = jax.random.split(key, 3)
        actions = helpers.act_randomly(picking, states.legal_action_mask)
        return step_all(states, actions, jax.random.split(rolling, GAMES)), key

    compiled, key = jax.jit(advance), jax.random.PRNGKey(1)
    now = compiled(jax.jit(jax.vmap(env.init))(jax.random.split(key, GAMES)), key)

    def step() -> float:
        nonlocal now
        now = jax.block_until_ready(compiled(*now))
        return GAMES

    return lambda: rate(step)


_GAMES = {
    "backgammon": ("Backgammon-v1", "backgammon"),
    "Go 9 by 9": ("Go9x9-v1", "go_9x9"),
    "chess": ("Chess-v1", "chess"),
}
LOOPS: dict[str, Callable[[], Measure]] = {
    f"{library} {game}": functools.partial(loop, names[column])
    for column, (library, loop) in enumerate([("EnvPool", envpool), ("Pgx", pgx)])
    for game, names in _GAMES.items()
    if importlib.util.find_spec(loop.__name__) is not None
}
