"""Events in a player's words."""

import itertools
from collections.abc import Iterable

from ortona._words import artillery, combat, command, movement
from ortona._words.names import INDENT, Event

_DESCRIPTIONS = (
    command.DESCRIPTIONS | movement.DESCRIPTIONS | combat.DESCRIPTIONS | artillery.DESCRIPTIONS
)


def commentary(events: Iterable[Event]) -> list[str]:
    """Describes events from `State.step` or a `Replay`, a line for each that matters."""
    lines = []
    for (kind, _), together in itertools.groupby(events, _kind_and_unit):
        run = list(together)
        if kind == "group":
            lines.append(f"  {INDENT}{movement.groups(run)}")
        elif kind == "face":
            lines += _lines(run[-1])
        else:
            lines += [line for event in run for line in _lines(event)]
    return lines


def _kind_and_unit(event: Event) -> tuple[str, str | None]:
    return event["event"], event.get("unit")


def _lines(event: Event) -> list[str]:
    describe = _DESCRIPTIONS.get(event["event"])
    line = describe(event) if describe else ""
    if not line:
        return []
    if event["event"] in {"turn", "end"}:
        return ["", line]
    return [f"  {line}" if _starts_something(event) else f"  {INDENT}{line}"]


def _starts_something(event: Event) -> bool:
    """Whether it is a matter of its own, rather than a result of the last."""
    return (
        event["event"] in {"deploy", "score", "laying", "barrage"}
        or event.get("reason") in {"given", "kept"}
        or (event["event"] in {"drift", "clear"} and "unit" not in event)
    )
