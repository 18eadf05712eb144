"""Events in a player's words."""

import itertools
from collections.abc import Iterable, Iterator

from ortona._render.words import artillery, combat, command, movement
from ortona._render.words.names import INDENT, Event

_DESCRIPTIONS = (
    command.DESCRIPTIONS | movement.DESCRIPTIONS | combat.DESCRIPTIONS | artillery.DESCRIPTIONS
)


def commentary(events: Iterable[Event]) -> list[str]:
    """Describes events from `State.step` or a `Replay`, a line for each that matters."""
    return [line for _, lines in told(events) for line in lines]


def told(events: Iterable[Event]) -> Iterator[tuple[Event, list[str]]]:
    """Each event with its lines, if it has any."""
    for (kind, _), together in itertools.groupby(events, _kind_and_unit):
        run = list(together)
        if kind == "group":
            yield run[0], [f"  {INDENT}{movement.groups(run)}"]
        else:
            yield from ((event, _lines(event)) for event in (run[-1:] if kind == "face" else run))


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
