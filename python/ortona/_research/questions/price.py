"""The points at which a unit or an upgrade breaks even against ordinary squads.

Two armies are the same, but that one has a few of the unit and the other some riflemen. Their
number varies from table to table, and a line through the scores shows where the two are even.
"""

import json
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np

from ortona import _core
from ortona._arena.statistics import students_t
from ortona._base.arguments import Part
from ortona._errors import InputError
from ortona._lists.catalogue import may_take, stock_of
from ortona._lists.editing import Workshop
from ortona._lists.muster import Table, mustered
from ortona._research.questions.answers import Answer, Section, facts_of, write_report
from ortona._research.questions.contests import FIELD, Ground, from_both_sides, jobs_of, novelties
from ortona._research.questions.estimates import Estimate
from ortona._research.questions.inquiry import Inquiry, Options, inquiry
from ortona._research.questions.jobs import Job

_USUAL_MINUTES = 1
_MINUTES_FOR_EACH_OF_ALL = 0.5
_HOST_POINTS = 400
_POINTS_ON_TRIAL = 300  # It takes as many of the unit as come to about this,
_MOST_COPIES = 3  # and no more than these.
# Both armies have two squads of so many, which ride in any transport on trial.
_SPARE_SQUAD = 7
_SQUAD = 10
_GOLDEN_RATIO = 1.618034  # Its multiples spread evenly between whole numbers.
_MOST_MEN = 150
_POINTS_OF_NO_ACCOUNT = 20
_LEAST_SPREAD = 10  # In men, either way.
# The spread about the estimate so far, and the share of the budget that is spent when it ends.
_STAGES = ((0.7, 0.12), (0.5, 0.3), (0.4, 1))
# Of the tables in turn, as shares of that spread.
_OFFSETS = (-1, 1, -0.1, 0.1)


@dataclass(frozen=True)
class FairPrice:
    """Of one unit, or of one upgrade."""

    unit: str
    listed_points: int
    fair_points: float
    interval: tuple[float, float]

    @property
    def verdict(self) -> str:
        low, high = self.interval
        listed = self.listed_points
        if not low <= listed <= high:
            return "dear" if listed > high else "cheap"
        is_close = max(high - listed, listed - low) <= max(abs(listed) / 2, _POINTS_OF_NO_ACCOUNT)
        return "about right" if is_close else "unclear"


@dataclass(frozen=True, kw_only=True)
class Prices(Answer):
    """With the most mispriced first. Their intervals all hold together 95% of the time."""

    prices: tuple[FairPrice, ...]

    def _title(self) -> str:
        return f"The fair prices of {len(self.prices)} units"

    def _verdict(self) -> list[str]:
        count = Counter(it.verdict for it in self.prices)
        lines = [f"{count['dear']} are clearly too dear, and {count['cheap']} clearly too cheap."]
        return lines + [f"{count['unclear']} need more games."] * bool(count["unclear"])

    def _sections(self) -> list[Section]:
        rows = [(it.unit, it.listed_points, _fair_text(it), it.verdict) for it in self.prices]
        return [Section("Prices", [("Unit", "Listed", "Fair", "It is"), *rows])]

    def _pictures(self) -> Iterator[tuple[bytes, str]]:
        return _plotted(self.prices)


@dataclass(frozen=True, kw_only=True)
class Price(Answer):
    """Of one unit, or of one upgrade."""

    unit: str
    listed_points: int
    fair_points: float
    interval: tuple[float, float]
    verdict: str  # "dear", "cheap", "about right" or "unclear".

    def _title(self) -> str:
        return f"The fair price of {self.unit}"

    def _verdict(self) -> list[str]:
        listed = self.listed_points
        judged = (
            f"More games are needed to judge its price of {listed}."
            if self.verdict == "unclear"
            else f"At {listed} it is {self.verdict}."
        )
        return [f"It breaks even at {_fair_text(self)} points. {judged}"]

    def _sections(self) -> list[Section]:
        return []

    def _pictures(self) -> Iterator[tuple[bytes, str]]:
        return _plotted([self])


def _fair_text(price: FairPrice | Price) -> str:
    return f"{price.fair_points:.0f} ({price.interval[0]:.0f} to {price.interval[1]:.0f})"


def _plotted(prices: Sequence[FairPrice | Price]) -> Iterator[tuple[bytes, str]]:
    from ortona._research.questions.plots import fair_against_listed

    rows = [(it.unit, it.listed_points, Estimate(it.fair_points, it.interval)) for it in prices]
    yield fair_against_listed(rows), "Fair points against listed points"


