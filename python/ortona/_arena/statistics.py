"""Intervals for the score of a match."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import NormalDist, fmean, stdev

_CHI_SQUARE = NormalDist().inv_cdf(0.975) ** 2
# The count of an extreme that was never seen, so that a tilt can give it a chance.
_TRACE = 1e-12
_LOG_TILTS = -60.0, 20.0
_HALVINGS = 36


def for_first_agent(for_blue: Iterable[float]) -> list[float]:
    """It is blue in every other game of a match."""
    return [value if index % 2 == 0 else -value for index, value in enumerate(for_blue)]


def first_agents_scores(outcomes: Iterable[float]) -> list[float]:
    """From blue's outcomes. A draw is half."""
    return [(outcome + 1) / 2 for outcome in for_first_agent(outcomes)]


def score_text(score: float, interval: tuple[float, float]) -> str:
    return f"{score:.1%} (95% interval {interval[0]:.1%} to {interval[1]:.1%})"


def paired_interval(scores: Sequence[float]) -> tuple[float, float]:
    """A 95% interval for the mean of game scores, where each two in a row share their dice."""
    pairs: dict[float, float] = defaultdict(float)
    for start in range(0, len(scores), 2):
        pair = scores[start : start + 2]
        pairs[sum(pair) / len(pair)] += len(pair) / 2
    low, high = _interval(pairs, 0, 1)
    mean = fmean(scores)
    return min(low, mean), max(high, mean)


def students_t(freedom: int, among: int = 1) -> float:
    """For a 95% interval, or one `among` so many that all hold together 95% of the time.

    By Cornish and Fisher's expansion, which is good from about six degrees of freedom.
    """
    z = NormalDist().inv_cdf(1 - 0.025 / among)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))


def students_interval(values: Sequence[float], among: int = 1) -> tuple[float, float]:
    """For the mean of independent values that vary smoothly, as scores do without their luck."""
    reach = students_t(len(values) - 1, among) * stdev(values) / math.sqrt(len(values))
    return fmean(values) - reach, fmean(values) + reach


def steady_estimate(scores: Sequence[float]) -> tuple[float, tuple[float, float]]:
    """The mean of game scores that have their luck taken out, and its 95% interval."""
    pairs = [fmean(scores[start : start + 2]) for start in range(0, len(scores), 2)]
    mean, low, high = (min(1, max(0, it)) for it in (fmean(scores), *students_interval(pairs)))
    return mean, (low, high)


def mean_interval(values: Iterable[float], least: float, most: float) -> tuple[float, float]:
    """A 95% interval for the mean of independent values that lie from `least` to `most`."""
    return _interval(Counter(values), least, most)


def _interval(counts: Mapping[float, float], least: float, most: float) -> tuple[float, float]:
    """Holds each mean whose likeliest distribution passes Pearson's test or the likelihood ratio's.

    The variance is thus that of the mean under test, and not the one seen, which is far too small
    when a rare result has yet to turn up. For values of only 0 and 1, Pearson's test gives Wilson's
    interval. That is too short on the side of a result that was seen once or twice, where the
    likelihood ratio is right.
    """
    span = most - least
    below = {(value - least) / span: count for value, count in counts.items()}
    above = {(most - value) / span: count for value, count in counts.items()}
    return least + span * _least_mean(below), most - span * _least_mean(above)


def _least_mean(counts: Mapping[float, float]) -> float:
    """For values from 0 to 1.

    Of the distributions with a given lower mean, the likeliest gives each value a chance in
    proportion to count / (value + t), for some t that falls with that mean.
    """
    seen = list({0.0: _TRACE, **counts}.items())
    total = sum(count for _, count in seen)

    def expected_at(log_tilt: float) -> list[float]:
        weights = [count / (value + math.exp(log_tilt)) for value, count in seen]
        scale = total / sum(weights)
        return [weight * scale for weight in weights]

    refused, accepted = _LOG_TILTS
    for _ in range(_HALVINGS):
        middle = (refused + accepted) / 2
        cells = [(count, it) for (_, count), it in zip(seen, expected_at(middle), strict=True)]
        pearson = sum((count - expected) ** 2 / expected for count, expected in cells)
        ratio = 2 * sum(count * math.log(count / expected) for count, expected in cells)
        if min(pearson, ratio) <= _CHI_SQUARE:
            accepted = middle
        else:
            refused = middle
    mass = sum(value * it for (value, _), it in zip(seen, expected_at(accepted), strict=True))
    return mass / total
