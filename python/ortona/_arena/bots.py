"""Players written in Python."""

import inspect
import weakref
from collections.abc import Callable
from typing import Any, Protocol, runtime_checkable

from ortona import _core
from ortona._arena.bot_names import Named
from ortona._base.records import Action
from ortona._errors import IllegalActionError, InputError
from ortona._model.game import Game, State


@runtime_checkable
class Bot(Protocol):
    """Any class with this method. If its constructor takes a `seed`, it is given one."""

    def act(self, state: State) -> int | str | Action:
        """Chooses a legal action. The state is a copy, which it may step or keep."""
        ...


class Seat:
    """One bot in one game, as the engine calls it."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._game: Game | None = None

    def __call__(self, native: _core.State) -> int:
        if self._game is None or self._game._native is not native.game:
            self._game = Game(native.game)
        state = State(self._game, native)
        answer = self.bot.act(state.copy())
        try:
            action = state._action_id(answer)
            if action not in native.legal_actions():
                raise IllegalActionError(state._why_illegal(action))
        except IllegalActionError as error:
            raise IllegalActionError(f"{type(self.bot).__name__}.act: {error}") from None
        return action


class Bots:
    """Seats one bot in every game, or a new one of a class in each. Those seated pickle too."""

    def __init__(self, source: Bot | type[Bot] | Named) -> None:
        self._source = source
        bot: Any = source.found if isinstance(source, Named) else source
        self.bot = bot  # Or its class.
        self._new = _constructor(bot) if isinstance(bot, type) else lambda _: bot
        self._seated: weakref.WeakValueDictionary[int, Seat] = weakref.WeakValueDictionary()
        self._returning: dict[int, Bot] = {}

    def __call__(self, seed: int) -> Seat:
        bot = self._returning.pop(seed) if seed in self._returning else self._new(seed)
        self._seated[seed] = seat = Seat(bot)
        return seat

    def __reduce__(self) -> tuple[object, ...]:
        seated = {seed: seat.bot for seed, seat in self._seated.items()}
        return Bots, (self._source,), {"_returning": self._returning | seated}


def _constructor(make: Callable[..., Bot]) -> Callable[[int], Bot]:
    """From a seed to a new bot of the class."""
    try:
        signature = inspect.signature(make)
    except ValueError:  # It inherits the constructor of a built-in type.
        return lambda _: make()
    keywords = ["seed"] if "seed" in signature.parameters else []
    try:
        signature.bind(**dict.fromkeys(keywords))
    except TypeError as error:
        raise InputError(
            f"the constructor of {make.__name__} can need nothing but a seed: {error}"
        ) from None
    # NumPy's older generators take no more than 32 bits.
    return lambda seed: make(**dict.fromkeys(keywords, seed % 2**32))
