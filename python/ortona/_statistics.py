"""Intervals for the score of a match."""

import math
from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean

_Z = NormalDist().inv_cdf(0.975)


def for_first_agent(for_blue: Iterable[int]) -> list[int]:
    """It is blue in every other game of a match."""
    return [value if index % 2 == 0 else -value for index, value in enumerate(for_blue)]


def first_agents_scores(outcomes: Iterable[int]) -> list[float]:
    """From blue's outcomes. A draw is half."""
    return [(outcome + 1) / 2 for outcome in for_first_agent(outcomes)]


def paired_interval(scores: Sequence[float]) -> tuple[float, float]:
    """A 95% interval for the mean of game scores, where each two in a row share their dice.

    This is Wilson's interval, for the number of independent games that would give the variance
    seen between pairs. The variance takes in one made-up pair of losses and wins, so that a
    short run of equal pairs does not pass for certainty.
    """
    mean = fmean(scores)
    pairs = [scores[start : start + 2] for start in range(0, len(scores), 2)]
    spread = mean * (1 - mean)
    if spread == 0:
        games = float(len(pairs))
    else:
        squares = sum((sum(pair) - mean * len(pair)) ** 2 for pair in pairs) + 4 * spread
        games = spread * len(scores) ** 2 / squares
    centre = mean + _Z**2 / (2 * games)
    reach = _Z * math.sqrt(spread / games + _Z**2 / (4 * games**2))
    scale = 1 + _Z**2 / games
    return min(mean, max(0.0, (centre - reach) / scale)), max(
        mean, min(1.0, (centre + reach) / scale)
    )
