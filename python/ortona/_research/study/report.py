"""A study as one page."""

from collections.abc import Iterator
from html import escape
from typing import Any

import pandas as pd

from ortona._render.reports import details, paragraph, picture, whole_page
from ortona._research.study import plots
from ortona._research.study.design import Arm, Design
from ortona._research.study.results import StudyResult, Verdict

_MOST_ARMS_IN_DETAIL = 16


def page(design: Design, result: StudyResult, method: dict[str, Any]) -> str:
    return whole_page(design.name, _body(design, result, method))


def _body(design: Design, result: StudyResult, method: dict[str, Any]) -> Iterator[str]:
    yield paragraph(design.description)
    yield paragraph(
        f"{2 * design.pairs:,} games in each arm, for each of: {'; '.join(design.agents)}."
        + f" Networks had {design.adapt} rounds of fine-tuning in each arm." * bool(design.adapt)
        + " The findings hold for those agents, and people may play otherwise. A draw is half."
        " Intervals are 95%, so about one in twenty misses the truth."
    )
    yield from (paragraph(f"Not modelled: {rule}") for rule in result.unmodelled)
    if result.verdicts:
        yield "<h2>Findings</h2>"
        scores = result.effects[result.effects["measure"] == "score"]
        labels = list(scores["variable"] + ": " + scores["value"])
        title = "Change in blue's score from the baseline, in percentage points"
        yield picture(plots.intervals(scores, labels, "effect", title, 0), title)
        yield from map(_verdict, result.verdicts)
        yield details("Every measure", _table(result.effects))
    yield "<h2>Arms</h2>"
    title = "Blue's score, in percent"
    yield picture(plots.intervals(result.arms, list(result.arms["arm"]), "score", title, 50), title)
    yield _table(_own_columns(result.arms, "games", "arm", "agent"))
    yield "<h2>Units and places</h2>"
    yield paragraph(
        f"Means for a game of {design.agents[0]}. Value for points is the enemy's points that a"
        " unit destroyed, over its own: it leaves out pins, and ground held."
    )
    yield from (_arm(design, it, result) for it in design.arms[:_MOST_ARMS_IN_DETAIL])
    yield "<h2>To repeat it</h2>"
    yield f"<p>With Ortona {method['ortona']}: <code>{escape(method['command'])}</code></p>"


def _verdict(verdict: Verdict) -> str:
    heading = f"{verdict.variable}: {verdict.value}, against {verdict.baseline}"
    links = [
        f'<a href="replays/{escape(path.name)}">{label}</a>'
        for path, label in zip(verdict.examples, ("without the change", "with it"), strict=False)
    ]
    example = f"<p>One game, with the same dice: {' and '.join(links)}.</p>" if links else ""
    return f"<article><h3>{escape(heading)}</h3>{paragraph(verdict.text)}{example}</article>"


def _arm(design: Design, arm: Arm, result: StudyResult) -> str:
    def own(table: pd.DataFrame) -> pd.DataFrame:
        return table[(table["arm"] == arm.name) & (table["agent"] == design.agents[0])]

    units = _own_columns(own(result.units), "side").round(2)
    at_least = units.pop("points_at_least")
    if at_least.any():
        opposed = units["side"].map(lambda side: at_least[units["side"] != side].any())
        for column, is_open in (("points", at_least), ("points_destroyed", opposed)):
            texts = units[column].map("{:g}".format)
            units[column] = texts.mask(is_open, "at least " + texts)
    content = _table(units, digits=2)
    if len(result.heat):
        maps = plots.heat_maps(own(result.heat), arm.game(0), not arm.is_generated)
        content = picture(maps, "Where moves ended and figures fell") + content
    return details(arm.name, content, is_open=arm is design.arms[0])


def _own_columns(table: pd.DataFrame, first: str, *labels: str) -> pd.DataFrame:
    return table[[*labels, *table.columns[table.columns.get_loc(first) :]]]


def _table(table: pd.DataFrame, digits: int = 3) -> str:
    spaced = table.rename(columns=lambda name: name.replace("_", " "))
    text = spaced.round(digits).to_html(index=False, border=0, na_rep="", escape=True)
    return f'<div class="table">{text}</div>'
