"""Folders that studies, training runs and matches keep their work in."""

import contextlib
import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ortona._base.arguments import PathLike
from ortona._errors import InputError

_REPLAY = re.compile(r"game-(\d{1,9})\.json")
_RESERVATION = re.compile(r"\.games-(\d{1,10})-to-(\d{1,10})-\w+")


@contextlib.contextmanager
def locked(folder: Path, doing: str) -> Iterator[None]:
    """Makes the folder, and keeps every other Ortona out of it meanwhile."""
    import filelock  # It brings in asyncio, which would slow every command's start.

    lock = filelock.FileLock(folder / ".ortona.lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"{folder}: another process is {doing} here") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot write here: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def files_matching(folder: Path, patterns: Iterable[str]) -> list[Path]:
    return sorted(file for pattern in patterns for file in folder.glob(pattern) if file.is_file())


def refuse_to_replace(
    folder: Path, patterns: Iterable[str], writer: str, is_own: Callable[[Path], bool] | None = None
) -> None:
    """Raises if any file that `writer` would replace is not its own."""
    for file in files_matching(folder, patterns):
        if file.stat().st_size > 0 and not (is_own and is_own(file)):
            raise InputError(
                f"{file}: {writer} would replace this file, and did not write what it holds;"
                " move it, or choose another folder"
            )


@contextlib.contextmanager
def replay_numbers(place: PathLike | None, games: int) -> Iterator[tuple[str, int]]:
    """The folder for a match's replays, or "", and the first of `games` numbers for it alone."""
    if place is None:
        yield "", 1
        return
    folder = Path(place)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        reservation, first = _reserve(folder, games)
    except OSError as error:
        raise InputError(f"{folder}: cannot keep replays here: {error.strerror}") from None
    try:
        yield str(folder), first
    finally:
        reservation.unlink(missing_ok=True)


def _reserve(folder: Path, games: int) -> tuple[Path, int]:
    """A lock would leave its file among the replays. So each match marks the numbers that it
    wants, looks again, and gives way if another has marked any of them too."""
    while True:
        first = 1 + max((last for _, last in _taken(folder).values()), default=0)
        last = first + games - 1
        reservation = folder / f".games-{first}-to-{last}-{secrets.token_hex(8)}"
        reservation.touch()
        others = (span for file, span in _taken(folder).items() if file != reservation)
        if not any(start <= last and first <= end for start, end in others):
            return reservation, first
        reservation.unlink()


def _taken(folder: Path) -> dict[Path, tuple[int, int]]:
    """The first and last number of each replay and reservation."""
    return {
        file: (int(found[1]), int(found.groups()[-1]))
        for file in folder.iterdir()
        if (found := _REPLAY.fullmatch(file.name) or _RESERVATION.fullmatch(file.name))
    }
