"""Many games at once, for Gymnasium."""

import atexit
import functools
import weakref
from collections.abc import Sequence, Sized
from typing import Any, Unpack, cast

import numpy as np
from gymnasium import Space
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ortona._base.arguments import one_of, whole
from ortona._base.records import Action
from ortona._errors import InputError
from ortona._model.game import State
from ortona._model.layout import Flags, Observed
from ortona.rl._buffers import viewed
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
from ortona.rl._pipeline import Pipeline
from ortona.rl._render import Renderer
from ortona.rl._spaces import action_space, observation_space
from ortona.rl._stepper import Info, Result, Stepper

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
        batch_size: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        name = _NAMES.get(autoreset_mode, autoreset_mode)
        one_of("autoreset_mode", name, _MODES)
        self.autoreset_mode = _MODES[str(name)]
        settings = Settings.of(options)
        self._games = games = Games(
            scenario, settings, size=num_envs, opponent=opponent, side=side, threads=threads
        )
        self.batch_size = (
            games.size if batch_size is None else whole("batch_size", batch_size, 1, games.size)
        )
        if games.size % self.batch_size != 0:
            raise InputError(
                f"batch_size must divide num_envs, and {batch_size} does not divide {games.size}"
            )
        self._stepper = Stepper(games, EpisodeTotals(games.size), self.autoreset_mode, copies=copy)
        self._pipeline = Pipeline(self._stepper, self.batch_size)
        self._renderer = Renderer(settings.render_mode)
        self._all = np.ones(games.size, np.bool_)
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
        states = self._for_each("states", state_asked(rest))
        if not which.all():
            self._pipeline.check_idle()
        self._pipeline.clear()
        games.copies = None
        games.reset(which, seeds=seeds, sides=sides, states=states)
        super().reset(seed=next((int(one) for one in seeds if one is not None), None))
        observations, *_, info = self._stepper.after_reset(which)
        return observations, info

    def step(self, actions: ArrayLike) -> Result:
        """Each reward is for the side that took the action."""
        self._pipeline.check_idle()
        return self._stepper.step(actions)

    def async_reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> None:
        """As `reset`, but `recv` gives the results, `batch_size` games at a time."""
        self._check_async()
        if "reset_mask" in (options or {}):
            raise InputError("async_reset resets every game, so it takes no reset_mask")
        self.reset(seed=seed, options=options)
        self._pipeline.show_reset()

    def send(self, actions: ArrayLike, env_id: ArrayLike | None = None) -> None:
        """Starts to step some games in the background, and returns at once.

        Args:
            actions: One for each of those games.
            env_id: An `info["env_id"]` from `recv`. By default, the games that have waited longest.
        """
        self._check_async()
        self._pipeline.send(actions, env_id)

    def recv(self) -> Result:
        """Waits for the games that were sent first, and gives what `step` would for them.

        `info["env_id"]` says which they are.
        """
        return self._pipeline.recv()

    @property
    def buffer_shapes(self) -> dict[str, tuple[int, ...]]:
        """Those of the two arguments of `set_buffers`."""
        return {"observations": self._games.rows.shape, "masks": self._games.masks.shape}

    def set_buffers(self, observations: object, masks: object) -> None:
        """From now on, keeps the observations and masks in the caller's arrays or CPU tensors.

        They are float32 and bool. Only what changes is written again, so never write to them.
        """
        self._pipeline.check_idle()
        games = self._games
        arrays = (
            viewed("observations", observations, games.rows),
            viewed("masks", masks, games.masks),
        )
        if np.may_share_memory(*arrays):
            raise InputError("observations and masks must not overlap")
        games.set_buffers(*arrays)
        self._pipeline.clear()

    def arrange(self, rows: Any) -> Any:  # noqa: ANN401
        """Views of rows from such a buffer, in an array or a tensor, as observations are given."""
        return self._games.arrange(rows)

    def action_masks(self) -> Flags:
        """Which actions are legal in each game. In one that is over, only 0 is, and is ignored."""
        self._pipeline.check_idle()
        return self._games.masks.copy() if self._stepper.copies else self._games.masks

    def sample_actions(self, env_id: ArrayLike | None = None) -> NDArray[np.int64]:
        """A legal action for each game, or each of `env_id`, picked uniformly by `np_random`."""
        seed = self.np_random.bit_generator.random_raw()
        return self._games.sample(seed) if env_id is None else self._pipeline.sample(env_id, seed)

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

    def _check_async(self) -> None:
        if self.autoreset_mode is not AutoresetMode.NEXT_STEP:
            raise InputError('send and recv need autoreset_mode="next_step"')
        _SENDERS.add(self)

    def close_extras(self, **_: object) -> None:
        self._pipeline.clear()

    def __getstate__(self) -> dict[str, Any]:
        self._pipeline.settle()
        return vars(self)


# An opponent in Python must not be in the middle of a step when the interpreter stops.
_SENDERS: weakref.WeakSet[GamesEnv] = weakref.WeakSet()


@atexit.register
def _end_steps() -> None:
    for env in _SENDERS:
        env.close_extras()
