"""Recorded games."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ortona import _core
from ortona._agents import Player, entrant
from ortona._arguments import Part, PathLike, checked_seed
from ortona._commentary import commentary
from ortona._dice import Dice
from ortona._errors import InputError, RollNeededError
from ortona._game import Game, as_game, restore

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ortona._state import State

_VERSION = 1
_MOST_MEGABYTES = 64


class Replay:
    """A whole game: its scenario, and each decision with its rolls and events."""

    def __init__(self, text: str | bytes, source: str) -> None:
        self._source = source
        try:
            self._data: dict[str, Any] = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{source}: not a replay, since it is not JSON: {error}") from None
        if not isinstance(self._data, dict) or self._data.get("kind") != "replay":
            raise InputError(f'{source}: not a replay: it lacks "kind": "replay"')
        if self._data.get("version") != _VERSION:
            raise InputError(
                f"{source}: this Ortona reads replays of version {_VERSION}; upgrade it"
            )
        try:
            self._commentary = self._narrate()
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"{source}: this replay is damaged ({error!r})") from None

    @classmethod
    def load(cls, path: PathLike) -> Replay:
        """Reads what `save` or `match` wrote."""
        try:
            with Path(path).open("rb") as file:
                content = file.read((_MOST_MEGABYTES << 20) + 1)
        except OSError as error:
            raise InputError(f"{path}: cannot read it: {error.strerror}") from None
        if len(content) > _MOST_MEGABYTES << 20:
            raise InputError(f"{path}: it is larger than the limit of {_MOST_MEGABYTES} MB")
        return cls(content, str(path))

    def save(self, path: PathLike) -> None:
        """Writes the replay as JSON."""
        _core.write_file(str(path), json.dumps(self._data, separators=(",", ":")))

    @property
    def players(self) -> tuple[str, str]:
        """Blue's agent and red's."""
        blue, red = self._data["players"]
        return blue, red

    @property
    def events(self) -> list[dict[str, Any]]:
        """All that happened, in order."""
        return [event for step in self._data["steps"] for event in step["events"]]

    def commentary(self) -> list[str]:
        """The game in a player's words. It is made from the events, whatever today's rules."""
        return list(self._commentary)

    def states(self) -> Iterator[State]:
        """Plays the game again, and yields its first state and the one after each decision."""
        state = restore(json.dumps(self._data["scenario"])).new_state()
        yield state.copy()
        for number, step in enumerate(self._data["steps"], 1):
            try:
                state.step(step["action"], Dice(rolls=step["rolls"]))
            except (InputError, RollNeededError, KeyError, TypeError) as error:
                message = f"{self._source}: decision {number} does not play as recorded: {error}"
                raise InputError(message) from None
            yield state.copy()

    @property
    def _unmodelled(self) -> list[str]:
        rules = self._data.get("unmodelled", [])
        if not isinstance(rules, list):
            raise TypeError("unmodelled is not a list")
        return rules

    def _narrate(self) -> list[str]:
        scenario = self._data["scenario"]
        sides = zip(("Blue", "Red"), scenario["armies"], self.players, strict=True)
        return [
            str(scenario.get("name", "Scenario")),
            *(f"{side}: {army.get('name', side)}, played by {who}" for side, army, who in sides),
            *(f"Not modelled: {rule}" for rule in self._unmodelled),
            *commentary(self.events),
        ]


def record(
    blue: Player, red: Player, scenario: Game | Part = "village", *, seed: int = 0
) -> Replay:
    """Plays one game between two players, given as for `match`."""
    first, second = entrant(blue), entrant(red)
    players = (first.name, first.maker), (second.name, second.maker)
    return Replay(_core.record(as_game(scenario)._native, *players, checked_seed(seed)), "replay")
