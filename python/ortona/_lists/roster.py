"""A list as an army builder wrote it, whichever builder that was."""

import re
from dataclasses import dataclass, field
from typing import Literal


class ListError(Exception):
    """Why a list cannot be read. `imported` adds the file's name."""


@dataclass(frozen=True)
class Line:
    """Some figures, a weapon, or an option."""

    text: str
    number: int = 1  # In the whole unit.
    sort: Literal["figures", "weapon", "option"] | None = None  # If the builder says.
    notes: tuple[str, ...] = ()
    under: tuple["Line", ...] = ()


@dataclass(frozen=True)
class Hull:
    mobility: str
    damage: str
    transport: str = ""
    tow: str = ""


@dataclass
class Entry:
    """One unit, or several that are alike."""

    name: str
    points: int  # Of each.
    lines: list[Line]
    count: int = 1
    hull: Hull | None = None
    composition: str = ""  # Its men before any are added, where only a sentence gives them.


@dataclass
class Roster:
    name: str
    edition: int | None
    nation: str  # Words that name it.
    entries: list[Entry]
    options: list[str] = field(default_factory=list)  # What is chosen for the whole army.


def edition_named(text: str) -> int | None:
    patterns = {3: r"third|3(rd|ed|e)?", 2: r"second|2(nd|ed|e)?", 1: r"first|1(st|ed|e)?"}
    for edition, pattern in patterns.items():
        if re.search(rf"\b(v|version )?({pattern})\b", text, re.IGNORECASE):
            return edition
    return None


def whole_number(what: str, value: object, most: int) -> int:
    """From a number, or its text."""
    try:
        number = float(str(value))
    except ValueError:
        number = -1
    if not (0 <= number <= most and number.is_integer()):
        raise ListError(f"{what} must be a whole number from 0 to {most}, not {str(value)[:40]!r}")
    return int(number)
