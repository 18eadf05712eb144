"""A study's folder: whose it is, and which of its files the study wrote."""

import hashlib
import json
import os
import re
from pathlib import Path

from ortona._arena.fingerprints import file_digest
from ortona._base.folders import files_matching, refuse_to_replace
from ortona._base.outputs import write_file
from ortona._errors import InputError
from ortona._research.journal import Journal

VERSION = 1
_RECORD = ".ortona-study.json"
_TABLES = ("effects", "arms", "games", "units", "heat")
_REPORTS = ("report.html", "method.json", "replays/arm-*-game-*.json", "replays/arm-*-game-*.html")
_COMMAND = re.compile(r"ortona study '?(.+?)'? --games \d+ --seed \d+( --allow-code)?( --steady)?")


class StudyFolder:
    """Open it under the folder's lock. It refuses before any game is played."""

    def __init__(self, path: Path, name: str, file: Path | None, tables: str) -> None:
        self.path = path
        self._name = name
        self._file = file and file.resolve()
        # The hashes of what each file may hold: two of them while it is being replaced.
        self._written: dict[str, list[str]] = {}
        if (path / _RECORD).exists():
            self._read_record()
        elif (path / "journal.jsonl").exists():
            self._adopt()
        outputs = [*_REPORTS, *(f"{table}.{tables}" for table in _TABLES)]
        refuse_to_replace(path, outputs, "the study", self._is_own)
        self.journal = Journal(
            path / "journal.jsonl", "study", ("games", "units", "heat", "unmodelled")
        )
        self._save_record()

    def write(self, name: str, content: str | bytes) -> Path:
        data = content.encode() if isinstance(content, str) else content
        file, new = self.path / name, hashlib.sha256(data).hexdigest()
        refuse_to_replace(self.path, [name], "the study", self._is_own)
        self._written[name] = [new, *([file_digest(file)] if file.is_file() else [])]
        self._save_record()
        file.parent.mkdir(exist_ok=True)
        write_file(file, data)
        return file

    def _is_own(self, file: Path) -> bool:
        return file_digest(file) in self._written.get(str(file.relative_to(self.path)), ())

    def _save_record(self) -> None:
        # Relative, so that a study and its folder can move together.
        file = self._file and os.path.relpath(self._file, self.path.resolve())
        record = {"kind": "study_folder", "version": VERSION, "name": self._name, "file": file}
        write_file(self.path / _RECORD, json.dumps(record | {"written": self._written}, indent=1))

    def _read_record(self) -> None:
        path = self.path / _RECORD
        try:
            record = json.loads(path.read_bytes())
            if record["version"] == VERSION:
                self._written = {name: list(it) for name, it in record["written"].items()}
                name, file = record["name"], record["file"] and self.path / record["file"]
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise InputError(f"{path}: damaged; delete it") from None
        if record["version"] != VERSION:
            raise InputError(f"{path}: this Ortona reads version {VERSION} of it; upgrade it")
        self._check_owner(name, file)

    def _adopt(self) -> None:
        """With no record, method.json shows that a study has written its results here."""
        try:
            method = json.loads((self.path / "method.json").read_bytes())
            if method["kind"] != "study_method":
                return
            command = _COMMAND.fullmatch(method["command"])
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            return
        self._check_owner(self._name, Path(command[1]) if command else None)
        tables = [f"{table}.{form}" for table in _TABLES for form in ("csv", "parquet")]
        for file in files_matching(self.path, [*_REPORTS, *tables]):
            self._written[str(file.relative_to(self.path))] = [file_digest(file)]

    def _check_owner(self, name: str, file: Path | None) -> None:
        """A study is known by its file. One that has none, or has moved, is known by its name."""
        if self._file and file and file.exists():
            owner = "" if file.samefile(self._file) else str(file.resolve())
        else:
            owner = "" if name == self._name else f'"{name}"'
        if owner:
            raise InputError(
                f"{self.path} holds the results of another study, {owner}: choose another folder"
            )
