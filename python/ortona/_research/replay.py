"""Recorded games."""

from __future__ import annotations

import contextlib
import html
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ortona import _core
from ortona._arena.agents import Agent
from ortona._arena.entrants import Player, entrant
from ortona._base.arguments import Part, PathLike, checked_seed
from ortona._base.outputs import REPLAY
from ortona._base.scene import Scene
from ortona._errors import InputError, RollNeededError
from ortona._model.dice import Dice
from ortona._model.game import Game, restore
from ortona._model.loading import as_game
from ortona._render.commentary import commentary
from ortona._research.advice import as_adviser
from ortona._research.migrations import bring_up_to_date
from ortona._text import decoded

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ortona._model.game import State

MOST_MEGABYTES = 64
# What data of the wrong shape can raise.
DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, StopIteration)


def read_stored(text: str | bytes, source: str) -> dict[str, Any]:
    """A replay, or a saved game with its replay."""
    if isinstance(text, bytes):
        text = decoded(text, source)
    try:
        data = json.loads(text, parse_constant=_refuse_constant)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}: not a replay, since it is not JSON: {error}") from None
    kind = data.get("kind") if isinstance(data, dict) else None
    if kind not in ("replay", "game"):
        raise InputError(f'{source}: not a replay or a saved game: it lacks "kind": "replay"')
    return dict(data)


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def stepped(state: State, step: dict[str, Any]) -> State:
    """The state after a stored step. One that was put right by hand holds its own."""
    if "state" in step:
        return state.game.state_from_json(json.dumps(step["state"]))
    after, dice = state.copy(), Dice(rolls=step["rolls"])
    after.step(step["action"], dice)
    told = {it["id"]: (it["figures"], it["pins"]) for it in step["scene"].get("units", [])}
    found = {it.id: (it.figures, it.pins) for it in map(after.unit, told)}
    if dice.rolls or found != told:
        raise InputError("it has another result under today's rules")
    return after


def _state_shown(game: Game, now: dict[str, Any]) -> State:
    """A state between activations that looks like a scene, for a game that plays differently today.

    A scene counts each unit's figures, so the dead are taken to be those whom it misses least.
    """
    state = json.loads(game.new_state().to_json())
    is_over = now["outcome"] is not None
    for unit, shown in zip(state["units"], now["units"], strict=True):
        spots = [spot for spot, figures in shown["places"] for _ in range(figures)]
        unit |= {key: shown[key] for key in ("pins", "immobilised", "aboard", "exited", "aim")}
        unit |= {
            "figures": list(range(shown["figures"])),
            "on_table": bool(spots),
            "waiting": bool(shown["figures"] and shown["has_die"] and not shown["order"]),
            "spot": spots[0] if spots else unit["spot"],
            "away": [{"figure": n, "spot": it} for n, it in enumerate(spots) if it != spots[0]],
            "facing": shown["facing"] or unit["facing"],
            "order": shown["order"] or "none",
            "officers_lost": shown["officers_lost"],
        }
    begin = state["pending"][-1] | {"task": "begin"}
    state |= now["table"] | {
        "tokens": [token for token in now["table"]["tokens"] if "aimed_at" not in token],
        "turn": now["turn"],
        "phase": "over" if is_over else "orders",
        "outcome": now["outcome"] or 0,
        "activations": 1,
        "pending": [] if is_over else [begin],
    }
    return game.state_from_json(json.dumps(state))


class Replay:
    """A game: its scenario, and each decision with its rolls and events. A notebook shows it."""

    def __init__(self, text: str | bytes, source: str) -> None:
        self._source = source
        self._stored = read_stored(text, source)
        with self._checking():
            bring_up_to_date(self._stored, source)
            self._data: dict[str, Any] = self._stored.get("replay", self._stored)
            self._commentary = self._narrate()

    @classmethod
    def load(cls, path: PathLike) -> Replay:
        """Reads what `save` or `match` wrote, or a game saved from the browser."""
        try:
            with Path(path).open("rb") as file:
                content = file.read((MOST_MEGABYTES << 20) + 1)
        except OSError as error:
            raise InputError(f"{path}: cannot read it: {error.strerror}") from None
        if len(content) > MOST_MEGABYTES << 20:
            raise InputError(f"{path}: it is larger than the limit of {MOST_MEGABYTES} MB")
        return cls(content, str(path))

    def save(self, path: PathLike) -> None:
        """Writes the replay as JSON."""
        # A saved game holds more than its replay, and would lose that.
        source = self._source if self._stored["kind"] == "game" else ""
        REPLAY.write(path, json.dumps(self._data, separators=(",", ":")), source=source)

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
        state = self._game().new_state()
        yield state.copy()
        for number, step in enumerate(self._data["steps"], 1):
            try:
                state = stepped(state, step)
            except (RollNeededError, *DAMAGE) as error:
                message = f"{self._source}: decision {number} does not play as recorded: {error}"
                raise InputError(message) from None
            yield state.copy()

    def to_html(self, *, adviser: str | Agent | None = None) -> str:
        """A page that needs no other file, with the winning chances and options that `advise` sees.

        If today's rules cannot play the game again, the page shows it without those.
        """
        from ortona._research import review, viewer

        judge = as_adviser(adviser)
        with self._checking():
            return viewer.page(self._data, review.review(self._data["steps"], self.states(), judge))

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Replay" sandbox="allow-scripts" srcdoc="{html.escape(self.to_html())}"'
            ' style="width:100%;height:720px;border:0"></iframe>'
        )

    def _game(self) -> Game:
        return restore(json.dumps(self._data["scenario"]))

    def _last_state(self) -> State:
        if "state" in self._stored:
            return self._game().state_from_json(json.dumps(self._stored["state"]))
        try:
            *_, last = self.states()
        except InputError:
            scene = Scene(self._data["facts"], self._data["scene"])
            for step in self._data["steps"]:
                scene = scene.changed(step["scene"])
            return _state_shown(self._game(), scene.now)
        return last

    @contextlib.contextmanager
    def _checking(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except DAMAGE as error:
            raise InputError(f"{self._source}: this replay is damaged ({error!r})") from None

    @property
    def _unmodelled(self) -> list[str]:
        return list(self._data["facts"]["unmodelled"])

    def _narrate(self) -> list[str]:
        facts = self._data["facts"]
        sides = zip(("Blue", "Red"), facts["armies"], self.players, strict=True)
        if "scenario" not in self._data:
            raise KeyError("scenario")
        return [
            str(facts["name"]),
            *(f"{side}: {army}, played by {who}" for side, army, who in sides),
            *(f"Not modelled: {rule}" for rule in self._unmodelled),
            *commentary(self.events),
        ]


def record(
    blue: Player, red: Player, scenario: Game | Part = "village", *, seed: int = 0
) -> Replay:
    """Plays one game between two players, given as for `match`."""
    first, second = entrant(blue), entrant(red)
    players = (first.name, first.maker()), (second.name, second.maker())
    return Replay(_core.record(as_game(scenario)._native, *players, checked_seed(seed)), "replay")