class _Trial:
    """`unit` is on trial. `rival` is what the other army has in its place, besides riflemen."""

    def __init__(
        self, ground: Ground, name: str, own: Table, unit: Table, rival: Table | None
    ) -> None:
        """`own` has the weapons and traits that the units may need."""
        self.name, self._ground, self._own = name, ground, own
        recruit = mustered({**own, "units": [unit]}, ground.rules)[0]
        self.listed = recruit.unit.points - (
            ground.points_of({**own, "units": [rival]}) if rival else 0
        )
        self._copies = min(
            _MOST_COPIES, max(1, round(_POINTS_ON_TRIAL / max(1, recruit.unit.points)))
        )
        self._unit, self._rival = unit, rival
        self._seats = 0 if rival else recruit.seats
        self._man = ground.points_of({"units": [_riflemen(_SQUAD)]}) / _SQUAD

    def armies(self, seed: int, table: int, men: float) -> tuple[Table, Table]:
        """With the unit, and without. That one has so many `men` more, which may be negative."""
        host = json.loads(
            _core.generated_army(
                self._ground.edition, _HOST_POINTS, (seed + table % (4 * FIELD)) % 2**64
            )
        )
        tried = [{**self._unit, "name": f"On trial {it + 1}"} for it in range(self._copies)]
        spare = _squads(-men, table)
        for squad, transport in zip(spare, tried, strict=False):
            if sum(it.get("count", 1) for it in squad["figures"]) <= self._seats:
                squad["aboard"] = transport["name"]
        rivals = [self._rival] * self._copies if self._rival else []
        return (
            {**self._own, "name": "With it", "units": [*host["units"], *spare, *tried]},
            {
                **self._own,
                "name": "Without it",
                "units": [*host["units"], *_squads(men, table), *rivals],
            },
        )

    def priced(self, asking: Inquiry, share: float, among: int) -> FairPrice:
        """The early stages only find where to look. The last one's games give the answer."""
        asking.stage = self.name
        begun = asking.spent
        centre = self._copies * self.listed / self._man
        for stage, (spread, ends) in enumerate(_STAGES):
            seed = asking.seed_for("price", stage)
            chance = random.Random(seed)
            reach = max(_LEAST_SPREAD, spread * abs(centre))
            men: list[float] = []
            scores: list[float] = []
            while not men or asking.spent < begun + ends * (share - begun):
                batch = []
                for table in range(len(men), len(men) + asking.tables_at_once):
                    offset = reach * _OFFSETS[table % len(_OFFSETS)] * chance.uniform(0.8, 1.2)
                    men.append(min(_MOST_MEN, max(-_MOST_MEN, round(centre + offset, 2))))
                    batch += jobs_of(self._ground, *self.armies(seed, table, men[-1]), seed, table)
                scores += from_both_sides(asking.run(batch))
            centre, interval = break_even(men, scores, among)
        each = self._man / self._copies
        low, high = (round(it * each, 1) for it in interval)
        return FairPrice(self.name, self.listed, round(centre * each, 1), (low, high))

    def example(self, asking: Inquiry, price: FairPrice) -> tuple[str, Job]:
        men = price.fair_points * self._copies / self._man
        job = jobs_of(self._ground, *self.armies(0, 0, men), asking.seed_for("example"), 0)[0]
        return f"Blue has {self._copies} of {self.name}, and red their worth in riflemen", job


def _riflemen(men: int) -> dict[str, Any]:
    figures = [
        {"role": "nco", "weapon": "rifle"},
        *[{"weapon": "rifle", "count": men - 1}] * (men > 1),
    ]
    return {"name": "Riflemen", "figures": figures, "most_men": _SQUAD}


def _squads(men: float, table: int) -> list[dict[str, Any]]:
    """The two spare squads, and so many men more on average.

    They come in whole squads, since odd men bring no die and are worth less than their share.
    """
    whole = int(max(0, men) / _SQUAD + (0.5 + table * _GOLDEN_RATIO) % 1)
    return [_riflemen(it) for it in (_SPARE_SQUAD, _SPARE_SQUAD, *[_SQUAD] * whole)]


def break_even(
    men: Sequence[float], scores: Sequence[float], among: int = 1
) -> tuple[float, tuple[float, float]]:
    """Where the score falls to a half, with Fieller's interval.

    The tables go by `_OFFSETS`. Those near the middle give the level, since the score is not quite
    a line, and the others give the slope. The interval holds each number of men at which a half
    cannot be ruled out, so it may run to the end of what can be tried.
    """
    x, y = np.array(men, float), np.array(scores)
    is_near = np.resize(np.abs(_OFFSETS) < 1, len(x))
    far = x[~is_near] - x[~is_near].mean()
    squares = max(1e-9, float(far @ far))
    slope = min(0, float(far @ y[~is_near]) / squares)
    errors = y - slope * x
    errors -= np.where(is_near, errors[is_near].mean(), errors[~is_near].mean())
    variance = errors @ errors / (len(x) - 3)

    grid = np.linspace(-_MOST_MEN, _MOST_MEN, 6001)
    away = grid - x[is_near].mean()
    lead = y[is_near].mean() - 0.5 + slope * away
    # Far from the games, the line says little.
    best = np.where(np.abs(away) <= np.ptp(x), np.abs(lead - 1e-9 * away), np.inf).argmin()
    reach = students_t(len(x) - 3, among) * np.sqrt(
        variance * (1 / is_near.sum() + away**2 / squares)
    )
    # Beyond the games, or where the slope is in doubt, only one side may be ruled out.
    too_few, too_many = grid[lead > reach], grid[lead < -reach]
    low = too_few[too_few < grid[best]].max(initial=-_MOST_MEN)
    high = too_many[too_many > grid[best]].min(initial=_MOST_MEN)
    return float(grid[best]), (float(low), float(high))


