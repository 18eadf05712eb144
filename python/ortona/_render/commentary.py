"""Events in a player's words."""

import importlib
import itertools
import pkgutil
from collections.abc import Iterable, Iterator

from ortona import _core
from ortona._render import words as _words
from ortona._render.words import movement
from ortona._render.words.names import INDENT, Event, at, opening, place, unit

_SENTENCES = _core.event_sentences()
_MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.iter_modules(_words.__path__, f"{_words.__name__}.")
]
# Any module of `words` may have DESCRIPTIONS, for events whose words depend on their values,
# and HEADINGS, the events that are a matter of their own.
_DESCRIPTIONS = {
    kind: describe
    for module in _MODULES
    for kind, describe in getattr(module, "DESCRIPTIONS", {}).items()
}
_HEADINGS = {"deploy", "score", "laying", "barrage"}.union(
    *(getattr(module, "HEADINGS", ()) for module in _MODULES)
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


def _sentence(event: Event) -> str:
    """The one that the event's rule gives, filled in."""
    words = dict(event)
    words |= {key: unit(event, key) for key in ("unit", "target") if key in event}
    words |= {key: place(event[key]) for key in ("spot", "from", "to") if event.get(key)}
    if event.get("spot"):
        words["at"] = at(event["spot"])
    if "opening" in event:
        words["opening"] = opening(event)
    return _SENTENCES.get(event["event"], "").format_map(words)


def _lines(event: Event) -> list[str]:
    line = _DESCRIPTIONS.get(event["event"], _sentence)(event)
    if not line:
        return []
    if event["event"] in {"turn", "end"}:
        return ["", line]
    return [f"  {line}" if _starts_something(event) else f"  {INDENT}{line}"]


def _starts_something(event: Event) -> bool:
    """Whether it is a matter of its own, rather than a result of the last."""
    return (
        event["event"] in _HEADINGS
        or event.get("reason") in {"given", "kept", "resumed"}
        or (event["event"] in {"drift", "clear"} and "unit" not in event)
    )
