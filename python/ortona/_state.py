"""A game in progress."""

from __future__ import annotations

import json
import operator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ortona import _svg
from ortona._errors import IllegalActionError, InputError, RollNeededError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ortona import _core
    from ortona._dice import Dice
    from ortona._game import Game

_DONE, _ILLEGAL, _NEEDS_ROLL = range(3)
_ACTIONS_QUOTED = 8


@dataclass(frozen=True, kw_only=True)
class Unit:
    """A unit as it stands at one moment."""

    id: str  # As actions and events name it, such as "blue:1st Squad".
    name: str
    side: int
    type: str  # infantry, cavalry, gun, tracked, half_track or wheeled.
    quality: str
    points: int
    has_die: bool  # False for a spotter.
    figures: int  # 0 once it is lost. A vehicle is 1.
    starting_figures: int
    weapons: tuple[tuple[str, int], ...]  # Those it can still use, with how many.
    pins: int
    order: str | None
    position: tuple[float, float] | None  # Inches east and north. None off the table.
    storey: int | None  # From 1, in a building.
    facing: str | None  # For vehicles and fixed weapons.
    immobilised: bool
    places: tuple[tuple[str, int], ...]  # Each spot that it is on, with how many. Its own is first.
    aboard: str | None  # The id of the transport that it rides in.
    exited: bool  # Gone by the far edge in an envelopment, rather than lost.
    aim: int  # Aim tokens.
    officers_lost: int  # Under sixths.


class State:
    """Everything about a game that changes. It holds no dice. Get one from a `Game`."""

    __slots__ = ("_game", "_native")

    def __init__(self, game: Game, native: _core.State) -> None:
        self._game = game
        self._native = native

    @property
    def game(self) -> Game:
        """The game that this is a state of."""
        return self._game

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._native.is_over

    @property
    def to_move(self) -> int:
        """The side that decides now: 0 (blue) or 1 (red). It may decide many times running."""
        return self._native.to_move

    @property
    def returns(self) -> tuple[int, int]:
        """(1, -1) if blue won, (-1, 1) if red did, and otherwise (0, 0)."""
        outcome = self._native.outcome
        return outcome, -outcome

    @property
    def turn(self) -> int:
        """From 1. It is 0 during deployment."""
        return self._native.turn

    @property
    def choice(self) -> str | None:
        """What is being decided, such as "order" or "go_down". None once the game is over."""
        return None if self.is_over else self._native.choice

    @property
    def bag(self) -> tuple[int, int]:
        """Each side's order dice in the bag."""
        return self._native.bag

    @property
    def victory_points(self) -> tuple[int, int]:
        """What each side would score, were the game to end now."""
        blue, red = self._native.victory_points()
        return blue, red

    @property
    def units(self) -> list[Unit]:
        """Blue's units and then red's, lost ones included."""
        return [Unit(**unit) for unit in self._native.units()]

    def legal_actions(self) -> list[int]:
        """In rising order. Empty once the game is over."""
        return self._native.legal_actions()

    def action_name(self, action: int) -> str:
        """Such as "advance", "red:MMG team", "13,7", "Inn/2b" or "Inn/2b north window"."""
        name = self._native.action_name(self._action_id(action))
        if name is None:
            raise IllegalActionError(f"{action} is not an action of this game")
        return name

    def step(
        self, action: int | str, dice: Dice, *, events: list[dict[str, Any]] | None = None
    ) -> None:
        """Applies one decision, given by id or by name, and rolls on to the next.

        Args:
            action: One of `legal_actions`, or its name.
            dice: Where rolls come from.
            events: A list to which what happens is appended.

        Raises:
            IllegalActionError: The state and dice are unchanged.
            RollNeededError: Likewise.
        """
        action_id = self._action_id(action)
        result, reported = self._native.step(action_id, dice._native, events is not None)
        if result == _DONE:
            if events is not None:
                events.extend(json.loads(reported))
            return
        if result == _ILLEGAL:
            raise IllegalActionError(self._why_illegal(action_id))
        wanted = RollNeededError(*dice._native.wanted(self._game._native))
        if result == _NEEDS_ROLL:
            raise wanted
        raise InputError(f"one of the rolls {dice.rolls} is impossible: {wanted}")

    def observe(
        self, *, planes: bool = False, actions: bool = False
    ) -> dict[str, NDArray[np.float32]]:
        """The state as arrays, from the side of the player to move.

        There are always "units", "markers", "tokens", "rooms", "openings", "terrain"
        and "global". `planes` adds images of the table, and `actions` a row for each
        legal action. `Game.feature_names` names the features.
        """
        return self._native.observe(planes, actions)

    def copy(self) -> State:
        """An independent state of the same game."""
        return State(self._game, self._native.copy())

    def hash(self) -> int:
        """The same for equal states, in every process of one version of Ortona."""
        return self._native.hash()

    def to_json(self) -> str:
        """The state at any decision, for `Game.state_from_json`."""
        return self._native.to_json()

    def to_svg(self) -> str:
        """A picture of the table. A notebook shows it by itself."""
        return _svg.draw(self)

    def _action_id(self, action: int | str) -> int:
        number = (
            self._native.find_action(action) if isinstance(action, str) else operator.index(action)
        )
        if number is None or not 0 <= number < self._game.num_actions:
            raise IllegalActionError(f"{action!r} is not an action of this game")
        return number

    def _why_illegal(self, action: int) -> str:
        if self.is_over:
            return "the game is over"
        legal = self.legal_actions()
        options = "; ".join(self.action_name(option) for option in legal[:_ACTIONS_QUOTED])
        more = f" and {len(legal) - _ACTIONS_QUOTED} more" if len(legal) > _ACTIONS_QUOTED else ""
        name = self._native.action_name(action) or action
        return f"{name} is not legal: the choice is {self.choice}, among {options}{more}"

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self._game, self.to_json())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._game.setup_hash == other._game.setup_hash and self._native.equals(
            other._native
        )

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        side = ("blue", "red")[self.to_move]
        status = f"over {self.returns}" if self.is_over else f"{side} to choose {self.choice}"
        return f"<State of {self._game.name!r}, turn {self.turn}, {status}>"


def _restore(game: Game, text: str) -> State:
    return game.state_from_json(text)
