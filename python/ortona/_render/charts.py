"""What the plots of studies and odds share."""

import contextlib
import io
import warnings
from collections.abc import Iterator

import matplotlib as mpl
from matplotlib.figure import Figure

COLOURS = ("#17478c", "#c43e1c", "#5b2a86", "#2e7d4f", "#a87900", "#00838f", "#6d4c41", "#555555")


@contextlib.contextmanager
def figure(width: float, height: float) -> Iterator[Figure]:
    """Draw and save within this, so that users' names stay plain text."""
    style = {
        "text.parse_math": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "ortona",
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with mpl.rc_context(style):  # type: ignore[arg-type]
        yield Figure(figsize=(width, height), layout="constrained")


def as_svg(page: Figure) -> bytes:
    stream = io.BytesIO()
    with warnings.catch_warnings():
        # The browser draws the letters, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        page.savefig(stream, format="svg", metadata={"Date": None, "Creator": None})
    return stream.getvalue()
