"""Who may play in the page: its own list, and the players that a user adds to that."""

import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ortona import _core
from ortona._arena.entrants import Entrant, entrant
from ortona._errors import InputError
from ortona._model.game import State

_LONGEST_NAME = 40

Guests = Mapping[str, Entrant]
# Each agent that may play, and what the page calls it.
OPPONENTS = {
    "easy": "Easy",
    "normal": "Normal",
    "hard": "Hard",
    "best": "Best",
    "greedy": "Greedy (scripted)",
    "tactician": "Tactician (scripted)",
    "mcts": "Search, with no network",
    "random": "Random",
}


def invited(options: Sequence[str]) -> Guests:
    """From options of the form NAME=SPEC."""
    guests: dict[str, Entrant] = {}
    for option in options:
        name, _, spec = (part.strip() for part in option.partition("="))
        if not (spec and name.isprintable() and 0 < len(name) <= _LONGEST_NAME) or ":" in name:
            raise InputError(
                f"--agent takes a name of up to {_LONGEST_NAME} characters and a player, "
                f"as in Mine=zero:weights=best.safetensors, not {option!r}"
            )
        if name in guests or name.lower() in (*_core.AGENTS, "human"):
            raise InputError(f"there is already a player called {name}")
        guests[name] = entrant(spec)
    return guests


@dataclass(frozen=True)
class Seats:
    """The guests in one game. Each keeps its memory for as long as the game stays open."""

    guests: Guests = field(default_factory=dict)
    _minds: dict[int, _core.Agent] = field(default_factory=dict, init=False)

    def act(self, name: str, state: State, seed: int) -> int:
        try:
            if state.to_move not in self._minds:
                self._minds[state.to_move] = _core.Agent(self.guests[name].maker(), seed)
            return self._minds[state.to_move].act(state._native)
        except Exception as error:  # It is the user's own code, so they need to see where.
            traceback.print_exception(error)
            raise InputError(f"{name} has failed: {type(error).__name__}: {error}") from None