def price(
    unit: str | Mapping[str, Any],
    *,
    upgrade: Mapping[str, Any] | None = None,
    army: Part | None = None,
    scenario: Part = "generated",
    rules: Part | None = None,
    **options: Unpack[Options],
) -> Price:
    """Finds the points at which a unit, or an upgrade to it, breaks even against riflemen.

    Args:
        unit: One of the catalogue, or a dict such as `{"from": "t34", "quality": "veteran"}`.
        upgrade: Keys to lay over the unit, such as `{"traits": ["stubborn"]}`. The price is then
            that of the upgrade alone.
        army: A list whose weapons and rules the unit may use. `unit` may name one of its units.
        scenario: Where the games are played. Its own armies are replaced.
        rules: By default the scenario's, or else those of the army's edition.
        **options: The budget and the rest that docs/questions.md lists.
    """
    ground = Ground.for_lists(scenario, rules, [] if army is None else [army])
    given = {} if army is None else ground.read(army)
    own = {
        key: it for key, it in given.items() if key in {"weapon", "trait", "ability", "unit", "kit"}
    }
    entry = _entry_of(unit, given, ground)
    workshop = Workshop(own, ground.rules)
    plain = workshop.picks_of({**own, "units": [entry]})[0]
    name, tried, rival = plain.name, plain.entry, None
    if upgrade:
        mustered({**own, "units": [{**tried, **upgrade}]}, ground.rules)
        better = None if "points" in upgrade else workshop.changed(plain, **upgrade)
        name = f"{', '.join(f'{key} = {json.dumps(it)}' for key, it in upgrade.items())} for {name}"
        tried, rival = better.entry if better else {**tried, **upgrade}, tried
    trial = _Trial(ground, name, own, tried, rival)
    armies = trial.armies(0, 0, 0)
    unmodelled = ground.unmodelled({**own, "units": [tried]})
    with inquiry(_USUAL_MINUTES, **options) as asking:
        asking.adapt_to([ground.between(*armies), ground.between(*armies[::-1])])
        found = trial.priced(asking, 1, 1)
        answer = Price(
            **facts_of(asking, novelties(armies[0], ground.rules), unmodelled),
            **vars(found),
            verdict=found.verdict,
        )
        write_report(asking, answer, [trial.example(asking, found)])
    return answer


def _entry_of(unit: str | Mapping[str, Any], army: Table, ground: Ground) -> Table:
    """It may be changed from a unit of the army, as from one of the catalogue."""
    entry = {"from": unit} if isinstance(unit, str) else dict(unit)
    picks = Workshop(army, ground.rules).picks_of(army) if army else []
    for pick in picks:
        if pick.name.casefold() == str(entry.get("from")).casefold():
            entry = pick.entry | {key: it for key, it in entry.items() if key != "from"}
    return {
        key: it
        for key, it in entry.items()
        if key not in {"aboard", "at", "storey", "facing", "count"}
    }


def price_all(
    *,
    nation: str | None = None,
    scenario: Part = "generated",
    rules: Part | None = None,
    **options: Unpack[Options],
) -> Prices:
    """As `price`, for each unit of a catalogue that costs anything. They share the budget.

    Args:
        nation: Only the units that it may take.
        scenario: Where the games are played. Its own armies are replaced.
        rules: Whose catalogue it is.
        **options: The budget and the rest that docs/questions.md lists.
    """
    ground = Ground.for_lists(scenario, rules, [])
    names = [
        name
        for name, it in stock_of(ground.rules).items()
        if it.unit.points and may_take(nation, name)
    ]
    if not names:
        raise InputError("the catalogue has no unit with a price")
    trials = [_Trial(ground, name, {}, {"from": name}, None) for name in names]
    with inquiry(_MINUTES_FOR_EACH_OF_ALL * len(trials), **options) as asking:
        asking.adapt_to([ground.between(*it.armies(0, 0, 0)) for it in trials])
        found = {
            it: it.priced(asking, number / len(trials), len(trials))
            for number, it in enumerate(trials, 1)
        }
        order = sorted(
            found,
            key=lambda it: (found[it].verdict not in {"dear", "cheap"}, -_error_of(found[it])),
        )
        answer = Prices(**facts_of(asking, [], []), prices=tuple(found[it] for it in order))
        write_report(asking, answer, [it.example(asking, found[it]) for it in order[:3]])
    return answer


def _error_of(price: FairPrice) -> float:
    """As a share of the larger of the two."""
    return abs(price.fair_points - price.listed_points) / max(
        price.fair_points, price.listed_points
    )
