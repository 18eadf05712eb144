"""One game against an opponent, for Gymnasium."""

from typing import Any, Unpack

import gymnasium
import numpy as np

from ortona._base.records import Action
from ortona._errors import InputError
from ortona._model.game import State
from ortona._model.layout import Flags, Observed
from ortona.rl._games import Games, Opponent, Scenarios
from ortona.rl._options import RENDER_MODES, Options, Settings, Side, side_asked, state_asked
from ortona.rl._render import Renderer
from ortona.rl._spaces import action_space, observation_space


class GymEnv(gymnasium.Env[Observed, Any]):
    """Get one from `gym_env` or `gymnasium.make`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        scenario: Scenarios = "village",
        *,
        opponent: Opponent = "tactician",
        side: Side = "either",
        **options: Unpack[Options],
    ) -> None:
        if opponent is None:
            raise InputError("gym_env needs an opponent. For self-play, use aec_env or vector_env")
        self._games = Games(scenario, Settings.of(options), opponent=opponent, side=side)
        self.observation_space = observation_space(self._games)
        self.action_space = action_space(self._games)
        self.render_mode = self._games.settings.render_mode
        self._renderer = Renderer(self.render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observed, dict[str, Any]]:
        """The option "side" holds until a reset gives another, or a seed. "state" is where this
        one episode starts."""
        self._games.reset(seeds=[seed], sides=[side_asked(options)], states=[state_asked(options)])
        super().reset(seed=None if seed is None else int(seed))
        return self._observation(), self._info()

    def step(self, action: Any) -> tuple[Observed, float, bool, bool, dict[str, Any]]:  # noqa: ANN401
        """Plays the action, and then the opponent's, up to the learner's next choice."""
        reward = float(self._games.step(action)[0]) * self._sign() + 0.0
        return self._observation(), reward, bool(self._games.over[0]), False, self._info()

    def action_masks(self) -> Flags:
        """Which actions are legal, as sb3-contrib asks for it."""
        return np.array(self._games.masks[0])

    def action_id(self, action: int | str | Action) -> int:
        """The id here of an action of `game_state()`. They differ only on padded tables."""
        return self._games.action_id(0, action)

    def action_name(self, action: int) -> str:
        """What an id here means, as `State.step` takes it."""
        return self._games.action_name(0, action)

    def game_state(self) -> State:
        """A copy of the game as it stands."""
        return self._games.state(0)

    def render(self) -> Any:  # noqa: ANN401
        """Text or an RGB array, as `render_mode` says."""
        return self._renderer(self.game_state())

    def _sign(self) -> int:
        return 1 - 2 * int(self._games.learners[0])

    def _observation(self) -> Observed:
        return self._games.arrange(self._games.rows[0].copy())

    def _info(self) -> dict[str, Any]:
        games = self._games
        return {
            "action_mask": games.masks[0].astype(np.int8),
            "side": int(games.learners[0]),
            "outcome": int(games.outcomes[0]) * self._sign(),
            "illegal_action": bool(games.forfeited[0]),
            **{name: rows[0] for name, rows in games.details(games.learners).items()},
        }
