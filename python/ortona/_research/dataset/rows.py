"""From a recorded game to the rows that an environment would have shown each side."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from ortona._base.arguments import to_json
from ortona._errors import InputError
from ortona._model.game import Game, State
from ortona._model.layout import ENTITY_FEATURES, Encoder, Layout
from ortona._research.dataset.decisions import FLAT, chosen_arrays
from ortona._research.dataset.replaying import Decision, Rerun
from ortona._research.dataset.shards import MASKS, NO_ACTION, SparseRow, sparse, stored_name
from ortona._research.replay import Replay


class TooLargeError(InputError):
    """The padding has no room for this game."""


class OptionsError(InputError):
    """The fault is in the dataset's options, so leaving the game out would only hide it."""


@dataclass(frozen=True)
class GameRows:
    record: dict[str, Any]  # Its line of games.jsonl.
    # For each side that has any: its rows with their actions, and one that closes them.
    episodes: dict[int, list[tuple[SparseRow, int]]]


class RowMaker:
    """Pads to `layout.pad_to`, or else to `scenario`. With neither, games must be of one shape."""

    def __init__(self, layout: Layout, arrays: Sequence[str] | None, scenario: object) -> None:
        if layout.shortlist is not None:
            raise InputError(
                "a dataset cannot use a shortlist, since a player's activation need not be on it"
            )
        if layout.pad_to is None and not isinstance(scenario, Game):
            layout = replace(layout, pad_to=scenario)  # The manifest then names the generator.
        self._layout = layout
        self._arrays = arrays
        is_fixed = scenario is not None or layout.pad_to is not None
        self._encoder = layout.encoder(scenario) if is_fixed else None
        if self._encoder is not None:
            self._shapes(self._encoder)  # A wrong name among the arrays shows before any play.
        self._form: dict[str, Any] = {}
        self._unmodelled: dict[str, None] = {}

    @property
    def description(self) -> dict[str, Any]:
        """For the manifest, once a game has given rows."""
        layout = self._layout
        layout = replace(layout, observation=layout.kind, pad_to=_named(layout.pad_to))
        return {"layout": asdict(layout), "unmodelled": list(self._unmodelled)} | self._form

    def rows_of(self, replay: Replay, is_kept: Callable[[Decision], bool]) -> GameRows:
        rerun = Rerun(replay)
        game = rerun.last.game
        encoder = self._encoder or self._layout.encoder(game)
        try:
            encoder.encode(rerun.last)
        except InputError as error:
            raise TooLargeError(f"{replay._source}: {error}") from None
        form = self._form if self._encoder and self._form else self._form_of(encoder, game)

        def row(state: State, side: int) -> SparseRow:
            observation, mask = encoder.encode(state, side)
            arrays = observation if isinstance(observation, dict) else {FLAT: observation}
            return sparse({stored_name(it): arrays[it] for it in form["shapes"]} | {MASKS: mask})

        episodes: dict[int, list[tuple[SparseRow, int]]] = {0: [], 1: []}
        for decision in filter(is_kept, rerun):
            state, action = decision.state, encoder.action_id(decision.state, decision.action)
            episodes[state.to_move].append((row(state, state.to_move), action))
        last = rerun.last
        episodes = {
            side: [*rows, (row(last, side), NO_ACTION)] for side, rows in episodes.items() if rows
        }
        if episodes:
            if form != (self._form or form):
                raise OptionsError(
                    f'{replay._source}: the arrays of "{game.name}" are unlike those of the games '
                    "before it. Give pad_to a generator, or a list of the scenarios"
                )
            self._form = form
            self._unmodelled |= dict.fromkeys(game.unmodelled)
        record = {
            "source": replay._source,
            "scenario": game.name,
            "players": list(map(str, replay.players)),
            "outcome": last.returns[0] if last.is_over else None,
            "corrections": rerun.corrections,
        }
        return GameRows(record, episodes)

    def _shapes(self, encoder: Encoder) -> dict[str, tuple[int, ...]]:
        shapes = {name: shape for name, _, shape in encoder._parts}
        if self._layout.kind == "flat":
            shapes = {FLAT: (sum(math.prod(shape) for _, _, shape in encoder._parts),)}
        try:
            return {name: shapes[name] for name in chosen_arrays(self._arrays, shapes)}
        except InputError as error:
            raise OptionsError(str(error)) from None

    def _form_of(self, encoder: Encoder, game: Game) -> dict[str, Any]:
        shapes, is_flat = self._shapes(encoder), self._layout.kind == "flat"
        parts: dict[str, tuple[int, ...]] = {}
        feature_names = {}
        base = game.feature_names | encoder._native.base_features()
        prefix, known = "", ENTITY_FEATURES if self._layout.kind == "entities" else base
        for name, _, shape in encoder._parts:
            if name in parts:  # A complete flat vector goes on to the entities, from "units" again.
                prefix, known = "entities.", ENTITY_FEATURES
            if is_flat or name in shapes:
                parts[prefix + name] = shape
                if name in known:
                    feature_names[prefix + name] = known[name]
        form = {"num_actions": encoder.num_actions, "shapes": shapes, "parts": parts}
        return form | {"feature_names": feature_names}


def _named(scenario: object) -> object:
    """As JSON can hold it."""
    if isinstance(scenario, list | tuple):
        return list(map(_named, scenario))
    if isinstance(scenario, Game) or callable(scenario):
        return repr(scenario)
    return json.loads(to_json(scenario))
