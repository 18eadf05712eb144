"""What every answer has, and how it is shown: as text, and as a page with examples."""

import functools
import html
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypedDict

from ortona._base.outputs import write_file
from ortona._render.reports import paragraph, picture, table_of, whole_page
from ortona._research.examples import example
from ortona._research.questions import jobs
from ortona._research.questions.estimates import Estimate
from ortona._research.questions.inquiry import Inquiry

_METHOD = (
    "The answer holds for that agent, and people may play otherwise. A draw is half. The luck"
    " of the dice is taken out of each score. Intervals are 95%, and are widened where a table"
    " has several."
)


@dataclass(frozen=True)
class Section:
    title: str
    rows: Sequence[Sequence[object]]  # The first has the headings.
    # For a plot of intervals: each row's estimate, what it measures, and where nothing changes.
    plotted: Sequence[tuple[str, Estimate]] = ()
    measure: str = "Score, in percent"
    even: float = 0.5


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What the answer to any question has."""

    agent: str
    games: int
    seconds: float  # With those of any run that this one went on from.
    report: Path | None  # If it was given a folder.
    untrained: tuple[str, ...]  # What the agent's network has not met. `adapt` is for that.
    unmodelled: tuple[str, ...] = field(default=())

    def __str__(self) -> str:
        lines = [self._title(), *self._verdict()]
        for section in self._sections():
            cells = [list(map(str, row)) for row in section.rows]
            widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
            lines += ["", section.title]
            lines += ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
        return "\n".join(
            [*lines, "", *self._caveats(), *[f"Report: {self.report}"] * bool(self.report)]
        )

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"

    def _as_json(self) -> dict[str, Any]:
        return {key: str(it) if isinstance(it, Path) else it for key, it in asdict(self).items()}

    def _title(self) -> str:
        raise NotImplementedError

    def _verdict(self) -> list[str]:
        raise NotImplementedError

    def _sections(self) -> list[Section]:
        raise NotImplementedError

    def _pictures(self) -> Iterator[tuple[bytes, str]]:
        yield from ()

    def _caveats(self) -> list[str]:
        lines = [f"{self.games:,} games by {self.agent}, in {self.seconds:.0f} s."]
        if self.untrained:
            lines += [
                f"The agent has not trained on such lists ({'; '.join(self.untrained)})."
                " To fine-tune it first, give adapt some rounds, such as 20."
            ]
        return lines + [f"Not modelled: {rule}" for rule in self.unmodelled]


class Facts(TypedDict):
    agent: str
    games: int
    seconds: float
    report: Path | None
    untrained: tuple[str, ...]
    unmodelled: tuple[str, ...]


def facts_of(inquiry: Inquiry, novelties: Sequence[str], unmodelled: Sequence[str]) -> Facts:
    return {
        "agent": inquiry.agent,
        "games": inquiry.games,
        "seconds": round(inquiry.seconds, 1),
        "report": inquiry.folder and inquiry.folder / "report.html",
        "untrained": tuple(dict.fromkeys(novelties)) if inquiry.may_adapt else (),
        "unmodelled": tuple(unmodelled),
    }


def write_report(
    inquiry: Inquiry, answer: Answer, examples: Sequence[tuple[str, jobs.Job]]
) -> None:
    """Each example is the first game of a job, with a caption."""
    if answer.report is None:
        return
    from ortona._research.questions import plots

    body = [f"<article>{''.join(map(paragraph, answer._verdict()))}</article>"]
    body += [picture(*it) for it in answer._pictures()]
    for section in answer._sections():
        body.append(f"<h2>{html.escape(section.title)}</h2>")
        if section.plotted:
            body.append(
                picture(
                    plots.intervals(section.plotted, section.measure, section.even), section.measure
                )
            )
        body.append(table_of(section.rows))
    body.append("<h2>Example games</h2>" * bool(examples))
    for number, (caption, job) in enumerate(examples, 1):
        name, folder = f"example-{number}", answer.report.parent / "replays"
        replay, page = example(functools.partial(jobs.play, job, inquiry.player), 0, name)
        folder.mkdir(exist_ok=True)
        write_file(folder / f"{name}.json", replay)
        write_file(folder / f"{name}.html", page)
        body.append(f'<p><a href="replays/{name}.html">{html.escape(caption)}</a></p>')
    body += ["<h2>Method</h2>", *map(paragraph, [*answer._caveats(), _METHOD])]
    write_file(answer.report, whole_page(answer._title(), body))
