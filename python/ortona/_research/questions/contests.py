"""Lists against lists, each from both sides of the same tables."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from ortona import _core
from ortona._base.arguments import Part, to_json
from ortona._base.rulesets import EDITIONS, edition_number
from ortona._errors import InputError
from ortona._lists.armies import edition_of, read_army
from ortona._lists.muster import Table, edition_named_by, expanded, mustered, ruleset_of
from ortona._model.game import Game
from ortona._model.loading import changed
from ortona._model.sources import generator_of
from ortona._research.journal import Summary
from ortona._research.questions.inquiry import Inquiry
from ortona._research.questions.jobs import Job

FIELD = 12
# What the generator can spend, and so what the shipped network has trained on.
LEAST_POINTS, MOST_POINTS = 300, 1250
_MOST_UNITS_IN_TRAINING = 16
_MOST_OPPONENTS = 64
_TABLES_VALUED = 5


@dataclass(frozen=True)
class Ground:
    """Where lists meet, and under what rules. It names no file of the user's."""

    scenario: Table
    rules: Part
    edition: int

    @classmethod
    def for_lists(cls, scenario: Part, rules: Part | None, lists: Sequence[Part]) -> "Ground":
        """Unless the rules or the scenario name an edition, it is the latest of the lists'."""
        latest = max(
            lists,
            key=lambda it: edition_of(expanded("army", it, edition_named_by(rules))),
            default=None,
        )
        whole = changed(scenario, rules=rules, armies=None if latest is None else [latest, latest])
        generator = generator_of(scenario)
        stock = expanded("scenario", _seeded(whole))
        ruleset = stock.pop("rules")
        edition = edition_number(ruleset)
        shipped = ruleset == ruleset_of(edition)
        place = (
            json.loads(generator)
            if generator
            else {key: stock[key] for key in ("map", "mission") if key in stock}
        )
        return cls(place, EDITIONS[edition] if shipped else {"extend": ruleset}, edition)

    def read(self, army: Part) -> Table:
        return read_army(army, rules=self.rules)

    def between(self, blue: Table, red: Table) -> Table:
        return {"extend": self.scenario, "rules": self.rules, "armies": [blue, red]}

    def points_of(self, army: Table) -> int:
        return sum(it.unit.points for it in mustered(army, self.rules))

    def field(self, given: Sequence[Part] | None, points: int, seed: int) -> list[Table]:
        """Unless it is given, generated lists of about so many points."""
        if given is not None:
            if isinstance(given, str | Mapping) or len(given) > _MOST_OPPONENTS:
                raise InputError(f"expected a list of at most {_MOST_OPPONENTS} armies")
            return list(map(self.read, given))
        points = min(MOST_POINTS, max(LEAST_POINTS, points))
        return [
            json.loads(_core.generated_army(self.edition, points, (seed + it) % 2**64))
            for it in range(FIELD)
        ]

    def unmodelled(self, *armies: Table) -> tuple[str, ...]:
        """This also tries each army on a table, so that a mistake shows before any game."""
        sources = (Job(to_json(self.between(it, it)), 0, range(1)).source() for it in armies)
        games = (Game(it.game_of_pair(0, 0)) for it in sources)
        return tuple(dict.fromkeys(rule for it in games for rule in it.unmodelled))


def _seeded(scenario: Part) -> Part:
    """With one table of any generator."""
    if isinstance(scenario, Mapping):
        return (
            {**scenario, "extend": _seeded(scenario["extend"])}
            if "extend" in scenario
            else scenario
        )
    return f"{scenario}:0" if generator_of(scenario) else scenario


def novelties(army: Table, rules: Part) -> list[str]:
    """How it differs from every list that the shipped network has trained on."""
    recruits = mustered(army, rules)
    points = sum(it.unit.points for it in recruits)
    own = [name for key in ("weapon", "trait", "ability") for name in army.get(key, {})]
    found = {
        f"it has {points} points": not 0.9 * LEAST_POINTS <= points <= 1.1 * MOST_POINTS,
        f"it has {len(recruits)} units": len(recruits) > _MOST_UNITS_IN_TRAINING,
        f"it defines {', '.join(own)}": bool(own),
    }
    return [f"{army.get('name', 'Army')}: {text}" for text, holds in found.items() if holds]


def jobs_of(
    ground: Ground, army: Table, opponent: Table, seed: int, table: int, **kinds: bool
) -> list[Job]:
    """With `army` as blue, and then as red."""
    return [
        Job(to_json(ground.between(*sides)), seed, range(table, table + 1), **kinds)
        for sides in ((army, opponent), (opponent, army))
    ]


def from_both_sides(played: Sequence[Summary]) -> list[float]:
    """The army's score on each table, from the results of `jobs_of`."""
    blue = [it["scores"][0] for it in played]
    return [(first + 1 - second) / 2 for first, second in zip(blue[::2], blue[1::2], strict=True)]


def scores_of(
    inquiry: Inquiry,
    ground: Ground,
    armies: Sequence[Table],
    opponents: Sequence[Table],
    seed: int,
    tables: range,
) -> list[list[float]]:
    """For each army, its score on each table. The opponents take the tables in turn."""
    batch = [
        job
        for army in armies
        for table in tables
        for job in jobs_of(ground, army, opponents[table % len(opponents)], seed, table)
    ]
    both = from_both_sides(inquiry.run(batch))
    return [both[at : at + len(tables)] for at in range(0, len(both), len(tables))]


def values_of(
    inquiry: Inquiry, ground: Ground, armies: Sequence[Table], opponents: Sequence[Table], seed: int
) -> list[float]:
    """The score that the network expects of each army, as blue on a few tables."""
    batch = [
        jobs_of(ground, army, opponents[table % len(opponents)], seed, table, is_valued=True)[0]
        for army in armies
        for table in range(_TABLES_VALUED)
    ]
    values = [it["scores"][0] for it in inquiry.run(batch)]
    return [fmean(values[at : at + _TABLES_VALUED]) for at in range(0, len(values), _TABLES_VALUED)]


def scores_until(
    inquiry: Inquiry,
    ground: Ground,
    armies: Sequence[Table],
    opponents: Sequence[Table],
    seed: int,
    share: float,
) -> list[list[float]]:
    """On more and more tables, until that share of the budget is spent."""
    scores: list[list[float]] = [[] for _ in armies]
    while not scores[0] or inquiry.spent < share:
        tables = range(len(scores[0]), len(scores[0]) + inquiry.tables_at_once)
        for own, more in zip(
            scores, scores_of(inquiry, ground, armies, opponents, seed, tables), strict=True
        ):
            own.extend(more)
    return scores
