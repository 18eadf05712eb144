"""The pictures in a question's report, as SVG."""

from collections.abc import Sequence

from ortona._render.charts import COLOURS, as_svg, figure
from ortona._research.questions.estimates import Estimate

_MOST_LABELS = 14


def intervals(rows: Sequence[tuple[str, Estimate]], measure: str, even: float) -> bytes:
    """In percent."""
    with figure(8, 0.8 + 0.26 * len(rows)) as page:
        axes = page.add_subplot()
        axes.axvline(100 * even, color="grey", linewidth=0.8)
        for at, (_, estimate) in enumerate(rows):
            axes.plot(
                [100 * it for it in estimate.interval], [at, at], color=COLOURS[0], linewidth=2
            )
            axes.plot(100 * estimate.mean, at, "o", color=COLOURS[0])
        axes.set_yticks(range(len(rows)), [label[:60] for label, _ in rows])
        axes.set(xlabel=measure, ylim=(len(rows) - 0.5, -0.5))
        return as_svg(page)


def fair_against_listed(prices: Sequence[tuple[str, float, Estimate]]) -> bytes:
    """Those that are most surely off the diagonal are named."""
    with figure(7, 6) as page:
        axes = page.add_subplot()
        most = 1.25 * max(max(listed, fair.mean, 10) for _, listed, fair in prices)
        axes.plot([0, most], [0, most], color="grey", linewidth=0.8)
        furthest = sorted(
            prices, key=lambda it: min(it[1] - it[2].interval[0], it[2].interval[1] - it[1])
        )
        for rank, (name, listed, fair) in enumerate(furthest):
            colour = COLOURS[0 if fair.interval[0] <= listed <= fair.interval[1] else 1]
            axes.plot([listed, listed], fair.interval, color=colour, linewidth=1, alpha=0.4)
            axes.plot(listed, fair.mean, "o", color=colour, markersize=4)
            if rank < _MOST_LABELS:
                axes.annotate(
                    name, (listed, fair.mean), (4, 2), textcoords="offset points", fontsize=8
                )
        least = min(0, *(1.25 * fair.mean for _, _, fair in prices))
        axes.set(xlabel="Listed points", ylabel="Fair points", xlim=(0, most), ylim=(least, most))
        return as_svg(page)
