"""The game for OpenSpiel, in which every die is a chance node."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
import pyspiel

from ortona._errors import IllegalActionError, InputError, RollNeededError
from ortona._model.dice import MOST_SIDES, Dice
from ortona._model.game import State
from ortona._model.loading import load
from ortona.rl._render import as_text

NAME = "ortona"
# Decisions and rolls, for each unit in each turn. It is far more than a game comes to.
_MOST_MOVES = 1000
# The chooser's own units, and then as many ids for the enemy's.
_UNIT_IDS = range(64, 128)

_game_type = functools.partial(
    pyspiel.GameType,
    short_name=NAME,
    long_name="Ortona",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"scenario": "village"},
)
_TYPE = _game_type(information=pyspiel.GameType.Information.PERFECT_INFORMATION)
_TYPE_WITH_SECRETS = _game_type(information=pyspiel.GameType.Information.IMPERFECT_INFORMATION)
_FLANKS = ("left", "right")


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Get one from `spiel_game` or `pyspiel.load_game`."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _TYPE.parameter_specification | (params or {})
        game = load(params["scenario"])
        self._start = _Moment(game.new_state())
        if self._start.state.choice == "begin":
            self._start = self._start.after(*self._start.state.legal_actions())
        info = pyspiel.GameInfo(
            num_distinct_actions=game.num_actions,
            max_chance_outcomes=MOST_SIDES,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=(game._facts["turns"] + 2) * len(self._start.state.units) * _MOST_MOVES,
        )
        has_secrets = "choice_flank" in game.feature_names["global"]
        super().__init__(_TYPE_WITH_SECRETS if has_secrets else _TYPE, info, params)

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._start)

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> _Observer:  # noqa: ANN401
        if params:
            raise InputError(f"observations take no parameters, not {params}")
        recalls = iig_obs_type is not None and iig_obs_type.perfect_recall
        return _Observer(self._start.state, recalls=recalls)

    def __reduce__(self) -> tuple[object, ...]:
        return SpielGame, (self.get_parameters(),)


class _Moment:
    """A decision, or an action that is paused at a roll. It never changes, so copies share it."""

    def __init__(
        self, state: State, steps: tuple[int, ...] = (), wanted: RollNeededError | None = None
    ) -> None:
        self.state = state
        self.steps = steps  # The action, and its rolls so far.
        self.wanted = wanted

    def after(self, step: int) -> _Moment:
        action, *rolls = steps = (*self.steps, step)
        state = self.state.copy()
        try:
            state.step(action, Dice(rolls=rolls))
        except RollNeededError as wanted:
            return _Moment(self.state, steps, wanted.with_traceback(None))
        return _Moment(state)

    @functools.cached_property
    def text(self) -> str:
        table = as_text(self.state, colours=False)
        if self.wanted is None:
            return table
        action, *rolls = self.steps
        name = "a flank" if self.state.choice == "flank" else self.state.action_name(action)
        return f"{table}After {name} and rolls {rolls}, {self.wanted}\n"

    def __deepcopy__(self, memo: dict[int, object]) -> _Moment:
        return self


class SpielState(pyspiel.State):  # type: ignore[misc]
    """Chance outcome k is a roll of k + 1. For the bag, 0 draws a blue die and 1 a red one."""

    def __init__(self, game: SpielGame, moment: _Moment) -> None:
        super().__init__(game)
        self._moment = moment

    def game_state(self) -> State:
        """A copy of the game at its last decision."""
        return self._moment.state.copy()

    def current_player(self) -> int:
        if self._moment.wanted is not None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.is_terminal() else self._moment.state.to_move

    def is_terminal(self) -> bool:
        return self._moment.state.is_over

    def returns(self) -> list[float]:
        return [float(value) for value in self._moment.state.returns]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        weights = self._moment.wanted.weights if self._moment.wanted else ()
        return [(index, weight / sum(weights)) for index, weight in enumerate(weights) if weight]

    def _legal_actions(self, player: int) -> list[int]:
        return self._moment.state.legal_actions()

    def _apply_action(self, action: int) -> None:
        if self._moment.wanted is None:
            self._moment = self._moment.after(action)
        elif action in dict(self.chance_outcomes()):
            self._moment = self._moment.after(action + 1)
        else:
            raise IllegalActionError(f"outcome {action} is impossible: {self._moment.wanted}")

    def _action_to_string(self, player: int, action: int) -> str:
        wanted = self._moment.wanted
        if player == pyspiel.PlayerId.CHANCE:
            return f"{wanted.purpose if wanted else 'roll'} {action + 1}"
        state, own = self._moment.state, action
        if action in _UNIT_IDS and player != state.to_move:
            own = _UNIT_IDS[_UNIT_IDS.index(action) - len(_UNIT_IDS) // 2]
        return state._native.action_name(own) or f"unused {action}"

    def __str__(self) -> str:
        return self._moment.text


class _Observer:
    """The flat observation. At a chance node it is that of the last decision."""

    def __init__(self, start: State, *, recalls: bool) -> None:
        self._recalls = recalls
        self._flanks = {start._action_id(name) for name in _FLANKS}
        parts = {name: part for name, part in start.observe().items() if part.size > 0}
        ends = np.cumsum([part.size for part in parts.values()])
        self.tensor = np.zeros(ends[-1], np.float32)
        self.dict = {
            name: self.tensor[end - part.size : end].reshape(part.shape)
            for (name, part), end in zip(parts.items(), ends, strict=True)
        }

    def set_from(self, state: SpielState, player: int) -> None:
        parts = state._moment.state.observe(side=player)
        for name, view in self.dict.items():
            view[...] = parts[name]

    def string_from(self, state: SpielState, player: int) -> str:
        if self._recalls:
            return ", ".join(
                "?" if it.player == 1 - player and it.action in self._flanks else str(it.action)
                for it in state.full_history()
            )
        now, steps = state._moment.state, list(state._moment.steps)
        if steps and now.choice == "flank" and now.to_move != player:
            steps[0] = min(self._flanks)
        return f"{now.as_seen_by(player).to_json()} {steps}"


pyspiel.register_game(_TYPE, SpielGame)
