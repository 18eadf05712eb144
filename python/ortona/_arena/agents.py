"""The built-in agents, and anything else that can play."""

from __future__ import annotations

import functools
import re
import reprlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ortona import _core
from ortona._arena.bot_names import NamedClass, is_class_name
from ortona._arena.bots import Bot, Bots
from ortona._base.arguments import CONFIGS, checked_seed
from ortona._errors import InputError
from ortona._model.game import State

if TYPE_CHECKING:
    from collections.abc import Callable

    import numpy as np
    from numpy.typing import NDArray

    Evaluator = Callable[[NDArray[np.float32]], Any]

_NEURAL_AGENTS = ("policy", "zero", "easy", "normal", "hard", "best")
_WEIGHTS = re.compile(r'(?<=[:,])\s*weights\s*=((?:"[^"]*"|[^,])*)', re.IGNORECASE)
DEFAULT_WEIGHTS = str(Path(CONFIGS, "weights", "default.safetensors"))

Player = str | Bot | type[Bot]


class Agent:
    """A player. It is never given the dice. Get one from `agent`.

    A copy or a pickle of it goes on exactly as it would, even part-way through an activation.
    """

    def __init__(self, spec: str, seed: int, evaluator: Evaluator | None = None) -> None:
        self._spec = spec
        self._evaluator = evaluator
        self._maker = _maker_of(spec, evaluator)
        self._native = _core.Agent(self._maker, checked_seed(seed))

    def act(self, state: State) -> int:
        """Chooses one of the state's legal actions, and leaves the state as it is."""
        if not isinstance(state, State):
            raise InputError(f"an agent acts on a State, not on {reprlib.repr(state)}")
        return self._native.act(state._native)

    def __reduce__(self) -> tuple[object, ...]:
        return Agent, (self._spec, 0, self._evaluator), self._native.save()

    def __setstate__(self, memory: list[int]) -> None:
        self._native.restore(memory)

    def __repr__(self) -> str:
        return f"<Agent {self._spec}>"


def agent(spec: str, *, seed: int = 0, evaluator: Evaluator | None = None) -> Agent:
    """Makes an agent: random, greedy, tactician, shortlist, mcts, policy or zero.

    easy, normal, hard and best are levels of difficulty.

    Args:
        spec: Its name. Options follow a colon, as in "mcts:sims=400" or
            "zero:weights=best.safetensors,sims=64".
        seed: Decides its own randomness.
        evaluator: For mcts, in place of playouts: a function or PyTorch module from a batch of
            flat observations to a value for each, from -1 to 1 for the side to move.
    """
    return Agent(spec, seed, evaluator)


@dataclass(frozen=True)
class Entrant:
    """A player as the engine takes it. It pickles with any bots that are in a game."""

    name: str
    source: Agent | Bots
    is_shared: bool = False  # One object plays every game, so only one thread may use it.

    @property
    def maker(self) -> _core.AgentMaker:
        if isinstance(self.source, Agent):
            return self.source._maker
        return _core.AgentMaker.bot(self.source)


def entrant(player: Player) -> Entrant:
    if isinstance(player, str):
        return Entrant(player, Bots(NamedClass(player)) if is_class_name(player) else agent(player))
    if isinstance(player, Agent):
        return Entrant(player._spec, player)
    if not callable(getattr(player, "act", None)):
        raise InputError(
            f'expected an agent such as "tactician", or a bot with an act method, not {player!r}'
        )
    if isinstance(player, type):
        return Entrant(player.__name__, Bots(player))
    return Entrant(type(player).__name__, Bots(player), is_shared=True)


def is_neural(spec: str) -> bool:
    return spec.partition(":")[0].strip().lower() in _NEURAL_AGENTS


def weights_of(spec: str) -> Path | None:
    """The file that it names, if it does."""
    named = _WEIGHTS.search(spec)
    return Path(named[1].replace('"', "").strip()) if named else None


def with_weights(spec: str, file: Path) -> str:
    option = f'weights="{file}"'
    if _WEIGHTS.search(spec):
        return _WEIGHTS.sub(lambda _: option, spec)
    return f"{spec},{option}" if spec.partition(":")[2].strip() else f"{spec.rstrip(': ')}:{option}"


def _maker_of(spec: str, evaluator: Evaluator | None) -> _core.AgentMaker:
    if not isinstance(spec, str):
        raise InputError(f'expected the name of an agent, such as "tactician", not {spec!r}')
    if evaluator is not None:
        if not callable(evaluator):
            raise InputError(f"an evaluator is a function, not {evaluator!r}")
        from ortona._arena.evaluators import values_of

        return _core.AgentMaker.search_with(spec, functools.partial(values_of, evaluator))
    return _core.AgentMaker(spec, DEFAULT_WEIGHTS)
