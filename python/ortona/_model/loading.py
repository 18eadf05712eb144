"""Loading a scenario."""

from collections.abc import Mapping, Sequence
from typing import Any

from ortona import _core
from ortona._base.arguments import CONFIGS, Part, nested, to_json
from ortona._errors import InputError
from ortona._model.game import Game
from ortona._model.sources import generator_of

# An army for a scenario whose point is something else. It needs no place on the table.
BYSTANDER = {"units": [{"figures": [{"weapon": "rifle"}], "arrives": "first_wave"}]}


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


def mission_part(
    mission: str | None, zones: str | None, deployment: str | None, attacker: str | None = None
) -> Part | None:
    """A mission, or else the scenario's own, with those of its keys that are given."""
    keys = {"zones": zones, "deployment": deployment, "attacker": attacker}
    changes = {key: value for key, value in keys.items() if value is not None}
    if not changes:
        return mission
    return changes if mission is None else {"extend": mission, **changes}


def scenarios() -> list[str]:
    """The names of the shipped scenarios."""
    return _core.shipped(CONFIGS, "scenario")


def loaded_once(scenario: Any) -> Any:  # noqa: ANN401
    """A `Game`, unless it is a generator or a function, which make a new one each time."""
    return scenario if callable(scenario) or generator_of(scenario) else as_game(scenario)


def as_game(scenario: Game | Part) -> Game:
    return scenario if isinstance(scenario, Game) else load(scenario)


def source_of(setting: Game | str) -> _core.GameSource:
    """For a game, or what `generator_of` gave."""
    if isinstance(setting, Game):
        return _core.GameSource.always(setting._native)
    return _core.GameSource.generated(CONFIGS, setting)
