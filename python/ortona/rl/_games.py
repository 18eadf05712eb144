"""A batch of games in the engine. Each adapter puts one library's conventions on it."""

import os
import secrets
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ortona import _core
from ortona._arena.entrants import Entrant, Player, entrant
from ortona._arena.policies import Caller, are_illegal, as_actions, is_policy
from ortona._base.arguments import Part, checked_threads, weighted, whole
from ortona._base.records import Action
from ortona._errors import IllegalActionError, InputError
from ortona._model.game import Game, State
from ortona._model.layout import Flags, Floats, Observed
from ortona._model.loading import loaded_once
from ortona._model.sources import padding_for, padding_of, source_for
from ortona.rl._options import TRAINING_SEEDS, Settings, Side, episode_seed, sides_code

_Scenario = Game | Part | Callable[[int], Game | Part]
Scenarios = _Scenario | Sequence[_Scenario | tuple[_Scenario, float]]
Opponent = Player | Sequence[Player | tuple[Player, float]] | None

_Starts = Sequence[_core.State | None]

_WAIT, _ACT, _RESTART = np.arange(3, dtype=np.uint8)

_BOTH_SIDES = 3
_MOST_GAMES = 65536
_MOST_EMPTY_EPISODES = 100
_NO_SIDE_IN_SELF_PLAY = "side needs an opponent: in self-play you play both sides"


_PICKLED = (
    *("settings", "size", "is_self_play", "drawn", "_sides", "_threads", "_is_seeded", "_is_ready"),
    *("_scenarios", "_scenario_weights", "_opponents", "_opponent_weights", "_numbers"),
)


def _start(state: State | None) -> _core.State | None:
    if state is None:
        return None
    if not isinstance(state, State):
        raise InputError(f"an episode starts from a State, not from {state!r}")
    if state.is_over:
        raise InputError("an episode cannot start from a game that is over")
    return state._native


