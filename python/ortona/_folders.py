"""Folders that long runs keep their work in."""

import contextlib
import fcntl
from collections.abc import Iterator
from pathlib import Path

from ortona._errors import InputError


@contextlib.contextmanager
def locked(folder: Path, doing: str) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file = (folder / ".lock").open("w")
    except OSError as error:
        raise InputError(f"{folder}: cannot write here: {error.strerror}") from None
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{folder}: another process is {doing} here") from None
        yield
