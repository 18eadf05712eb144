"""Words for blast tokens, smoke, gas, barrages and bombardment."""

from ortona._render.words.names import INDENT, Descriptions, Event, capital, men, place, point, unit

_TOKENS = {
    "blast": "It places a blast token at {point}.",
    "smoke": "Smoke billows at {point}.",
    "gas": "Gas spreads at {point}.",
    "barrage": "It calls a barrage on {point}.",
}
_TIMINGS = {"astray": "goes astray", "late": "is late", "on_time": "arrives"}
_DIRECTIONS = {1: "1 (wild)", 10: "10 (no drift)"}
_COVER = ("no", "light", "medium", "heavy")
_TERRAIN = {"woods": "the wood", "ruins": "the ruin", "rough": "the rough ground"}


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
    return f"The barrage that {unit(event)} called on {point(event)} {_TIMINGS[event['timing']]}."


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


DESCRIPTIONS: Descriptions = {
    "laying": _laying,
    "token": lambda event: _TOKENS[event["token"]].format(point=point(event)),
    "gun": _gun,
    "aim": _aim,
    "drift": _drift,
    "clear": _clear,
    "barrage": _barrage,
    "impact": _impact,
    "bombard": _bombard,
    "bail_out": _bail_out,
}
