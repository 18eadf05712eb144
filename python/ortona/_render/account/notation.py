"""The short forms that all parts of the account share."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ortona._render.words.names import spaced

# Corners in a row that are as far from the centre. Fewer may be those of a regular polygon.
_LEAST_ARC = 9
_LEAST_CIRCLE = 32


def one_line(text: str) -> str:
    """Escapes whatever could end a line or hide part of it, and leaves all scripts as they are."""
    if text.isprintable():
        return text
    return "".join(it if it.isprintable() else it.encode("unicode_escape").decode() for it in text)


def listed(parts: Iterable[object], between: str = ", ") -> str:
    """Those of `parts` that are text, so that a part can be written as `condition and "text"`."""
    return between.join(part for part in parts if part and isinstance(part, str))


def noted(text: str, *notes: object) -> str:
    return f"{text} ({said})" if (said := listed(notes)) else text


def point(at: Sequence[float]) -> str:
    """As the name of a spot is written."""
    return f"{round(at[0], 2):g},{round(at[1], 2):g}"


def box(rect: Sequence[float]) -> str:
    x, y, width, depth = rect
    return f"{point((x, y))} to {point((x + width, y + depth))}"


def area(corners: Sequence[Sequence[float]], centre: Sequence[float]) -> str:
    """A rectangle by two corners, or else an outline, with any arc about `centre` cut short."""
    xs, ys = (sorted({corner[axis] for corner in corners}) for axis in (0, 1))
    if len(corners) == 4 and len(xs) == len(ys) == 2:
        return f"{point((xs[0], ys[0]))} to {point((xs[1], ys[1]))}"
    parts = []
    for radius, group in itertools.groupby(corners, lambda it: round(math.dist(it, centre), 1)):
        run = [point(corner) for corner in group]
        if len(run) == len(corners) >= _LEAST_CIRCLE:
            return f'within {radius:g}" of {point(centre)}'
        if len(run) >= _LEAST_ARC:
            run[1:-1] = [f'(an arc {radius:g}" from {point(centre)})']
        parts += run
    return f"polygon {' '.join(parts)}"


def keys(table: Mapping[str, Any]) -> str:
    """A table of a scenario's file, such as `roll hit, modifier 1, when (moved no)`."""
    return listed(
        spaced(key) if value is True else f"{spaced(key)} {value_of(value)}"
        for key, value in table.items()
    )


def value_of(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return f"{value:g}"
        case Mapping():
            return f"({keys(value)})"
        case list():
            return "/".join(map(value_of, value)) or "none"
        case _:
            return "unset" if value is None else spaced(str(value))
