"""Reading the page's documents, which may refer only to shipped parts and to the library."""

import json
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from ortona import _core
from ortona._base import rulesets
from ortona._base.arguments import CONFIGS, Part, nested, to_json
from ortona._errors import InputError
from ortona._lists.muster import Table
from ortona._model.game import Game
from ortona._web.make.library import Library


class Reader:
    """For one request. It reads the library once."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._files = library.contents()

    def reference(self, part: Any) -> Any:  # noqa: ANN401
        """What stands in a document for a name from the page."""
        return f"./{part}" if isinstance(part, str) and part in self._files else part

    def game(self, scenario: Part) -> Game:
        return Game(_core.load_sealed(CONFIGS, to_json(self.reference(scenario)), self._files))

    def expanded(self, kind: str, part: Part) -> dict[str, Any]:
        """It refers to no file, so it is safe to hand to any reader."""
        text = _core.expand_sealed(CONFIGS, kind, to_json(self.reference(part)), self._files)
        document: dict[str, Any] = json.loads(text)
        return document

    def scenario(self, part: Part) -> dict[str, Any]:
        """Expanded, but with its rules as changes to an edition where that gives the same."""
        document = self.expanded("scenario", part)
        rules = self._rules_of(document)
        changes = {"extend": "first_edition"} | nested(rulesets.as_changes(rules))
        short = document | {"rules": changes if len(changes) > 1 else changes["extend"]}
        try:
            is_same = rulesets.house_rules(self._rules_of(short)) == rulesets.house_rules(rules)
        except InputError:
            is_same = False
        return short if is_same else document

    def exported(self, name: str) -> dict[str, Any]:
        """A file of the library, as one document that needs no other."""
        self._library.content(name)
        kind = self._library.kind(name)
        if kind in {"scenario", "position"}:
            return as_stored(self.scenario(name))
        return stamped(kind, {"name": PurePath(name).stem} | self.expanded(kind, name))

    def _rules_of(self, document: Table) -> Table:
        rules: Table = json.loads(self.game(document)._native.expanded)["rules"]
        return rules


def stamped(kind: str, document: Table) -> dict[str, Any]:
    return {**document, "kind": kind, "version": 1}


def as_stored(scenario: Table) -> dict[str, Any]:
    """One that has a position becomes a file of that kind."""
    if not isinstance(position := scenario.get("position"), Mapping):
        return stamped("scenario", scenario)
    titles = {key: scenario[key] for key in ("name", "description") if key in scenario}
    parts = {key: it for key, it in scenario.items() if key not in {"position", *titles}}
    return stamped("position", {**position, **titles, "scenario": parts})
