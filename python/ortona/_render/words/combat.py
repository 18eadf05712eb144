"""Words for shooting, assaults and the damage that they do."""

from ortona._render.words.names import (
    INDENT,
    Descriptions,
    Event,
    at,
    capital,
    count,
    is_room,
    men,
    place,
    spaced,
    unit,
)

_ROLES = {
    "officer": "the officer",
    "nco": "the NCO",
    "gunner": "the gunner",
    "anti_tank": "an anti-tank man",
    "soldier": "a soldier",
}
_FIRST_BLOWS = {
    "attackers": "the attackers strike first",
    "both": "both sides strike at once",
    "defenders": "the defenders strike first",
}


def _attack(event: Event) -> str:
    verb = "fires indirectly at" if event["indirect"] else "shoots at"
    room = f" {at(event['spot'])}" if is_room(event.get("spot") or "") else ""
    cover = "" if event["cover"] == "none" or event["indirect"] else f", in {event['cover']} cover"
    distance = f'{event["range"]:.0f}" away'
    return f"{unit(event)} {verb} {unit(event, 'target')}{room}, {distance}{cover}."


def _salvo(event: Event) -> str:
    weapon = capital(spaced(event["weapon"] or "close_attack"))
    needed = "6 and 6 again" if event["needed"] > 6 else f"{event['needed']}+"
    rolls = f"{count(event['dice'], 'die', 'dice')} for {needed}, " if event["needed"] else ""
    return f"{INDENT}{weapon}: {rolls}{count(event['hits'], 'hit')}."


def _volley(event: Event) -> str:
    faces = count(event["faces"], "face", "different faces")
    return f"The volley shows {faces} on {count(event['dice'], 'die', 'dice')}."


def _blast(event: Event) -> str:
    if "target" not in event:
        return f"{INDENT}Nobody is there."
    halved = "" if event["hits"] == event["rolled"] else f", {event['hits']} on troops Down"
    return f"{INDENT}The shell makes {count(event['rolled'], 'hit')}{halved}."


def _cover_saves(event: Event) -> str:
    hits = (
        "the hit" if event["hits"] == 1 else f"{event['saved'] or 'none'} of {event['hits']} hits"
    )
    verb = "fails to save" if event["hits"] == 1 and not event["saved"] else "saves"
    return f"{INDENT}Cover {verb} {hits} on {event['needed']}+."


def _burst(event: Event) -> str:
    if event["spot"] is None:
        return f"{INDENT}It goes through every floor without bursting."
    return f"{INDENT}It bursts {at(event['spot'])}."


def _back_blast(event: Event) -> str:
    toll = f"kills {men(event['lost'])}" if event["lost"] else "hurts nobody"
    return f"The back blast {at(event['spot'])} catches {unit(event)}, and {toll}."


def _penetration(event: Event) -> str:
    result = "damage" if event["pierced"] else "no effect"
    return f"{INDENT}{event['total']} against armour {event['armour']}: {result}."


def _room_assault(event: Event) -> str:
    return f"They fight for {place(event['spot'])}: {_FIRST_BLOWS[event['first']]}."


def _fight(event: Event) -> str:
    defenders = event["defenders_lost"] or "none"
    return f"The attackers lose {men(event['attackers_lost'])}, the defenders {defenders}."


def _casualties(event: Event) -> str:
    if event["left"] == 0:
        return ""
    return f"{unit(event)} loses {men(event['lost'])} ({event['left']} left)."


def _vehicle_damage(event: Event) -> str:
    damage = event["damage"]
    return "" if damage == "knocked_out" else f"{unit(event)} is {spaced(damage)}."


DESCRIPTIONS: Descriptions = {
    "attack": _attack,
    "salvo": _salvo,
    "volley": _volley,
    "blast": _blast,
    "cover_saves": _cover_saves,
    "burst": _burst,
    "back_blast": _back_blast,
    "exceptional": lambda event: f"Exceptional damage takes {_ROLES[event['role']]}.",
    "casualties": _casualties,
    "penetration": _penetration,
    "vehicle_damage": _vehicle_damage,
    "room_assault": _room_assault,
    "fight": _fight,
}
