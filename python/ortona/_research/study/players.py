"""The agents that a study names. In a file, their paths are relative to that file."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ortona import _core
from ortona._arena.bot_names import is_class_name
from ortona._arena.entrants import Entrant, entrant
from ortona._arena.policies import is_bot
from ortona._arena.specs import is_neural, option_of, weights_of, with_option, with_weights
from ortona._errors import InputError


@dataclass(frozen=True)
class Player:
    name: str  # As written.
    spec: str  # With paths that hold from the current folder.
    given: Entrant | None = field(default=None, compare=False)  # If it came as an object.


def with_players_named(part: Any, given: dict[str, Entrant]) -> Any:  # noqa: ANN401
    """A study's dict with a name in place of each player that is an object. `given` gets those."""
    if isinstance(part, Mapping):
        return {key: with_players_named(it, given) for key, it in part.items()}
    if isinstance(part, list | tuple):
        return [with_players_named(it, given) for it in part]
    if not (callable(part) or is_bot(part)):
        return part
    player = entrant(part)
    name = player.name
    while name in given or name.partition(":")[0].lower() in _core.AGENTS:
        name = f"{name}'" if name in given else f"your {name}"
    given[name] = player
    return name


def located(
    name: str, file: str | None, *, allow_code: bool, given: Mapping[str, Entrant]
) -> Player:
    """`file` is the one that names it. With none, the name is the caller's own."""
    if file is None:
        return Player(name, name, given.get(name))
    folder = Path(file).parent
    model = option_of(name, "model")
    if (is_class_name(name) or model is not None) and not allow_code:
        raise InputError(
            f"{name} is Python code, which a study file cannot run by itself."
            " If you trust it, give --allow-code, or allow_code=True in Python"
        )
    if is_class_name(name):
        return Player(name, _code_in(folder, name))
    spec = name if model is None else with_option(name, "model", _code_in(folder, model))
    weights = weights_of(name) if is_neural(name) else None
    return Player(name, spec if weights is None else with_weights(spec, folder / weights))


def _code_in(folder: Path, name: str) -> str:
    home, _, bot = name.rpartition(":")
    if not home:
        return name
    if home.endswith(".py"):
        return f"{(folder / Path(home).expanduser()).resolve()}:{bot}"
    if "." not in home and (folder / f"{home}.py").is_file():
        return _code_in(folder, f"{home}.py:{bot}")
    if str(folder.resolve()) not in sys.path:
        sys.path.append(str(folder.resolve()))  # For a package beside the study.
    return name
