"""What changing each variable did, with intervals that respect the pairing.

Game k of every arm has the same dice and table, and the two games of a pair share a table. So the
unit of evidence is a pair's difference between arms.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from ortona._arena.statistics import mean_interval
from ortona._research.journal import Summary
from ortona._research.study.design import Design

MEASURES = ("score", "drawn", "margin", "blue_losses", "red_losses")
_SHARES = {"score", "drawn", "blue_losses", "red_losses"}
# These take few values, and their differences are often 0 in nearly every pair.
_RESULTS = {"score", "drawn"}


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, pairs: NDArray[np.float64], measure: str, *, steady: bool = False) -> "Estimate":
        """With a 95% interval: Student's, but for results as they were played."""
        count, mean = len(pairs), float(pairs.mean())
        if measure in _RESULTS and not (steady and measure == "score"):
            widest = max(1.0, float(np.abs(pairs).max()))  # Two effects may differ by 2.
            low, high = mean_interval(pairs.tolist(), -widest, widest)
            return cls(mean, min(low, mean), max(high, mean))
        squares = ((pairs - mean) ** 2).sum()
        reach = float(stats.t.ppf(0.975, count - 1) * np.sqrt(squares / (count * (count - 1))))
        most = 1 if measure in _SHARES else np.inf
        return cls(mean, max(-most, mean - reach), min(most, mean + reach))

    @property
    def sign(self) -> int:
        """0 unless it is clear."""
        return (self.low > 0) - (self.high < 0)


class Outcomes:
    """One agent's games, as arrays by arm and game."""

    def __init__(self, design: Design, arms: list[list[Summary]]) -> None:
        self._design = design
        games = [[game for part in parts for game in part["games"]] for parts in arms]
        self._signatures = np.array([[it["signature"] for it in arm] for arm in games])
        self.values = {
            measure: np.array([[value_of(it, measure) for it in arm] for arm in games])
            for measure in (*MEASURES, *design.watched)
        }

    def has_the_games_of(self, other: "Outcomes") -> bool:
        return np.array_equal(self._signatures, other._signatures)

    def compared(self, variable: str, level: int, measure: str) -> NDArray[np.float64]:
        """Each pair's mean at the baseline and at this level, over all the other variables."""
        chosen = self.values[measure][np.array(self._design.contrasts(variable, level)).T]
        means: NDArray[np.float64] = chosen.reshape(2, -1, self._design.pairs, 2).mean(axis=(1, 3))
        return means

    def differences(self, variable: str, level: int, measure: str) -> NDArray[np.float64]:
        return np.diff(self.compared(variable, level, measure), axis=0).ravel()

    def diverged(self, variable: str, level: int) -> NDArray[np.bool_]:
        """For each contrast and game, whether any event differed."""
        before, after = self._signatures[np.array(self._design.contrasts(variable, level)).T]
        return np.not_equal(before, after)  # type: ignore[no-any-return]

    def effect(self, variable: str, level: int, measure: str) -> dict[str, Any]:
        before, after = self.compared(variable, level, measure)
        estimate = Estimate.of(after - before, measure, steady=self._design.steady)
        return {
            "baseline_mean": float(before.mean()),
            "mean": float(after.mean()),
            "effect": estimate.mean,
            "low": estimate.low,
            "high": estimate.high,
            "diverged": float(self.diverged(variable, level).mean()),
        }


def value_of(game: dict[str, Any], measure: str) -> float:
    if measure == "drawn":
        return float(game["score"] == 0.5)
    if measure == "score":
        return float(game["score"] - game.get("luck", 0))
    return float(game[measure] if measure in MEASURES else game["events"].get(measure, 0))
