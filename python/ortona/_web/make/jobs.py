"""Comparing and improving a list, in a process of its own so that it never holds up a game."""

import json
import secrets
import subprocess
import sys
import threading
from typing import Any, Literal

from pydantic import Field

from ortona._errors import InputError
from ortona._web.make.documents import Reader, stamped
from ortona._web.make.library import Library
from ortona._web.strict import Strict

MOST_MINUTES = 30

_SECONDS_OF_GRACE = 120  # A question finishes its stages even when its budget is spent.


class Asked(Strict):
    question: Literal["compare", "improve"]
    army: dict[str, Any]
    against: str | None = None  # Needed to compare. Without it, a list is improved for the field.
    minutes: float = Field(gt=0, le=MOST_MINUTES)
    keep: list[str] = Field([], max_length=32)
    most_changes: int | None = None


class Jobs:
    """One at a time. The page polls `status`."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self.status: dict[str, Any] = {"state": "idle"}

    def start(self, asked: Asked) -> None:
        if asked.question == "compare" and asked.against is None:
            raise InputError("choose a list to compare it with")
        reader = Reader(self._library)
        task = asked.model_dump() | {
            "army": reader.expanded("army", asked.army),
            "against": asked.against and reader.expanded("army", asked.against),
        }
        with self._lock:
            if self.status["state"] == "running":
                raise InputError("another question is being answered: wait for it, or stop it")
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "ortona._web.make.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                start_new_session=True,
            )
            self.status = {"id": secrets.token_hex(4), "question": asked.question}
            self.status |= {"state": "running", "stage": "starting", "share": 0}
            threading.Thread(target=self._follow, args=[self._process, task], daemon=True).start()

    def stop(self) -> None:
        self._end(self._process, {"state": "stopped"})

    def _end(self, process: subprocess.Popen[str] | None, how: dict[str, Any]) -> None:
        with self._lock:
            if process is not None and process is self._process:
                process.terminate()
                self._process, self.status = None, self.status | how

    def _follow(self, process: subprocess.Popen[str], task: dict[str, Any]) -> None:
        late = {"state": "failed", "error": "it took far longer than its budget, and was stopped"}
        timer = threading.Timer(
            90 * task["minutes"] + _SECONDS_OF_GRACE, self._end, [process, late]
        )
        timer.daemon = True
        timer.start()
        try:
            with process:
                print(json.dumps(task), file=process.stdin, flush=True)
                for line in process.stdout or ():
                    self._hear(process, json.loads(line))
        except BrokenPipeError:
            pass  # It was stopped before it had read its task.
        finally:
            timer.cancel()
            self._end(process, {"state": "failed", "error": "it ended with no answer"})

    def _hear(self, process: subprocess.Popen[str], said: dict[str, Any]) -> None:
        if army := said.get("army"):
            try:
                said["saved"] = self._library.save(stamped("army", army))
            except InputError as error:
                said["error"] = str(error)
        if "state" in said:
            self._end(process, said)
            return
        with self._lock:
            if process is self._process:
                self.status = self.status | said
