"""Ortona for Gymnasium, PettingZoo, Stable-Baselines3 and OpenSpiel.

    env = ortona.rl.vector_env("village", num_envs=256)
    observations, info = env.reset(seed=1)
    observations, rewards, over, _, info = env.step(env.sample_actions())

Each function needs only its own library. Importing this registers the ids in `BENCHMARKS` with
Gymnasium, and the game "ortona" with OpenSpiel if that has been imported.

A scenario is a `Game`, what `ortona.load` takes, "generated" for a pool of them, or a function
from a seed to one of those. An opponent is any player that `ortona.match` takes. Either may be a
list, of which each episode draws one, with weights if its items are `(item, weight)`.
"""

from __future__ import annotations

import importlib.util
import os
import sys
from typing import TYPE_CHECKING, Any, Literal, Unpack

from ortona._base.extras import needing
from ortona._errors import InputError
from ortona.rl._benchmark import BENCHMARKS, Evaluation, arguments_of, evaluate
from ortona.rl._dialogue import Ask, Asking
from ortona.rl._options import EVENTS, TEST_SEEDS, TRAINING_SEEDS, Options
from ortona.rl._text_bot import text_bot

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode

    from ortona._base.arguments import PathLike
    from ortona.rl._aec import AecEnv
    from ortona.rl._games import Opponent, Scenarios
    from ortona.rl._gym import GymEnv
    from ortona.rl._options import Side
    from ortona.rl._sb3 import Sb3Env
    from ortona.rl._text_env import TextEnv
    from ortona.rl._vector import GamesEnv

__all__ = [
    "BENCHMARKS",
    "EVENTS",
    "TEST_SEEDS",
    "TRAINING_SEEDS",
    "Evaluation",
    "Options",
    "aec_env",
    "evaluate",
    "gym_env",
    "sb3_env",
    "spiel_game",
    "text_bot",
    "text_env",
    "vector_env",
    "with_mask",
]


def aec_env(scenario: Scenarios = "village", **options: Unpack[Options]) -> AecEnv:
    """A PettingZoo AEC environment, in which the caller plays both sides."""
    with needing("rl"):
        from ortona.rl._aec import AecEnv
    return AecEnv(scenario, **options)


def gym_env(
    scenario: Scenarios = "village",
    *,
    opponent: Opponent = "tactician",
    side: Side = "either",
    **options: Unpack[Options],
) -> GymEnv:
    """A Gymnasium environment, as "blue", "red", or "either" drawn for each episode."""
    with needing("rl"):
        from ortona.rl._gym import GymEnv
    return GymEnv(scenario, opponent=opponent, side=side, **options)


def vector_env(
    scenario: Scenarios = "village",
    num_envs: int = 64,
    *,
    opponent: Opponent = None,
    side: Side = "either",
    threads: int | None = None,
    autoreset_mode: AutoresetMode | str = "next_step",
    copy: bool = True,
    batch_size: int | None = None,
    **options: Unpack[Options],
) -> GamesEnv:
    """A Gymnasium `VectorEnv` that steps in C++, and plays the same at any number of threads.

    Args:
        scenario: What every game is of.
        num_envs: How many games.
        opponent: None is self-play. `info["to_move"]` then says whose observation each one is,
            `info["rewards"]` has both sides' rewards, and `info["episode"]` blue's returns.
        side: The learner's, against an opponent.
        threads: By default, one for each core.
        autoreset_mode: "next_step", "same_step" or "disabled", as Gymnasium defines them.
        copy: False is quicker. Observations and masks are then read-only views, which each step
            overwrites.
        batch_size: How many games each `send` and `recv` is for. It divides `num_envs`, which is
            the default.
        **options: See `Options`.
    """
    with needing("rl"):
        from ortona.rl._vector import GamesEnv
    return GamesEnv(
        scenario,
        num_envs,
        opponent=opponent,
        side=side,
        threads=threads,
        autoreset_mode=autoreset_mode,
        copy=copy,
        batch_size=batch_size,
        **options,
    )


def sb3_env(
    scenario: Scenarios = "village",
    num_envs: int = 64,
    *,
    opponent: Opponent = "tactician",
    side: Side = "either",
    threads: int | None = None,
    **options: Unpack[Options],
) -> Sb3Env:
    """`vector_env` as a Stable-Baselines3 `VecEnv`, with masks and episode statistics."""
    if opponent is None:
        raise InputError(
            "sb3_env needs an opponent, since Stable-Baselines3 would add both sides' rewards "
            "together. For self-play, pass a function that asks your model"
        )
    with needing("sb3"):
        from ortona.rl._sb3 import Sb3Env
    players: dict[str, Any] = {"opponent": opponent, "side": side, "threads": threads}
    return Sb3Env(vector_env(scenario, num_envs, autoreset_mode="same_step", **players, **options))


def text_env(
    scenario: Scenarios = "village",
    *,
    opponent: Opponent = "tactician",
    side: Side = "either",
    shortlist: int = 8,
    ask: Ask = "activations",
    strict: bool = False,
    render_mode: str | None = None,
) -> TextEnv:
    """A Gymnasium environment for a language model: a prompt with a numbered list, and an answer.

    Args:
        scenario: As for `gym_env`.
        opponent: Likewise.
        side: The learner's: "blue", "red", or "either" drawn for each episode.
        shortlist: The most activations, or places, in a list.
        ask: "activations" leaves deployment and reactions to the tactician. "everything" does not.
        strict: Whether a refused answer raises `IllegalActionError`, rather than forfeits.
        render_mode: "ansi" or "rgb_array".
    """
    with needing("rl"):
        from ortona.rl._text_env import TextEnv
    asking = Asking(shortlist, ask)
    return TextEnv(scenario, opponent, side, asking, strict=strict, render_mode=render_mode)


def spiel_game(scenario: PathLike = "village") -> Any:  # noqa: ANN401
    """An OpenSpiel game. After this, `pyspiel.load_game("ortona")` works too."""
    if not isinstance(scenario, str | os.PathLike):
        raise InputError("OpenSpiel names a game by its parameters: give a scenario's name or path")
    with needing("openspiel"):
        from ortona.rl._spiel import SpielGame
    return SpielGame({"scenario": os.fspath(scenario)})


def with_mask(env: object, library: Literal["torchrl", "tianshou", "rllib"]) -> Any:  # noqa: ANN401
    """Wraps an environment so that each observation holds its action mask, as a library expects.

    It takes a `gym_env` or an `aec_env`, and for TorchRL also a `vector_env`.
    """
    with needing("rl"):
        from ortona.rl._masked import wrapped
    return wrapped(env, library)


def _register() -> None:
    import gymnasium

    for benchmark in BENCHMARKS:
        gymnasium.register(
            benchmark,
            entry_point="ortona.rl._gym:GymEnv",
            vector_entry_point="ortona.rl:vector_env",
            kwargs=arguments_of(benchmark),
        )


if importlib.util.find_spec("gymnasium") is not None:
    _register()
if "pyspiel" in sys.modules:
    importlib.import_module("ortona.rl._spiel")
