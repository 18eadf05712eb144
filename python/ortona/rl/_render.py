"""A state as text or as pixels, with no display."""

import io
import string
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ortona._base.extras import needing
from ortona._base.records import Unit
from ortona._model.game import State

Frame = str | NDArray[np.uint8]

# Later ones lie over earlier ones.
_MARKS = {"road": "=", "cover": "^", "high": "'", "obstacle": "+", "impassable": "~"}
_MARKS |= {"building": "#", "smoke": "%", "gas": "%", "objective": "*"}
_LETTERS = string.ascii_uppercase + "ÀÆÇÉÑØ"
_COLOURS = ("\x1b[1;34m", "\x1b[1;31m")
_PLAIN = "\x1b[0m"
_WIDTH = 960
_PAPER = "#f6f2e8"


def as_text(state: State, *, colours: bool) -> str:
    """The table with a letter for each unit, blue's in capitals, and then a list of them."""
    planes = state.observe(planes=True)["planes"]
    names = state.game.feature_names["planes"]
    grid: NDArray[Any] = np.full(planes.shape[1:], ".", dtype=object)
    for name, mark in _MARKS.items():
        grid[planes[names.index(name)] > 0] = mark
    spacing = state.game.size[0] / grid.shape[1]
    roster = []
    for side in (0, 1):
        army = [unit for unit in state.units if unit.side == side]
        for letter, unit in zip(_LETTERS.lower() if side else _LETTERS, army, strict=False):
            shown = _COLOURS[side] + letter + _PLAIN if colours else letter
            if unit.position is not None:
                column, row = (int(inches / spacing) for inches in unit.position)
                grid[min(row, len(grid) - 1), min(column, grid.shape[1] - 1)] = shown
            if unit.figures > 0:
                roster.append(f"{shown} {_condition(unit)}")
    return "\n".join([_status(state), *(" ".join(row) for row in grid[::-1]), *roster]) + "\n"


def _status(state: State) -> str:
    score = "{} to {}".format(*state.victory_points)
    if state.is_over:
        return f"{('Drawn', 'Blue wins', 'Red wins')[state.returns[0]]}, {score}"
    mover = ("blue", "red")[state.to_move]
    return f"Turn {state.turn}, bag {state.bag}, score {score}: {mover} to choose {state.choice}"


def _condition(unit: Unit) -> str:
    name = "".join(letter if letter.isprintable() else "?" for letter in unit.name)
    facts = [
        f"{unit.figures}/{unit.starting_figures}",
        "off the table" if unit.position is None else None,
        f"storey {unit.storey}" if unit.storey else None,
        f"pins {unit.pins}" if unit.pins else None,
        unit.order,
    ]
    return f"{name}: {', '.join(filter(None, facts))}"


class Renderer:
    """Draws in one of `RENDER_MODES`. All its pictures are the size that the first game needs."""

    def __init__(self, mode: str | None) -> None:
        self._mode = mode
        self._size: tuple[int, int] | None = None

    def __call__(self, state: State) -> Frame | None:
        if self._mode is None:
            return None
        return as_text(state, colours=True) if self._mode == "ansi" else self._pixels(state)

    def _pixels(self, state: State) -> NDArray[np.uint8]:
        with needing("rl"):
            import resvg_py
            from PIL import Image, ImageOps

        def draw(shown: State) -> Image.Image:
            png = resvg_py.svg_to_bytes(
                shown.to_svg(), width=_WIDTH, background=_PAPER, sans_serif_family="DejaVu Sans"
            )
            return Image.open(io.BytesIO(png)).convert("RGB")

        if self._size is None:
            # A new game shows every storey. Video codecs want a multiple of 16.
            self._size = _WIDTH, -(-draw(state.game.new_state()).height // 16) * 16
        return np.array(ImageOps.pad(draw(state), self._size, color=_PAPER, centering=(0.5, 0)))
