"""A game and its states. Each gives the other, so they share a module."""

from __future__ import annotations

import functools
import json
import math
import operator
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, Unpack

from ortona import _core
from ortona._base.arguments import checked_side, to_json
from ortona._base.records import (
    Action,
    Building,
    Objective,
    Odds,
    Place,
    Terrain,
    Unit,
    point_from,
    unit_from,
)
from ortona._base.scene import Scene
from ortona._errors import IllegalActionError, InputError, RollNeededError
from ortona._model.dice import Dice
from ortona._model.layout import Flags, Layout, LayoutOptions, Observed
from ortona._model.places import id_of, point_of, spot_of
from ortona._render.account.whole import account
from ortona._render.svg import picture

if TYPE_CHECKING:
    pass

_DONE, _ILLEGAL, _NEEDS_ROLL = range(3)
_ACTIONS_QUOTED = 8


class Game:
    """A board, two armies, a mission and a ruleset. It never changes. Get one from `load`."""

    def __init__(self, native: _core.Game) -> None:
        self._native = native

    @functools.cached_property
    def _facts(self) -> dict[str, Any]:
        return self._native.facts()

    @property
    def name(self) -> str:
        """The scenario's title."""
        return str(self._facts["name"])

    @property
    def setup_hash(self) -> str:
        """Differs between any two set-ups, in map, armies, mission or rules."""
        return f"{self._native.hash:016x}"

    @property
    def unmodelled(self) -> tuple[str, ...]:
        """The special rules that its files name and the engine does not play."""
        return tuple(self._facts["unmodelled"])

    @property
    def num_actions(self) -> int:
        """The size of the action space. Every action is below it."""
        return self._native.num_actions

    @property
    def size(self) -> tuple[float, float]:
        """The table's width and depth in inches."""
        return self._facts["map"]["width"], self._facts["map"]["depth"]

    @property
    def terrain(self) -> list[Terrain]:
        """The woods, hedges, roads and so on."""
        return [
            Terrain(**piece | {"points": tuple(map(point_from, piece["points"]))})
            for piece in self._facts["map"]["terrain"]
        ]

    @property
    def buildings(self) -> list[Building]:
        """The buildings, with the names of their rooms."""
        rooms = self._facts["map"]["rooms"]
        return [
            Building(
                **house | {"rect": tuple(house["rect"])},
                rooms=tuple(it["name"] for it in rooms if it["building"] == index),
            )
            for index, house in enumerate(self._facts["map"]["buildings"])
        ]

    @property
    def feature_names(self) -> dict[str, list[str]]:
        """For each array of `State.observe` and `ortona.rl`, the names of its features."""
        return self._native.feature_names()

    def new_state(self) -> State:
        """The state before anything has happened, or the position that the game was loaded from.

        Unless that says whose die has been drawn, its one action is "begin", which draws one.
        """
        return State(self, _core.State(self._native))

    def position(
        self, units: Mapping[str, Mapping[str, Any]] | None = None, **keys: object
    ) -> State:
        """A moment between two activations, from the keys of a position file.

            game.position({"blue:1st Squad": {"at": (13, 7), "pins": 2}, ...}, turn=3)

        Args:
            units: For each unit's id, its place and condition.
            **keys: Such as `turn`, `to_move`, `others`, `breaches` and `tokens`.

        Raises:
            InputError: If the rules could not have led to it.
        """
        if not isinstance(units, Mapping | None) or not all(
            isinstance(entry, Mapping) for entry in (units or {}).values()
        ):
            raise InputError("units maps the id of each unit to a dict of its place and condition")
        entries = [{**entry, "name": name} for name, entry in (units or {}).items()]
        position = to_json({**keys, "units": entries})
        return State(self, _core.State.from_position(self._native, position))

    def state_from_json(self, text: str) -> State:
        """Reads what `State.to_json` wrote for the same map and armies."""
        return State(self, _core.State.from_json(self._native, text))

    def _repr_svg_(self) -> str:
        return self.new_state().to_svg()

    def __deepcopy__(self, memo: dict[int, object]) -> Game:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Game._unpickle, (self._native.expanded,)

    @classmethod
    def _unpickle(cls, expanded: str) -> Game:
        """A pickle names a method through its class, so it holds no private module's name."""
        return restore(expanded)

    def __repr__(self) -> str:
        return f"<Game {self.name!r} {self.setup_hash}>"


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
        """The objectives that are in play, with who holds each."""
        scene = self._native.scene()
        holders = {at: side for side, held in enumerate(scene["held"]) for at in held}
        return [
            Objective(
                name=it["name"],
                position=point_from(it["at"]),
                radius=it["radius"],
                holder=holders.get(at),
            )
            for at, it in enumerate(self._game._facts["map"]["objectives"])
            if at not in scene["left_out"]
        ]

    def unit(self, unit: Unit | str) -> Unit:
        """A unit as it stands now, from an id such as "blue:1st Squad" or an older record."""
        return unit_from(self._native.unit(id_of(unit)))

    def distance(self, start: Place, end: Place) -> float:
        """Inches between two places, seen from above.

        A place is a unit or its id, a spot's name, `(x, y)`, or `(x, y, storey)`. Here a
        point is taken as it is, while the other questions take the spot nearest to it.
        """
        return math.dist(point_of(self._native, start), point_of(self._native, end))

    def can_see(self, start: Place, end: Place) -> bool:
        """Whether there is a line of sight, with the smoke and damage that there is now."""
        return self.cover(start, end) is not None

    def cover(self, start: Place, end: Place) -> Literal["none", "soft", "hard"] | None:
        """The cover that terrain gives against a shot from `start`, or None if out of sight."""
        return _core.cover_between(
            self._native, spot_of(self._native, start), spot_of(self._native, end)
        )

    def odds(self, firer: Unit | str, target: Unit | str, *, after: Place | None = None) -> Odds:
        """The exact odds of shooting every weapon that bears. `dice` is 0 if none does.

        A firer that has yet to take its order is taken to obey, and so to shed a pin.

        Args:
            firer: A unit or its id.
            target: Likewise. It is taken not to react.
            after: A place that the firer first Advances to. Whether it can is not checked.
        """
        first, second = id_of(firer), id_of(target)
        if self.unit(first) == self.unit(second):
            raise InputError(f"{first} cannot shoot at itself")
        spot = None if after is None else spot_of(self._native, after)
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
        self, *, planes: bool = False, side: int | None = None, **layout: Unpack[LayoutOptions]
    ) -> Observed:
        """The state as arrays, from `side`, or else from the side of the player to move.

        With `observation`, `shortlist` or `pad_to`, they are exactly what an environment with
        these `LayoutOptions` would show.

        Otherwise there are always "units", "markers", "tokens", "rooms", "openings", "terrain"
        and "global". `planes` adds images of the table, and `actions` a row for each
        legal action. `Game.feature_names` names the features.
        """
        viewer = self.to_move if side is None else checked_side(side)
        if layout.keys() <= {"actions"}:
            return self._native.observe(viewer, planes, layout.get("actions", False))
        if planes:
            raise InputError('with the options of an environment, ask for observation="planes"')
        return Layout.of(layout).encoder(self._game).encode(self, viewer)[0]

    def action_mask(self, **layout: Unpack[LayoutOptions]) -> Flags:
        """Which actions are legal, as an environment with these `LayoutOptions` would show it."""
        return Layout.of(layout).encoder(self._game).encode(self)[1]

    def copy(self) -> State:
        """An independent state of the same game."""
        return State(self._game, self._native.copy())

    def as_seen_by(self, side: int) -> State:
        """A copy without what `side` may not know: the flanks of the other side's outflankers.

        Agents and bots are given this. In it, such a unit may come on by either flank.
        """
        return State(self._game, self._native.seen_by(checked_side(side)))

    def hash(self) -> int:
        """The same for equal states, in every process of one version of Ortona."""
        return self._native.hash()

    def to_json(self) -> str:
        """The state at any decision, for `Game.state_from_json`."""
        return self._native.to_json()

    def to_svg(self) -> str:
        """A picture of the table. A notebook shows it by itself."""
        return picture.draw(self._scene())

    def describe(self, side: int | None = None) -> str:
        """All that `side` may know, in words for a language model. By default, the side to move.

        It gives the rules in force, the table, the mission, both armies and the choice at hand.
        """
        viewer = self.to_move if side is None else checked_side(side)
        return account(self._native, self._game._facts, viewer)

    def _scene(self) -> Scene:
        return Scene(self._game._facts, self._native.scene())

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
        return self._game.state_from_json, (self.to_json(),)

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


@functools.lru_cache(maxsize=8)
def restore(expanded: str) -> Game:
    """Rebuilds a game. States that are unpickled one by one then share its tables."""
    return Game(_core.restore_game(expanded))
