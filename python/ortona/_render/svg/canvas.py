"""SVG elements, placed in inches with north up."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from xml.etree import ElementTree as ET

from ortona._render.svg.geometry import Point, Rect

INK = "#2b2a26"
FAINT = "#7d7768"
PAPER = "#f6f2e8"
# These differ in lightness too. For those who see neither hue, counters differ in rim and shape.
SIDE_COLOURS = ("#17478c", "#c43e1c")
SIDE_RIMS = ("white", INK)
GOLD = "#ffe45c"

# Renderers space tiny fonts badly, so text is set large and scaled down.
_FONT = 20
_LETTER_WIDTHS = dict.fromkeys("iljI.,:;'!| ", 0.31) | dict.fromkeys("frt()[]-", 0.4)
_LETTER_WIDTHS |= dict.fromkeys("mwMW", 0.92)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def text_width(words: str, size: float) -> float:
    """An estimate, since the font is the viewer's."""
    return size * sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    return _LETTER_WIDTHS.get(letter, 0.7 if letter.isupper() else 0.6)


def _number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


@dataclass(frozen=True)
class Canvas:
    """An element to draw in. Text goes through ElementTree, so users' names stay text.

    There are no ids or style sheets, which would clash between the pictures of one notebook.
    """

    element: ET.Element
    origin: Point = (0, 0)

    @classmethod
    def blank(cls, title: str) -> Canvas:
        root = cls(ET.Element("svg", xmlns="http://www.w3.org/2000/svg"))
        root.tooltip(title)
        return root

    @classmethod
    def part(cls) -> Canvas:
        """For `markup`, to go in a page that sets what `document` does."""
        return cls(ET.Element("g"))

    def markup(self) -> str:
        return ET.tostring(self.element, encoding="unicode")

    def add(self, tag: str, **attributes: object) -> Canvas:
        """Takes SVG's own coordinates. An underscore in a name stands for a hyphen."""
        written = {
            name.replace("_", "-"): _number(value) if isinstance(value, float) else str(value)
            for name, value in attributes.items()
        }
        return replace(self, element=ET.SubElement(self.element, tag, written))

    def group(self, **style: object) -> Canvas:
        return self.add("g", **style)

    def shifted(self, by: Point) -> Canvas:
        return replace(self, origin=(self.origin[0] + by[0], self.origin[1] + by[1]))

    def stamp(self, at: Point, scale: float = 1, **style: object) -> Canvas:
        """A group whose own origin is `at`."""
        scaling = "" if scale == 1 else f"scale({scale:.3g})"
        group = self.group(transform=f"translate({self._pair(at)}){scaling}", **style)
        return replace(group, origin=(0, 0))

    def window(self, area: Rect) -> Canvas:
        """A group that shows only what is in `area`."""
        return self.add("svg", **self._frame(area), viewBox=self._view_box(area))

    def lines(self, lines: Iterable[Sequence[Point]], **style: object) -> Canvas:
        """Any number of lines as one element."""
        return self._path(("M" + " ".join(map(self._pair, line)) for line in lines), style)

    def shapes(self, outlines: Iterable[Sequence[Point]], **style: object) -> Canvas:
        """Any number of closed shapes as one element."""
        return self._path((f"M{' '.join(map(self._pair, each))}z" for each in outlines), style)

    def dots(
        self, centres: Iterable[Point], across: float, colour: str, cap: str = "round"
    ) -> None:
        style = {"stroke": colour, "stroke_width": across, "stroke_linecap": cap}
        self._path((f"M{self._pair(centre)}h.01" for centre in centres), style)

    def box(self, area: Rect, **style: object) -> Canvas:
        return self.add("rect", **self._frame(area), **style)

    def circle(self, centre: Point, radius: float, **style: object) -> Canvas:
        x, y = self._placed(centre)
        return self.add("circle", cx=x, cy=y, r=radius, **style)

    def text(
        self,
        at: Point,
        words: str,
        size: float,
        fill: str = INK,
        halo: str = "",
        width: float = 0,
        **style: object,
    ) -> None:
        """`at` is halfway up the letters, and halfway along unless `text_anchor` is given.

        With `width`, it is just so wide in any font.
        """
        if width:
            style["textLength"] = width * _FONT / size
        place = f"translate({self._pair((at[0], at[1] - 0.35 * size))})scale({size / _FONT:.3g})"
        outline = {"stroke": halo, "stroke_width": 5, "opacity": 0.9}
        for layer in [style | outline, style] if halo else [style]:
            text = self.add("text", transform=place, fill=fill, **layer)
            text.element.text = _NOT_IN_XML.sub("", words)

    def tooltip(self, words: str) -> None:
        self.add("title").element.text = _NOT_IN_XML.sub("", words)

    def document(self, page: Rect, pixels: int) -> str:
        self.element.attrib |= {
            "viewBox": self._view_box(page),
            "width": str(pixels),
            "fill": "none",
            "stroke-linejoin": "round",
            "font-family": "sans-serif",
            "font-size": str(_FONT),
            "text-anchor": "middle",
            "style": "max-width:100%",
        }
        return self.markup()

    def _path(self, parts: Iterable[str], style: dict[str, object]) -> Canvas:
        data = "".join(parts)
        return self.add("path", d=data, **style) if data else Canvas(ET.Element("path"))

    def _placed(self, point: Point) -> Point:
        return point[0] + self.origin[0], -point[1] - self.origin[1]

    def _pair(self, point: Point) -> str:
        return " ".join(map(_number, self._placed(point)))

    def _frame(self, area: Rect) -> dict[str, float]:
        x, y = self._placed((area.x, area.top))
        return {"x": x, "y": y, "width": area.width, "height": area.depth}

    def _view_box(self, area: Rect) -> str:
        return " ".join(map(_number, self._frame(area).values()))
