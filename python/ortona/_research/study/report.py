"""A study as one page."""

import base64
from collections.abc import Iterator
from html import escape
from typing import Any

import pandas as pd

from ortona._research.study import plots
from ortona._research.study.design import Arm, Design
from ortona._research.study.results import StudyResult, Verdict

_MOST_ARMS_IN_DETAIL = 16
_STYLE = """
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #2b2a26; background: white;
  font: 15px/1.45 system-ui, sans-serif }
h1, h2 { font-family: Georgia, serif } h3 { margin: 0 } img { max-width: 100% }
article { margin: 0.8rem 0; padding: 0.7rem 1rem 0.1rem; background: #f6f2e8; border-radius: 8px }
.table { overflow-x: auto } summary { cursor: pointer; padding: 0.3rem 0; font-weight: 600 }
table { border-collapse: collapse; font-size: 0.85rem; font-variant-numeric: tabular-nums }
th, td { padding: 0.15rem 0.45rem; border-bottom: 1px solid #d8d0bb; text-align: right }
td { white-space: nowrap } code { overflow-wrap: anywhere }
"""


def page(design: Design, result: StudyResult, method: dict[str, Any]) -> str:
    title = escape(design.name)
    text = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>"
        + "\n".join(_body(design, result, method))
    )
    return text.encode(errors="replace").decode()


def _body(design: Design, result: StudyResult, method: dict[str, Any]) -> Iterator[str]:
    yield _paragraph(design.description)
    yield _paragraph(
        f"{2 * design.pairs:,} games in each arm, for each of: {'; '.join(design.agents)}."
        + f" Networks had {design.adapt} rounds of fine-tuning in each arm." * bool(design.adapt)
        + " The findings hold for those agents, and people may play otherwise. A draw is half."
        " Intervals are 95%, so about one in twenty misses the truth."
    )
    yield from (_paragraph(f"Not modelled: {rule}") for rule in result.unmodelled)
    if result.verdicts:
        yield "<h2>Findings</h2>"
        scores = result.effects[result.effects["measure"] == "score"]
        labels = list(scores["variable"] + ": " + scores["value"])
        title = "Change in blue's score from the baseline, in percentage points"
        yield _picture(plots.intervals(scores, labels, "effect", title, 0), title)
        yield from map(_verdict, result.verdicts)
        yield _details("Every measure", _table(result.effects))
    yield "<h2>Arms</h2>"
    title = "Blue's score, in percent"
    yield _picture(
        plots.intervals(result.arms, list(result.arms["arm"]), "score", title, 50), title
    )
    yield _table(_own_columns(result.arms, "games", "arm", "agent"))
    yield "<h2>Units and places</h2>"
    yield _paragraph(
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
    return f"<article><h3>{escape(heading)}</h3>{_paragraph(verdict.text)}{example}</article>"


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
        content = _picture(maps, "Where moves ended and figures fell") + content
    return _details(arm.name, content, is_open=arm is design.arms[0])


def _own_columns(table: pd.DataFrame, first: str, *labels: str) -> pd.DataFrame:
    return table[[*labels, *table.columns[table.columns.get_loc(first) :]]]


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def _details(summary: str, content: str, is_open: bool = False) -> str:
    return f"<details{' open' * is_open}><summary>{escape(summary)}</summary>{content}</details>"


def _picture(svg: bytes, title: str) -> str:
    data = base64.b64encode(svg).decode()
    return f'<img alt="{escape(title)}" src="data:image/svg+xml;base64,{data}">'


def _table(table: pd.DataFrame, digits: int = 3) -> str:
    spaced = table.rename(columns=lambda name: name.replace("_", " "))
    text = spaced.round(digits).to_html(index=False, border=0, na_rep="", escape=True)
    return f'<div class="table">{text}</div>'
