"""The plain records with which a game and a state answer questions."""

from dataclasses import dataclass
from typing import Any, Literal

Point = tuple[float, float]  # Inches east and north of the south-west corner.
Rect = tuple[float, float, float, float]  # Its south-west corner, width and depth.


@dataclass(frozen=True, kw_only=True)
class Unit:
    """A unit as it stands at one moment."""

    id: str  # As actions and events name it, such as "blue:1st Squad".
    name: str
    side: int
    type: str  # infantry, cavalry, gun, tracked, half_track or wheeled.
    symbol: str = ""  # What its counter shows, such as officer, sniper or mortar.
    quality: str
    points: int  # The least that it costs, if anything is `unpriced`.
    unpriced: tuple[str, ...] = ()  # Its weapons and traits that have no price.
    has_die: bool  # False for a spotter.
    figures: int  # 0 once it is lost. A vehicle is 1.
    starting_figures: int
    weapons: tuple[tuple[str, int], ...]  # Those it can still use, with how many.
    pins: int
    order: str | None
    position: tuple[float, float] | None  # Inches east and north. None off the table.
    storey: int | None  # From 1, in a building.
    facing: str | None  # For vehicles and fixed weapons.
    immobilised: bool
    places: tuple[tuple[str, int], ...]  # Each spot that it is on, with how many. Its own is first.
    aboard: str | None  # The id of the transport that it rides in.
    exited: bool  # Gone by the far edge in an envelopment, rather than lost.
    aim: int  # Aim tokens.
    officers_lost: int  # Under sixths.
    statuses: tuple[str, ...] = ()  # Such as "hidden", as players are shown them. None is secret.
    radius: float = 0  # Of its circle when it is all in one place outdoors. 0 without footprints.
    radii: tuple[float, ...] = ()  # Of its circle at each of its `places`. 0 in a room.
    wreck: tuple[float, float] | None = None  # Where it lies, if it is a lost vehicle that stays.


def unit_from(data: dict[str, Any]) -> Unit:
    """From the form that the engine and replays give it in."""
    position = data["position"] and point_from(data["position"])
    lists = {key: tuple(map(tuple, data[key])) for key in ("weapons", "places")}
    fields: dict[str, Any] = data | lists | {"position": position}
    # Older replays lack these.
    fields |= {key: tuple(data.get(key, ())) for key in ("unpriced", "statuses", "radii")}
    fields["statuses"] = tuple(map(_in_running_text, fields["statuses"]))
    fields["wreck"] = data.get("wreck") and point_from(data["wreck"])
    return Unit(**fields)


def _in_running_text(label: str) -> str:
    """Without a first capital, unless it starts with one such as "HE"."""
    return label if label[:2].isupper() else label[:1].lower() + label[1:]


def weapons_text(weapons: tuple[tuple[str, int], ...]) -> str:
    return ", ".join(name if count == 1 else f"{count} {name}" for name, count in weapons)


def points_text(*units: Unit) -> str:
    """What they cost together, such as "1,000" or "at least 70"."""
    total = sum(unit.points for unit in units)
    return "at least " * any(unit.unpriced for unit in units) + f"{total:,}"


def point_from(pair: list[float]) -> Point:
    return float(pair[0]), float(pair[1])


# A unit or its id, a spot's name, a point, or a point and a storey.
Place = Unit | str | Point | tuple[float, float, int | None]


@dataclass(frozen=True, kw_only=True)
class Action:
    """What an action means at one decision."""

    id: int
    name: str  # For a unit it is the unit's id, and for a spot it is a place.
    kind: Literal["word", "unit", "spot", "opening"]
    position: Point | None = None  # None for a word, and for a unit off the table.
    storey: int | None = None  # From 1, in a building.


@dataclass(frozen=True, kw_only=True)
class Odds:
    """What one attack can be expected to do, once the firer has obeyed its order."""

    dice: int  # Shots fired. 0 if the weapon cannot shoot at this target.
    # To hit, with the first weapon. Above 6, a 6 and then another. None where there is no roll.
    needed: int | None
    mean_hits: float  # A shell counts once.
    p_pin: float
    mean_pins: float
    kills: tuple[float, ...]  # The chance of each number lost to damage rolls, from 0 up.
    mean_kills: float
    p_destroyed: float  # By damage, pins or a failed morale test.
    p_order: float  # The chance that the firer obeys a Fire order, with its pins.


@dataclass(frozen=True, kw_only=True)
class Option:
    """One whole activation, as an adviser sees it."""

    text: str
    chance: float  # Of winning, for the side that plays it. A draw is half.
    error: float  # The standard error, from the dice alone, of its gap to the best.
    prior: float  # How much the adviser favoured it before it looked ahead.
    reasons: tuple[str, ...]  # What the tactician sees in it.
    unit: str
    order: str | None
    destination: str | None  # A spot's name, or the id of a transport.
    target: str | None  # Of its shots, or its assault.
    actions: tuple[str, ...]  # Its choices in order, by name. A forced one is never asked for.


@dataclass(frozen=True, kw_only=True)
class Objective:
    """An objective as it stands at one moment."""

    name: str
    position: Point
    radius: float  # Within which it is claimed.
    holder: int | None  # The side that holds it now, whether or not the mission scores that.


@dataclass(frozen=True, kw_only=True)
class Terrain:
    """A piece of terrain, as the game begins."""

    type: str  # Such as woods, hedge or road.
    points: tuple[Point, ...]  # The outline of an area, or the course of a line.
    width: float  # Of a road or a bridge.
    cover: int  # Its level, from 0 for none.


@dataclass(frozen=True, kw_only=True)
class Building:
    """A building, as the game begins."""

    name: str
    rect: Rect
    storeys: int
    material: str
    cover: int
    rooms: tuple[str, ...]  # Each is a place.
