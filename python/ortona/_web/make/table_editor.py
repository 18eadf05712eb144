"""A table as it is being drawn: its picture, and each mistake with the thing that it is about."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import Field

from ortona import _core
from ortona._base.scene import Scene
from ortona._errors import InputError
from ortona._lists.muster import Table
from ortona._model.game import Game
from ortona._model.loading import BYSTANDER
from ortona._model.places import spot_of
from ortona._render import panels
from ortona._render.svg.pieces import Painter, counter_svg
from ortona._web.make.documents import Reader, as_stored, stamped
from ortona._web.strict import Strict

_LISTS = ("buildings", "terrain", "objectives")
_KEYS = re.compile(r"^(.*:\d+: )?[\w.]+: ")
_MOST_THINGS = 400
_FIRST_MOMENT = {"turn": 1, "to_move": "blue", "others": "lost"}

Mistake = dict[str, Any]  # Its `words`, and the `kind` and `index` of what it is about, if known.


class Draft(Strict):
    map: dict[str, Any]
    # The rest of a scenario, and a position in it. They count only if `has_units`.
    game: dict[str, Any] = Field({})
    position: dict[str, Any] = Field({})
    units: list[dict[str, Any]] = Field([], max_length=64)
    has_units: bool = False


def opened(name: str, kind: str, reader: Reader) -> Draft:
    game: dict[str, Any]
    if kind in {"scenario", "position"}:
        game = reader.scenario(name)
        table = game.pop("map") | ({"name": game.pop("name")} if "name" in game else {})
    else:
        table = reader.expanded("map", name)
        mission = "objectives" if table.get("objectives") else "attrition"
        game = {"armies": ["us_patrol", "german_patrol"], "mission": mission}
    position: dict[str, Any] = game.pop("position", dict(_FIRST_MOMENT))
    position.pop("bag", None)  # It follows from the units.
    units = position.pop("units", [])
    if position.get("others") == "lost":
        units = [it for it in units if it.get("status") != "lost"]
    return Draft(map=table, game=game, position=position, units=units, has_units=bool(units))


def drawn(draft: Draft, reader: Reader) -> dict[str, Any]:
    """What is at fault is left out of the picture."""
    table, mistakes = _sound_part(reader.expanded("map", draft.map), reader)
    scene, roster = _alone(table, reader).new_state()._scene(), []
    zones = scene.facts["map"]["zones"]
    if draft.has_units:
        try:
            game = reader.game(_scenario(draft, table, reader))
        except InputError as error:
            mistakes += _about(error)
        else:
            scene = _placed(game, draft, mistakes)
            roster = [vars(it) | {"counter": counter_svg(it)} for it in game.new_state().units]
    return {
        "setting": panels.setting(scene, []),
        "pieces": Painter().pieces(scene, scene, []),
        "zones": zones,
        "roster": roster,
        "mistakes": mistakes,
    }


def document_of(draft: Draft, reader: Reader) -> dict[str, Any]:
    """A map, or a position if any unit has been placed."""
    if mistakes := drawn(draft, reader)["mistakes"]:
        raise InputError(f"put this right first: {mistakes[0]['words']}")
    table = reader.expanded("map", draft.map)
    if not (draft.has_units and draft.units):
        return stamped("map", table)
    scenario = reader.scenario(_scenario(draft, table, reader))
    position = draft.position | {"units": draft.units}
    return as_stored(scenario | {"name": table.get("name", "Table"), "position": position})


def _scenario(draft: Draft, table: Table, reader: Reader) -> dict[str, Any]:
    parts = {key: reader.reference(it) for key, it in draft.game.items()}
    if isinstance(parts.get("armies"), list):
        parts["armies"] = list(map(reader.reference, parts["armies"]))
    return parts | {"map": table}


def _alone(table: Table, reader: Reader) -> Game:
    mission = "objectives" if table.get("objectives") else "attrition"
    return reader.game({"map": table, "mission": mission, "armies": [BYSTANDER] * 2})


def _about(error: InputError, **subject: object) -> list[Mistake]:
    """Without the file and the keys that each line starts with."""
    lines = (_KEYS.sub("", it) for it in str(error).splitlines())
    return [{"words": it, **subject} for it in dict.fromkeys(lines)]


def _sound_part(table: Table, reader: Reader) -> tuple[dict[str, Any], list[Mistake]]:
    """The engine names no item of a list, so they are added by halves until each fault is found."""
    try:
        _alone(table, reader)
    except InputError:
        lists = {key: table.get(key, []) for key in _LISTS}
        if not all(isinstance(it, list) and len(it) <= _MOST_THINGS for it in lists.values()):
            raise
    else:
        return dict(table), []
    sound = {key: it for key, it in table.items() if key not in {*_LISTS, "zones"}}
    zones = _alone(sound, reader)._facts["map"]["zones"]
    mistakes: list[Mistake] = []

    def add(kind: str, items: list[Any], first: int) -> None:
        try:
            _alone(sound | {kind: sound.get(kind, []) + items}, reader)
        except InputError as error:
            if len(items) == 1:
                mistakes.extend(_about(error, kind=kind, index=first))
                return
            half = len(items) // 2
            add(kind, items[:half], first)
            add(kind, items[half:], first + half)
        else:
            sound[kind] = sound.get(kind, []) + items

    for kind, items in lists.items():
        add(kind, items, 0)
    both = [{"rect": it["rect"], "edge": it["edge"]} for it in zones]
    given = table.get("zones")
    for side, zone in enumerate(given[:2] if isinstance(given, list) else ()):
        tried = [zone if at == side else it for at, it in enumerate(both)]
        try:
            _alone(sound | {"zones": tried}, reader)
        except InputError as error:
            mistakes += _about(error, kind="zones", index=side)
        else:
            sound["zones"] = both = tried
    return sound, mistakes


def _placed(game: Game, draft: Draft, mistakes: list[Mistake]) -> Scene:
    """A position that the rules refuse is still drawn, with each unit where it was put."""

    def position(units: list[dict[str, Any]]) -> Scene:
        named = {str(it.get("name")): it for it in units}
        keys = {key: it for key, it in draft.position.items() if key not in {"self", "units"}}
        return game.position(named, **keys)._scene()

    try:
        return position(draft.units)
    except InputError as error:
        mistakes += _of_units(str(error), draft.units, position) if draft.units else []
    state = game.new_state()
    scene = state._scene()
    starts = {it["id"]: it for it in scene.now["units"]}
    moved = [it | {"places": [], "radii": [], "position": None} for it in starts.values()]
    for entry in (it for it in draft.units if str(it.get("name")) in starts):
        try:
            place = entry.get("at", "")
            place = place if isinstance(place, str) else (*place, entry.get("storey"))
            spot = state.decode(_core.FIRST_SPOT_ACTION + spot_of(state._native, place))
        except (InputError, TypeError):
            continue
        unit = starts[entry["name"]]
        shown = {"places": [[spot.name, unit["figures"]]], "position": spot.position}
        moved.append(unit | shown | {"radii": [0 if spot.storey else unit["radius"]]})
    return scene.changed({"units": moved})


def _of_units(
    message: str, units: list[dict[str, Any]], position: Callable[[list[dict[str, Any]]], Scene]
) -> Iterator[Mistake]:
    def alone(unit: dict[str, Any]) -> str:
        try:
            position([unit])
        except InputError as error:
            return str(error)
        return ""

    for line in dict.fromkeys(message.splitlines()):
        about = [at for at, it in enumerate(units) if f"{it.get('name')} " in f"{line} "]
        if not about and line.startswith("units"):
            about = [at for at, it in enumerate(units) if line in alone(it).splitlines()]
        yield from _about(
            InputError(line), **{"kind": "units", "index": about[-1]} if about else {}
        )
