"""Reports go to standard output, and progress to standard error."""

import json
import re
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from ortona._arena import statistics
from ortona._arena.tournament import Meeting
from ortona._training.train import Rating

_CONTROLS = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Keeps text from users' files from acting on the terminal."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def say_json(report: object) -> None:
    print(json.dumps(report, indent=2))


def say_table(rows: Iterable[Sequence[object]]) -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  " + "  ".join(map(str.ljust, row, widths)).rstrip())


def say_unmodelled(rules: Sequence[str]) -> None:
    """Ends a report with the special rules that its files name and the engine does not play."""
    if rules:
        say("", *(f"Not modelled: {rule}" for rule in rules))


def score_text(result: Meeting | Rating) -> str:
    return statistics.score_text(result.score, result.interval)


def progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(
        BarColumn(bar_width=20),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
