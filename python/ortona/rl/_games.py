"""A batch of games in the engine. Each adapter puts one library's conventions on it."""

import math
import os
import secrets
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ortona import _core
from ortona._arena.agents import Entrant, Player, entrant
from ortona._arena.bots import Bot
from ortona._arena.evaluators import as_array, evaluating
from ortona._base.arguments import CONFIGS, Part, checked_threads, whole
from ortona._base.records import Action
from ortona._errors import IllegalActionError, InputError
from ortona._model.game import Game, State
from ortona._model.loading import as_game, as_generator
from ortona.rl._options import TEST_SEEDS, TRAINING_SEEDS, Settings, Side, sides_code

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
# One vector, or a dict of arrays.
Observed = Any
# From a batch of observations and their masks to an action for each.
Policy = Callable[[Observed, Flags], Any]
Opponent = Player | Policy | None

_WAIT, _ACT, _RESTART = np.arange(3, dtype=np.uint8)
_WHOLE = np.dtype(np.int64)
_BOTH_SIDES = 3
_MOST_GAMES = 65536
_MOST_EMPTY_EPISODES = 100
_NO_SIDE_IN_SELF_PLAY = "side needs an opponent: in self-play you play both sides"


class Games:
    """Between calls, each game is over or waits for the learner. In self-play that is both sides.

    The arrays have a row for each game, and are written in place.
    """

    def __init__(
        self,
        scenario: Game | Part,
        settings: Settings,
        *,
        size: int = 1,
        opponent: Opponent = None,
        side: Side = "either",
        threads: int | None = 1,
    ) -> None:
        self.settings = settings
        self.size = whole("num_envs", size, 1, _MOST_GAMES)
        self.is_self_play = opponent is None
        if self.is_self_play and side != "either":
            raise InputError(_NO_SIDE_IN_SELF_PLAY)
        self._sides = _BOTH_SIDES if self.is_self_play else sides_code(side)
        self._source = as_generator(scenario) or as_game(scenario)
        self._threads = checked_threads(threads)
        self._policy: Policy | None = None
        self._entrant: Entrant | None = None
        if callable(opponent) and not isinstance(opponent, Bot | type):
            self._policy = opponent
        elif opponent is not None:
            self._entrant = entrant(opponent)
        self._is_seeded = np.zeros(self.size, np.bool_)  # By the user.
        self._is_ready = False
        self._build()

    def _build(self) -> None:
        settings = self.settings
        options = _core.EnvOptions(
            self._entrant.maker if self._entrant else None,
            settings.shortlist or 0,
            settings.layout == "planes",
            settings.reward == "shaped",
        )
        counts = self.size, 1 if self._entrant and self._entrant.is_shared else self._threads
        if isinstance(self._source, Game):
            self._batch = _core.Batch.always(self._source._native, options, *counts)
        else:
            pool = settings.pool_size, settings.turnover_for(self.size)
            self._batch = _core.Batch.generated(CONFIGS, self._source, pool, options, *counts)
        for index in range(self.size):
            self._batch.set_sides(index, self._sides)
        self._drawn_by: int | None = None  # The process that drew the other games' seeds.
        arrays = self._batch.arrays
        self.rows: Floats = arrays["observations"]
        self.masks: Flags = arrays["masks"]
        # The engine rewrites only what has changed, so it must find them as it left them.
        self.rows.flags.writeable = self.masks.flags.writeable = False
        self.over: Flags = arrays["over"]
        self.forfeited: Flags = arrays["forfeited"]
        self.outcomes: NDArray[np.int8] = arrays["outcomes"]  # Blue's.
        self.viewers: NDArray[np.int8] = arrays["viewers"]
        self.learners: NDArray[np.int8] = arrays["learners"]
        self._rewards: Floats = arrays["rewards"]
        self._parts = [part for part in self._batch.parts() if 0 not in part[2]]
        self._no_actions = np.zeros(self.size, np.int64)
        self._game: Game | None = self._source if isinstance(self._source, Game) else None

    @property
    def opponent_name(self) -> str:
        if self._entrant is not None:
            return self._entrant.name
        return getattr(self._policy, "__name__", type(self._policy).__name__)

    def arrange(self, rows: Floats) -> Observed:
        """Views of one row or of several, as the `observation` option asks."""
        layout = self.settings.layout
        if layout == "flat":
            return rows
        if layout == "shortlist":
            return rows[..., self._parts[-1][1] :]
        return {
            name: rows[..., at : at + math.prod(shape)].reshape(rows.shape[:-1] + shape)
            for name, at, shape in self._parts
        }

    def observe(self, index: int, side: int) -> Observed:
        return self.arrange(self._batch.observe(index, side))

    def state(self, index: int) -> State:
        native = self._batch.state(whole("index", index, 0, self.size - 1))
        if self._game is None or self._game._native.hash != native.game.hash:
            self._game = Game(native.game)
        return State(self._game, native)

    def action_id(self, index: int, action: int | str | Action) -> int:
        """The batch's id for an action of one game's `State`."""
        self._check_whole_game("action_id")
        own = self.state(index)._action_id(action)
        return self._batch.to_batch_id(index, own)

    def action_name(self, index: int, action: int) -> str:
        """What one of the batch's ids means in one game, as `State.step` takes it."""
        self._check_whole_game("action_name")
        state = self.state(index)
        own = self._batch.to_game_id(index, whole("action", action, 0, self.masks.shape[1] - 1))
        name = None if own is None else state._native.action_name(own)
        if name is None:
            raise IllegalActionError(f"{action} is not an action of this game")
        return name

    def _check_whole_game(self, method: str) -> None:
        if self.settings.shortlist:
            raise InputError(f"{method} does not apply to a shortlist, whose actions are its rows")

    def report(self, blue: Floats, movers: NDArray[np.int8]) -> tuple[NDArray[Any], ...]:
        """The movers' rewards, ends, truncations, both sides' rewards, outcomes and forfeits."""
        return self._batch.report(blue, movers)

    def sample(self, seed: int) -> NDArray[np.int64]:
        return self._batch.sample(seed)

    def reset(
        self,
        which: Flags | None = None,
        *,
        seeds: Sequence[int | None] = (),
        sides: Sequence[Side | None] = (),
    ) -> None:
        """Starts a new episode in some games, or in all.

        Args:
            which: The games. The seeds and sides of the others are not used.
            seeds: For each game. The first also decides all their later episodes, and the pool.
            sides: For each game. A side holds until the game is given another, or a seed.
        """
        if which is None:
            which = np.ones(self.size, np.bool_)
        elif not self._is_ready and not which.all():
            raise InputError("reset every game first, and again after a step that was cut short")
        given = {
            index: whole("seed", seed, 0, TEST_SEEDS[-1])
            for index, seed in enumerate(seeds)
            if seed is not None
        }
        asked = {index: sides_code(side) for index, side in enumerate(sides) if side is not None}
        if asked and self.is_self_play:
            raise InputError(_NO_SIDE_IN_SELF_PLAY)
        for index, seed in given.items():
            if which[index]:
                self._batch.seed(index, seed, next(iter(given.values())))
                self._is_seeded[index] = True
        for index, code in (dict.fromkeys(given, self._sides) | asked).items():
            if which[index]:
                self._batch.set_sides(index, code)
        self._run(np.where(which, _RESTART, _WAIT), self._no_actions)

    def _draw_seeds(self) -> None:
        """For the games that were given none. Each copy and each forked process draws its own."""
        run_seed = secrets.choice(TRAINING_SEEDS)
        for index in np.flatnonzero(~self._is_seeded):
            self._batch.seed(int(index), secrets.choice(TRAINING_SEEDS), run_seed)
        self._drawn_by = os.getpid()

    def step(self, actions: ArrayLike, *, restarts: bool = False) -> Floats:
        """Acts in each game that is not over, and may restart the rest. Gives blue's rewards."""
        if not self._is_ready:
            raise InputError("call reset first, and again after a step that was cut short")
        chosen = self._as_actions(actions, self.size)
        if self.settings.strict:
            self._check(chosen, np.flatnonzero(~self.over), "")
        return self._run(self.over + _ACT if restarts else _ACT - self.over, chosen)

    def play_out(self, policy: Policy) -> None:
        """Plays every game to the end of its episode."""
        while not self.over.all():
            self.step(self._ask(policy, ~self.over))

    def _ask(self, policy: Policy, which: Flags) -> NDArray[np.int64]:
        actions = self._no_actions.copy()
        with evaluating(policy):
            answer = policy(self.arrange(self.rows[which]), self.masks[which])
        actions[which] = self._as_actions(answer, int(which.sum()))
        return actions

    def _run(self, commands: NDArray[np.uint8], actions: NDArray[np.int64]) -> Floats:
        if self._drawn_by != os.getpid():
            self._draw_seeds()
        self._is_ready = False
        self._batch.run(commands, actions)
        rewards = self._rewards.copy()
        if self._policy is not None:
            self._answer(self._policy, commands == _RESTART, rewards)
        self._is_ready = True
        return rewards

    def _answer(self, policy: Policy, is_new: Flags, rewards: Floats) -> None:
        """Has a Python opponent play on, in every game at once, until the learner is to move."""
        for _ in range(_MOST_EMPTY_EPISODES):
            while (waits := ~self.over & (self.viewers != self.learners)).any():
                actions = self._ask(policy, waits)
                self._check(actions, np.flatnonzero(waits), "the opponent's ")
                self._batch.run(np.where(waits, _ACT, _WAIT), actions)
                rewards += np.where(waits & ~is_new, self._rewards, 0)
            if not (is_empty := is_new & self.over).any():
                return
            self._batch.run(np.where(is_empty, _RESTART, _WAIT), self._no_actions)
        raise InputError("these games end before the learner has a choice to make")

    @staticmethod
    def _as_actions(actions: ArrayLike, count: int) -> NDArray[np.int64]:
        array = actions if type(actions) is np.ndarray else as_array(actions)
        if array.size != count or array.dtype.kind not in "iu":
            raise InputError(
                f"expected {count} whole-number action{'s' * (count != 1)}, "
                f"not {array.dtype} of shape {array.shape}"
            )
        return array if array.ndim == 1 and array.dtype == _WHOLE else array.astype(_WHOLE).ravel()

    def _check(self, actions: NDArray[np.int64], games: NDArray[np.intp], whose: str) -> None:
        chosen = actions[games]
        within = chosen.clip(0, self.masks.shape[1] - 1)
        is_wrong = (chosen != within) | ~self.masks[games, within]
        if not is_wrong.any():
            return
        index = int(games[is_wrong][0])
        action = int(actions[index])
        if self.settings.shortlist:
            why = f"the shortlist holds {self.masks[index].sum()}"
        else:
            own = self._batch.to_game_id(index, max(-1, min(action, self.masks.shape[1])))
            why = "it is off the table" if own is None else self.state(index)._why_illegal(own)
        where = f" in game {index}" if self.size > 1 else ""
        raise IllegalActionError(f"{whose}action {action}{where}: {why}")

    def __getstate__(self) -> tuple[dict[str, Any], list[tuple[object, ...]]]:
        kept = ("settings", "size", "is_self_play", "_sides", "_source", "_threads", "_policy")
        fields = {key: vars(self)[key] for key in (*kept, "_entrant", "_is_seeded", "_is_ready")}
        return fields, [self._batch.save(index) for index in range(self.size)]

    def __setstate__(self, saved: tuple[dict[str, Any], list[tuple[object, ...]]]) -> None:
        vars(self).update(saved[0])
        self._build()
        for index, slot in enumerate(saved[1]):
            self._batch.restore(index, slot)
