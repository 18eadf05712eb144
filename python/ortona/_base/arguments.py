"""Checks on arguments, and their conversion for the engine."""

import json
import math
import numbers
import operator
import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, SupportsIndex

from ortona import _core
from ortona._errors import InputError

CONFIGS = str(Path(_core.__file__).parent / "configs")

PathLike = str | os.PathLike[str]
# A shipped name, a path, or the table that a file would hold.
Part = PathLike | Mapping[str, Any]


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    """Returns `value` as an int, if it is one within the bounds."""
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or not least <= number <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return number


def checked_seed(seed: SupportsIndex) -> int:
    return whole("seed", seed, 0, 2**64 - 1)


def checked_side(side: SupportsIndex) -> int:
    return whole("side", side, 0, 1)


def one_of(name: str, value: object, choices: Collection[object]) -> None:
    if not any(value == choice for choice in choices):
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def checked_threads(threads: int | None) -> int:
    """None means every core that this process may use."""
    if threads is not None:
        return whole("threads", threads, 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def reference(name_or_path: PathLike) -> str:
    """Keeps a path object from being taken for a shipped name."""
    text = os.fspath(name_or_path)
    return text if isinstance(name_or_path, str) or "/" in text else f"./{text}"


def nested(table: Mapping[str, Any]) -> dict[str, Any]:
    """Turns {"to_hit.down": -2} into {"to_hit": {"down": -2}}."""
    result: dict[str, Any] = {}

    def put(path: list[str], value: object) -> None:
        if isinstance(value, Mapping):
            for key, item in value.items():
                put([*path, *str(key).split(".")], item)
            return
        place = result
        for key in path[:-1]:
            place = place.setdefault(key, {})
            if not isinstance(place, dict):
                raise InputError(f"{key} is given both as a value and as a table")
        if isinstance(place.get(path[-1]), dict):
            raise InputError(f"{path[-1]} is given both as a value and as a table")
        place[path[-1]] = value

    put([], table)
    return result


def to_json(document: object) -> str:
    def convert(value: object) -> object:
        if isinstance(value, os.PathLike):
            return reference(value)
        if isinstance(value, Mapping):
            return dict(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        raise TypeError(f"{value!r} is not text, a number, a list or a table")

    try:
        return json.dumps(document, default=convert, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(str(error)) from None


def weighted(what: str, given: Any) -> tuple[list[Any], list[float]]:  # noqa: ANN401
    """The items and weights of a list of items or of `(item, weight)`. One item may stand alone."""
    if not isinstance(given, list | tuple):
        return [given], [1.0]
    pairs = [it if isinstance(it, tuple | list) else (it, 1) for it in given]
    if not pairs:
        raise InputError(f"the list of {what}s is empty")
    for pair in pairs:
        is_pair = len(pair) == 2 and isinstance(pair[1], numbers.Real)
        if not (is_pair and 0 <= pair[1] < math.inf):
            raise InputError(f"expected a {what} and a weight of 0 or more, not {pair!r}")
    if not any(weight for _, weight in pairs):
        raise InputError(f"every {what} has a weight of 0")
    return [item for item, _ in pairs], [float(weight) for _, weight in pairs]