class Games:
    """Between calls, each game is over or waits for the learner. In self-play that is both sides.

    The arrays have a row for each game, and are written in place.
    """

    def __init__(
        self,
        scenario: Scenarios,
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
        scenarios, self._scenario_weights = weighted("scenario", scenario)
        self._scenarios = list(map(loaded_once, scenarios))
        opponents, self._opponent_weights = weighted("opponent", opponent)
        # A bare policy is shown the batch's own rows.
        self._opponents: list[Caller | Entrant] = [
            Caller(it) if is_policy(it) else entrant(it)
            for it in opponents
            if not self.is_self_play
        ]
        # The columns of `draws` that a list decides.
        lists = {"scenario": scenario, "opponent": opponent}
        self.drawn = {
            name: at for at, (name, it) in enumerate(lists.items()) if isinstance(it, list | tuple)
        }
        self._threads = checked_threads(threads)
        self._numbers = np.zeros(self.size, np.int64)  # They tell a policy's games apart.
        self._is_seeded = np.zeros(self.size, np.bool_)  # By the user.
        self._is_ready = False
        self._build()

    def _build(self) -> None:
        settings = self.settings
        sources = list(map(source_for, self._scenarios))
        padding = padding_of(sources) if settings.pad_to is None else padding_for(settings.pad_to)
        makers = [it.maker(padding) if isinstance(it, Entrant) else None for it in self._opponents]
        is_shared = any(isinstance(it, Entrant) and it.is_shared for it in self._opponents)
        self._callers = {at: it for at, it in enumerate(self._opponents) if isinstance(it, Caller)}
        self._batch = _core.Batch(
            sources,
            self._scenario_weights,
            padding.frame,
            settings.native(is_varied=padding.is_varied),
            (settings.pool_size, settings.turnover_for(self.size)),
            _core.EnvOptions(
                makers, self._opponent_weights, settings.reward == "shaped", bool(settings.events)
            ),
            self.size,
            1 if is_shared else self._threads,
        )
        for index in range(self.size):
            self._batch.set_sides(index, self._sides)
        self._drawn_by: int | None = None  # The process that drew the other games' seeds.
        self._parts = self._batch.parts()
        self._game = next((it for it in self._scenarios if isinstance(it, Game)), None)
        self._attach()

    def _attach(self) -> None:
        # While these are set, they get a copy of each row and mask that is written.
        self.copies: tuple[Floats, Flags] | None = None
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
        self.draws: NDArray[np.int32] = arrays["draws"]
        self._events: NDArray[np.int32] = arrays["events"]
        self.events = self._events.copy()  # Of the last step, for blue and red.
        self._no_actions = np.zeros(self.size, np.int64)
        self._commands = np.zeros(self.size, np.uint8)  # Those last sent.

    def part(self, which: slice) -> "Games":
        """Some of the same games, which can be stepped while the others are looked at."""
        part = object.__new__(Games)
        vars(part).update(vars(self))
        part.size = which.stop - which.start
        part._batch = self._batch.part(which.start, part.size)
        part._numbers, part._is_seeded = self._numbers[which], self._is_seeded[which]
        part._attach()
        part.events = self.events[which].copy()
        return part

    def set_buffers(self, rows: Floats, masks: Flags) -> None:
        self._batch.set_buffers(rows, masks)
        self._attach()

    def arrange(self, rows: Floats) -> Observed:
        """Views of one row or of several, as the `observation` option asks."""
        return self.settings.arrange(self._parts, rows)

    def details(self, sides: NDArray[np.int8]) -> dict[str, NDArray[np.int32]]:
        """What only some environments put in `info`. Events are first those of `sides`."""
        details = {name: self.draws[:, at].copy() for name, at in self.drawn.items()}
        if self.settings.events:
            details["events"] = np.where(sides[:, None, None], self.events[:, ::-1], self.events)
        return details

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
        states: Sequence[State | None] = (),
    ) -> None:
        """Starts a new episode in some games, or in all.

        Args:
            which: The games. The seeds and sides of the others are not used.
            seeds: For each game. The first also decides all their later episodes, and the pool.
            sides: For each game. A side holds until the game is given another, or a seed.
            states: For each game, where this one episode starts.
        """
        if which is None:
            which = np.ones(self.size, np.bool_)
        elif not self._is_ready and not which.all():
            raise InputError("reset every game first, and again after a step that was cut short")
        given = {index: episode_seed(seed) for index, seed in enumerate(seeds) if seed is not None}
        asked = {index: sides_code(side) for index, side in enumerate(sides) if side is not None}
        if asked and self.is_self_play:
            raise InputError(_NO_SIDE_IN_SELF_PLAY)
        starts = [_start(it) if which[at] else None for at, it in enumerate(states)]
        self._batch.set_starts(starts or [None] * self.size)
        for index, seed in given.items():
            if which[index]:
                self._batch.seed(index, seed, next(iter(given.values())))
                self._is_seeded[index] = True
        for index, code in (dict.fromkeys(given, self._sides) | asked).items():
            if which[index]:
                self._batch.set_sides(index, code)
        self._run(np.where(which, _RESTART, _WAIT), self._no_actions, starts)

    def _draw_seeds(self) -> None:
        """For the games that were given none. Each copy and each forked process draws its own."""
        run_seed = secrets.choice(TRAINING_SEEDS)
        for index in np.flatnonzero(~self._is_seeded):
            self._batch.seed(int(index), secrets.choice(TRAINING_SEEDS), run_seed)
        self._drawn_by = os.getpid()

    def step(self, actions: ArrayLike, *, restarts: bool = False) -> Floats:
        """Acts in each game that is not over, and may restart the rest. Gives blue's rewards."""
        chosen = self._checked(actions)
        return self._run(self.over + _ACT if restarts else _ACT - self.over, chosen)

    def send(self, actions: ArrayLike) -> None:
        """Starts a `step` that restarts games, and leaves it to run until `receive`."""
        chosen = self._checked(actions).copy()
        self._commands = self.over + _ACT
        self._begin()
        self._batch.start(self._commands, chosen, self.copies)

    def receive(self) -> Floats:
        self._batch.finish()
        return self._end(self._commands)

    def abandon(self) -> None:
        """Ends any steps that were sent. Every game must then be reset."""
        self._batch.abandon()
        self._is_ready = False

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        if not self._is_ready:
            raise InputError("call reset first, and again after a step that was cut short")
        chosen = as_actions(actions, self.size)
        if self.settings.strict:
            self._check(chosen, np.flatnonzero(~self.over), "")
        return chosen

    def play_out(self, policy: Caller) -> None:
        """Plays every game to the end of its episode."""
        if not self._callers:  # Otherwise they were numbered as they began.
            self._number(~self.over)
        while not self.over.all():
            self.step(self._ask(policy, ~self.over))

    def _ask(self, policy: Caller, which: Flags) -> NDArray[np.int64]:
        actions = self._no_actions.copy()
        games = (self._numbers ^ self.viewers)[which]
        actions[which] = policy(self.arrange(self.rows[which]), self.masks[which], games)
        return actions

    def _number(self, which: Flags) -> None:
        if count := int(which.sum()):
            self._numbers[which] = np.random.default_rng().integers(2**63, size=count)

    def _run(
        self, commands: NDArray[np.uint8], actions: NDArray[np.int64], starts: _Starts = ()
    ) -> Floats:
        self._begin()
        self._batch.run(commands, actions, self.copies)
        return self._end(commands, starts)

    def _begin(self) -> None:
        if self._drawn_by != os.getpid():
            self._draw_seeds()
        self._is_ready = False

    def _end(self, commands: NDArray[np.uint8], starts: _Starts = ()) -> Floats:
        rewards = self._rewards.copy()
        if self.settings.events:
            self.events = self._events.copy()
        if self._callers:
            self._answer(commands == _RESTART, rewards, starts)
        self._is_ready = True
        return rewards

    def _answer(self, is_new: Flags, rewards: Floats, starts: _Starts) -> None:
        """Has Python opponents play on, in every game at once, until the learner is to move."""
        self._number(is_new)
        for _ in range(_MOST_EMPTY_EPISODES):
            while (waits := ~self.over & (self.viewers != self.learners)).any():
                actions = self._no_actions.copy()
                for number, policy in self._callers.items():
                    if (its_own := waits & (self.draws[:, 1] == number)).any():
                        actions += self._ask(policy, its_own)
                self._check(actions, np.flatnonzero(waits), "the opponent's ")
                self._batch.run(np.where(waits, _ACT, _WAIT), actions, self.copies)
                rewards += np.where(waits & ~is_new, self._rewards, 0)
                self.events[~is_new] += self._events[~is_new]
            if not (is_empty := is_new & self.over).any():
                return
            self._number(is_empty)
            self._batch.set_starts([it if is_empty[at] else None for at, it in enumerate(starts)])
            self._batch.run(np.where(is_empty, _RESTART, _WAIT), self._no_actions, self.copies)
        raise InputError("these games end before the learner has a choice to make")

    def _check(self, actions: NDArray[np.int64], games: NDArray[np.intp], whose: str) -> None:
        is_wrong = are_illegal(actions[games], self.masks, games)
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
        fields = {key: vars(self)[key] for key in _PICKLED}
        return fields, [self._batch.save(index) for index in range(self.size)]

    def __setstate__(self, saved: tuple[dict[str, Any], list[tuple[object, ...]]]) -> None:
        vars(self).update(saved[0])
        self._build()
        for index, slot in enumerate(saved[1]):
            self._batch.restore(index, slot)
