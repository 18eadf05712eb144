"""Words for a move in inches, and for a whole activation that is yet to be played."""

import math
from collections.abc import Mapping
from typing import Any

from ortona._base.scene import Scene
from ortona._render.words.names import Event, opening, place

_WAYS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_STANDING = {
    "ambush": "lies in Ambush",
    "rally": "Rallies",
    "down": "goes Down",
    "fire": "Fires",
    "advance": "Advances",
    "run": "Runs",
    None: "acts",
}
_SPECIAL = {
    "breach": "at a wall",
    "shell": "a shell",
    "smoke": "smoke",
    "gas": "gas",
    "barrage": "by calling a barrage",
    "smoke_barrage": "by calling for smoke",
    "air_strike": "by calling an air strike",
    "lay_charge": "by laying its demolition charge",
    "adjust": "by adjusting a token",
}
_MERITS = {
    "damage": "does damage",
    "mission_damage": "hits a unit that matters to the mission",
    "pinning": "pins the enemy",
    "danger_now": "gets out of danger",
    "danger_later": "is safer in the next turn",
    "assault_danger": "keeps clear of an assault",
    "opportunity": "sets up a shot",
    "overwatch": "overlooks ground that matters",
    "objective": "strengthens a claim on the mission's ground",
    "approach": "gains ground",
    "cover": "takes cover",
    "leadership": "brings an officer to his men",
    "pins_shed": "sheds pins",
    "urgency": "acts before it is shot at",
    "lying_in_wait": "waits for the enemy to move",
    "screening": "screens friends",
}
_LEAST_MERIT = 0.05


def measure(scene: Scene, start: str, end: str) -> str:
    """Such as `6" north-east`, as the crow flies. It is empty for no distance."""
    first, last = scene.locate(start), scene.locate(end)
    if first is None or last is None:
        return ""
    east, north = last[0][0] - first[0][0], last[0][1] - first[0][1]
    inches = round(2 * math.hypot(east, north)) / 2
    way = _WAYS[round(math.atan2(east, north) / (math.pi / 4)) % len(_WAYS)]
    return f'{inches:g}" {way}' if inches else ""


def tape(scene: Scene, event: Event) -> str:
    """How to put the models where a move or a deployment ends."""
    end = event.get("to") or event["spot"]
    found = scene.locate(end)
    parts = [measure(scene, event["from"], end) if "from" in event else ""]
    if found and found[1] is None:
        (x, y), table = found[0], scene.facts["map"]
        across = min((x, "west"), (table["width"] - x, "east"))
        up = min((y, "south"), (table["depth"] - y, "north"))
        parts.append(f'{across[0]:g}" from the {across[1]} edge and {up[0]:g}" from the {up[1]}')
    return ", to ".join(filter(None, parts))


def activation(scene: Scene, plan: Mapping[str, Any]) -> str:
    units = {unit.id: unit for unit in scene.units}
    unit, end = units[plan["unit"]], plan["destination"]
    verb = _STANDING[plan["order"]]
    words = [unit.name, verb]
    if plan["hole"]:
        words.append(f"through a mouse-hole in {opening({'opening': plan['hole']})}")
    if end in units:
        is_friend = units[end].side == unit.side
        return " ".join([*words, "to board" if is_friend else "to assault", units[end].name]) + "."
    if end in {"spread", "exit"}:
        words.append("to spread through the rooms" if end == "spread" else "off the far edge")
    elif end and unit.places and end == unit.places[0][0]:
        words.append("on the spot")
    elif end:
        words += [measure(scene, unit.id, end), f"to {place(end)}"]
    aim = f"at {units[plan['target']].name}" if plan["target"] else _SPECIAL.get(plan["special"])
    if aim:
        words += ["" if verb == "Fires" else "and fires", aim]
    return " ".join(filter(None, words)) + "."


def reasons(merits: Mapping[str, float]) -> tuple[str, ...]:
    best = sorted(_MERITS, key=lambda factor: -merits[factor])[:2]
    return tuple(_MERITS[factor] for factor in best if merits[factor] >= _LEAST_MERIT)
