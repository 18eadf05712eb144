"""The smallest change that makes a scenario even."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, Unpack

import numpy as np

from ortona._base.arguments import Part, PathLike, one_of, to_json
from ortona._errors import InputError
from ortona._lists.muster import Table, expanded
from ortona._lists.writing import check_out, write_toml
from ortona._model.loading import changed, load
from ortona._model.sources import generator_of
from ortona._research.questions.answers import Answer, Section, facts_of, write_report
from ortona._research.questions.contests import novelties
from ortona._research.questions.estimates import Estimate, score_of
from ortona._research.questions.inquiry import Inquiry, Options, inquiry
from ortona._research.questions.jobs import Job
from ortona._research.questions.ladders import KINDS, Rung, ladders_of

_USUAL_MINUTES = 3
_NEAR_ENOUGH = 0.02  # To a half, for a change to be chosen.
_EVEN = 0.05  # And for a scenario to be called even.
_ON_THE_LINE = 0.15  # And for a score to say where the even point is.
# The share of the budget that is spent when each stage ends.
_MEASURED, _BISECTED, _REFINED = 0.1, 0.5, 0.75
_TABLES_IN_A_JOB = 4
_WALKS = 6


@dataclass(frozen=True)
class Adjustment:
    """A change that was tried. Its games helped to choose, so they may flatter it."""

    change: str
    games: int
    score: Estimate  # Blue's.


@dataclass(frozen=True, kw_only=True)
class Balance(Answer):
    """Scores are blue's."""

    name: str
    before: Estimate
    change: str | None  # None if it needs none, or if none helps.
    scenario: dict[str, Any]  # With the change, as `load` takes it.
    score: float  # With the change, in games that played no part in choosing it.
    interval: tuple[float, float]
    tried: tuple[Adjustment, ...]

    def _title(self) -> str:
        return f"Balancing {self.name}"

    def _verdict(self) -> list[str]:
        after = Estimate(self.score, self.interval).as_score()
        is_even = abs(self.score - 0.5) <= _EVEN
        if self.change is None:
            return [
                f"Blue scores {after}. "
                + (
                    "It needs no change."
                    if is_even
                    else "No change that was tried makes it more even."
                )
            ]
        return [
            f"As it is, blue scores {self.before.as_score()}.",
            f"{self.change}. Blue then scores {after}, in fresh games."
            + " That is still not even." * (not is_even),
        ]

    def _sections(self) -> list[Section]:
        rows = [(it.change, it.games, it.score.as_score()) for it in self.tried]
        plotted = [(it.change, it.score) for it in self.tried]
        section = Section(
            "What was tried",
            [("Change", "Games", "Blue's score"), *rows],
            plotted,
            "Blue's score, in percent",
        )
        return [section] if rows else []


class _Scales:
    """Plays a scenario with changes. All of them share their dice."""

    def __init__(self, asking: Inquiry, scenario: Table) -> None:
        self._asking, self._scenario = asking, scenario
        self.scores: dict[str, list[float]] = {}

    def job(self, changes: Table, purpose: str, tables: range) -> Job:
        return Job(
            to_json({"extend": self._scenario, **changes}), self._asking.seed_for(purpose), tables
        )

    def until(
        self, name: str, changes: Table, share: float, purpose: str = "search"
    ) -> list[float]:
        """All the scores that it has under that name, once that share of the budget is spent."""
        scores = self.scores.setdefault(name, [])
        while not scores or self._asking.spent < share:
            firsts = range(len(scores), len(scores) + self._asking.tables_at_once, _TABLES_IN_A_JOB)
            batch = [self.job(changes, purpose, range(it, it + _TABLES_IN_A_JOB)) for it in firsts]
            scores += [score for it in self._asking.run(batch) for score in it["scores"]]
        return scores


