"""Each 95% interval holds the truth about that often, whatever the games are like."""

import functools
import math

import numpy as np
import pytest

from ortona._arena.ratings import elo
from ortona._arena.statistics import paired_interval
from ortona._research.study.effects import Estimate

LOST, MOSTLY_LOST, SPLIT, MOSTLY_WON, WON = PAIRS = (0, 0), (0, 0.5), (1, 0), (1, 0.5), (1, 1)
SCORES = np.mean(PAIRS, axis=1)
TRIALS = 2000
# Counts are discrete, so no interval of a fair width covers exactly 95%. Wilson's own dips to 92%.
LEAST_COVERAGE = 0.92


def nearly_always(usual, rare, chance):
    return [(pair == usual) * (1 - chance) + (pair == rare) * chance for pair in PAIRS]


def lopsided(pairs):
    """The side decides nearly every game, or the agent does."""
    kinds = [(SPLIT, WON), (SPLIT, MOSTLY_LOST), (WON, LOST), (WON, SPLIT), (MOSTLY_WON, LOST)]
    return [
        nearly_always(usual, rare, times / pairs)
        for usual, rare in kinds
        for times in (0.1, 0.17, 0.5, 1, 1.5, 2.2, 3, 4, 6)
        if times < pairs
    ]


def coverages(interval_of, kinds, pairs, truth_of=lambda score: score):
    """`interval_of` takes the count of each sort of pair."""
    random, interval_of = np.random.default_rng(1), functools.cache(interval_of)
    found = []
    for chances in kinds:
        truth = truth_of(SCORES @ chances)
        intervals = [interval_of(tuple(it)) for it in random.multinomial(pairs, chances, TRIALS)]
        found.append(np.mean([low <= truth <= high for low, high in intervals]))
    return found


def interval_of_match(counts):
    return paired_interval(np.repeat(PAIRS, counts, axis=0).ravel().tolist())


@pytest.mark.parametrize("pairs", [3, 10, 50, 400])
def test_a_match_where_one_result_is_usual(pairs):
    assert min(coverages(interval_of_match, lopsided(pairs), pairs)) >= LEAST_COVERAGE


@pytest.mark.parametrize("pairs", [10, 50])
def test_a_match_of_any_other_kind(pairs):
    shared_luck = [
        [luck * (1 - p) + (1 - luck) * (1 - p) ** 2, 0, (1 - luck) * 2 * p * (1 - p), 0, 0]
        for luck in (0, 0.5, 1)
        for p in (0.5, 0.9)
    ]
    kinds = [[*chances[:4], 1 - sum(chances)] for chances in shared_luck]
    kinds += list(np.random.default_rng(2).dirichlet([0.5] * 5, 6))
    found = coverages(interval_of_match, kinds, pairs)
    assert min(found) >= LEAST_COVERAGE
    assert 0.945 <= np.mean(found) <= 0.975


def test_it_is_wilsons_for_a_sweep_and_takes_an_odd_game():
    assert paired_interval([1.0] * 100) == pytest.approx((50 / (50 + 1.959964**2), 1))
    assert paired_interval([0.0])[0] == 0
    assert paired_interval([1, 0, 1])[0] > paired_interval([1, 0])[0]


def test_an_elo_rating_where_one_result_is_usual():
    def interval_of(counts):
        return elo(2, {(0, 1): np.repeat(SCORES, counts).tolist()})[1][1]

    def rating(score):
        return 400 * math.log10((1 - score) / score)

    assert min(coverages(interval_of, lopsided(50), 50, rating)) >= LEAST_COVERAGE


@pytest.mark.parametrize("pairs", [10, 200])
def test_the_effect_of_a_change_that_seldom_matters(pairs):
    def interval_of(counts):
        effect = Estimate.of(np.repeat(2 * SCORES - 1, counts), "score")
        return effect.low, effect.high

    found = coverages(interval_of, lopsided(pairs), pairs, lambda score: 2 * score - 1)
    assert min(found) >= LEAST_COVERAGE
