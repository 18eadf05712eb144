"""What the page asks for next, with every option and why it may not be open."""

from typing import Any

from ortona import _core
from ortona._base.records import Action
from ortona._base.scene import SIDES, Scene
from ortona._model.game import State
from ortona._render.svg.geometry import FACINGS
from ortona._render.words import choices, names, questions, rolls
from ortona._web.play import odds, shortcuts, standing
from ortona._web.play.outcomes import Stage
from ortona._web.play.session import REPEATED, Session

Prompt = dict[str, Any]

# The choices that put the unit itself on a spot.
MOVES = {"deploy_spot", "destination", "regroup", "escape", "fall_back"}

_ALWAYS_SHOWN = {
    "order": tuple(choices.ORDERS),
    "place_order": tuple(choices.ORDERS),
    "facing": FACINGS,
}
_ORDER_CHOICES = {"order", "place_order", "extra_order"}
# For the rolls that follow hits, the key of a salvo that gives their score.
_SCORES = {"damage": "to_damage", "cover_save": "to_save"}


def prompt(session: Session, scene: Scene) -> Prompt:
    asked = _asked(session, scene)
    if further := shortcuts.past_the_usual(session):
        asked["further"] = _report(further[1].stage)["stage"] | {"condition": further[0]}
    return asked


def _asked(session: Session, scene: Scene) -> Prompt:
    state = session.state
    if session.pause:
        shots = [it for it in session.pause["events"] if it["event"] == "attack"]
        return _roll(session.pause) | _report(session.stage) | {"shot": (shots or [None])[-1]}
    if state.is_over:
        return {"kind": "over", "question": f"{names.capital(scene.status)}."}
    side = state.to_move
    context = _core.choice_context(state._native)
    common = {"side": side, "may_correct": context["may_correct"]}
    if session.machine:
        whose = SIDES[side].capitalize()
        return common | {
            "kind": "agent",
            "question": f"{whose}'s die is drawn."
            if context["may_correct"]
            else f"{whose} decides.",
        }
    choice, actor = state.choice or "", state.actor
    return common | {
        "kind": "choice",
        "choice": choice,
        "question": questions.question(choice, context, actor),
        "unit": actor and actor.id,
        "options": _options(state, scene),
        "other": context["other"],
        "moves": choice in MOVES,
        "repeats": choice in REPEATED,
        "standing": (kind := standing.kind_at(state)),
        "settlements": standing.answers_to(kind or "")[1:],
    }


def name_of(state: State, action: Action) -> str:
    return questions.label(state.choice or "", state.to_move, action)


def _options(state: State, scene: Scene) -> list[dict[str, Any]]:
    legal = set(state.legal_actions())
    others = [*_ALWAYS_SHOWN.get(state.choice or "", ()), *(unit.id for unit in scene.units)]
    rooms = {room["name"]: room["rect"] for room in scene.facts["map"]["rooms"]}
    options = []
    for number in sorted(legal | set(map(state._action_id, others))):
        action = state.decode(number)
        option = {
            "action": action.name,
            "kind": action.kind,
            "label": name_of(state, action),
            "at": action.position,
            "storey": action.storey,
            "rect": rooms.get(action.name),
            "help": choices.ORDERS.get(action.name) if state.choice in _ORDER_CHOICES else None,
        }
        if number in legal:
            option["odds"] = odds.of_action(state, action)
        elif why := _core.why_not(state._native, number):
            option["why"] = why
        else:
            continue
        options.append({key: value for key, value in option.items() if value is not None})
    return options


def _report(stage: Stage | None) -> Prompt:
    """It goes beside the question for the first dice, which a player may still enter."""
    if stage is None:
        return {}
    shown = {"title": stage.title, "dice": stage.dice, "notes": stage.notes}
    return {"stage": shown | {"labels": stage.labels, "details": stage.details}}


def _roll(pause: dict[str, Any]) -> Prompt:
    asked = {"kind": "roll", "sides": pause["sides"], "count": _handful(pause)}
    if pause["purpose"] == "bag":
        return asked | {"kind": "draw", "question": "Draw a die from the bag. Whose is it?"}
    count, sides = asked["count"], pause["sides"]
    whose = f" for {names.unit(pause)}" if pause["unit"] else ""
    question = (
        f"Roll {count if count > 1 else 'a '}D{sides}{whose}: {rolls.purpose(pause['purpose'])}."
    )
    after = pause["next"] or {"event": ""}
    notes = []
    if after["event"] == "salvo" and pause["purpose"] == "hit":
        notes = [rolls.salvo(after), rolls.reckoning(after)]
    elif after["event"] == "test" and after["purpose"] == pause["purpose"]:
        notes = [f"It passes on {after['needed']} or less in all", rolls.reckoning(after)]
    elif len(scores := _scores(pause)) == 1:
        notes = [f"Each needs {min(scores)}+"]
    elif after["event"] == pause["purpose"] == "mines":
        notes = [f"One goes off on {after['needed']}+"]
    if sides in (2, 3, 5):
        notes.append(f"Enter the result, from 1 to {sides}")
    return asked | {"question": question, "notes": list(filter(None, notes))}


def _scores(pause: dict[str, Any]) -> set[int]:
    key = _SCORES.get(pause["purpose"])
    scores: set[int] = set()
    for event in pause["events"]:
        if event["event"] in {"attack", "under_fire"}:
            scores = set()
        if event.get("hits") and key in event:
            scores.add(event[key])
    return scores


def _handful(pause: dict[str, Any]) -> int:
    """Dice go in together only where their order cannot matter."""
    is_mixed = len(_scores(pause)) > 1
    is_apart = pause["purpose"] in {"assault", "bail_out", "back_blast", "volley", "officer_loss"}
    return 1 if is_mixed or is_apart else int(pause["together"])
