"""Elo ratings, and a test of two agents that may be looked at after every pair of games."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_ELO_PER_LOGIT = 400 / math.log(10)
_RESAMPLES = 2000
_NEWTON_STEPS = 30
_PRIOR_PAIRS = 0.1, 1.25
_MEANS = np.linspace(0, 1, 1001)[1:-1, None, None]
_STAKES = np.geomspace(0.02, 0.9, 8)[None, :, None]


def score_bounds(pairs: Sequence[float], risk: float) -> tuple[float, float]:
    """Bounds on the true score that, but for `risk`, hold at every look at once.

    For each score that it might be, bet on every pair that the truth is higher, and apart that it
    is lower. If that score is right, the chance that the stake ever grows 1 / `risk` times is at
    most `risk`. This is the method of Waudby-Smith and Ramdas, "Estimating means of bounded random
    variables by betting", with an even mix of fixed stakes.
    """
    scores, counts = np.unique(pairs, return_counts=True)
    gains = np.concatenate(
        [_STAKES * (scores - _MEANS) / _MEANS, _STAKES * (_MEANS - scores) / (1 - _MEANS)], axis=1
    )
    wealth = np.logaddexp.reduce(np.log1p(gains) @ counts, axis=1) - math.log(gains.shape[1])
    kept = [*_MEANS.ravel()[wealth < -math.log(risk)], np.mean(pairs)]
    return max(0.0, round(float(min(kept)) - 0.001, 3)), min(
        1.0, round(float(max(kept)) + 0.001, 3)
    )


def elo(
    players: int, pairs: Mapping[tuple[int, int], Sequence[float]]
) -> list[tuple[float, tuple[float, float]]]:
    """Each player's Bradley-Terry rating above the first, with a 95% interval.

    `pairs` has the first player's mean score in each pair of games. Every meeting also gets half a
    pair won and half lost, which keeps a clean sweep finite. The interval is a Bayesian bootstrap,
    in which pairs with the same dice have the same weight. It spans those under two priors: the
    light one is right for a near sweep, and the heavy one where nearly every pair is split, so that
    the few that are not decide the rating.
    """
    random = np.random.default_rng(0)
    longest = max(map(len, pairs.values()))
    scores = np.array([[*each, *[np.nan] * (longest - len(each))] for each in pairs.values()])
    results = np.nan_to_num(np.stack([scores, 1 - scores]))
    drawn = [results @ random.exponential(size=longest) for _ in range(_RESAMPLES)]
    priors = [random.gamma(it, size=(_RESAMPLES, 2, len(pairs))) + 1e-3 for it in _PRIOR_PAIRS]
    totals = np.concatenate([[results.sum(axis=2) + 0.5], *(drawn + it for it in priors)])
    sides = np.zeros((len(pairs), players))
    for row, (a, b) in enumerate(pairs):
        sides[row, [a, b]] = 1, -1
    ratings = _ELO_PER_LOGIT * _fitted(sides[:, 1:], totals[:, 0], totals[:, 1])
    bounds = np.quantile(np.split(ratings[1:], len(priors)), [0.025, 0.975], axis=1)
    low, high = bounds[0].min(axis=0), bounds[1].max(axis=0)
    others = zip(ratings[0].tolist(), low.tolist(), high.tolist(), strict=True)
    return [(0.0, (0.0, 0.0)), *((it, (min(it, a), max(it, b))) for it, a, b in others)]


def _fitted(sides: Floats, won: Floats, lost: Floats) -> Floats:
    """A logistic regression for each row of `won` and `lost`."""
    logits: Floats = np.zeros((len(won), sides.shape[1]))
    for _ in range(_NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-logits @ sides.T))
        slope = (won - (won + lost) * chance) @ sides
        curve = (sides.T * ((won + lost) * chance * (1 - chance))[:, None]) @ sides
        step = np.linalg.solve(curve, slope[..., None])[..., 0]
        logits = logits + step / np.maximum(1, np.abs(step).max(axis=1, keepdims=True))
        if np.abs(step).max() < 1e-9:
            break
    return logits
