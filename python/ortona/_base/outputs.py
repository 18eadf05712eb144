"""Writing the files that a user names, such as `--svg OUT`."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from ortona import _core
from ortona._base.arguments import PathLike
from ortona._errors import InputError

_BYTES_SEARCHED = 64


def write_file(path: PathLike, content: str | bytes) -> None:
    """Writes it whole or not at all, through any link, and keeps the mode of a file it replaces."""
    _core.write_file(os.fsencode(path), content)


@dataclass(frozen=True)
class Output:
    """A sort of file. One replaces only an earlier one of its sort, and never an input.

    So a slip in a name cannot cost the user a scenario, or any part that a scenario includes.
    """

    name: str
    suffixes: tuple[str, ...]
    start: bytes  # A pattern for its first bytes, which tells it under any other name.

    def write(self, path: PathLike, content: str | bytes, *, source: PathLike = "") -> None:
        """`source` is the file that it was made from, or a shipped name."""
        self.check(path, source=source)
        write_file(path, content)

    def check(self, path: PathLike, *, source: PathLike = "") -> None:
        file = Path(path)
        if file.is_file() and file.stat().st_size > 0:
            if Path(source).is_file() and file.samefile(source):
                raise InputError(f"{path}: this is the input; choose another name for the output")
            if not self._is_sort_of(file):
                raise InputError(
                    f"{path}: this file is not {self.name}, so it is left alone;"
                    " choose another name, or delete it"
                )

    def _is_sort_of(self, file: Path) -> bool:
        if file.resolve().suffix.lower() in self.suffixes:
            return True
        with file.open("rb") as stream:
            return bool(re.match(self.start, stream.read(_BYTES_SEARCHED), re.DOTALL))


PICTURE = Output("a picture", (".svg", ".png", ".pdf"), rb"<svg|\x89PNG")
PAGE = Output("a web page", (".html", ".htm"), rb"<!doctype html>")
WEIGHTS = Output("a file of weights", (".safetensors",), rb'.{8}\{"__metadata__"')
REPLAY = Output("a replay", (".json",), rb'\{"(facts"|kind":"replay")')
