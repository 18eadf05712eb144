"""SVG elements, placed in inches with north up."""

import re
from collections.abc import Iterable
from xml.etree import ElementTree as ET

Point = tuple[float, float]

INK = "#2b2a26"
SIDE_COLOURS = ("#1f5aa6", "#b5331f")

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Canvas:
    """Text and attributes go through ElementTree, so users' names stay text."""

    def __init__(self, depth: float) -> None:
        self._depth = depth
        self._root = ET.Element("svg", xmlns="http://www.w3.org/2000/svg")

    def add(self, tag: str, parent: ET.Element | None = None, **attributes: object) -> ET.Element:
        """Takes SVG's own coordinates. An underscore in a name stands for a hyphen."""
        written = {
            name.replace("_", "-"): f"{value:.4g}" if isinstance(value, float) else str(value)
            for name, value in attributes.items()
        }
        return ET.SubElement(self._root if parent is None else parent, tag, written)

    def window(self, width: float) -> ET.Element:
        """A group that shows only what is on the table."""
        return self.add("svg", width=width, height=self._depth)

    def path(
        self, tag: str, points: Iterable[Point], parent: ET.Element | None = None, **style: object
    ) -> ET.Element:
        listed = " ".join(f"{x:.4g},{self._depth - y:.4g}" for x, y in points)
        return self.add(tag, parent, points=listed, stroke_linejoin="round", **style)

    def box(self, centre: Point, width: float, depth: float, **style: object) -> ET.Element:
        x, y = centre[0] - width / 2, self._depth - centre[1] - depth / 2
        return self.add("rect", None, x=x, y=y, width=width, height=depth, **style)

    def circle(self, centre: Point, radius: float, **style: object) -> ET.Element:
        return self.add("circle", None, cx=centre[0], cy=self._depth - centre[1], r=radius, **style)

    def text(self, centre: Point, words: str, size: float, halo: str = "", **style: object) -> None:
        # Renderers space tiny fonts badly, so text is set large and scaled down.
        place = f"translate({centre[0]:.4g} {self._depth - centre[1]:.4g}) scale({size / 20:.4g})"
        style = {"text_anchor": "middle", "y": 7, "font_size": 20, "transform": place} | style
        outline = {"stroke": halo, "stroke_width": 5, "stroke_linejoin": "round", "opacity": 0.8}
        for layer in [style | outline, style] if halo else [style]:
            self.add("text", None, **layer).text = _NOT_IN_XML.sub("", words)

    def tooltip(self, element: ET.Element, words: str) -> None:
        self.add("title", element).text = _NOT_IN_XML.sub("", words)

    def document(self, view_box: str, pixels: int, title: str) -> str:
        self.tooltip(self._root, title)
        self._root.attrib |= {
            "viewBox": view_box,
            "width": str(pixels),
            "font-family": "sans-serif",
            "style": "max-width:100%",
        }
        return ET.tostring(self._root, encoding="unicode")
