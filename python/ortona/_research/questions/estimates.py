"""Means of scores, one for each table, with their intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from ortona._arena.statistics import students_interval

LEAST_TABLES = 8


@dataclass(frozen=True)
class Estimate:
    """A mean, and its 95% interval. Where several stand together, all hold 95% of the time."""

    mean: float
    interval: tuple[float, float]

    @property
    def reach(self) -> float:
        return (self.interval[1] - self.interval[0]) / 2

    def as_score(self) -> str:
        return f"{self.mean:.1%} ({self.interval[0]:.1%} to {self.interval[1]:.1%})"

    def as_gain(self) -> str:
        low, high = (100 * it for it in self.interval)
        return f"{100 * self.mean:+.1f} ({low:+.1f} to {high:+.1f})"


def score_of(scores: Sequence[float], among: int = 1) -> Estimate:
    return _within(scores, among, 0)


def gain_of(after: Sequence[float], before: Sequence[float], among: int = 1) -> Estimate:
    """Both were played on the same tables."""
    return _within([a - b for a, b in zip(after, before, strict=True)], among, -1)


def _within(values: Sequence[float], among: int, least: float) -> Estimate:
    mean, low, high = (
        min(1, max(least, it)) for it in (fmean(values), *students_interval(values, among))
    )
    return Estimate(mean, (low, high))
