"""The entries of a numbered list: a sentence for each, and notes on what it would come to.

The notes are facts of the table and exact odds. None is an agent's opinion.
"""

import math
from collections.abc import Mapping
from typing import Any

from ortona import _core
from ortona._base.arguments import to_json
from ortona._base.records import Action
from ortona._render.account.choice import chance_to_obey, effect_of_fire, prospects
from ortona._render.account.notation import listed
from ortona._render.account.sources import Sources
from ortona._render.words import plans, questions

# From the worst to the best.
_COVERS = {"none": "in the open", "soft": "soft cover", "hard": "hard cover"}
_MOVES = {"deploy_spot", "destination", "regroup", "escape", "fall_back"}


def single(known: Sources, action: Action) -> tuple[str, str]:
    """One action."""
    state = known.state
    is_move = action.kind == "spot" and state.choice in _MOVES
    notes = [is_move and _ground(known, action.name), prospects(state, action)]
    # Both sides may have a unit of one name.
    is_by_id = action.kind == "unit" and state.choice != "destination"
    label = action.name if is_by_id else questions.label(state.choice, state.to_move, action)
    return label, listed(notes, "; ")


def activation(known: Sources, row: Mapping[str, Any]) -> tuple[str, str]:
    """A row of `_core.shortlist`."""
    state, scene = known.state, known.scene
    steps = {
        key: None if row[key] is None else state.action_name(row[key])
        for key in ("hole", "destination", "special")
    }
    is_to_spot = steps["destination"] and _core.decode(state, row["destination"])["kind"] == "spot"
    end = steps["destination"] if is_to_spot else None
    notes = [end and _ground(known, end)]
    if row["target"] and (row["order"] == "fire" or (end and row["order"] == "advance")):
        spot = None if end is None else _spot(state, end)
        odds = _core.odds_on_table(state, row["unit"], row["target"], spot)
        notes.append(odds["dice"] and effect_of_fire(odds["mean_kills"], odds["p_pin"]))
    if state.choice != "destination":
        notes.append(chance_to_obey(row["factors"]["obeys"]))
    return plans.activation(scene, {**row, **steps}).removesuffix("."), listed(notes, "; ")


def _spot(state: _core.State, place: str) -> int:
    return _core.locate(state, to_json([place]))


def _ground(known: Sources, place: str) -> str:
    """How exposed a place is to the enemy, and how near it is to an objective."""
    state, spot = known.state, _spot(known.state, place)
    covers = [
        cover
        for unit in known.scene.units
        if unit.side != state.to_move and unit.position
        if (cover := _core.cover_between(state, _spot(state, unit.id), spot))
    ]
    worst = next((words for cover, words in _COVERS.items() if cover in covers), None)
    parts = [f"{worst}, seen by {len(covers)}" if worst else "out of sight"]
    at = _core.describe_spot(state, spot)["position"]
    objectives = [(math.dist(at, it["at"]), it["name"]) for it in known.objectives.values()]
    if objectives:
        parts.append('{:.0f}" from {}'.format(*min(objectives)))
    return listed(parts)