def balance(
    scenario: Part,
    out: PathLike | None = None,
    *,
    by: Collection[str] = KINDS,
    rules: Part | None = None,
    **options: Unpack[Options],
) -> Balance:
    """Finds the smallest change in points, turns or objectives that makes a scenario even.

    Args:
        scenario: What `load` takes.
        out: A TOML file for the new scenario, which extends the old.
        by: What may change, of "points", "turns" and "objectives".
        rules: In place of the scenario's.
        **options: The budget and the rest that docs/questions.md lists.
    """
    kinds = (by,) if isinstance(by, str) else tuple(by)
    for kind in kinds:
        one_of("by", kind, KINDS)
    if generator_of(scenario):
        raise InputError("balance needs one scenario: give the generator a seed, as in generated:7")
    if out is not None:
        check_out(out, source="" if isinstance(scenario, Mapping) else scenario)
    given = changed(scenario, rules=rules)
    game, whole = load(given), expanded("scenario", given)
    with inquiry(_USUAL_MINUTES, **options) as asking:
        asking.adapt_to([whole])
        scales = _Scales(asking, whole)
        asking.stage = "as it is"
        before = score_of(scales.until("", {}, _MEASURED))
        is_uneven = abs(before.mean - 0.5) > max(_NEAR_ENOUGH, min(_EVEN, before.reach))
        ladders = ladders_of(whole, int(before.mean > 0.5), kinds) if is_uneven else []
        rung = _smallest(asking, scales, ladders, before.mean)
        tried = {
            it.words: scales.scores[it.words]
            for rungs in ladders
            for it in rungs
            if it.words in scales.scores
        }
        asking.stage = "confirming"
        changes = rung.changes if rung else {}
        after = score_of(scales.until("confirmed", changes, 1, "confirm"))
        strange = [
            it for army in whole["armies"] for it in novelties(army, {"extend": whole["rules"]})
        ]
        answer = Balance(
            **facts_of(asking, strange, game.unmodelled),
            name=game.name,
            before=before,
            change=rung.words if rung else None,
            scenario={"extend": given, **changes},
            score=after.mean,
            interval=after.interval,
            tried=tuple(
                Adjustment(words, 2 * len(it), score_of(it, len(tried)))
                for words, it in tried.items()
            ),
        )
        if out is not None:
            document = _seen_from(Path(out).parent, answer.scenario)
            write_toml({"kind": "scenario", "version": 1, **document}, out)
        examples = {"As it is": {}, **({"With the change": changes} if rung else {})}
        write_report(
            asking,
            answer,
            [(name, scales.job(it, "confirm", range(1))) for name, it in examples.items()],
        )
    return answer


def _smallest(
    asking: Inquiry, scales: _Scales, ladders: Sequence[list[Rung]], before: float
) -> Rung | None:
    """Bisects each ladder, and then closes in on the even point of the one that has it soonest."""
    sign = 1 if before > 0.5 else -1

    def lead(rung: Rung, share: float) -> float:
        """What the stronger side has left of it."""
        return sign * (fmean(scales.until(rung.words, rung.changes, share)) - 0.5)

    asking.stage = "trying changes"
    probes_left = sum(len(it).bit_length() + 1 for it in ladders)
    found: list[tuple[list[Rung], int]] = []
    for rungs in ladders:
        smallest = min((it[at].size for it, at in found), default=rungs[-1].size)
        low, high = -1, sum(it.size <= smallest for it in rungs) - 1
        probe, reaches = high, False
        while probe > low:
            share = asking.spent + (_BISECTED - asking.spent) / max(1, probes_left)
            probes_left -= 1
            if lead(rungs[probe], share) <= _NEAR_ENOUGH:
                high, reaches = probe, True
            else:
                low = probe
            probe = (low + high) // 2
        found += [(rungs, high)] * reaches
    if not found:
        nearest = min((it[-1] for it in ladders), key=lambda it: abs(lead(it, 0)), default=None)
        return nearest if nearest and abs(lead(nearest, 0)) < abs(before - 0.5) - _EVEN else None

    # A probe has few games, so one of them may have misled.
    rungs, at = min(found, key=lambda it: it[0][it[1]].size)
    chosen = rungs[at]
    for walks_left in range(_WALKS, 0, -1):
        lead(chosen, asking.spent + (_REFINED - asking.spent) / walks_left)
        played = {it.size: scales.scores[it.words] for it in rungs if it.words in scales.scores}
        size = even_size({0: scales.scores[""], **played})
        chosen = rungs[int(np.argmin([abs(it.size - size) for it in rungs]))]
    # A ladder with long steps may have none that is even.
    score = score_of(scales.until(chosen.words, chosen.changes, 0))
    if abs(score.mean - 0.5) <= _NEAR_ENOUGH + score.reach:
        return chosen
    tried = (it for each, _ in found for it in each if it.words in scales.scores)
    return min(tried, key=lambda it: abs(lead(it, 0)))


def even_size(scores: Mapping[float, Sequence[float]]) -> float:
    """From blue's scores at each size of a change. Their log-odds lie close to a line.

    All give its slope. It bends a little, so those that are nearly even give its level.
    """
    means = np.clip([fmean(it) for it in scores.values()], 0.02, 0.98)
    weights = np.array([len(it) for it in scores.values()]) * means * (1 - means)
    sizes, log_odds = np.array(list(scores)), np.log(means / (1 - means))
    slope, level = np.polyfit(sizes, log_odds, 1, w=np.sqrt(weights))
    if (is_near := np.abs(means - 0.5) <= _ON_THE_LINE).any():
        level = np.average((log_odds - slope * sizes)[is_near], weights=weights[is_near])
    return float(-level / slope) if slope else 0


def _seen_from(folder: Path, part: Any) -> Any:  # noqa: ANN401
    """A file's paths are relative to its own folder."""
    if isinstance(part, Mapping):
        named = {"extend", "rules", "map", "mission", "armies", "blue", "red", "include"}
        return {key: _seen_from(folder, it) if key in named else it for key, it in part.items()}
    if isinstance(part, list | tuple):
        return [_seen_from(folder, it) for it in part]
    is_path = isinstance(part, os.PathLike) or (
        isinstance(part, str) and ("/" in part or "." in part)
    )
    return f"./{os.path.relpath(Path(part).resolve(), folder.resolve())}" if is_path else part
