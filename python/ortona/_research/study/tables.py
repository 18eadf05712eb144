"""A study's results as tables, and those as files."""

import re
from collections.abc import Iterator
from statistics import fmean
from typing import Any

import pandas as pd

from ortona import _core
from ortona._arena.statistics import paired_interval, steady_estimate
from ortona._research.journal import Summary
from ortona._research.study.design import Design
from ortona._research.study.effects import MEASURES, Outcomes, value_of
from ortona._research.study.parts import HEAT_CELL

SIDES = ("blue", "red")
_EFFECT_COLUMNS = [
    *("variable", "baseline", "value", "agent", "measure"),
    *("baseline_mean", "mean", "effect", "low", "high", "diverged"),
]
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")

Row = dict[str, Any]


def tabulate(
    design: Design, played: dict[str, list[list[Summary]]], outcomes: dict[str, Outcomes]
) -> dict[str, pd.DataFrame]:
    tables = {"effects": pd.DataFrame(_effects(design, outcomes), columns=_EFFECT_COLUMNS)}
    for name, rows_of in (("arms", _arm), ("games", _games), ("units", _units), ("heat", _heat)):
        tables[name] = pd.DataFrame(
            _labelled(design, number, agent, row)
            for agent, arms in played.items()
            for number, parts in enumerate(arms)
            for row in rows_of(parts)
        )
    return tables


def encoded(table: pd.DataFrame, form: str) -> bytes:
    """As "parquet" or "csv". No text in a CSV can run as a formula."""
    if form == "parquet":
        return bytes(table.to_parquet(index=False))
    safe = table.map(_inert).rename(columns=_inert)
    # With the mark, Excel reads it as UTF-8.
    return str(safe.to_csv(index=False, float_format="%.6g")).encode("utf-8-sig")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _labelled(design: Design, number: int, agent: str, row: Row) -> Row:
    arm = design.arms[number]
    taken = {"arm", "agent", *row}
    labels = {name + "_" * (name in taken): label for name, label in design.labels(arm).items()}
    return {"arm": arm.name, **labels, "agent": agent, **row}


def _effects(design: Design, outcomes: dict[str, Outcomes]) -> Iterator[Row]:
    for variable, (baseline, *labels) in design.variables.items():
        for level, label in enumerate(labels, 1):
            for agent, played in outcomes.items():
                for measure in (*MEASURES, *(it for it in design.watched if it not in MEASURES)):
                    named = {"variable": variable, "baseline": baseline, "value": label}
                    yield (
                        named
                        | {"agent": agent, "measure": measure}
                        | played.effect(variable, level, measure)
                    )


def _arm(parts: list[Summary]) -> Iterator[Row]:
    games = [game for part in parts for game in part["games"]]
    means = {measure: fmean(value_of(it, measure) for it in games) for measure in MEASURES}
    scores = [value_of(it, "score") for it in games]
    is_steady = any("luck" in it for it in games)
    low, high = steady_estimate(scores)[1] if is_steady else paired_interval(scores)
    yield {"games": len(games), "score": means["score"], "low": low, "high": high} | means


def _games(parts: list[Summary]) -> Iterator[Row]:
    for number, game in enumerate(game for part in parts for game in part["games"]):
        measures = {measure: value_of(game, measure) for measure in MEASURES}
        events = {f"n_{kind}": game["events"].get(kind, 0) for kind in _core.EVENT_KINDS}
        yield {"game": number, "pair": number // 2} | measures | events


def _units(parts: list[Summary]) -> Iterator[Row]:
    """Means for a game that the unit was in."""
    sums = pd.DataFrame(unit for part in parts for unit in part["units"])
    for (side, name), unit in sums.groupby(["side", "unit"], sort=False).sum().iterrows():
        means = (unit.drop("games") / unit["games"]).to_dict()
        at_least = bool(means.pop("unpriced", 0))
        is_priced = unit["points"] and not at_least
        worth = unit["points_destroyed"] / unit["points"] if is_priced else None
        named = {"side": SIDES[side], "unit": name, "games": int(unit["games"])}
        yield named | {"value_for_points": worth, "points_at_least": at_least} | means


def _heat(parts: list[Summary]) -> Iterator[Row]:
    games = sum(len(part["games"]) for part in parts)
    cells: dict[tuple[int, ...], list[int]] = {}
    for side, is_loss, east, north, amount in (cell for part in parts for cell in part["heat"]):
        cells.setdefault((side, east, north), [0, 0])[is_loss] += amount
    for (side, east, north), (moves, losses) in sorted(cells.items()):
        place = {"side": SIDES[side], "x": HEAT_CELL * (east + 0.5), "y": HEAT_CELL * (north + 0.5)}
        yield place | {"moves": moves / games, "losses": losses / games}
