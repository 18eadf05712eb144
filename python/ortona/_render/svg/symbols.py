"""The sign on each kind of counter. Points are to the right of and above its middle."""

from dataclasses import dataclass, field

from ortona._render.svg.canvas import Canvas
from ortona._render.svg.geometry import Point, Rect, ring, turned


@dataclass(frozen=True)
class Symbol:
    name: str  # In the key.
    lines: list[list[Point]] = field(default_factory=list)
    solids: list[list[Point]] = field(default_factory=list)

    def draw(self, canvas: Canvas, facing: str = "north") -> None:
        lines = [turned(line, facing) for line in self.lines]
        canvas.lines(lines, fill="none", stroke="white", stroke_width=0.15, stroke_linecap="round")
        canvas.shapes([turned(solid, facing) for solid in self.solids], fill="white", stroke="none")


def _disc(x: float, y: float, radius: float) -> list[Point]:
    return ring((x, y), [radius] * 10)


def _loop(x: float, y: float, radius: float) -> list[Point]:
    return [*_disc(x, y, radius), (x, y + radius)]


def _bar(x: float, y: float, width: float, depth: float) -> list[Point]:
    return Rect.around((x, y), width, depth).corners


_FLAME = [(0, -0.5), (-0.42, -0.25), (-0.42, 0.25), (-0.2, 0.05), (0.02, 0.72), (0.44, 0.05)]
_FLAME += [(0.38, -0.32)]
_HORSESHOE = [(-0.3, 0.55), (-0.45, 0.1), (-0.3, -0.28), (0, -0.4), (0.3, -0.28), (0.45, 0.1)]
_HORSESHOE += [(0.3, 0.55)]

TROOPS = {
    "squad": Symbol("squad", [[(-0.48, -0.38), (0.48, 0.5)], [(0.48, -0.38), (-0.48, 0.5)]]),
    "engineers": Symbol(
        "engineers",
        [[(-0.5, -0.2), (-0.5, 0.35), (0.5, 0.35), (0.5, -0.2)], [(0, 0.35), (0, -0.2)]],
    ),
    "officer": Symbol("officer", solids=[ring((0, 0.05), [0.72, 0.29] * 5)]),
    "sniper": Symbol(
        "sniper", [_loop(0, 0.08, 0.4), [(-0.66, 0.08), (0.66, 0.08)], [(0, -0.55), (0, 0.72)]]
    ),
    "machine_gun": Symbol(
        "machine gun",
        [[(-0.2, 0.27), (0.7, 0.27)], [(-0.5, -0.42), (-0.1, 0.15), (0.3, -0.42)]],
        [_bar(-0.25, 0.27, 0.72, 0.32)],
    ),
    "mortar": Symbol(
        "mortar",
        [[(0.12, 0.2), (0.42, -0.42)], [(-0.6, -0.42), (-0.1, -0.42)]],
        [[(-0.5, -0.32), (0.12, 0.7), (0.38, 0.54), (-0.24, -0.48)]],
    ),
    "anti_tank": Symbol(
        "anti-tank team",
        [[(-0.7, 0.14), (0.1, 0.14)], [(-0.22, 0.14), (-0.22, -0.3)]],
        [[(0.0, 0.14), (0.32, 0.45), (0.82, 0.14), (0.32, -0.17)]],
    ),
    "flamethrower": Symbol("flamethrower", solids=[_FLAME]),
    "medic": Symbol("medic", solids=[_bar(0, 0.08, 1.1, 0.36), _bar(0, 0.08, 0.36, 1.1)]),
    "observer": Symbol(
        "observer or spotter",
        [
            _loop(-0.35, -0.05, 0.26),
            _loop(0.35, -0.05, 0.26),
            [(-0.5, 0.2), (-0.25, 0.52), (0, 0.2), (0.25, 0.52), (0.5, 0.2)],
        ],
    ),
    "cavalry": Symbol("cavalry", [_HORSESHOE]),
    "gun": Symbol(
        "gun",
        [[(-0.3, 0.25), (0.72, 0.25)], [(-0.15, -0.1), (-0.7, -0.4)], [(0.12, 0), (0.0, 0.58)]],
        [_disc(-0.08, -0.15, 0.3)],
    ),
    "howitzer": Symbol(
        "howitzer",
        [[(-0.15, -0.1), (-0.68, -0.4)]],
        [_disc(0, -0.15, 0.32), [(-0.32, 0.1), (0.45, 0.7), (0.63, 0.47), (-0.14, -0.13)]],
    ),
}
# These turn with the hull.
VEHICLES = {
    "tank": Symbol("tank", [[(0, 0), (0, 0.95)]], [_disc(0, -0.15, 0.4)]),
    "car": Symbol("armoured car", [_loop(0, -0.15, 0.28), [(0, 0.15), (0, 0.7)]]),
    "mobile_artillery": Symbol(
        "mobile artillery", solids=[_bar(0, -0.35, 0.76, 0.6), _bar(0, 0.25, 0.3, 0.9)]
    ),
    "transport": Symbol(
        "transport",
        [[*_bar(0, -0.3, 0.66, 0.8), (-0.33, -0.7)]],
        [_bar(0, 0.48, 0.66, 0.26)],
    ),
}
