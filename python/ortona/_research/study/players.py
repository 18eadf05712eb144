"""The agents that a study names. In a file, their paths are relative to that file."""

import sys
from dataclasses import dataclass
from pathlib import Path

from ortona._arena.agents import is_neural, weights_of, with_weights
from ortona._arena.bot_names import is_class_name
from ortona._errors import InputError


@dataclass(frozen=True)
class Player:
    name: str  # As written.
    spec: str  # With paths that hold from the current folder.


def located(name: str, file: str | None, *, allow_code: bool) -> Player:
    """`file` is the one that names it. With none, the name is the caller's own."""
    if file is None:
        return Player(name, name)
    folder = Path(file).parent
    if is_class_name(name):
        if not allow_code:
            raise InputError(
                f"{name} is Python code, which a study file cannot run by itself."
                " If you trust it, give --allow-code, or allow_code=True in Python"
            )
        return Player(name, _bot_in(folder, name))
    weights = weights_of(name) if is_neural(name) else None
    return Player(name, name if weights is None else with_weights(name, folder / weights))


def _bot_in(folder: Path, name: str) -> str:
    home, _, bot = name.rpartition(":")
    if not home:
        return name
    if home.endswith(".py"):
        return f"{(folder / Path(home).expanduser()).resolve()}:{bot}"
    if "." not in home and (folder / f"{home}.py").is_file():
        return _bot_in(folder, f"{home}.py:{bot}")
    if str(folder.resolve()) not in sys.path:
        sys.path.append(str(folder.resolve()))  # For a package beside the study.
    return name
