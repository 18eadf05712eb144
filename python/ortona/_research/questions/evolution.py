"""The search for a better list.

A single change is worth a point or two, and to see that takes a thousand games. So no list is
judged by its own games alone. Every game goes into one regression of the score on what a list is
made of and on the network's value of it, and the lists that this rates best breed the next.
"""

import random
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from ortona._errors import InputError
from ortona._lists.editing import cost_of
from ortona._lists.muster import Table
from ortona._research.questions.contests import Ground, scores_of, values_of
from ortona._research.questions.inquiry import Inquiry
from ortona._research.questions.variants import Breeder, Variant, kind_of

_BRED = 20  # In each generation,
_PLAYED = 8  # of which so many get games,
_TABLES = 2  # on so many tables.
_PARENTS = 3
_FINALISTS = 8
_SHARE_OF_FINAL = 0.2

# The noise of a table's score, and what is expected of each weight before any game.
_NOISE = 0.15
_SPREAD_OF_UNIT = 0.025
_SPREAD_OF_VALUE = 0.5
_VALUE = "value"


class Evolution:
    def __init__(
        self,
        asking: Inquiry,
        ground: Ground,
        breeder: Breeder,
        opponents: Sequence[Table],
        name: str,
    ) -> None:
        self._asking, self._ground, self._breeder = asking, ground, breeder
        self._opponents, self._name = opponents, name
        self._chance = random.Random(asking.seed_for(name))
        self._features: dict[Variant, dict[str, float]] = {}
        self._generations: list[dict[Variant, float]] = []
        self._weights: dict[str, float] = {_VALUE: 1}

    def best_by(self, start: Variant, share: float) -> Variant:
        """It stops when that share of the budget is spent."""
        last_share = share - _SHARE_OF_FINAL * (share - self._asking.spent)
        self._asking.stage = "trying lists"
        self._value([start])
        while (not self._generations or self._asking.spent < last_share) and self._breed():
            self._fit()
        self._asking.stage = "halving"
        return self._halved(self._ranked()[:_FINALISTS], share)

    def _armies(self, variants: Sequence[Variant]) -> list[Table]:
        return [self._breeder.workshop.army_of(it.picks) for it in variants]

    def _scores(self, variants: Sequence[Variant], purpose: str, tables: range) -> list[float]:
        seed = self._asking.seed_for(self._name, purpose)
        armies = self._armies(variants)
        return list(
            map(fmean, scores_of(self._asking, self._ground, armies, self._opponents, seed, tables))
        )

    def _value(self, variants: Sequence[Variant]) -> None:
        seed = self._asking.seed_for(self._name, _VALUE)
        armies = self._armies(variants)
        values = values_of(self._asking, self._ground, armies, self._opponents, seed)
        for variant, value in zip(variants, values, strict=True):
            self._features[variant] = _make_up(variant) | {_VALUE: value}

    def _rating(self, variant: Variant) -> float:
        return sum(self._weights.get(key, 0) * it for key, it in self._features[variant].items())

    def _ranked(self) -> list[Variant]:
        """Of those that are nearest to legal and within the points."""

        def unfitness(variant: Variant) -> tuple[bool, int]:
            return cost_of(variant.picks) > self._breeder.points, variant.faults

        least = min(map(unfitness, self._features))
        return sorted(
            (it for it in self._features if unfitness(it) == least), key=self._rating, reverse=True
        )

    def _breed(self) -> bool:
        """One generation. Returns whether it found any new list."""
        parents = self._ranked()[:_PARENTS]
        bred = (
            self._breeder.child_of(self._chance.choice(parents), self._chance) for _ in range(_BRED)
        )
        children = [
            it for it in dict.fromkeys(bred) if it and it not in self._features and self._loads(it)
        ]
        if not children:
            return False
        self._value(children)
        played = [parents[0], *sorted(children, key=self._rating, reverse=True)[: _PLAYED - 1]]
        first = _TABLES * len(self._generations)
        scores = self._scores(played, "games", range(first, first + _TABLES))
        self._generations.append(dict(zip(played, scores, strict=True)))
        return True

    def _loads(self, variant: Variant) -> bool:
        try:
            self._ground.points_of(*self._armies([variant]))
        except InputError:
            return False
        return True

    def _fit(self) -> None:
        """Ridge regression. Each generation has its own tables, so only its differences count."""
        names = sorted({key for it in self._features.values() for key in it})
        rows, targets = [], []
        for generation in self._generations:
            features = np.array(
                [[self._features[it].get(key, 0) for key in names] for it in generation]
            )
            scores = np.array(list(generation.values()))
            rows.append(features - features.mean(0))
            targets.append(scores - scores.mean())
        x, y = np.concatenate(rows), np.concatenate(targets)
        is_value = np.array([it == _VALUE for it in names])
        spreads = np.where(is_value, _SPREAD_OF_VALUE, _SPREAD_OF_UNIT)
        penalties = np.diag(_NOISE**2 / _TABLES / spreads**2)
        weights = is_value + np.linalg.solve(x.T @ x + penalties, x.T @ (y - x @ is_value))
        # Rounded, so that the choices are the same on every machine.
        self._weights = dict(zip(names, weights.round(6).tolist(), strict=True))

    def _halved(self, finalists: list[Variant], share: float) -> Variant:
        """Successive halving. A list's rating counts for as much as a few dozen tables."""
        totals = {it: 24 * self._rating(it) for it in finalists}
        tables = 0
        while len(finalists) > 1:
            rounds_left = (len(finalists) - 1).bit_length()
            until = self._asking.spent + (share - self._asking.spent) / rounds_left
            while self._asking.spent < until:
                more = range(
                    tables, tables := tables + max(1, self._asking.tables_at_once // len(finalists))
                )
                for variant, score in zip(
                    finalists, self._scores(finalists, "halving", more), strict=True
                ):
                    totals[variant] += score * len(more)
            finalists = sorted(finalists, key=totals.__getitem__, reverse=True)[
                : (len(finalists) + 1) // 2
            ]
        return finalists[0]


def _make_up(variant: Variant) -> dict[str, float]:
    features: Counter[str] = Counter()
    amounts: dict[str, float] = {}
    for pick in variant.picks:
        unit, role = pick.recruit.unit, min(pick.recruit.roles)
        features.update([kind_of(pick), role, "units", f"{unit.quality} {role}"])
        features.update(pick.recruit.entry.get("traits", ()))
        features["spotter"] += bool(pick.entry.get("spotter"))
        counted = (
            {"men": pick.men / 5, **{name: count / 3 for name, count in unit.weapons}}
            if pick.sizes
            else {}
        )
        for key, amount in (counted | {"points": pick.points / 100}).items():
            amounts[key] = amounts.get(key, 0) + amount
    return {**features, **amounts}
