"""Where a dataset's games come from: files, or a match."""

import os
import re
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ortona._arena.entrants import Player
from ortona._arena.match import match
from ortona._base.arguments import PathLike
from ortona._errors import InputError
from ortona._research.replay import Replay

Replays = PathLike | Replay | Iterable[PathLike | Replay]


def listed(replays: Replays) -> list[Path | Replay]:
    """A folder stands for the JSON files directly in it, with game-9 before game-10."""
    is_one = isinstance(replays, str | os.PathLike | Replay) or not isinstance(replays, Iterable)
    found: list[Path | Replay] = []
    for item in [replays] if is_one else replays:  # type: ignore[union-attr]
        if isinstance(item, Replay):
            found.append(item)
        elif not isinstance(item, str | os.PathLike):
            raise InputError(f"expected a replay, or the path of a file or folder, not {item!r}")
        elif (path := Path(item)).is_dir():
            files = [
                it for it in path.glob("[!.]*") if it.suffix.lower() == ".json" and it.is_file()
            ]
            if not files:
                raise InputError(f"{path}: this folder holds no replays or saved games")
            files.sort(key=_by_number)
            found += files
        elif path.exists():
            found.append(path)
        else:
            raise InputError(f"{path}: there is no such file or folder")
    return found


def _by_number(file: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), file.name), file.name


def play(
    players: tuple[Player, Player],
    take: Callable[[int, Replay], object],
    folder: Path,
    **arguments: Any,  # noqa: ANN401
) -> None:
    """Plays a match, and hands over each game in order, with its number from 0, as it goes.

    The replays wait their turn on disk, inside `folder`.
    """
    taken = 0
    with tempfile.TemporaryDirectory(prefix="replays-", dir=folder) as name:

        def take_those_ready(_: int = 0) -> None:
            nonlocal taken
            while (file := Path(name, f"game-{taken + 1:04}.json")).exists():
                take(taken, Replay(file.read_bytes(), f"game {taken + 1} of the match"))
                file.unlink()
                taken += 1

        result = match(*players, **arguments, replays=name, progress=take_those_ready)
        take_those_ready()
    if taken != result.games:
        raise InputError(f"{folder}: the replay of game {taken + 1} was removed before it was read")
