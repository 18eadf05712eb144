"""What the adviser would do now, with its reasons in a player's terms."""

import functools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ortona._arena.agents import agent
from ortona._base.records import Option, Unit
from ortona._errors import InputError
from ortona._model.dice import Dice
from ortona._model.game import State
from ortona._render import panels
from ortona._render.words import names
from ortona._research.advice import ACTIVATION_CHOICES, advise
from ortona._web.play import odds, prompts
from ortona._web.play.session import Session

_HINTS = 3
_SAMPLES = 64
_DRAWS = 8
_NEAR = 5  # Inches from a place that is aimed at.


def hints(session: Session) -> list[dict[str, Any]]:
    state = session.seen
    if state.is_over or session.pending or session.machine:
        raise InputError("there is no choice of yours to give a hint on")
    if state.choice in ACTIVATION_CHOICES:
        options = advise(state, count=_HINTS, samples=_SAMPLES).options
        return [explained(state, it, rank) for rank, it in enumerate(options, 1)]
    if state.choice in {"deploy_unit", "deploy_spot"}:
        advisers = [agent("zero"), *(agent("policy:noise=0.7", seed=it) for it in range(_DRAWS))]
        found = {it.actions: it for it in (_deployment(state, each.act) for each in advisers)}
        unrated = list(found.values())[:_HINTS]
    else:
        unrated = [_answer(state, agent("zero").act(state))]
    return [
        panels.option(state._scene(), it, rank) | {"chance": None}
        for rank, it in enumerate(unrated, 1)
    ]


def explained(state: State, option: Option, rank: int) -> dict[str, Any]:
    """An activation as the page shows it. For want of other reasons it has the tactician's."""
    unit = state.unit(option.unit)
    is_place = option.destination is not None and ":" not in option.destination.partition("/")[0]
    end = option.destination if is_place else None
    if option.order == "advance" and end and not option.target and "fires" not in option.text:
        option = _with_best_target(state, unit, option, end)
    reasons = [*_of_the_shot(state, unit, option, end), *_of_the_order(state, unit, option)]
    reasons += _of_the_place(state, unit, end) if end else []
    option = replace(
        option, reasons=tuple(reasons or option.reasons or ["has nothing better to do"])
    )
    return panels.option(state._scene(), option, rank)


def _enemies(state: State, unit: Unit) -> list[Unit]:
    return [it for it in state.units if it.side != unit.side and it.position]


def _with_best_target(state: State, unit: Unit, option: Option, end: str) -> Option:
    def worth(enemy: Unit) -> float:
        shot = state.odds(unit, enemy, after=end)
        return enemy.points * (shot.mean_kills / enemy.figures + shot.p_destroyed + shot.p_pin / 10)

    best = max(_enemies(state, unit), key=worth, default=None)
    if best is None or worth(best) == 0:
        return option
    text = f"{option.text.removesuffix('.')} and fires at {best.name}."
    return replace(option, text=text, target=best.id, actions=(*option.actions, best.id))


def _of_the_shot(state: State, unit: Unit, option: Option, end: str | None) -> Iterator[str]:
    if option.target and option.order in {"fire", "advance"} and (end or unit.position):
        target = state.unit(option.target)
        if (shot := state.odds(unit, target, after=end)).dice:
            yield odds.summary(vars(shot), target)


def _of_the_order(state: State, unit: Unit, option: Option) -> Iterator[str]:
    waiting = [it for it in _enemies(state, unit) if it.has_die and not it.order]
    if option.order == "rally":
        yield f"has {names.count(unit.pins, 'pin')} to shed"
    elif option.order == "ambush" and waiting:
        yield f"waits for the {names.count(len(waiting), 'enemy', 'enemies')} yet to move"
    elif option.order == "down" and unit.position:
        if seeing := [it.name for it in waiting if state.can_see(it, unit)]:
            yield f"is in sight of {_some(seeing)}, yet to act"
    elif option.order == "run" and option.target:
        target = state.unit(option.target)
        yield f"sets {names.men(unit.figures)} against {target.figures}"


def _of_the_place(state: State, unit: Unit, place: str) -> Iterator[str]:
    if state.objectives:
        away = functools.partial(state.distance, place)
        goal = min(state.objectives, key=lambda it: away(it.position))
        before = state.distance(unit, goal.position) if unit.position else math.inf
        if away(goal.position) <= goal.radius:
            yield f"stands on {goal.name}"
        elif away(goal.position) < before - 2:
            yield f'is then {away(goal.position):.0f}" from {goal.name}'
    enemies = _enemies(state, unit)
    covers = {it.name: cover for it in enemies if (cover := state.cover(it, place))}
    if enemies and not covers:
        yield "is out of the enemy's sight"
    elif exposed := [name for name, cover in covers.items() if cover == "none"]:
        yield f"is in the open to {_some(exposed)}"
    elif covers:
        yield f"has {'soft' if 'soft' in covers.values() else 'hard'} cover from {_some([*covers])}"
    elif names.is_room(place):
        yield "has walls round it"


def _some(units: list[str]) -> str:
    return " and ".join(units) if len(units) <= 2 else f"{len(units)} enemies"


def _unrated(
    text: str, reasons: list[str], actions: list[str], unit: str, place: str | None
) -> Option:
    return Option(
        text=text,
        chance=0,
        error=0,
        prior=0,
        reasons=tuple(reasons),
        unit=unit,
        order=None,
        destination=place,
        target=None,
        actions=tuple(actions),
    )


def _deployment(state: State, choose: Any) -> Option:  # noqa: ANN401
    actions = []
    if state.choice == "deploy_unit":
        before, state = state, state.copy()
        actions.append(state.action_name(picked := choose(state)))
        state.step(picked, Dice(0))
        if state.choice != "deploy_spot" or state.to_move != before.to_move:
            return _answer(before, picked)
    action, unit = state.decode(choose(state)), state.actor
    if action.kind != "spot" or unit is None:
        answer = _answer(state, action.id)
        return replace(answer, actions=(*actions, *answer.actions))
    seen = [it.name for it in state.objectives if state.can_see(action.name, it.position)]
    reasons = [
        *_of_the_place(state, unit, action.name),
        *[f"sees {' and '.join(seen)}"] * bool(seen),
    ]
    text = f"{unit.name} deploys {names.at(action.name)}."
    return _unrated(text, reasons, [*actions, action.name], unit.id, action.name)


def _answer(state: State, number: int) -> Option:
    action, actor = state.decode(number), state.actor
    chances = odds.of_action(state, action)
    reasons = [chances["summary"]] if chances and not chances.get("is_risky") else []
    if action.kind == "spot" and actor and state.choice in prompts.MOVES:
        reasons += _of_the_place(state, actor, action.name)
    elif action.kind == "spot":
        near = [
            it.name
            for it in state.units
            if it.side != state.to_move and it.position and state.distance(it, action.name) <= _NEAR
        ]
        reasons += [f'is within {_NEAR}" of {_some(near)}'] * bool(near)
    elif state.choice in {"go_down", "react"} and actor:
        reasons.append("keeps its order die" if action.name == "no" else "would suffer too much")
    text = f"{f'{actor.name}: ' if actor else ''}{prompts.name_of(state, action)}."
    is_shown = action.kind != "word" and action.position is not None
    return _unrated(text, reasons, [action.name], "", action.name if is_shown else None)
