"""A picture of a state: the table with its ground floors, and the upper storeys under it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ortona._render.svg import (
    counters,
    labels,
    margins,
    plans,
    storeys,
    terrain,
    tokens,
    traces,
    units,
)
from ortona._render.svg.canvas import FAINT, PAPER, SIDE_COLOURS, Canvas
from ortona._render.svg.geometry import Rect
from ortona._render.svg.table import Table

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ortona._base.records import Option, Unit
    from ortona._base.scene import Scene

_PIXELS_PER_INCH = 16
_LEAST_PIXELS, _MOST_PIXELS = 640, 1280
_MARGIN = 2.0
_COMPASS = 7.5
_LEAST_FOOTER = 24.0
_ROSTER_WIDTH = 44.0


def draw(scene: Scene, sides: tuple[int, ...] = (0, 1), options: Sequence[Option] = ()) -> str:
    """With fewer than two `sides`, it shows a map or an army and no game."""
    facts, table = scene.facts, Table(scene)
    shown = [unit for unit in scene.units if unit.side in sides]
    canvas = Canvas.blank(facts["name"])
    paper = canvas.group()
    if len(sides) == 1 and not any(unit.places for unit in shown):
        return _finish(canvas, paper, _draw_roster(canvas, scene, shown))

    occupied = {place for unit in shown for place, _ in unit.places}
    upper = storeys.arrange(table, occupied, -_MARGIN, shows_all=scene.now["turn"] == 0)
    ground = canvas.window(table.rect)
    terrain.draw(ground, table)
    terrain.draw_zones(ground, scene)
    symbols = plans.draw(canvas, table, table.standing, 1) | _draw_upper(canvas, table, upper)
    for objective in table.objectives:
        terrain.draw_objective(canvas, objective)
    air = canvas.window(table.rect)
    captions = [it for token in table.tokens for it in tokens.draw(air, token)]
    names, taken = units.draw(canvas, table, upper, shown, scene.now["actor"])
    names += [*terrain.names(table), *captions, *plans.names(table.standing, 1)]
    works = plans.works(table, table.standing, 1)
    for plan in upper:
        names += plans.names(plan.buildings, plan.storey, plan.shift)
        works += [it.moved(plan.shift) for it in plans.works(table, plan.buildings, plan.storey)]
        taken.append(plan.caption)
    lowest = min((plan.rect.y - 1.3 for plan in upper), default=-0.4)
    room = Rect.bounding([(-0.4, lowest), (table.rect.right + 1.5, table.rect.top + 0.6)])
    labels.draw(canvas, names, taken, works, room)
    for rank, option in reversed(list(enumerate(options, 1))):
        traces.draw_option(canvas, scene, option, str(rank))

    margins.draw_rulers(canvas, table.rect)
    is_game = len(sides) == 2
    rise = 3.3 if is_game else 1.6
    title = f"{facts['name']}: {scene.status}" if is_game else facts["name"]
    margins.draw_title(canvas, table.rect, title, rise)
    if is_game:
        margins.draw_scores(canvas, table.rect, scene)

    width = max(table.rect.width, _LEAST_FOOTER)
    top = min((plan.rect.y - 1.3 for plan in upper), default=-_MARGIN)
    footer = margins.Footer(canvas, top, width - _COMPASS * facts["has_tokens"])
    footer.key(symbols | _symbols_of(table, shown))
    for rank, option in enumerate(options, 1):
        footer.note(f"{rank}. {option.chance:.0%}: {option.text}")
    _write_notes(footer, scene, shown)
    bottom = footer.top
    if facts["has_tokens"]:
        tokens.mark_north(canvas, table.rect, facts["map"]["north_corner"])
        tokens.draw_compass(canvas, (width - 3, top - 3), facts["map"]["north_corner"])
        bottom = min(bottom, top - _COMPASS + 0.5)

    page = Rect.bounding([(-_MARGIN, bottom - 1), (width + _MARGIN, table.rect.top + rise + 1.7)])
    return _finish(canvas, paper, page)


def _draw_roster(canvas: Canvas, scene: Scene, shown: list[Unit]) -> Rect:
    """An army that has no places needs no table. Returns the page."""
    margins.draw_title(canvas, Rect(0, 0, _ROSTER_WIDTH, 0), scene.facts["name"], 1)
    footer = margins.Footer(canvas, 0, _ROSTER_WIDTH)
    _write_notes(footer, scene, shown)
    return Rect.bounding([(-_MARGIN, footer.top - 1), (_ROSTER_WIDTH + _MARGIN, 2.7)])


def _finish(canvas: Canvas, paper: Canvas, page: Rect) -> str:
    paper.box(page, fill=PAPER)
    pixels = round(_PIXELS_PER_INCH * page.width)
    return canvas.document(page, max(_LEAST_PIXELS, min(pixels, _MOST_PIXELS)))


def _draw_upper(canvas: Canvas, table: Table, upper: list[storeys.Plan]) -> set[str]:
    symbols: set[str] = set()
    for plan in upper:
        caption = (plan.caption.x, plan.caption.centre[1])
        canvas.text(caption, f"Storey {plan.storey}", 0.7, FAINT, text_anchor="start")
        symbols |= plans.draw(canvas.shifted(plan.shift), table, plan.buildings, plan.storey)
    return symbols


def _symbols_of(table: Table, shown: list[Unit]) -> set[str]:
    """What the key must explain, besides the plans."""
    rooms = [table.rooms.get(place) for unit in shown for place, _ in unit.places]
    used = {
        "men upstairs": any(room and room.storey > 1 for room in rooms),
        "detached figures": any(len(unit.places) > 1 for unit in shown),
        "footprint": any(any(unit.radii) for unit in shown),
        "wreck": any(unit.wreck for unit in shown),
        "blast token": any(token["type"] == "blast" for token in table.tokens),
    }
    badges = [counters.badges_of(unit, units.passengers_of(unit, shown)) for unit in shown]
    on_counters = {name for counts in badges for name, count in counts.items() if count}
    on_table = {counters.symbol_of(unit) for unit in shown if unit.places}
    on_counters |= {name for name, symbol in margins.SIGNS.items() if symbol in on_table}
    return on_counters | {name for name, is_used in used.items() if is_used}


def _write_notes(footer: margins.Footer, scene: Scene, shown: list[Unit]) -> None:
    for side, colour in enumerate(SIDE_COLOURS):
        absent = [unit for unit in shown if unit.side == side and not unit.places]
        waiting = [unit for unit in absent if unit.figures and not (unit.aboard or unit.exited)]
        army = scene.facts["armies"][side]
        footer.tray(f"{army}, not yet on the table:", waiting, shown)
        gone = {
            "off by the far edge": [unit.name for unit in absent if unit.exited],
            "lost": [unit.name for unit in absent if not unit.figures and not unit.exited],
        }
        for how, names in gone.items():
            if names:
                footer.note(f"{army}, {how}: {', '.join(names)}", colour)
    for rule in scene.facts["unmodelled"]:
        footer.note(f"Not modelled: {rule}")
