"""The vector environment, as Stable-Baselines3 wants it."""

import time
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gymnasium import Wrapper
from numpy.typing import NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import (
    VecEnv,
    VecEnvIndices,
    VecEnvObs,
    VecEnvStepReturn,
)

from ortona._base.records import Action
from ortona._errors import InputError
from ortona._model.game import State
from ortona._model.layout import Flags, Observed
from ortona.rl._episodes import EpisodeTotals
from ortona.rl._options import check_not_fixed, side_asked, state_asked
from ortona.rl._stepper import Info
from ortona.rl._vector import GamesEnv


class Sb3Env(VecEnv):
    """Get one from `sb3_env`. It acts as a `DummyVecEnv` of monitored `gym_env`s would.

    `env` is the Gymnasium one, with copies and same-step resets.
    """

    def __init__(self, env: GamesEnv) -> None:
        self.env = env
        self._actions = np.zeros(env.num_envs, np.int64)
        self._totals = EpisodeTotals(env.num_envs)
        self._start_time = time.time()
        self._members = [_OneGame(env, index, self._reset_one) for index in range(env.num_envs)]
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> VecEnvObs:
        seeds, options = self._seeds, self._options
        self._reset_seeds()
        self._reset_options()
        asked = {"side": [*map(side_asked, options)], "state": [*map(state_asked, options)]}
        observations: VecEnvObs = self._reset(np.ones(self.num_envs, np.bool_), seeds, asked)
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, over, _, info = self.env.step(self._actions)
        self._totals.add(rewards, acted=True)
        infos = [_row(info, index) for index in range(self.num_envs)]
        totals = self._totals.take(over)
        for index in np.flatnonzero(over):
            self.reset_infos[index] = infos[index] | {"outcome": 0, "illegal_action": False}
            infos[index] = _row(info["final_info"], index) | {
                "terminal_observation": info["final_obs"][index],
                "is_success": bool(info["outcome"][index] > 0),
                "episode": {
                    "r": round(float(totals["r"][index]), 6),
                    "l": int(totals["l"][index]),
                    "t": round(time.time() - self._start_time, 6),
                },
            }
        for one in infos:
            one["TimeLimit.truncated"] = False
        return observations, rewards, over, infos

    def close(self) -> None:
        self.env.close()

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        if self.render_mode != "rgb_array":
            warnings.warn('there are images only with render_mode="rgb_array"', stacklevel=2)
            return [None] * self.num_envs
        return self.env_method("render")

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self._members[index], attr_name) for index in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: object, indices: VecEnvIndices = None) -> None:
        """Each game keeps its own attributes. Setting one could not change how it plays."""
        if attr_name == "side":
            raise InputError('to change the side, call set_options({"side": ...}) and then reset')
        check_not_fixed(attr_name)
        for index in self._get_indices(indices):
            setattr(self._members[index], attr_name, value)

    def env_method(
        self, method_name: str, *args: object, indices: VecEnvIndices = None, **kwargs: object
    ) -> list[Any]:
        """Calls a method of `gym_env`, other than `step`, on each game."""
        return [method(*args, **kwargs) for method in self.get_attr(method_name, indices)]

    def env_is_wrapped(
        self, wrapper_class: type[Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        """Callers ask about `Monitor` to learn whether infos have "episode", and they do."""
        return [issubclass(Monitor, wrapper_class) for _ in self._get_indices(indices)]

    def _reset(self, which: Flags, seeds: Sequence[int | None], asked: Info) -> Observed:
        observations, info = self.env.reset(seed=seeds, options={"reset_mask": which, **asked})
        self._totals.take(which)
        for index in np.flatnonzero(which):
            self.reset_infos[index] = _row(info, index)
        return observations

    def _reset_one(
        self, index: int, seed: int | None, options: Info | None
    ) -> tuple[Observed, Info]:
        seeds = [seed if game == index else None for game in range(self.num_envs)]
        asked = {"side": side_asked(options), "state": state_asked(options)}
        seen = self._reset(np.arange(self.num_envs) == index, seeds, asked)
        own = {name: it[index] for name, it in seen.items()} if type(seen) is dict else seen[index]
        return own, self.reset_infos[index]


class _OneGame:
    """One game of a batch, with the attributes of a `gym_env`."""

    spec = None

    def __init__(
        self,
        env: GamesEnv,
        index: int,
        reset: Callable[[int, int | None, Info | None], tuple[Observed, Info]],
    ) -> None:
        self._env = env
        self._index = index
        self._reset = reset
        self.observation_space = env.single_observation_space
        self.action_space = env.single_action_space
        self.render_mode = env.render_mode
        self.metadata = {key: env.metadata[key] for key in ("render_modes", "render_fps")}

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observed, Info]:
        return self._reset(self._index, seed, options)

    def action_masks(self) -> Flags:
        return np.array(self._env._games.masks[self._index])

    def action_id(self, action: int | str | Action) -> int:
        return self._env.action_id(self._index, action)

    def action_name(self, action: int) -> str:
        return self._env.action_name(self._index, action)

    def game_state(self) -> State:
        return self._env.game_state(self._index)

    def render(self) -> Any:  # noqa: ANN401
        return self._env._renderer(self.game_state())

    def close(self) -> None:
        """There is nothing to release."""


def _row(info: Info, index: int | np.integer[Any]) -> Info:
    """One game's part of a batch's info, as `gym_env` gives it."""
    return {
        "action_mask": info["action_mask"][index],
        "side": int(info["side"][index]),
        "outcome": int(info["outcome"][index]),
        "illegal_action": bool(info["illegal_action"][index]),
        **{name: info[name][index] for name in ("scenario", "opponent", "events") if name in info},
    }
