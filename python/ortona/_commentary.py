"""Events in a player's words."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

Event = Mapping[str, Any]

_ORDERS = {
    "given": "{unit}: {order}.",
    "failed_test": "{unit} goes Down instead.",
    "reaction": "{unit} goes Down.",
    "ambush": "{unit} springs its ambush.",
    "defensive_fire": "{unit} fires as they come.",
    "damage": "{unit} goes Down.",
    "fubar": "{unit} is now on {order}.",
    "kept": "{unit} keeps its {order} order.",
}
_MOVES = {
    "advance": "advances",
    "run": "runs",
    "reverse": "reverses",
    "flee": "flees",
    "close": "closes in",
    "regroup": "regroups",
    "evade": "gets clear",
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
}
_ROLES = {
    "officer": "the officer",
    "nco": "the NCO",
    "gunner": "the gunner",
    "anti_tank": "an anti-tank man",
    "soldier": "a soldier",
}
_ABBREVIATIONS = {"smg", "lmg", "mmg", "hmg", "at", "piat"}
_INDENT = "    "


def commentary(events: Iterable[Event]) -> list[str]:
    """Describes events from `State.step` or a `Replay`, a line for each that matters."""
    lines = []
    for event in events:
        describe = _DESCRIPTIONS.get(event["event"])
        line = describe(event) if describe else ""
        if not line:
            continue
        if event["event"] in {"turn", "end"}:
            lines += ["", line]
        elif event["event"] in {"deploy", "score"} or event.get("reason") in {"given", "kept"}:
            lines.append(f"  {line}")
        else:
            lines.append(f"  {_INDENT}{line}")
    return lines


def _unit(event: Event, key: str = "unit") -> str:
    side, _, name = event[key].partition(":")
    return f"{side.capitalize()} {name}"


def _place(spot: str) -> str:
    if room := re.fullmatch(r"(.*)/(\d+)", spot):
        return f"{room[1]}, ground floor" if room[2] == "1" else f"{room[1]}, storey {room[2]}"
    return f"({spot.replace(',', ', ')})"


def _count(number: int, one: str, many: str = "") -> str:
    return f"{number or 'no'} {one if number == 1 else many or one + 's'}"


def _words(name: str) -> str:
    return " ".join(word.upper() if word in _ABBREVIATIONS else word for word in name.split("_"))


def _order(event: Event) -> str:
    return _ORDERS[event["reason"]].format(unit=_unit(event), order=event["order"].capitalize())


def _test(event: Event) -> str:
    result = "passes" if event["passed"] else "fails"
    roll = f"{event['rolled']} against {event['needed']}"
    return f"{_unit(event)} {result} its {_words(event['purpose'])}: {roll}."


def _move(event: Event) -> str:
    start, end = _place(event["from"]), _place(event["to"])
    if event["manner"] == "enter":
        return f"It comes on to {end}."
    if event["manner"] == "halt":
        return f"{_unit(event)} halts at {end}."
    if start == end:
        return "It stays where it is."
    mover = "It" if event["manner"] in {"advance", "run"} else _unit(event)
    return f"{mover} {_MOVES[event['manner']]} from {start} to {end}."


def _attack(event: Event) -> str:
    verb = "fires indirectly at" if event["indirect"] else "shoots at"
    cover = "" if event["cover"] == "none" or event["indirect"] else f", in {event['cover']} cover"
    return f'{_unit(event)} {verb} {_unit(event, "target")}, {event["range"]:.0f}" away{cover}.'


def _salvo(event: Event) -> str:
    weapon = _words(event["weapon"] or "close_attack")
    needed = "6 and 6 again" if event["needed"] > 6 else f"{event['needed']}+"
    rolls = f"{_count(event['dice'], 'die', 'dice')} for {needed}, " if event["needed"] else ""
    return f"{_INDENT}{weapon[0].upper()}{weapon[1:]}: {rolls}{_count(event['hits'], 'hit')}."


def _blast(event: Event) -> str:
    if "target" not in event:
        return f"{_INDENT}Nobody is there."
    halved = "" if event["hits"] == event["rolled"] else f", {event['hits']} on troops Down"
    return f"{_INDENT}The shell makes {_count(event['rolled'], 'hit')}{halved}."


def _burst(event: Event) -> str:
    if event["spot"] is None:
        return f"{_INDENT}It goes through every floor without bursting."
    return f"{_INDENT}It bursts in {_place(event['spot'])}."


def _pins(event: Event) -> str:
    verb = "takes" if event["change"] > 0 else "sheds"
    return f"{_unit(event)} {verb} {_count(abs(event['change']), 'pin')} (now {event['total']})."


def _penetration(event: Event) -> str:
    result = "damage" if event["pierced"] else "no effect"
    return f"{_INDENT}{event['total']} against armour {event['armour']}: {result}."


def _fight(event: Event) -> str:
    attackers = _count(event["attackers_lost"], "man", "men")
    return f"The attackers lose {attackers}, the defenders {event['defenders_lost'] or 'none'}."


def _casualties(event: Event) -> str:
    if event["left"] == 0:
        return ""
    return f"{_unit(event)} loses {_count(event['lost'], 'man', 'men')} ({event['left']} left)."


def _vehicle_damage(event: Event) -> str:
    damage = event["damage"]
    return "" if damage == "knocked_out" else f"{_unit(event)} is {_words(damage)}."


_DESCRIPTIONS: dict[str, Callable[[Event], str]] = {
    "turn": lambda event: f"Turn {event['turn']}",
    "deploy": lambda event: f"{_unit(event)} deploys at {_place(event['spot'])}.",
    "order": _order,
    "test": _test,
    "fubar": lambda event: f"FUBAR: {_words(event['blunder'])}!",
    "move": _move,
    "face": lambda event: f"It faces {event['facing'].replace('_', '-')}.",
    "attack": _attack,
    "salvo": _salvo,
    "blast": _blast,
    "burst": _burst,
    "pins": _pins,
    "exceptional": lambda event: f"Exceptional damage takes {_ROLES[event['role']]}.",
    "casualties": _casualties,
    "penetration": _penetration,
    "vehicle_damage": _vehicle_damage,
    "destroyed": lambda event: f"{_unit(event)} {_FATES[event['fate']]}.",
    "assault": lambda event: f"It assaults {_unit(event, 'target')} at {_place(event['spot'])}.",
    "fight": _fight,
    "run_dry": lambda event: f"{_unit(event)} runs out of fuel.",
    "collapse": lambda event: f"{event['building']} comes down.",
    "ablaze": lambda event: f"{event['building']} catches fire.",
    "score": lambda event: f"Victory points: blue {event['blue']}, red {event['red']}.",
    "end": lambda event: f"{event['winner'].capitalize()} wins." if event["winner"] else "A draw.",
}
