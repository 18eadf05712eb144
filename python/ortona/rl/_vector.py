"""Many games at once, for Gymnasium."""

import functools
from collections.abc import Sequence, Sized
from typing import Any, Unpack, cast

import numpy as np
from gymnasium import Space
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ortona._base.arguments import one_of
from ortona._base.records import Action
from ortona._errors import InputError
from ortona._model.game import State
from ortona._model.layout import Flags, Floats, Observed
from ortona.rl._episodes import EpisodeTotals
from ortona.rl._games import Games, Opponent, Scenarios
from ortona.rl._options import (
    RENDER_MODES,
    Options,
    Settings,
    Side,
    seeds_from,
    side_asked,
    state_asked,
)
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
        scenario: Scenarios = "village",
        num_envs: int = 64,
        *,
        opponent: Opponent = None,
        side: Side = "either",
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = "next_step",
        copy: bool = True,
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
        self._totals = EpisodeTotals(games.size)  # Blue's, in self-play.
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
        """Game i's first episode takes `seed + i`, or its own seed from a list.

        The options are "reset_mask", and "side" and "state", each for all the games or as a list.
        """
        games, rest = self._games, dict(options or {})
        which = np.array(rest.pop("reset_mask", self._all))
        if which.shape != self._all.shape or which.dtype != np.bool_:
            raise InputError(f"reset_mask must be {self.num_envs} booleans")
        if seed is not None and not isinstance(seed, Sized):
            seed = seeds_from(seed, self.num_envs)
        seeds = self._for_each("seeds", seed)
        sides = self._for_each("sides", side_asked(rest))
        games.reset(
            which, seeds=seeds, sides=sides, states=self._for_each("states", state_asked(rest))
        )
        super().reset(seed=next((int(one) for one in seeds if one is not None), None))
        self._totals.take(which)
        result = self._result(np.zeros(self.num_envs, np.float32), games.viewers)[-1]
        return self._observations(), self._with_masks(result | self._position(), which)

    def step(self, actions: ArrayLike) -> tuple[Observed, Floats, Flags, Flags, Info]:
        """Each reward is for the side that took the action."""
        games = self._games
        movers, acted = games.viewers.copy(), ~games.over
        blue = games.step(actions, restarts=self.autoreset_mode is AutoresetMode.NEXT_STEP)
        rewards, over, truncated, result = self._result(blue, movers)
        ends: Info = {}
        if games.is_self_play:
            self._totals.add(blue, acted)
            if (ended := over & acted).any():
                ends = {"episode": self._totals.take(ended), "_episode": ended}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and over.any():
            ends |= self._final(result, over)
            games.reset(over)
        info = self._with_masks(result | self._position(), self._all) | ends
        return self._observations(), rewards, over, truncated, info

    def action_masks(self) -> Flags:
        """Which actions are legal in each game. In one that is over, only 0 is, and is ignored."""
        return self._games.masks.copy() if self._copies else self._games.masks

    def sample_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, picked uniformly by `np_random`."""
        return self._games.sample(self.np_random.bit_generator.random_raw())

    def action_id(self, index: int, action: int | str | Action) -> int:
        """The id here of an action of `game_state(index)`. They differ only on padded tables."""
        return self._games.action_id(index, action)

    def action_name(self, index: int, action: int) -> str:
        """What an id here means in one game, as `State.step` takes it."""
        return self._games.action_name(index, action)

    def game_state(self, index: int) -> State:
        """A copy of one game as it stands."""
        return self._games.state(index)

    def render(self) -> tuple[Any, ...] | None:
        """Text or an RGB array for each game, as `render_mode` says."""
        if self.render_mode is None:
            return None
        return tuple(self._renderer(self.game_state(index)) for index in range(self.num_envs))

    def _for_each(self, name: str, given: Any) -> Sequence[Any]:  # noqa: ANN401
        if isinstance(given, str) or not isinstance(given, Sized):
            return [given] * self.num_envs
        if len(given) != self.num_envs:
            raise InputError(f"expected {self.num_envs} {name}, not {len(given)}")
        return cast("Sequence[Any]", given)

    def _result(self, blue: Floats, movers: NDArray[np.int8]) -> tuple[Floats, Flags, Flags, Info]:
        rewards, over, truncated, both, outcomes, forfeited = self._games.report(blue, movers)
        info = {"rewards": both, "outcome": outcomes, "illegal_action": forfeited}
        return rewards, over, truncated, info | self._games.details(movers)

    def _final(self, result: Info, over: Flags) -> Info:
        """The last observation and info of each game that is over. The other rows are empty."""
        observations = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(over):
            observations[index] = self._games.arrange(self._games.rows[index].copy())
        info = {key: rows.copy() for key, rows in (result | self._position()).items()}
        for rows in info.values():
            rows[~over] = 0
        final = {"final_obs": observations, "final_info": self._with_masks(info, over)}
        return self._with_masks(final, over)

    def _observations(self) -> Observed:
        games = self._games
        return games.arrange(games.rows.copy() if self._copies else games.rows)

    def _position(self) -> Info:
        whose = "to_move" if self._games.is_self_play else "side"
        return {"action_mask": self.action_masks().view(np.int8), whose: self._games.viewers.copy()}

    @staticmethod
    def _with_masks(info: Info, which: Flags) -> Info:
        """Gymnasium marks the games that each key holds for, under that key with an underscore."""
        return info | {"_" + key: which.copy() for key in info}
