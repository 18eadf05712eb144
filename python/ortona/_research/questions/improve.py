"""A better legal list for the same points."""

import itertools
import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ortona._base.arguments import Part, PathLike, whole
from ortona._errors import InputError
from ortona._lists.editing import cost_of
from ortona._lists.muster import Table
from ortona._lists.writing import check_out, write_toml
from ortona._research.questions.answers import Answer, Section, facts_of, write_report
from ortona._research.questions.contests import Ground, jobs_of, novelties, scores_until
from ortona._research.questions.estimates import Estimate, gain_of, score_of
from ortona._research.questions.evolution import Evolution
from ortona._research.questions.inquiry import Inquiry, Options, inquiry
from ortona._research.questions.variants import Breeder, Limits, Variant

_USUAL_MINUTES = 5
# The share of the budget that is spent when each stage ends.
_SEARCHED, _STEPS_MEASURED, _GAIN_MEASURED = 0.68, 0.8, 0.92
_MOST_STEPS = 4
_META_ROUNDS = 4
_SEATS_IN_A_MIX = 12


@dataclass(frozen=True)
class Change:
    """One step from the old list to the new. The list is of the same points after each."""

    removed: tuple[str, ...]
    added: tuple[str, ...]
    gain: Estimate  # Against the opponents, on tables that played no part in the choice.


@dataclass(frozen=True)
class Contender:
    """One of the lists that `meta` found."""

    army: dict[str, Any]
    units: tuple[str, ...]
    share: float  # Of the mix that no list among them beats.


@dataclass(frozen=True, kw_only=True)
class Improvement(Answer):
    """Every figure is from games that played no part in choosing the list."""

    army: dict[str, Any]  # The new list, as `read_army` would give it.
    units: tuple[str, ...]
    points: int
    why_illegal: tuple[str, ...]  # Empty, unless no legal list was found within the limits.
    score: float  # Of the new list against the old.
    interval: tuple[float, float]
    before: Estimate  # The old list's score against the opponents,
    after: Estimate  # the new one's,
    gain: Estimate  # and the difference.
    changes: tuple[Change, ...]
    mix: tuple[Contender, ...]  # With `meta`.

    def _title(self) -> str:
        return f"Improving {self.army.get('name', 'a list')}"

    def _verdict(self) -> list[str]:
        if not self.changes:
            return ["No better list was found within the limits.", *self._faults()]
        low, high = self.gain.interval
        judged = "better" if low > 0 else "worse" if high < 0 else "not clearly better"
        return [
            f"Against its opponents the new list is {judged}: {self.after.mean:.1%} where the old"
            f" one scores {self.before.mean:.1%}, a gain of {self.gain.as_gain()}.",
            f"Against the old list it scores {Estimate(self.score, self.interval).as_score()}.",
            *self._faults(),
        ]

    def _faults(self) -> list[str]:
        return [f"It is not legal: {it}." for it in self.why_illegal]

    def _sections(self) -> list[Section]:
        steps = [
            (number if at == 0 else "", it.gain.as_gain() if at == 0 else "", line)
            for number, it in enumerate(self.changes, 1)
            for at, line in enumerate(
                [*(f"- {x}" for x in it.removed), *(f"+ {x}" for x in it.added)]
            )
        ]
        plotted = [(f"Step {number}", it.gain) for number, it in enumerate(self.changes, 1)]
        mix = [
            (f"{it.share:.0%}" if at == 0 else "", unit)
            for it in self.mix
            if it.share >= 0.005
            for at, unit in enumerate(it.units)
        ]
        sections = [
            Section(
                "What each change gained",
                [("Step", "Gain", "Units"), *steps],
                plotted,
                "Gain, in percentage points",
                0,
            ),
            Section(
                f"The new list, of {self.points} points", [("Unit",), *((it,) for it in self.units)]
            ),
            Section("The mix that holds up", [("Share", "List"), *mix]),
        ]
        return [it for it in sections if len(it.rows) > 1]


def improve(
    army: Part,
    out: PathLike | None = None,
    *,
    against: Sequence[Part] | None = None,
    keep: Collection[str] = (),
    most_changes: int | None = None,
    owned: Part | None = None,
    points: int | None = None,
    meta: bool = False,
    scenario: Part = "generated",
    rules: Part | None = None,
    **options: Unpack[Options],
) -> Improvement:
    """Searches for a better legal list of the same points.

    Args:
        army: A shipped army, the path of any file that holds one, or a dict.
        out: A TOML file for the new list.
        against: The opponents to aim at. By default, generated lists of its points.
        keep: The names of units that must stay as they are.
        most_changes: The most units that may differ from the old list's.
        owned: An army of all the models that one has. No others are used.
        points: The most that the new list may cost. By default, what the old one does.
        meta: Whether to go on answering its own best lists, and find the mix that holds up.
        scenario: Where lists meet. Its own armies are replaced.
        rules: By default the scenario's, or else those of the list's edition.
        **options: The budget and the rest that docs/questions.md lists.
    """
    if out is not None:
        check_out(out, source=army if isinstance(army, str | os.PathLike) else "")
    ground = Ground.for_lists(scenario, rules, [army])
    given = ground.read(army)
    limits = Limits(
        None if points is None else whole("points", points, 1, 100_000),
        [keep] if isinstance(keep, str) else keep,
        None if most_changes is None else whole("most_changes", most_changes, 1, 64),
        None if owned is None else ground.read(owned),
    )
    breeder = Breeder(given, ground, limits)
    unmodelled = ground.unmodelled(given)
    with inquiry(_USUAL_MINUTES, **options) as asking:
        if not (opponents := ground.field(against, breeder.points, asking.seed_for("field"))):
            raise InputError("against must have at least one army")
        ground.unmodelled(*opponents if against else ())
        asking.adapt_to(
            [ground.between(*sides) for it in opponents for sides in ((given, it), (it, given))]
        )
        mix: dict[Variant, float] = {}
        if meta:
            mix = _metagame(asking, ground, breeder, opponents)
            best = max(mix, key=mix.__getitem__)
        else:
            best = Evolution(asking, ground, breeder, opponents, "search").best_by(
                breeder.start, _SEARCHED
            )
        answer = _confirmed(asking, ground, breeder, opponents, best, mix, unmodelled)
        if out is not None:
            write_toml({"kind": "army", "version": 1, **answer.army}, out)
        example = jobs_of(ground, answer.army, given, asking.seed_for("old against new"), 0)
        captions = ("The new list is blue, and the old one red", "The other way round")
        write_report(asking, answer, list(zip(captions, example, strict=True)))
    return answer


