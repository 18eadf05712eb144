"""What a study gives back."""

from __future__ import annotations

import html
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from pandas import DataFrame


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """One value of a variable against its baseline, and how far to trust that."""

    variable: str
    baseline: str
    value: str
    diverged: float  # The share of games in which the change altered any event.
    agreement: str  # Among the agents: "agree", "partly", "disagree", or "alone" for one.
    text: str
    examples: tuple[Path, ...]  # Pages of one game, without the change and with it.


@dataclass(frozen=True, kw_only=True, eq=False)
class StudyResult:
    """The tables of a study. Scores are blue's, and intervals 95%. A notebook shows the report."""

    name: str
    verdicts: tuple[Verdict, ...]
    effects: DataFrame = field(repr=False)  # A row for each value, agent and measure.
    arms: DataFrame = field(repr=False)  # For each arm and agent.
    games: DataFrame = field(repr=False)  # For each game, with its events by kind.
    units: DataFrame = field(repr=False)  # For each unit of an arm: its means for a game.
    heat: DataFrame = field(repr=False)  # Moves and losses for a game, by squares of 2 inches.
    report: Path | None  # None without `out`.
    unmodelled: tuple[str, ...]
    _page: str = field(default="", repr=False)

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Study" sandbox srcdoc="{html.escape(self._page)}"'
            ' style="width:100%;height:720px;border:0"></iframe>'
        )
