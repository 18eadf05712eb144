"""A game in progress."""

from __future__ import annotations

import json
import math
import operator
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal

from ortona import _core, _svg
from ortona._arguments import checked_side, to_json
from ortona._dice import Dice
from ortona._errors import IllegalActionError, InputError, RollNeededError
from ortona._records import Action, Objective, Odds, Place, Point, Unit, point_from, unit_from
from ortona._scene import Scene

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ortona._game import Game

_DONE, _ILLEGAL, _NEEDS_ROLL = range(3)
_ACTIONS_QUOTED = 8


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
        """What each side has scored. From the last turn on, units yet to arrive count as lost."""
        blue, red = self._native.victory_points()
        return blue, red

    @property
    def units(self) -> list[Unit]:
        """Blue's units and then red's, lost ones included."""
        return [unit_from(unit) for unit in self._native.units()]

    @property
    def actor(self) -> Unit | None:
        """The unit that the choice at hand is about, if it is about one."""
        name = None if self.is_over else self._native.actor
        return None if name is None else self.unit(name)

    @property
    def objectives(self) -> list[Objective]:
        """The map's objectives, with who holds each."""
        holders = {
            at: side for side, held in enumerate(self._native.scene()["held"]) for at in held
        }
        return [
            Objective(
                name=it["name"],
                position=point_from(it["at"]),
                radius=it["radius"],
                holder=holders.get(at),
            )
            for at, it in enumerate(self._game._facts["map"]["objectives"])
        ]

    def unit(self, unit: Unit | str) -> Unit:
        """A unit as it stands now, from an id such as "blue:1st Squad" or an older record."""
        return unit_from(self._native.unit(_id_of(unit)))

    def distance(self, start: Place, end: Place) -> float:
        """Inches between two places, seen from above.

        A place is a unit or its id, a spot's name, `(x, y)`, or `(x, y, storey)`. Here a
        point is taken as it is, while the other questions take the spot nearest to it.
        """
        return math.dist(self._point(start), self._point(end))

    def can_see(self, start: Place, end: Place) -> bool:
        """Whether there is a line of sight, with the smoke and damage that there is now."""
        return self.cover(start, end) is not None

    def cover(self, start: Place, end: Place) -> Literal["none", "soft", "hard"] | None:
        """The cover that terrain gives against a shot from `start`, or None if out of sight."""
        return _core.cover_between(self._native, self._spot(start), self._spot(end))

    def odds(self, firer: Unit | str, target: Unit | str, *, after: Place | None = None) -> Odds:
        """The exact odds of shooting every weapon that bears. `dice` is 0 if none does.

        A firer that has yet to take its order is taken to obey, and so to shed a pin.

        Args:
            firer: A unit or its id.
            target: Likewise. It is taken not to react.
            after: A place that the firer first Advances to. Whether it can is not checked.
        """
        first, second = _id_of(firer), _id_of(target)
        if self.unit(first) == self.unit(second):
            raise InputError(f"{first} cannot shoot at itself")
        spot = None if after is None else self._spot(after)
        return Odds(**_core.odds_on_table(self._native, first, second, spot))

    def decode(self, action: int | str) -> Action:
        """What an action, given by id or by name, means for the side to move."""
        number = self._action_id(action)
        return Action(
            id=number, name=self.action_name(number), **_core.decode(self._native, number)
        )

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
        self, action: int | str | Action, dice: Dice, *, events: list[dict[str, Any]] | None = None
    ) -> None:
        """Applies one decision, and rolls on to the next.

        Args:
            action: One of `legal_actions`, its name, or what `decode` makes of it.
            dice: Where rolls come from.
            events: A list to which what happens is appended.

        Raises:
            IllegalActionError: The state and dice are unchanged.
            RollNeededError: Likewise.
        """
        if not isinstance(dice, Dice):
            raise InputError(f"expected dice such as ortona.Dice(seed=7), not {dice!r}")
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
        self, *, planes: bool = False, actions: bool = False, side: int | None = None
    ) -> dict[str, NDArray[np.float32]]:
        """The state as arrays, from `side`, or else from the side of the player to move.

        There are always "units", "markers", "tokens", "rooms", "openings", "terrain"
        and "global". `planes` adds images of the table, and `actions` a row for each
        legal action. `Game.feature_names` names the features.
        """
        viewer = self.to_move if side is None else checked_side(side)
        return self._native.observe(viewer, planes, actions)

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
        return _svg.draw(Scene.of(self))

    def _spot(self, place: Place) -> int:
        if isinstance(place, Unit | str):
            return _core.locate(self._native, to_json([_id_of(place)]))
        point, storey = _coordinates(place)
        table = {"at": point} | ({} if storey is None else {"storey": storey})
        return _core.locate(self._native, to_json([table]))

    def _point(self, place: Place) -> Point:
        if not isinstance(place, Unit | str):
            return _coordinates(place)[0]
        point: Point = _core.describe_spot(self._native, self._spot(place))["position"]
        return point

    def _action_id(self, action: int | str | Action) -> int:
        if isinstance(action, str):
            number = self._native.find_action(action)
        elif isinstance(action, Action):
            number = action.id
        else:
            try:
                number = None if isinstance(action, bool) else operator.index(action)
            except TypeError:
                number = None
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


def _coordinates(place: object) -> tuple[Point, object]:
    """The point, and the storey if there is one."""
    match place.tolist() if hasattr(place, "tolist") else place:
        case (Real() as x, Real() as y, *rest) if len(rest) <= 1:
            if math.isfinite(x) and math.isfinite(y):
                return (float(x), float(y)), rest[0] if rest else None
    raise InputError(f"a place is a unit, a name, (x, y) or (x, y, storey), not {place!r}")


def _id_of(unit: Unit | str) -> str:
    if not isinstance(unit, Unit | str):
        raise InputError(f'expected a unit, or an id such as "blue:1st Squad", not {unit!r}')
    return unit.id if isinstance(unit, Unit) else unit


def _restore(game: Game, text: str) -> State:
    return game.state_from_json(text)
