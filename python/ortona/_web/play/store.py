"""The games of one server. Each change is on disk before it counts."""

import contextlib
import json
import re
import secrets
import threading
from collections import OrderedDict
from dataclasses import replace
from pathlib import Path
from typing import Any

from ortona import _core
from ortona._errors import InputError
from ortona._research.replay import MOST_MEGABYTES
from ortona._web.files import saved_at, start_of
from ortona._web.play import saved
from ortona._web.play.commands import Change
from ortona._web.play.guests import Guests
from ortona._web.play.session import Session
from ortona._web.play.view import View

MOST_GAMES = 100

_KEPT_OPEN = 8
_MOST_BYTES = MOST_MEGABYTES << 20
_NAME = re.compile("[0-9a-f]{16}")
_SUMMARY = re.compile(rb'\{"kind":"game","version":\d+,"summary":')


class NoSuchGameError(InputError):
    pass


class StaleError(InputError):
    pass


class Store:
    def __init__(self, folder: Path, guests: Guests) -> None:
        self.guests = guests
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{folder}: cannot keep games here: {error.strerror}") from None
        self._folder = folder
        self._lock = threading.RLock()
        self._open: OrderedDict[str, tuple[Session, View]] = OrderedDict()

    def listed(self) -> list[dict[str, Any]]:
        """The latest first."""
        with self._lock:
            games = [
                _summary(file) | {"id": name, "saved": saved_at(file)}
                for name, file in self._files().items()
            ]
        return sorted(games, key=lambda game: -game["saved"])

    def add(self, session: Session) -> str:
        with self._lock:
            if len(self._files()) >= MOST_GAMES:
                raise InputError(f"there are already {MOST_GAMES} games: delete one first")
            name = secrets.token_hex(8)
            self._keep(name, self._folder / f"{name}.json", session, View())
            return name

    def session(self, name: str) -> Session:
        return self.opened(name)[0]

    def view(self, name: str) -> dict[str, Any]:
        session, view = self.opened(name)
        return view.of(session)

    def change(self, name: str, change: Change) -> dict[str, Any]:
        """It may think for long, so it holds no lock, and the game may move on meanwhile."""
        after = replace(change.applied(self._at(name, change)), revision=change.revision + 1)
        view = self.opened(name)[1]
        shown = view.of(after)
        with self._lock:
            self._at(name, change)
            self._keep(name, self._file(name), after, view)
        return shown

    def _at(self, name: str, change: Change) -> Session:
        session = self.session(name)
        if session.revision != change.revision:
            raise StaleError("the game has moved on since this page last saw it")
        return session

    def delete(self, name: str) -> None:
        with self._lock:
            file = self._file(name)
            try:
                file.unlink(missing_ok=True)
            except OSError as error:
                raise InputError(f"{file.name}: cannot delete it: {error.strerror}") from None
            self._open.pop(name, None)

    def _files(self) -> dict[str, Path]:
        try:
            files = [it for it in self._folder.iterdir() if it.suffix == ".json"]
        except OSError as error:
            raise InputError(f"{self._folder}: cannot read it: {error.strerror}") from None
        return {it.stem: it for it in files if _NAME.fullmatch(it.stem)}

    def _file(self, name: str) -> Path:
        """Looked up among those that there are, so that no request makes a path."""
        if (file := self._files().get(name)) is None:
            raise NoSuchGameError("there is no such game")
        return file

    def opened(self, name: str) -> tuple[Session, View]:
        with self._lock:
            if name not in self._open:
                file = self._file(name)
                content = start_of(file, _MOST_BYTES + 1)
                if len(content) > _MOST_BYTES:
                    raise InputError(f"{file.name}: it is over the limit of {MOST_MEGABYTES} MB")
                self._remember(name, saved.read(content, file.name, self.guests), View())
            self._open.move_to_end(name)
            return self._open[name]

    def _keep(self, name: str, file: Path, session: Session, view: View) -> None:
        _core.write_file(str(file), saved.written(session))
        self._remember(name, session, view)

    def _remember(self, name: str, session: Session, view: View) -> None:
        self._open[name] = session, view
        while len(self._open) > _KEPT_OPEN:
            self._open.popitem(last=False)


def _summary(file: Path) -> dict[str, Any]:
    """It comes first in the file, so that the rest need not be read."""
    with contextlib.suppress(InputError, ValueError, RecursionError):
        start = start_of(file, 4096)
        found = _SUMMARY.match(start)
        text = start[found.end() if found else len(start) :].decode(errors="replace")
        match json.JSONDecoder().raw_decode(text)[0]:
            case {"name": str(name), "status": str(status), "players": [str(blue), str(red)]}:
                return {"name": name, "status": status, "players": [blue, red]}
    return {"name": file.name, "status": "not known", "players": []}
