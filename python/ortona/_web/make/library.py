"""The armies, tables and scenarios that a player keeps, as files in one folder."""

import itertools
import re
import threading
from pathlib import Path
from typing import Any

from ortona._base.kinds import MOST_FILE_BYTES, kind_of
from ortona._base.outputs import write_file
from ortona._errors import InputError
from ortona._lists.muster import Table
from ortona._lists.writing import is_as_written, marked_toml
from ortona._web.files import saved_at, start_of

MOST_FILES = 200
MOST_MEGABYTES = 32  # In all, less the photographs.
SUFFIXES = (".toml", ".csv", ".tsv", ".xlsx", ".ods", ".json", ".ros", ".rosz")

_NOT_IN_A_NAME = re.compile(r'[/\\:*?"<>|]|^\.')
_LONGEST_STEM = 50  # In letters, of which each may take four bytes.
_PHOTO = ".jpg"
_JPEG = b"\xff\xd8\xff"


class TakenError(InputError):
    """Another file has that name."""


class Library:
    """A request's name is only ever looked up among the files, or made safe for a new one."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.RLock()

    def contents(self) -> dict[str, bytes]:
        """What cannot be read is left out."""
        contents = {}
        for name in self._files():
            try:
                contents[name] = self.content(name)
            except InputError:
                continue
        return contents

    def content(self, name: str) -> bytes:
        return _checked(name, start_of(self._file(name), MOST_FILE_BYTES + 1))

    def listed(self) -> list[dict[str, Any]]:
        """The latest first."""
        times = {name: saved_at(file) for name, file in self._files().items()}
        return [
            {"name": name, "kind": self.kind(name), "saved": times[name]}
            for name in sorted(times, key=times.__getitem__, reverse=True)
        ]

    def kind(self, name: str) -> str:
        try:
            return kind_of(name, self.content(name))
        except InputError:
            return "unreadable"

    def add(self, name: str, content: bytes, clash: str = "refuse") -> str:
        """Returns its name. If another has that, `clash` is "refuse", "replace" or "keep"."""
        stem, dot, suffix = name.rpartition(".")
        if (dot + suffix).lower() not in SUFFIXES:
            raise InputError(f"{name}: the library takes files that end in {', '.join(SUFFIXES)}")
        kind_of(name, _checked(name, content))
        with self._lock:
            kept = self.contents()
            taken = {it.casefold(): it for it in self._files()}
            for number in itertools.count(1):
                name = f"{_safe(stem)}{f' {number}' * (number > 1)}.{suffix}"
                other = taken.get(name.casefold())
                if other is None or kept.get(other) == content or clash == "replace":
                    break
                if clash == "refuse":
                    raise TakenError(f"the library has another file called {other}")
            name = other or name
            if len({*taken.values(), name}) > MOST_FILES:
                raise InputError(f"the library has {MOST_FILES} files: delete one first")
            if sum(map(len, (kept | {name: content}).values())) > MOST_MEGABYTES << 20:
                raise InputError(f"the library may hold {MOST_MEGABYTES} MB: delete something")
            self._write(self.folder / name, content)
        return name

    def save(self, document: Table, opened_from: str | None = None) -> str:
        """Under its title. It replaces the file that it came from, unless somebody edited that."""
        stem, content = _safe(str(document.get("name", ""))), marked_toml(document)
        with self._lock:
            replaces = (
                opened_from in self._files()
                and re.fullmatch(rf"{re.escape(stem)}( \d+)?\.toml", opened_from or "")
                and self.kind(opened_from or "") == document["kind"]
                and is_as_written(self.content(opened_from or ""))
            )
            if replaces and opened_from:
                self._write(self._file(opened_from), _checked(opened_from, content))
                return opened_from
            return self.add(f"{stem}.toml", content, "keep")

    def photo(self, name: str) -> bytes | None:
        """Of the real table that a file was traced from."""
        file = self._photo_file(name)
        return start_of(file, MOST_FILE_BYTES) if file.is_file() else None

    def set_photo(self, name: str, photo: bytes | None) -> None:
        if photo is None:
            self._remove(self._photo_file(name))
        else:
            self._write(self._photo_file(name), checked_photo(photo))

    def delete(self, name: str) -> None:
        with self._lock:
            self.set_photo(name, None)
            self._remove(self._file(name))

    def _photo_file(self, name: str) -> Path:
        return self.folder / (self._file(name).name + _PHOTO)

    def _files(self) -> dict[str, Path]:
        try:
            files = list(self.folder.iterdir()) if self.folder.exists() else []
        except OSError as error:
            raise InputError(f"{self.folder}: cannot read it: {error.strerror}") from None
        return {
            it.name: it for it in files if it.suffix.lower() in SUFFIXES and it.name.isprintable()
        }

    def _file(self, name: str) -> Path:
        if (file := self._files().get(name)) is None:
            raise InputError(f"the library has no {name}")
        return file

    def _write(self, file: Path, content: bytes) -> None:
        try:
            self.folder.mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.folder}: cannot make it: {error.strerror}") from None
        write_file(file, content)

    def _remove(self, file: Path) -> None:
        try:
            file.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{file.name}: cannot delete it: {error.strerror}") from None


def checked_photo(photo: bytes) -> bytes:
    if not photo.startswith(_JPEG):
        raise InputError("the photograph is not a JPEG")
    return _checked("the photograph", photo)


def _checked(name: str, content: bytes) -> bytes:
    if len(content) > MOST_FILE_BYTES:
        raise InputError(f"{name}: it is larger than the limit of {MOST_FILE_BYTES >> 20} MB")
    return content


def _safe(stem: str) -> str:
    printable = "".join(it if it.isprintable() else " " for it in stem)
    return _NOT_IN_A_NAME.sub("_", printable)[:_LONGEST_STEM].strip() or "Untitled"
