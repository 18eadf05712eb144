"""Many games at once, for Gymnasium."""

import functools
from collections.abc import Sequence, Sized
from typing import Any, Unpack

import numpy as np
from gymnasium import Space
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ortona._arguments import Part, one_of
from ortona._errors import InputError
from ortona._game import Game
from ortona._state import State
from ortona.rl._games import Flags, Floats, Games, Observed, Opponent
from ortona.rl._options import RENDER_MODES, Options, Settings, Side
from ortona.rl._render import Renderer
from ortona.rl._spaces import action_space, observation_space

Info = dict[str, Any]

_MODES = {mode.name.lower(): mode for mode in AutoresetMode}
_NAMES: dict[object, str] = {
    key: name for name, mode in _MODES.items() for key in (mode, mode.value)
}


class GamesEnv(VectorEnv[Observed, Any, Any]):
    """Get one from `vector_env` or `gymnasium.make_vec`."""

    def __init__(
        self,
        scenario: Game | Part = "village",
        num_envs: int = 64,
        *,
        opponent: Opponent = None,
        side: Side = "either",
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = "next_step",
        copy: bool = False,
        **options: Unpack[Options],
    ) -> None:
        name = _NAMES.get(autoreset_mode, autoreset_mode)
        one_of("autoreset_mode", name, _MODES)
        self.autoreset_mode = _MODES[str(name)]
        settings = Settings.of(options)
        self._games = games = Games(
            scenario, settings, size=num_envs, opponent=opponent, side=side, threads=threads
        )
        self._copies = copy
        self._renderer = Renderer(settings.render_mode)
        self._all = np.ones(games.size, np.bool_)
        self._all.flags.writeable = False
        self.num_envs = games.size
        self.render_mode = settings.render_mode
        self.metadata = {
            "autoreset_mode": self.autoreset_mode,
            "render_modes": RENDER_MODES,
            "render_fps": 4,
        }
        self.single_observation_space = observation_space(games)
        self.single_action_space = action_space(games)
        self.action_space = batch_space(self.single_action_space, games.size)

    @functools.cached_property
    def observation_space(self) -> Space[Any]:  # type: ignore[override]
        """It is made when first asked for, since its bounds are larger than the observations."""
        return observation_space(self._games, batched=True)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observed, Info]:
        """Game i takes `seed + i`, or its own from a list. The one option is "reset_mask"."""
        which = np.asarray((options or {}).get("reset_mask", self._all))
        if which.shape != self._all.shape or which.dtype != np.bool_:
            raise InputError(f"reset_mask must be {self.num_envs} booleans")
        if seed is not None:
            seeds = seed if isinstance(seed, Sized) else range(seed, seed + self.num_envs)
            if len(seeds) != self.num_envs:
                raise InputError(f"expected {self.num_envs} seeds, not {len(seeds)}")
            self._games.seed(
                [one if resets else None for one, resets in zip(seeds, which, strict=True)]
            )
            super().reset(seed=next((int(one) for one in seeds if one is not None), None))
        self._games.reset(which)
        return self._observations(), self._with_masks(self._position(), self._all)

    def step(self, actions: ArrayLike) -> tuple[Observed, Floats, Flags, Flags, Info]:
        """Each reward is for the side that took the action."""
        games = self._games
        movers = games.viewers.copy()
        blue = games.step(actions, restarts=self.autoreset_mode is AutoresetMode.NEXT_STEP)
        rewards, over, truncated, both, outcomes, forfeited = games.report(blue, movers)
        result = {"rewards": both, "outcome": outcomes, "illegal_action": forfeited}
        final: Info = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and over.any():
            last = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(over):
                last[index] = games.arrange(games.rows[index].copy())
            ended = self._with_masks(result | self._sides(), over.copy())
            final = self._with_masks({"final_obs": last, "final_info": ended}, over.copy())
            games.reset(over)
        info = self._with_masks(result | self._position(), self._all) | final
        return self._observations(), rewards, over, truncated, info

    def action_masks(self) -> Flags:
        """Which actions are legal in each game. In one that is over, only 0 is, and is ignored."""
        return self._games.masks.copy() if self._copies else self._games.masks

    def sample_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, picked uniformly by `np_random`."""
        return self._games.sample(self.np_random.bit_generator.random_raw())

    def game_state(self, index: int) -> State:
        """A copy of one game as it stands."""
        return self._games.state(index)

    def render(self) -> tuple[Any, ...] | None:
        """Text or an RGB array for each game, as `render_mode` says."""
        if self.render_mode is None:
            return None
        return tuple(self._renderer(self.game_state(index)) for index in range(self.num_envs))

    def _observations(self) -> Observed:
        games = self._games
        return games.arrange(games.rows.copy() if self._copies else games.rows)

    def _sides(self) -> Info:
        return {"to_move" if self._games.is_self_play else "side": self._games.viewers.copy()}

    def _position(self) -> Info:
        return {"action_mask": self.action_masks().view(np.int8), **self._sides()}

    @staticmethod
    def _with_masks(info: Info, which: Flags) -> Info:
        """Gymnasium marks the games that each key holds for, under that key with an underscore."""
        return info | {"_" + key: which for key in info}
