"""What the benchmarks share: taking turns at the clock, and printing."""

import statistics
import time
from collections.abc import Callable, Mapping

from rich.console import Console
from rich.table import Table

ROUNDS = 5
SECONDS = 0.6
GAMES = 256  # In a batch, in every library.

Measure = Callable[[], float]


def rate(work: Measure, seconds: float = SECONDS) -> float:
    """How many things `work` does in a second. Each call returns how many it did."""
    done, start = 0.0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        done += work()
    return done / elapsed


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(measures: Mapping[str, Measure], rounds: int = ROUNDS) -> dict[str, float]:
    """They take turns, so that a busy host slows them all alike."""
    results = [[measure() for measure in measures.values()] for _ in range(rounds)]
    return dict(zip(measures, map(statistics.median, zip(*results, strict=True)), strict=True))


def ratio(measure: Measure, base: Measure, rounds: int) -> float:
    """The median of the ratios of measures that are taken one right after the other."""
    return statistics.median(measure() / base() for _ in range(rounds))


def show(title: str, headings: list[str], rows: list[list[str | float]]) -> None:
    def text(cell: str | float) -> str:
        if isinstance(cell, str):
            return cell
        return f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}"

    table = Table(*headings, title=title, title_justify="left", box=None)
    for column in table.columns[1:]:
        column.justify = "right"
    for row in rows:
        table.add_row(*map(text, row))
    Console(width=110).print(table, "")
