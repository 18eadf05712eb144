"""From a counter that is dragged somewhere to the choices that it stands for."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ortona import _core
from ortona._base.records import Point, Unit
from ortona._errors import InputError, RollNeededError
from ortona._model.dice import Dice
from ortona._model.game import State
from ortona._model.places import spot_of

_FURTHEST_MISS = 2.5  # In inches, from where the counter was dropped.
_MOST_CHOICES = 12
_ON_A_TOKEN = 1.5


class Intent(NamedTuple):
    """An answer that a player has given ahead of the question."""

    side: int
    choice: str
    unit: str  # That it is for, or empty for any.
    action: str


@dataclass(frozen=True)
class Drop:
    at: Point
    storey: int | None = None
    onto: str | None = None  # The id of a unit that is there.


def intents_of(state: State, dragged: str, drop: Drop) -> tuple[Intent, ...]:
    """Onto an enemy or a blast token it fires, onto a transport it boards, and else it moves."""
    unit = state.unit(dragged)
    onto = state.unit(drop.onto) if drop.onto else None
    shelling: dict[str, str | Drop] = {"target": "shell", "adjust": "no", "gun": drop}
    tries: list[dict[str, str | Drop]]
    if onto and onto.side != unit.side:
        tries = [{"order": "fire", "target": onto.id}, {"order": "fire", **shelling}]
    else:
        end = onto.id if onto and onto.symbol in {"transport", "tank"} else drop
        tries = [{"order": order, "destination": end} for order in ("advance", "run")]
        if _has_token_at(state, unit, drop.at):
            tries.insert(0, {"order": "fire", **shelling})
    found = [it for wishes in tries if (it := _rehearsed(state, unit, wishes))]
    if not found:
        raise InputError(_why_not(state, unit, onto))
    return min(found, key=lambda it: round(it[0]))[1]


def _has_token_at(state: State, unit: Unit, at: Point) -> bool:
    return any(
        it["type"] == "blast"
        and state.unit(it["unit"]).side == unit.side
        and math.dist(it["at"], at) <= _ON_A_TOKEN
        for it in state._scene().now["table"]["tokens"]
    )


def _rehearsed(
    state: State, unit: Unit, wishes: Mapping[str, str | Drop]
) -> tuple[float, tuple[Intent, ...]] | None:
    """How far it misses the drop by, and the intents. None if the wishes do not come about."""
    wishes = {"unit": unit.id, "next_order": unit.id, "declare_charge": "no", **wishes}
    state, miss, intents = state.copy(), 0.0, {}
    events: list[dict[str, object]] = []
    for _ in range(_MOST_CHOICES):
        if state.is_over or any(it["event"] == "draw" for it in events):
            break
        choice, actor = state.choice or "", state.actor
        legal = [state.action_name(it) for it in state.legal_actions()]
        is_its = state.to_move == unit.side and (actor is None or actor.id == unit.id)
        wish = wishes.get(choice) if is_its and choice not in intents else None
        if isinstance(wish, Drop):
            miss, wish = _nearest(state, wish)
        if wish in legal:
            intents[choice] = Intent(unit.side, choice, actor.id if actor else "", str(wish))
        elif choice in {"unit", "order", "destination", "gun"} and choice not in intents:
            return None
        quiet = next((it for it in ("no", "hold_fire") if it in legal), legal[0])
        events += _stepped(state, str(wish) if wish in legal else quiet)
    its = [it for it in events if it.get("unit") == unit.id]
    if wishes.get("target") == "shell":
        is_done = any(it["event"] == "gun" for it in its)
    elif "target" in wishes:
        is_done = any(it["event"] == "attack" and it["target"] == wishes["target"] for it in its)
    else:
        is_done = "destination" in intents
    return (miss, tuple(intents.values())) if is_done and miss <= _FURTHEST_MISS else None


def _stepped(state: State, action: str) -> list[dict[str, object]]:
    """Every die shows 1, so that any test is passed."""
    events: list[dict[str, object]] = []
    rolls: list[int] = []
    while True:
        try:
            state.step(action, Dice(rolls=rolls), events=events)
        except RollNeededError:
            rolls.append(1)
        else:
            return events


def _nearest(state: State, drop: Drop) -> tuple[float, str]:
    place = drop.at if drop.storey is None else (*drop.at, drop.storey)
    there = _core.FIRST_SPOT_ACTION + spot_of(state._native, place)
    if there in state.legal_actions():
        return 0, state.action_name(there)
    spots = (it for it in map(state.decode, state.legal_actions()) if it.kind == "spot")
    return min(
        ((math.dist(it.position, drop.at), it.name) for it in spots if it.position),
        default=(math.inf, ""),
    )


def _why_not(state: State, unit: Unit, onto: Unit | None) -> str:
    if (
        state.choice == "unit"
        and (number := state._action_id(unit.id)) not in state.legal_actions()
    ):
        return f"{unit.name}: {_core.why_not(state._native, number)}"
    if onto and onto.side != unit.side:
        return f"{unit.name} cannot fire at {onto.name} from where it stands"
    return f"{unit.name} cannot get there with this order die"
