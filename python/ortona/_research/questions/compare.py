"""Which of two lists is better, and where."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Unpack

from ortona._base.arguments import Part
from ortona._lists.muster import Table
from ortona._research.journal import Summary
from ortona._research.questions.answers import Answer, Section, facts_of, write_report
from ortona._research.questions.contests import (
    Ground,
    from_both_sides,
    jobs_of,
    novelties,
    scores_until,
)
from ortona._research.questions.estimates import LEAST_TABLES, Estimate, gain_of, score_of
from ortona._research.questions.inquiry import Inquiry, Options, inquiry

_USUAL_MINUTES = 0.8
_SHARE_HEAD_TO_HEAD = 0.65


@dataclass(frozen=True)
class UnitReturn:
    """What a unit did in an average game between the two lists."""

    army: str
    unit: str
    points: int
    points_destroyed: float
    pins_given: float
    survived: float  # The share of games.


@dataclass(frozen=True, kw_only=True)
class Comparison(Answer):
    """Scores are those of the first list."""

    names: tuple[str, str]
    points: tuple[int, int]
    score: float  # Head to head.
    interval: tuple[float, float]
    field_scores: tuple[Estimate, Estimate] | None  # Each list's.
    field_gain: Estimate | None  # The first's, less the second's.
    where: dict[str, Estimate]  # Head to head, by mission, terrain and side.
    units: tuple[UnitReturn, ...]

    def _title(self) -> str:
        a, b = (
            f"{name} ({points} points)"
            for name, points in zip(self.names, self.points, strict=True)
        )
        return f"{a} against {b}"

    def _verdict(self) -> list[str]:
        a, b = self.names
        low, high = self.interval
        better = a if low > 0.5 else b if high < 0.5 else None
        lines = [
            f"Head to head, {a} scores {Estimate(self.score, self.interval).as_score()}: "
            + (f"{better} is the better." if better else "neither is clearly the better.")
        ]
        if self.field_scores and self.field_gain:
            first, second = (f"{it.mean:.1%}" for it in self.field_scores)
            lines.append(
                f"Against the field, {a} scores {first} and {b} {second},"
                f" a lead of {self.field_gain.as_gain()}."
            )
        return lines

    def _sections(self) -> list[Section]:
        where = [(label, it.as_score()) for label, it in self.where.items()]
        sections = [
            Section(
                f"Where {self.names[0]} does well",
                [("Games", "Score"), *where],
                list(self.where.items()),
            )
        ]
        head = ("Unit", "Points", "Destroys", "For each point", "Pins given", "Survives")
        for name in self.names:
            rows = [_row(it) for it in self.units if it.army == name]
            sections.append(Section(f"What the units of {name} earn", [head, *rows]))
        return sections


def _row(unit: UnitReturn) -> tuple[object, ...]:
    each = f"{unit.points_destroyed / unit.points:.2f}" if unit.points else "-"
    figures = f"{unit.points_destroyed:.0f}", each, f"{unit.pins_given:.1f}", f"{unit.survived:.0%}"
    return unit.unit, unit.points, *figures


def compare(
    a: Part,
    b: Part,
    *,
    field: Sequence[Part] | None = None,
    scenario: Part = "generated",
    rules: Part | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Plays two lists against each other and against a field, from both sides of many tables.

    Args:
        a: A shipped army, the path of any file that holds one, or a dict.
        b: The other.
        field: Their other opponents. By default, generated lists of their points. It may be empty.
        scenario: Where they meet. Its own armies are replaced.
        rules: By default the scenario's, or else those of the lists' edition.
        **options: The budget and the rest that docs/questions.md lists.
    """
    ground = Ground.for_lists(scenario, rules, [a, b])
    first, second = ({"name": name} | dict(ground.read(it)) for it, name in ((a, "A"), (b, "B")))
    if first["name"] == second["name"]:
        first["name"], second["name"] = (f"{first['name'][:70]} ({it})" for it in "AB")
    points = ground.points_of(first), ground.points_of(second)
    unmodelled = ground.unmodelled(first, second)
    with inquiry(_USUAL_MINUTES, **options) as asking:
        opponents = ground.field(field, sum(points) // 2, asking.seed_for("field"))
        ground.unmodelled(*opponents if field else ())
        asking.adapt_to([ground.between(first, second), ground.between(second, first)])
        tables = _head_to_head(
            asking, ground, first, second, _SHARE_HEAD_TO_HEAD if opponents else 1
        )
        overall = score_of(list(map(_score, tables)))
        asking.stage = "against the field"
        seed = asking.seed_for("against the field")
        in_field = (
            scores_until(asking, ground, [first, second], opponents, seed, 1) if opponents else None
        )
        strange = [*novelties(first, ground.rules), *novelties(second, ground.rules)]
        answer = Comparison(
            **facts_of(asking, strange, unmodelled),
            names=(first["name"], second["name"]),
            points=points,
            score=overall.mean,
            interval=overall.interval,
            field_scores=(score_of(in_field[0], 2), score_of(in_field[1], 2)) if in_field else None,
            field_gain=gain_of(in_field[0], in_field[1]) if in_field else None,
            where=_where(tables),
            units=tuple(_units(tables, (first["name"], second["name"]))),
        )
        # The first game on a table is that of the example.
        winners = [it[0]["results"][0][0] for it in tables]
        examples = [
            (
                f"{army['name']} wins",
                jobs_of(
                    ground, first, second, asking.seed_for("head to head"), winners.index(result)
                )[0],
            )
            for army, result in ((first, 1), (second, 0))
            if result in winners
        ]
        write_report(asking, answer, examples)
    return answer


_Table = tuple[Summary, Summary]  # With the first list as blue, and as red.


def _head_to_head(
    asking: Inquiry, ground: Ground, a: Table, b: Table, share: float
) -> list[_Table]:
    asking.stage = "head to head"
    seed = asking.seed_for("head to head")
    tables: list[_Table] = []
    while not tables or asking.spent < share:
        numbers = range(len(tables), len(tables) + asking.tables_at_once)
        played = asking.run(
            [job for it in numbers for job in jobs_of(ground, a, b, seed, it, is_detailed=True)]
        )
        tables += zip(played[::2], played[1::2], strict=True)
    return tables


def _score(table: _Table) -> float:
    return from_both_sides(table)[0]


def _where(tables: list[_Table]) -> dict[str, Estimate]:
    groups: dict[str, list[float]] = defaultdict(list)
    for table in tables:
        mission, terrain = table[0]["labels"][0]
        groups[f"Mission: {mission.replace('_', ' ')}"].append(_score(table))
        groups[f"Terrain: {terrain}"].append(_score(table))
        groups["Side: blue"].append(table[0]["scores"][0])
        groups["Side: red"].append(1 - table[1]["scores"][0])
    shown = {label: it for label, it in groups.items() if len(it) >= LEAST_TABLES}
    order = sorted(shown, key=lambda it: (it.partition(":")[0], -fmean(shown[it])))
    return {label: score_of(shown[label], len(shown)) for label in order}


def _units(tables: list[_Table], names: tuple[str, str]) -> list[UnitReturn]:
    totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for table in tables:
        for swapped, summary in enumerate(table):
            for unit in summary["units"]:
                sums = {key: it for key, it in unit.items() if key not in {"side", "unit"}}
                totals[names[unit["side"] ^ swapped], unit["unit"]].update(sums)
    return [
        UnitReturn(
            army,
            unit,
            round(it["points"] / it["games"]),
            *(it[key] / it["games"] for key in ("points_destroyed", "pins_given", "survived")),
        )
        for (army, unit), it in totals.items()
    ]
