"""Reading a folder that a user may have put anything in."""

import contextlib
import stat
from pathlib import Path

from ortona._errors import InputError


def start_of(file: Path, size: int) -> bytes:
    try:
        if not stat.S_ISREG(file.stat().st_mode):  # To open a pipe would wait for ever.
            raise InputError(f"{file.name}: cannot read it: it is not a file")
        with file.open("rb") as stream:
            return stream.read(size)
    except OSError as error:
        raise InputError(f"{file.name}: cannot read it: {error.strerror}") from None


def saved_at(file: Path) -> float:
    for follow_symlinks in (True, False):
        with contextlib.suppress(OSError):
            return file.stat(follow_symlinks=follow_symlinks).st_mtime
    return 0
