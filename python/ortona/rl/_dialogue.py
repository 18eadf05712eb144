"""One side of one game, played in words: what to ask, and what to play without asking."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ortona import _core
from ortona._arena.agents import agent
from ortona._base.arguments import one_of, whole
from ortona._base.records import Action
from ortona._model.game import State
from ortona._render.account import entries
from ortona._render.account.choice import legal_actions
from ortona._render.account.sources import Sources
from ortona._research.advice import ACTIVATION_CHOICES
from ortona.rl._answers import Entry, Reader

Ask = Literal["activations", "everything"]

_REQUEST = "Answer with one number from this list, or with the name of any legal action."


@dataclass(frozen=True)
class Asking:
    """The options that `text_env` and `text_bot` share."""

    shortlist: int
    ask: Ask

    def __post_init__(self) -> None:
        whole("shortlist", self.shortlist, 2, 64)
        one_of("ask", self.ask, ("activations", "everything"))


@dataclass(frozen=True)
class Question:
    state: State  # As the side to move sees it.
    entries: tuple[Entry, ...]

    @property
    def prompt(self) -> str:
        numbered = (f"{number}. {entry.text}" for number, entry in enumerate(self.entries, 1))
        return "\n".join([self.state.describe(), "", "OPTIONS", *numbered, _REQUEST])


class Dialogue:
    """It remembers the plan that was picked, until that activation is over."""

    def __init__(self, asking: Asking, seed: int) -> None:
        self._asking = asking
        # It makes the small choices as shortlist mode does.
        self._tactician = agent("shortlist", seed=seed)
        self._plan: Any = None
        self._by_name: tuple[int, str] | None = None  # An activation that is played step by step.

    def next(self, state: State) -> int | Question:
        """The action to play, or else the question to put."""
        state = state.as_seen_by(state.to_move)
        legal = state.legal_actions()
        if len(legal) == 1:
            return legal[0]
        if self._plan is not None:
            planned = _core.next_in_plan(state._native, self._plan)
            if planned is not None:
                return planned
        if state.choice in ACTIVATION_CHOICES:
            return Question(state, self._activations(state))
        if self._asking.ask == "everything" or self._by_name == _moment(state):
            return Question(state, self._actions(state))
        return self._tactician.act(state)

    def take(self, question: Question, answer: object) -> int:
        """The action that an answer begins with. Nothing is changed if it raises an error."""
        entry = Reader(question.state, question.entries).read(answer)
        if question.state.choice in ACTIVATION_CHOICES:
            self._plan = entry.plan
            self._by_name = _moment(question.state) if entry.plan is None else None
        return entry.action

    def _activations(self, state: State) -> tuple[Entry, ...]:
        """In the order of units and orders. Plans that read alike are listed once."""
        known = _sources(state)
        found: dict[str, Entry] = {}
        for row in _core.shortlist(state._native, self._asking.shortlist):
            if row["unit"] is None or row["order"] is None:
                entry = _single(known, state.decode(row["first"]))
            else:
                sentence, notes = entries.activation(known, row)
                entry = Entry(action=row["first"], plan=row["plan"], sentence=sentence, notes=notes)
            found.setdefault(entry.text, entry)
        return tuple(found.values())

    def _actions(self, state: State) -> tuple[Entry, ...]:
        """In the order of their ids. Of many places, the tactician's and an even spread."""
        actions = legal_actions(state._native)
        places = [action.id for action in actions if action.kind in {"spot", "opening"}]
        dropped: set[int] = set()
        if len(places) > self._asking.shortlist:
            favourite = self._tactician.act(state)
            others = [place for place in places if place != favourite]
            dropped = {*others} - {*_spread(others, self._asking.shortlist - (favourite in places))}
        known = _sources(state)
        return tuple(_single(known, action) for action in actions if action.id not in dropped)


def _sources(state: State) -> Sources:
    return Sources(state._native, state.game._facts, state.to_move)


def _single(known: Sources, action: Action) -> Entry:
    sentence, notes = entries.single(known, action)
    return Entry(action=action.id, sentence=sentence, notes=notes)


def _spread(items: Sequence[int], count: int) -> list[int]:
    return [items[(2 * index + 1) * len(items) // (2 * count)] for index in range(count)]


def _moment(state: State) -> tuple[int, str]:
    """The same all through one activation."""
    stored = json.loads(state.to_json())
    return stored["activations"], stored["phase"]
