"""The pictures in a study's report, as SVG."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.patches import Polygon, Rectangle

from ortona._model.game import Game
from ortona._render.charts import COLOURS, as_svg, figure
from ortona._research.study.parts import HEAT_CELL
from ortona._research.study.tables import SIDES

_LINES = {"hedge", "fence", "wall", "road"}


def intervals(rows: pd.DataFrame, labels: list[str], centre: str, title: str, rule: float) -> bytes:
    """A line of `rows` for each label, with each agent's interval in percent."""
    names, agents = list(dict.fromkeys(labels)), list(dict.fromkeys(rows["agent"]))
    with figure(8, 0.9 + 0.22 * len(names) * (1 + len(agents) / 2)) as page:
        axes = page.add_subplot()
        axes.axvline(rule, color="grey", linewidth=0.8)
        places = np.array([names.index(label) for label in labels], dtype=float)
        for number, agent in enumerate(agents):
            is_own = (rows["agent"] == agent).to_numpy()
            own = 100 * rows.loc[is_own, [centre, "low", "high"]]
            at = places[is_own] + 0.6 * (number + 0.5) / len(agents) - 0.3
            axes.hlines(at, own["low"], own["high"], color=COLOURS[number], linewidth=2)
            axes.plot(own[centre], at, "osD^vP*X"[number], color=COLOURS[number], label=agent)
        axes.set_yticks(range(len(names)), names)
        axes.set(xlabel=title, ylim=(len(names) - 0.5, -0.5))
        page.legend(loc="outside upper right", ncols=4, frameon=False)
        return as_svg(page)


def heat_maps(heat: pd.DataFrame, game: Game, shows_terrain: bool) -> bytes:
    width, depth = game.size
    with figure(10, 0.7 + 2.5 * depth / width) as page:
        panels = [(side, what) for side in SIDES for what in ("moves", "losses")]
        for number, (side, what) in enumerate(panels, 1):
            axes = page.add_subplot(1, 4, number)
            own = heat[heat["side"] == side]
            edges = [HEAT_CELL * np.arange(math.ceil(it / HEAT_CELL) + 1) for it in (depth, width)]
            grid = np.histogram2d(own["y"], own["x"], edges, weights=own[what])[0]
            axes.imshow(
                grid,
                origin="lower",
                extent=(0, edges[1][-1], 0, edges[0][-1]),
                cmap=f"{side.title()}s",
                norm=PowerNorm(0.5, 0, max(grid.max(), 1e-9)),
            )
            if shows_terrain:
                _outline(axes, game)
            axes.set(title=f"{side.title()}'s {what}", xticks=[], yticks=[])
            axes.set(xlim=(0, width), ylim=(0, depth))
            axes.spines[:].set(visible=True, color="grey")
        return as_svg(page)


def _outline(axes: Axes, game: Game) -> None:
    for piece in game.terrain:
        is_area = piece.type not in _LINES
        axes.add_patch(Polygon(piece.points, closed=is_area, fill=False, lw=0.4, ec="#777777"))
    for house in game.buildings:
        x, y, width, depth = house.rect
        axes.add_patch(Rectangle((x, y), width, depth, fill=False, linewidth=0.7))
    for objective in game.new_state().objectives:
        axes.plot(*objective.position, "k+")
