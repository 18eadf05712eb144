"""Words for blast tokens, smoke, gas, barrages, aircraft and bombardment."""

from ortona._render.words.names import (
    INDENT,
    Descriptions,
    Event,
    capital,
    count,
    men,
    place,
    point,
    spaced,
    unit,
)
from ortona._render.words.rolls import score

_TOKENS = {
    "blast": "It places a blast token at {point}.",
    "smoke": "Smoke billows at {point}.",
    "gas": "Gas spreads at {point}.",
    "barrage": "It calls a barrage on {point}.",
    "smoke_barrage": "It calls for smoke on {point}.",
    "air_strike": "It calls an air strike on {target}.",
    "charge": "It lays a demolition charge at {point}.",
}
_AIRCRAFT = {
    "strafer": "A strafing fighter",
    "fighter_bomber": "A fighter-bomber",
    "ground_attack": "A ground-attack aircraft",
}
_TIMINGS = {"astray": "goes astray", "late": "is late", "on_time": "arrives"}
_DIRECTIONS = {1: "1 (wild)", 10: "10 (no drift)"}
_COVER = ("no", "light", "medium", "heavy")
_TERRAIN = {"woods": "the wood", "ruins": "the ruin", "rough": "the rough ground"}


def _token(event: Event) -> str:
    target = unit(event, "target") if "target" in event else ""
    return _TOKENS[event["token"]].format(point=point(event), target=target)


def _laying(event: Event) -> str:
    return f"{unit(event)} is laid for {'indirect' if event['indirect'] else 'direct'} fire."


def _gun(event: Event) -> str:
    shell = "HE" if event["token"] == "blast" else event["token"]
    way = "on the token at" if event["indirect"] else "over open sights at"
    return f"{unit(event)} fires {shell} {way} {place(event['spot'])}."


def _aim(event: Event) -> str:
    direction = _DIRECTIONS.get(event["direction"], event["direction"])
    return f'{INDENT}An aim token makes it direction {direction}, distance {event["distance"]}".'


def _drift(event: Event) -> str:
    what = f"{INDENT}The shell" if "unit" in event else f"The {event['token']}"
    return f'{what} drifts {event["distance"]:.0f}" to {point(event)}.'


def _clear(event: Event) -> str:
    if "unit" in event:
        return f"{INDENT}The {event['token']} comes to nothing."
    return f"The {event['token']} at {point(event)} clears."


def _barrage(event: Event) -> str:
    what = spaced(event["event"])
    return f"The {what} that {unit(event)} called on {point(event)} {_TIMINGS[event['timing']]}."


def _air_strike(event: Event) -> str:
    if "target" not in event:
        return f"The aircraft that {unit(event)} called has no target left."
    target = unit(event, "target")
    return f"The aircraft that {unit(event)} called on {target} {_TIMINGS[event['timing']]}."


def _aircraft(event: Event) -> str:
    side = event["approach"].replace("_", "-")
    return f"{_AIRCRAFT[event['aircraft']]} comes in at {unit(event, 'target')} from the {side}."


def _hold_fire(event: Event) -> str:
    return f"{unit(event)} {'holds its fire' if event['holds'] else 'takes it for an enemy'}."


def _flak(event: Event) -> str:
    rolls = f"{count(event['dice'], 'die', 'dice')} for {score(event['needed'])}"
    weapon = spaced(event["weapon"])
    return f"{unit(event)} fires its {weapon} at it: {rolls}, {count(event['hits'], 'hit')}."


def _impact(event: Event) -> str:
    return f'{INDENT}It comes down at {point(event)}, with a radius of {event["radius"]:g}".'


def _bombard(event: Event) -> str:
    what = event["terrain"]
    if "feature" in event:
        what = capital(_TERRAIN.get(what, f"the {what}"))
    if event["left"] == event["level"]:
        return f"{what} stands up to the shelling."
    if event["left"] == 0:
        return f"{what} is blown away."
    return f"{what} is battered down to {_COVER[event['left']]} cover."


def _bail_out(event: Event) -> str:
    toll = f"at the cost of {men(event['lost'])}" if event["lost"] else "unhurt"
    return f"{unit(event)} bails out, {toll}."


HEADINGS = {"smoke_barrage", "air_strike", "loopholes"}
DESCRIPTIONS: Descriptions = {
    "laying": _laying,
    "token": _token,
    "gun": _gun,
    "aim": _aim,
    "drift": _drift,
    "clear": _clear,
    "barrage": _barrage,
    "smoke_barrage": _barrage,
    "move_barrage": lambda event: f"The aiming point is moved to {point(event)}.",
    "air_strike": _air_strike,
    "aircraft": _aircraft,
    "hold_fire": _hold_fire,
    "flak": _flak,
    "strafing": lambda event: f"It strafes {unit(event, 'target')}: {count(event['hits'], 'hit')}.",
    "impact": _impact,
    "bombard": _bombard,
    "bail_out": _bail_out,
}
