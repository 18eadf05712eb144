"""The names in events, as a player would say them."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

Event = Mapping[str, Any]
Descriptions = dict[str, Callable[[Event], str]]

INDENT = "    "

_ABBREVIATIONS = {"smg", "lmg", "mmg", "hmg", "at", "piat"}
_ROOM = re.compile(r"(?P<building>.*)/(?P<storey>\d+)(?P<letters>[a-z]*)(?: (?P<name>.+))?")
_OPENING = re.compile(
    r"(?P<room>.*) (?P<what>(?:north|east|south|west) (?:door|window|wall)|stairs|ladder)( \d+)?"
)


def unit(event: Event, key: str = "unit") -> str:
    side, _, name = event[key].partition(":")
    return f"{side.capitalize()} {name}"


def is_room(spot: str) -> bool:
    return "/" in spot


def place(spot: str) -> str:
    """Turns "13,7" into "(13, 7)", and "Inn/2b" into "Inn (storey 2, room b)"."""
    room = _ROOM.fullmatch(spot)
    if room is None:
        return f"({spot.replace(',', ', ')})"
    parts = [
        "ground floor" if room["storey"] == "1" else f"storey {room['storey']}",
        room["letters"] and f"room {room['letters']}",
        room["name"],
    ]
    return f"{room['building']} ({', '.join(filter(None, parts))})"


def at(spot: str) -> str:
    return f"{'in' if is_room(spot) else 'at'} {place(spot)}"


def point(event: Event) -> str:
    return f"({round(event['x'], 1):g}, {round(event['y'], 1):g})"


def opening(event: Event) -> str:
    """Turns "Inn/2b north window" into "the north window of Inn (storey 2, room b)"."""
    parts = _OPENING.fullmatch(event["opening"])
    return f"the {parts['what']} of {place(parts['room'])}" if parts else str(event["opening"])


def count(number: int, one: str, many: str = "") -> str:
    return f"{number or 'no'} {one if number == 1 else many or one + 's'}"


def men(number: int) -> str:
    return count(number, "man", "men")


def spaced(name: str) -> str:
    return " ".join(word.upper() if word in _ABBREVIATIONS else word for word in name.split("_"))


def weapons(carried: Iterable[tuple[str, int]]) -> str:
    return ", ".join(
        f"{count} \N{MULTIPLICATION SIGN} " * (count > 1) + spaced(name) for name, count in carried
    )


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