def _confirmed(
    asking: Inquiry,
    ground: Ground,
    breeder: Breeder,
    opponents: Sequence[Table],
    best: Variant,
    mix: dict[Variant, float],
    unmodelled: Sequence[str],
) -> Improvement:
    asking.stage = "confirming"
    line = best.lineage()
    steps = [
        line[round(it)] for it in np.linspace(0, len(line) - 1, min(len(line), _MOST_STEPS + 1))
    ]
    armies = [breeder.workshop.army_of(it.picks) for it in steps]
    old, new = armies[0], armies[-1]
    scores = scores_until(
        asking, ground, armies, opponents, asking.seed_for("steps"), _STEPS_MEASURED
    )
    more = scores_until(
        asking, ground, [old, new], opponents, asking.seed_for("gain"), _GAIN_MEASURED
    )
    before, after = scores[0] + more[0], scores[-1] + more[1]
    if len(steps) == 2:
        scores = [before, after]
    duel = score_of(
        scores_until(asking, ground, [new], [old], asking.seed_for("old against new"), 1)[0]
    )
    changes = []
    for (first, second), (earlier, later) in zip(
        itertools.pairwise(steps), itertools.pairwise(scores), strict=True
    ):
        lost, gained = (tuple(map(str, it)) for it in second.changes_from(first))
        changes.append(Change(lost, gained, gain_of(later, earlier, len(steps) - 1)))
    return Improvement(
        **facts_of(asking, novelties(new, ground.rules), unmodelled),
        army=new,
        units=tuple(map(str, best.picks)),
        points=cost_of(best.picks),
        why_illegal=tuple(breeder.faults(best.picks)),
        score=duel.mean,
        interval=duel.interval,
        before=score_of(before),
        after=score_of(after),
        gain=gain_of(after, before),
        changes=tuple(changes),
        mix=tuple(
            Contender(breeder.workshop.army_of(it.picks), tuple(map(str, it.picks)), share)
            for it, share in sorted(mix.items(), key=lambda it: -it[1])
        ),
    )


def _metagame(
    asking: Inquiry, ground: Ground, breeder: Breeder, opponents: Sequence[Table]
) -> dict[Variant, float]:
    """The double oracle: each new list answers the best mix of those before it."""
    lists: list[Variant] = []
    payoffs = np.zeros((_META_ROUNDS, _META_ROUNDS))
    shares = np.ones(1)
    start = breeder.start
    for number in range(_META_ROUNDS):
        ends = _SEARCHED * (number + 1) / _META_ROUNDS
        searched = ends - 0.3 * _SEARCHED / _META_ROUNDS * bool(lists)
        found = Evolution(asking, ground, breeder, opponents, f"meta {number}").best_by(
            start, searched
        )
        armies = [breeder.workshop.army_of(it.picks) for it in lists]
        if found not in lists:
            new = breeder.workshop.army_of(found.picks)
            if lists:
                asking.stage = "playing its own lists"
                scores = scores_until(
                    asking, ground, armies, [new], asking.seed_for("payoffs", number), ends
                )
                payoffs[: len(lists), len(lists)] = np.mean(scores, 1) - 0.5
                payoffs[len(lists), : len(lists)] = -payoffs[: len(lists), len(lists)]
            lists.append(found)
            armies.append(new)
        shares = equilibrium(payoffs[: len(lists), : len(lists)])
        seats = np.searchsorted(shares.cumsum(), (np.arange(_SEATS_IN_A_MIX) * 0.618 + 0.5) % 1)
        opponents = [armies[min(it, len(armies) - 1)] for it in seats]
        start = lists[shares.argmax()]
    return dict(zip(lists, shares.round(3).tolist(), strict=True))


def equilibrium(payoffs: NDArray[np.float64]) -> NDArray[np.float64]:
    """By fictitious play, the mix that no row beats in a game that is alike for both players."""
    counts, totals = np.zeros(len(payoffs)), np.zeros(len(payoffs))
    for _ in range(20_000):
        best = totals.argmax()
        counts[best] += 1
        totals += payoffs[:, best]
    return counts / counts.sum()
