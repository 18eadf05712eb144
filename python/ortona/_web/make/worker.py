"""Answers one question for jobs.py: a line of JSON comes in, and lines of JSON go out."""

import json
import os
import signal
import sys
import threading
from typing import Any

from ortona._base.arguments import checked_threads
from ortona._errors import InputError
from ortona._research.questions.answers import Answer
from ortona._research.questions.compare import compare
from ortona._research.questions.improve import Improvement, improve
from ortona._research.questions.inquiry import Options

_NICENESS = 10
_LONGEST_NAME = 60


def _say(**said: object) -> None:
    print(json.dumps(said), flush=True)


def _answer(task: dict[str, Any]) -> Answer:
    options: Options = {
        "minutes": task["minutes"],
        "threads": max(1, checked_threads(None) - 1),
        "progress": lambda stage, share: _say(stage=stage, share=share),
    }
    if task["question"] == "compare":
        return compare(task["army"], task["against"], **options)
    against = task["against"] and [task["against"]]
    limits = {"keep": task["keep"], "most_changes": task["most_changes"]}
    return improve(task["army"], against=against, **limits, **options)


def _end_with_the_server() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


def main() -> None:
    os.nice(_NICENESS)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # So that its games' folder is removed.
    task = json.loads(sys.stdin.readline())
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    try:
        answer = _answer(task)
    except InputError as error:
        _say(state="failed", error=str(error))
        return
    army = None
    if isinstance(answer, Improvement) and answer.changes:
        army = answer.army | {
            "name": f"{answer.army.get('name', 'Army')[:_LONGEST_NAME]}, improved"
        }
    _say(
        state="done",
        title=answer._title(),
        verdict=answer._verdict(),
        sections=[{"title": it.title, "rows": it.rows} for it in answer._sections()],
        caveats=answer._caveats(),
        army=army,
    )


if __name__ == "__main__":
    main()
