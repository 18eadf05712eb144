"""Observations that carry their action mask, for the libraries that look for it there."""

from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv, VectorWrapper
from gymnasium.vector.utils import batch_space
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import BaseWrapper

from ortona._base.arguments import one_of
from ortona._errors import InputError

Info = dict[str, Any]


@dataclass(frozen=True)
class Convention:
    """The keys under which a library looks, and the type of mask that it computes with."""

    observation: str
    mask: str
    dtype: type[Any]

    def space(self, observations: spaces.Space[Any], actions: spaces.Space[Any]) -> spaces.Dict:
        if not isinstance(actions, spaces.Discrete):
            raise InputError(f"a mask needs Ortona's own discrete actions, not {actions}")
        masks = spaces.Box(0, 1, (int(actions.n),), self.dtype)
        return spaces.Dict({self.observation: observations, self.mask: masks})

    def joined(self, observation: object, source: Info) -> dict[str, Any]:
        return {self.observation: observation, self.mask: source["action_mask"].astype(self.dtype)}


_CONVENTIONS = {
    "torchrl": Convention("observation", "action_mask", np.bool_),
    "tianshou": Convention("obs", "mask", np.bool_),
    "rllib": Convention("observations", "action_mask", np.float32),
}


class MaskedEnv(gymnasium.Wrapper[Any, Any, Any, Any], gymnasium.utils.RecordConstructorArgs):
    def __init__(self, env: gymnasium.Env[Any, Any], library: str) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self, library=library)
        super().__init__(env)
        self._convention = _CONVENTIONS[library]
        self.observation_space = self._convention.space(env.observation_space, env.action_space)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        return self._convention.joined(observation, info), info

    def step(self, action: object) -> tuple[Any, Any, bool, bool, Info]:
        observation, reward, is_over, is_truncated, info = self.env.step(action)
        return self._convention.joined(observation, info), reward, is_over, is_truncated, info


class MaskedVectorEnv(VectorWrapper):
    def __init__(self, env: VectorEnv[Any, Any, Any], library: str) -> None:
        if env.metadata.get("autoreset_mode") is not AutoresetMode.DISABLED:
            raise InputError('TorchRL resets the games itself: pass autoreset_mode="disabled"')
        super().__init__(env)
        self.autoreset_mode = AutoresetMode.DISABLED  # TorchRL reads it from the outermost wrapper.
        self._convention = _CONVENTIONS[library]
        space = self._convention.space(env.single_observation_space, env.single_action_space)
        self.single_observation_space = space
        self.observation_space = batch_space(space, env.num_envs)

    def reset(self, *, seed: Any = None, options: Info | None = None) -> tuple[Any, Info]:  # noqa: ANN401
        observations, info = self.env.reset(seed=seed, options=options)
        return self._convention.joined(observations, info), info

    def step(self, actions: object) -> tuple[Any, Any, Any, Any, Info]:
        observations, rewards, over, truncated, info = self.env.step(actions)
        return self._convention.joined(observations, info), rewards, over, truncated, info


class MaskedAecEnv(BaseWrapper):  # type: ignore[misc]
    def __init__(self, env: AECEnv, library: str) -> None:
        super().__init__(env)
        self._convention = _CONVENTIONS[library]
        self.observation_spaces = {
            agent: self._convention.space(
                env.observation_space(agent)["observation"], env.action_space(agent)
            )
            for agent in env.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def observe(self, agent: str) -> dict[str, Any]:
        seen = self.env.observe(agent)
        return self._convention.joined(seen["observation"], seen)


def wrapped(env: object, library: str) -> Any:  # noqa: ANN401
    one_of("library", library, _CONVENTIONS)
    if isinstance(env, gymnasium.Env):
        return MaskedEnv(env, library)
    if isinstance(env, VectorEnv):
        if library != "torchrl":
            raise InputError(f"{library} makes its own batches: give it a gym_env")
        return MaskedVectorEnv(env, library)
    if isinstance(env, AECEnv):
        # The PettingZoo wrappers of the other two find the mask where PettingZoo puts it.
        return MaskedAecEnv(env, library) if library == "rllib" else env
    raise InputError(f"expected a gym_env, vector_env or aec_env, not {env!r}")
