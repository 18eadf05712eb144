"""The parts of a study that have been played, kept so that it can go on after a kill."""

import json
from pathlib import Path
from typing import Any

from ortona._errors import InputError

VERSION = 1
_HEADER = {"kind": "study_journal", "version": VERSION}
_START = b'{"kind":"study_journal"'

# The games of a part, with its units and places summed.
Summary = dict[str, Any]


class Journal:
    """A line for each part, under a key made of all that its games depend on."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.parts: dict[str, Summary] = {}
        with path.open("a+b") as file:
            file.seek(0)
            if not _START.startswith(file.read(len(_START))):
                raise InputError(
                    f"{path}: this is not a study's journal; move it, or choose another folder"
                )
            file.seek(0)
            lines = [line for line in file if line.endswith(b"\n")]  # A kill may cut the last.
            for number, line in enumerate(lines, 1):
                self._read(line, number)
            file.truncate(sum(map(len, lines)))
        if not lines:
            self._append(_HEADER)

    def add(self, key: str, summary: Summary) -> None:
        self._append({"key": key} | summary)
        self.parts[key] = summary

    def _append(self, entry: dict[str, Any]) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry, separators=(",", ":")) + "\n")

    def _read(self, line: bytes, number: int) -> None:
        try:
            entry = json.loads(line)
            if number > 1:
                names = ("games", "units", "heat", "unmodelled")
                self.parts[entry["key"]] = {name: list(entry[name]) for name in names}
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputError(f"{self._path}:{number}: damaged; delete this line") from None
        if number == 1 and entry != _HEADER:
            raise InputError(f"{self._path}: this Ortona reads a journal of version {VERSION}")
