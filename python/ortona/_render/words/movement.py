"""Words for moves, transports, and work on buildings."""

from collections.abc import Sequence

from ortona._render.words.names import Descriptions, Event, at, men, place, unit

_MOVES = {
    "advance": "It advances from {start} to {end}.",
    "run": "It runs from {start} to {end}.",
    "enter": "It comes on to {end}.",
    "reverse": "{unit} reverses from {start} to {end}.",
    "flee": "{unit} flees from {start} to {end}.",
    "halt": "{unit} halts {at_end}.",
    "close": "{unit} closes in from {start} to {end}.",
    "regroup": "{unit} regroups from {start} to {end}.",
    "evade": "{unit} gets clear from {start} to {end}.",
    "board": "It runs from {start} to the transport {at_end}.",
    "exit": "It makes for the table's edge from {start}.",
    "fall_back": "It gives ground from {start} to {end}.",
}
_MAY_END_WHERE_THEY_START = {"enter", "halt", "exit", "board"}


def groups(events: Sequence[Event]) -> str:
    """One sentence for the run of events that gives the places of a unit."""
    first, *rest = events
    parts = [f"{men(first['figures'])} {at(first['spot'])}"]
    parts += [f"{event['figures']} {at(event['spot'])}" for event in rest]
    listed = f"{', '.join(parts[:-1])} and {parts[-1]}" if rest else parts[0]
    return f"It has {listed}."


def _move(event: Event) -> str:
    if event["from"] == event["to"] and event["manner"] not in _MAY_END_WHERE_THEY_START:
        return "" if event["manner"] == "evade" else f"It stays {at(event['to'])}."
    return _MOVES[event["manner"]].format(
        unit=unit(event), start=place(event["from"]), end=place(event["to"]), at_end=at(event["to"])
    )


DESCRIPTIONS: Descriptions = {
    "move": _move,
    "face": lambda event: f"It faces {event['facing'].replace('_', '-')}.",
    "group": lambda event: groups([event]),
}
