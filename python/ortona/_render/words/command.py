"""Words for turns, orders and morale."""

from ortona._render.words.names import Descriptions, Event, count, spaced, unit

_ORDERS = {
    "given": "{unit}: {order}.",
    "failed_test": "{unit} goes Down instead.",
    "reaction": "{unit} goes Down.",
    "ambush": "{unit} springs its ambush.",
    "defensive_fire": "{unit} fires as they come.",
    "damage": "{unit} goes Down.",
    "fubar": "{unit} is now on {order}.",
    "kept": "{unit} keeps its {order} order.",
    "fall_back": "{unit} spends its order die to do so.",
    "halted": "{unit} wavers, and will go no further.",
    "ability": "{unit}: {order}.",
    "resumed": "{unit} now carries out its {order} order.",
    "escape": "Its die now shows {order}.",
}
_FATES = {
    "killed": "is wiped out",
    "broken": "breaks and leaves the field",
    "routed": "has too many pins, and routs",
    "knocked_out": "is destroyed",
    "abandoned": "is abandoned",
    "overwhelmed": "is overwhelmed",
    "crushed": "is crushed",
    "buried": "is buried in the rubble",
    "withdrawn": "withdraws",
    "exited": "breaks through, and leaves by the far edge",
    "cut_off": "is empty and cut off from its friends, so its crew gives it up",
}
_BLOODINGS = {
    "fright": "takes fright at its first loss",
    "no_change": "has lost its first man, and is still green",
    "regular": "is hardened by its first loss, and is regular from now on",
}


def _order(event: Event) -> str:
    goes_to_ground = event["reason"] == "fall_back" and event["order"] == "down"
    sentence = _ORDERS["reaction" if goes_to_ground else event["reason"]]
    return sentence.format(unit=unit(event), order=event["order"].capitalize())


def _test(event: Event) -> str:
    result = "passes" if event["passed"] else "fails"
    roll = f"{event['rolled']} against {event['needed']}"
    return f"{unit(event)} {result} its {spaced(event['purpose'])}: {roll}."


def _loss_test(event: Event) -> str:
    result = "stands its losses" if event["passed"] else "is shaken by its losses"
    return f"{unit(event)} {result}: it rolls {event['rolled']}, needing {event['needed']}+."


def _pins(event: Event) -> str:
    verb = "takes" if event["change"] > 0 else "sheds"
    return f"{unit(event)} {verb} {count(abs(event['change']), 'pin')} (now {event['total']})."


def _officer_lost(event: Event) -> str:
    which = "an officer" if event["total"] == 1 else f"another officer ({event['total']} in all)"
    return f"{unit(event)} loses {which}."


def _snap(event: Event) -> str:
    return (
        f"{unit(event)} gives {unit(event, 'target')} an order too: {event['order'].capitalize()}."
    )


def _late_fire(event: Event) -> str:
    result = "opens fire" if event["fires"] else "tries to open fire, but is too late"
    return f"As the turn ends, {unit(event)} {result}."


def _new_leader(event: Event) -> str:
    return f"{'Another man' if event['replaced'] else 'Nobody'} takes command of {unit(event)}."


def _ruling(event: Event) -> str:
    if not event["sight"]:
        return f"On the table, {unit(event)} cannot see {unit(event, 'target')}."
    cover = {None: "", "none": ", in the open"}.get(event.get("cover"), ", in {cover} cover")
    away = ', {range:g}" away' if "range" in event else ""
    return (
        f"On the table, {unit(event)} sees {unit(event, 'target')}{(away + cover).format(**event)}."
    )


HEADINGS = {"late_fire", "extra_order"}
DESCRIPTIONS: Descriptions = {
    "snap": _snap,
    "late_fire": _late_fire,
    "new_leader": _new_leader,
    "green": lambda event: f"{unit(event)} {_BLOODINGS[event['result']]}.",
    "correction": lambda event: (
        f"{unit(event)} is put right by hand." if "unit" in event else "The table is set by hand."
    ),
    "ruling": _ruling,
    "told": lambda event: str(event["words"]),
    "order": _order,
    "test": _test,
    "loss_test": _loss_test,
    "fubar": lambda event: f"FUBAR: {spaced(event['blunder'])}!",
    "pins": _pins,
    "officer_lost": _officer_lost,
    "destroyed": lambda event: f"{unit(event)} {_FATES[event['fate']]}.",
    "end": lambda event: f"{event['winner'].capitalize()} wins." if event["winner"] else "A draw.",
}
