"""The odds of an attack, drawn against range."""

from __future__ import annotations

import io
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ortona._base.extras import needing
from ortona._base.outputs import PICTURE
from ortona._errors import InputError
from ortona._model.odds import odds

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ortona._base.arguments import PathLike

_LONGEST = 96  # Inches.
_FORMATS = (".png", ".svg", ".pdf")


def plot_odds(weapon: str, file: PathLike | None = None, **situation: Any) -> Figure:  # noqa: ANN401
    """Draws `odds` at every inch of range, with its other arguments, and saves that to `file`."""
    if file is not None and Path(file).suffix.lower() not in _FORMATS:
        raise InputError(f"{file}: a plot's name ends in one of {', '.join(_FORMATS)}")
    with needing("study"):
        from ortona._render.charts import COLOURS, figure
    results = [odds(weapon, range=inches, **situation) for inches in range(1, _LONGEST + 1)]
    reach = max((inches for inches, it in enumerate(results, 1) if it.dice), default=0)
    if reach == 0:
        raise InputError("this weapon has no shot at this target, at any range")
    shown = results[: reach + 2]
    # A result holds from just over the inch before.
    edges = range(len(shown) + 1)
    with figure(9, 3.2) as page:
        means, chances = page.subplots(1, 2, sharex=True)
        lines = [
            (means, "hits", [it.mean_hits for it in shown]),
            (means, "kills", [it.mean_kills for it in shown]),
            (chances, "pinned", [100 * it.p_pin for it in shown]),
            (chances, "destroyed", [100 * it.p_destroyed for it in shown]),
        ]
        for number, (axes, label, values) in enumerate(lines):
            style = {"color": COLOURS[number % 2], "linestyle": ("-", "--")[number % 2]}
            axes.stairs(values, edges, label=label, baseline=None, linewidth=2, **style)
        for axes, title in ((means, "Mean"), (chances, "Chance, in percent")):
            axes.set(title=title, xlabel="Range, in inches", xlim=(0, len(shown)), ylim=(0, None))
            axes.legend(frameon=False)
        page.suptitle(f"{situation.get('count', 1)} \N{MULTIPLICATION SIGN} {weapon}")
        if file is not None:
            stream = io.BytesIO()
            page.savefig(stream, format=Path(file).suffix[1:].lower(), dpi=130)
            PICTURE.write(file, stream.getvalue())
    return page
