"""The return and the length of each episode of a batch."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ortona._model.layout import Flags, Floats


class EpisodeTotals:
    """Running totals, with a row for each game."""

    def __init__(self, size: int) -> None:
        self._returns = np.zeros(size)
        self._lengths = np.zeros(size, np.int64)

    def part(self, which: slice) -> "EpisodeTotals":
        """The same totals, for some of the games."""
        part = EpisodeTotals(0)
        part._returns, part._lengths = self._returns[which], self._lengths[which]
        return part

    def add(self, rewards: Floats, acted: Flags | bool) -> None:
        self._returns += rewards
        self._lengths += acted

    def take(self, which: Flags) -> dict[str, NDArray[Any]]:
        """Gives some games' totals, with zeros for the rest, and starts those games again."""
        totals = {"r": np.where(which, self._returns, 0), "l": self._lengths * which}
        self._returns[which] = self._lengths[which] = 0
        return totals
