"""One game with both sides to play, for PettingZoo."""

from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ortona._base.records import Action
from ortona._model.game import State
from ortona._model.layout import Observed
from ortona.rl._games import Games, Scenarios
from ortona.rl._options import RENDER_MODES, Options, Settings, side_asked, state_asked
from ortona.rl._render import Frame, Renderer
from ortona.rl._spaces import action_space, observation_space

_PLAYERS = ("player_0", "player_1")


class AecEnv(AECEnv):  # type: ignore[misc]
    """Get one from `aec_env`. Blue is "player_0". One side may act many times running."""

    metadata = {  # noqa: RUF012
        "name": "ortona_v1",
        "render_modes": RENDER_MODES,
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(self, scenario: Scenarios = "village", **options: Unpack[Options]) -> None:
        super().__init__()
        self._games = games = Games(scenario, Settings.of(options))
        self.render_mode = games.settings.render_mode
        self._renderer = Renderer(self.render_mode)
        self.possible_agents = list(_PLAYERS)
        self.action_spaces = {player: action_space(games) for player in _PLAYERS}
        self.observation_spaces = {
            player: spaces.Dict(
                observation=observation_space(games),
                action_mask=spaces.Box(0, 1, games.masks.shape[1:], np.int8),
            )
            for player in _PLAYERS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A dict of "observation" and "action_mask"."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same for both sides."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The one option is "state". It refuses other environments', and ignores the rest."""
        self._games.reset(seeds=[seed], sides=[side_asked(options)], states=[state_asked(options)])
        self.agents = list(_PLAYERS)
        self.rewards = dict.fromkeys(_PLAYERS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_PLAYERS, 0.0)
        self.terminations = dict.fromkeys(_PLAYERS, False)
        self.truncations = dict.fromkeys(_PLAYERS, False)
        self.infos: dict[str, dict[str, Any]] = self._details()
        self.agent_selection = _PLAYERS[self._games.viewers[0]]

    def step(self, action: int | None) -> None:
        """Once the game is over, each player takes the action None."""
        games = self._games
        if games.over[0]:
            self._was_dead_step(action)
            return
        blue = float(games.step(np.asarray(action))[0])
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = dict(zip(_PLAYERS, (blue, 0.0 - blue), strict=True))
        self._accumulate_rewards()
        self.infos = self._details()
        if games.over[0]:
            self.terminations = dict.fromkeys(_PLAYERS, True)
            for player, sign in zip(_PLAYERS, (1, -1), strict=True):
                self.infos[player] |= {
                    "outcome": sign * int(games.outcomes[0]),
                    "illegal_action": bool(games.forfeited[0]) and player == self.agent_selection,
                }
        self.agent_selection = _PLAYERS[games.viewers[0]]

    def _details(self) -> dict[str, dict[str, Any]]:
        details = (self._games.details(np.full(1, side, np.int8)) for side in (0, 1))
        return {
            player: {name: rows[0] for name, rows in own.items()}
            for player, own in zip(_PLAYERS, details, strict=True)
        }

    def observe(self, agent: str) -> dict[str, Observed]:
        """From that player's side. Its mask is empty unless it is to move."""
        games, side = self._games, _PLAYERS.index(agent)
        is_to_move = side == games.viewers[0] and not games.over[0]
        return {
            "observation": games.observe(0, side),
            "action_mask": (games.masks[0] & is_to_move).astype(np.int8),
        }

    def action_id(self, action: int | str | Action) -> int:
        """The id here of an action of `game_state()`. They differ only on padded tables."""
        return self._games.action_id(0, action)

    def action_name(self, action: int) -> str:
        """What an id here means, as `State.step` takes it."""
        return self._games.action_name(0, action)

    def game_state(self) -> State:
        """A copy of the game as it stands."""
        return self._games.state(0)

    def render(self) -> Frame | None:
        """Text or an RGB array, as `render_mode` says."""
        return self._renderer(self.game_state())

    def close(self) -> None:
        """There is nothing to release."""
