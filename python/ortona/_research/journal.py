"""The games that a study or a question has played, kept so that it can go on after a kill."""

import json
from pathlib import Path
from typing import Any

from ortona._errors import InputError

VERSION = 1

# The games of a part, with its units and places summed.
Summary = dict[str, Any]


class Journal:
    """A line for each part, under a key made of all that its games depend on."""

    def __init__(self, path: Path, owner: str, names: tuple[str, ...]) -> None:
        """`owner` is "study" or "question". Each part has a list under each of `names`."""
        self._path = path
        self._names = names
        self._header = {"kind": f"{owner}_journal", "version": VERSION}
        start = f'{{"kind":"{owner}_journal"'.encode()
        self.parts: dict[str, Summary] = {}
        with path.open("a+b") as file:
            file.seek(0)
            if not start.startswith(file.read(len(start))):
                raise InputError(
                    f"{path}: this is not a {owner}'s journal; move it, or choose another folder"
                )
            file.seek(0)
            lines = [line for line in file if line.endswith(b"\n")]  # A kill may cut the last.
            for number, line in enumerate(lines, 1):
                self._read(line, number)
            file.truncate(sum(map(len, lines)))
        if not lines:
            self._append(self._header)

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
                self.parts[entry["key"]] = {name: list(entry[name]) for name in self._names}
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputError(f"{self._path}:{number}: damaged; delete this line") from None
        if number == 1 and entry != self._header:
            raise InputError(f"{self._path}: this Ortona reads a journal of version {VERSION}")
