"""Loading a scenario."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

from ortona import _core
from ortona._arguments import CONFIGS, Part, nested, to_json
from ortona._errors import InputError
from ortona._records import Building, Terrain, point_from
from ortona._state import State

# An army for a scenario whose point is something else. It needs no place on the table.
BYSTANDER = {"units": [{"figures": [{"weapon": "rifle"}], "arrives": "first_wave"}]}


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
        return _core.feature_names()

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

    def __deepcopy__(self, memo: dict[int, object]) -> "Game":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return restore, (self._native.expanded,)

    def __repr__(self) -> str:
        return f"<Game {self.name!r} {self.setup_hash}>"


@functools.lru_cache(maxsize=8)
def restore(expanded: str) -> Game:
    """Rebuilds a game. States that are unpickled one by one then share its tables."""
    return Game(_core.restore_game(expanded))


def load(
    scenario: Part = "village",
    *,
    rules: Part | None = None,
    map: Part | None = None,  # noqa: A002
    armies: Sequence[Part] | None = None,
    mission: Part | None = None,
) -> Game:
    """Loads a scenario, with any of its parts replaced.

    Each part is a shipped name, a path, or a dict of what a file would hold. A
    dict changes the scenario's own rules, map or mission, unless it has an
    "extend" key: `rules={"fubar": False, "to_hit.down": -2}`. The
    scenario or map may also be "generated:SEED". A position file loads as its
    scenario, and `new_state` then gives the position.

    Raises:
        InputError: With the file, line and cause.
    """
    document = changed(scenario, rules=rules, map=map, armies=armies, mission=mission)
    return Game(_core.load_game(CONFIGS, to_json(document)))


def changed(scenario: Part, **parts: Part | Sequence[Part] | None) -> Part:
    """The scenario with those of `parts` that are given."""
    changes = {key: part for key, part in parts.items() if part is not None}
    if isinstance(changes.get("armies"), str):
        raise InputError("armies takes two armies, blue's and red's")
    if isinstance(rules := changes.get("rules"), Mapping):
        changes["rules"] = nested(rules)
    return {"extend": scenario, **changes} if changes else scenario


def scenarios() -> list[str]:
    """The names of the shipped scenarios."""
    return _core.shipped(CONFIGS, "scenario")


def as_generator(scenario: Game | Part) -> str | None:
    """For "generated", with or without changes, the document that each new game extends."""
    if isinstance(scenario, Game):
        return None
    document = to_json(scenario if isinstance(scenario, Mapping) else {"extend": scenario})
    return document if _core.is_generated(document) else None


def as_game(scenario: Game | Part) -> Game:
    return scenario if isinstance(scenario, Game) else load(scenario)


def source_of(setting: Game | str) -> _core.GameSource:
    """For a game, or what `as_generator` gave."""
    if isinstance(setting, Game):
        return _core.GameSource.always(setting._native)
    return _core.GameSource.generated(CONFIGS, setting)
