"""One episode of the text environment, and the scenarios and opponents that it is drawn from."""

import functools
import random
from typing import Any

from ortona import _core
from ortona._arena.entrants import Seating, entrant
from ortona._base.arguments import weighted
from ortona._errors import InputError
from ortona._model.dice import Dice
from ortona._model.game import Game, State
from ortona._model.loading import loaded_once
from ortona._model.sources import padding_of, source_for
from ortona.rl._dialogue import Asking, Dialogue, Question
from ortona.rl._games import Opponent, Scenarios
from ortona.rl._options import sides_code


class Fixtures:
    """An environment's scenarios and opponents. Either may be a list, with weights."""

    def __init__(self, scenario: Scenarios, opponent: Opponent) -> None:
        if opponent is None:
            raise InputError("text_env needs an opponent. Two of text_bot can play each other")
        given = {"scenario": scenario, "opponent": opponent}
        lists = {name: weighted(name, it) for name, it in given.items()}
        self.weights = {name: weights for name, (_, weights) in lists.items()}
        self.listed = [name for name, it in given.items() if isinstance(it, list | tuple)]
        self._opponents = list(map(entrant, lists["opponent"][0]))
        self._scenarios = list(map(loaded_once, lists["scenario"][0]))

    @functools.cached_property
    def seatings(self) -> list[Seating]:
        """For each scenario. A policy is shown what `gym_env` would show it."""
        sources = list(map(source_for, self._scenarios))
        padding = padding_of(sources) if any(it.is_policy for it in self._opponents) else None
        return [Seating.of(source, self._opponents, padding) for source in sources]

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "seatings"}


class Rival:
    """One of the opponents, in one episode. A copy of it goes on as it would."""

    def __init__(self, fixtures: Fixtures, index: int, seed: int) -> None:
        self._arguments = fixtures, index, seed
        self._native = _core.Agent(fixtures.seatings[0].seats[index][1], seed)

    def act(self, state: State) -> int:
        return self._native.act(state._native)

    def __reduce__(self) -> tuple[object, ...]:
        return Rival, self._arguments, self._native.save()

    def __setstate__(self, memory: list[int]) -> None:
        self._native.restore(memory)


class Episode:
    """Between calls it is over, or has a question for the learner."""

    def __init__(
        self, fixtures: Fixtures, asking: Asking, seed: int, sides: int, start: State | None
    ) -> None:
        chance = random.Random(seed)
        picks = {
            name: chance.choices(range(len(weights)), weights)[0]
            for name, weights in fixtures.weights.items()
        }
        self.drawn = {name: picks[name] for name in fixtures.listed}
        has_mover = start is not None and len(start.legal_actions()) > 1
        if start is None:
            source = fixtures.seatings[picks["scenario"]].source
            start = Game(source.game_of_pair(seed, 0)).new_state()
        self.state = start.copy()
        self.dialogue = Dialogue(asking, chance.getrandbits(64))
        self._rival = Rival(fixtures, picks["opponent"], chance.getrandbits(64))
        self._dice = Dice(seed)
        either = start.to_move if has_mover else chance.getrandbits(1)
        self.side = either if sides == sides_code("either") else sides
        self.question: Question | None = None
        self.refusal: str | None = None  # Why the learner has forfeited.
        self._play_on()

    @property
    def outcome(self) -> int:
        return self.state.returns[self.side] if self.refusal is None else -1

    def play(self, action: int) -> None:
        """The learner's action, and all that follows up to its next question."""
        self.state.step(action, self._dice)
        self._play_on()

    def _play_on(self) -> None:
        self.question = None
        while not self.state.is_over:
            player = self.dialogue.next if self.state.to_move == self.side else self._rival.act
            action = player(self.state)
            if isinstance(action, Question):
                self.question = action
                return
            self.state.step(action, self._dice)
