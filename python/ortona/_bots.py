"""Players written in Python."""

import importlib
import importlib.util
import inspect
import re
import sys
import weakref
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol, runtime_checkable

from ortona import _core
from ortona._errors import IllegalActionError, InputError
from ortona._game import Game
from ortona._records import Action
from ortona._state import State

_REFERENCE = re.compile(r"(?P<module>.+\.py|\w+(\.\w+)*):(?P<name>[^\W\d]\w*)")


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

    def __init__(self, source: Bot | type[Bot]) -> None:
        self._source = source
        self._seated: weakref.WeakValueDictionary[int, Seat] = weakref.WeakValueDictionary()
        self._returning: dict[int, Bot] = {}

    def __call__(self, seed: int) -> Seat:
        bot = self._returning.pop(seed) if seed in self._returning else self._new(seed)
        self._seated[seed] = seat = Seat(bot)
        return seat

    def _new(self, seed: int) -> Bot:
        if not isinstance(self._source, type):
            return self._source
        make: Callable[..., Bot] = self._source
        # NumPy's older generators take no more than 32 bits.
        return make(seed=seed % 2**32) if "seed" in inspect.signature(make).parameters else make()

    def __reduce__(self) -> tuple[object, ...]:
        seated = {seed: seat.bot for seed, seat in self._seated.items()}
        return Bots, (self._source,), {"_returning": self._returning | seated}


def named_class(spec: str) -> type[Bot] | None:
    """The class that "module:Class" or "file.py:Class" names. None for a built-in agent."""
    found = _REFERENCE.fullmatch(spec)
    if found is None or found["module"].lower() in _core.AGENTS:
        return None
    bot: Any = getattr(_import(found["module"]), found["name"], None)
    if not (isinstance(bot, type) and issubclass(bot, Bot)):
        raise InputError(f"{found['module']} has no class {found['name']} with an act method")
    return bot


def _import(name: str) -> ModuleType:
    if name.endswith(".py"):
        return _import_file(Path(name))
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        raise InputError(f"{name} is neither an agent nor a Python module") from None


def _import_file(path: Path) -> ModuleType:
    name = f"ortona_bot_{path.stem}"
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise InputError(f"{path}: there is no such file")
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
