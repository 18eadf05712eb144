"""Words for setting up, and for what missions are fought over."""

from ortona._render.words.names import Descriptions, Event, capital, count, point, unit

_ARRIVALS = {
    "first_wave": "is in the first wave",
    "reserve": "is held in reserve",
    "outflanking": "sets off round a flank",
}


def _arrival(event: Event) -> str:
    return f"{unit(event)} {_ARRIVALS[event['arrives']]}."


def _found(event: Event) -> str:
    if "target" in event:
        return f"{unit(event, 'target')} finds {unit(event)}."
    return f"{unit(event)} is no longer hidden."


def _bombardment(event: Event) -> str:
    outcome = "comes down" if event["comes"] else "fails to arrive"
    return f"{capital(event['side'])}'s preparatory bombardment {outcome}."


def _under_bombardment(event: Event) -> str:
    if event["hit"]:
        return f"{unit(event)} takes a direct hit."
    return f"{unit(event)} is {'shaken' if event['pins'] else 'untouched'}."


def _objectives_rolled(event: Event) -> str:
    return f"The battle is for {count(event['objectives'], 'objective')}."


def _objective_taken(event: Event) -> str:
    return f"{capital(event['side'])} takes the objective at {point(event)}."


def _marker_dropped(event: Event) -> str:
    return f"{unit(event)} drops the marker at {point(event)}."


def _base_placed(event: Event) -> str:
    return f"{capital(event['side'])} sets up its base at {point(event)}."


def _demolition(event: Event) -> str:
    if event["destroyed"]:
        return f"{unit(event)} destroys the enemy's base."
    return f"{unit(event)} fails to destroy the enemy's base, needing {event['needed']}+."


DESCRIPTIONS: Descriptions = {
    "arrival": _arrival,
    "found": _found,
    "bombardment": _bombardment,
    "under_bombardment": _under_bombardment,
    "objectives_rolled": _objectives_rolled,
    "objective_taken": _objective_taken,
    "marker_dropped": _marker_dropped,
    "base_placed": _base_placed,
    "demolition": _demolition,
}
HEADINGS = {"arrival", "hide", "bombardment", "objectives_rolled", "base_placed", "demolition"}
