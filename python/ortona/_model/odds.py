"""The exact odds of one attack, assault or order test."""

import re
from dataclasses import dataclass
from typing import Any

from ortona._base.arguments import Part, one_of, to_json, whole
from ortona._base.records import Odds
from ortona._errors import InputError
from ortona._model.game import Game
from ortona._model.loading import BYSTANDER, load

_MOST_FIGURES = 32
_MOST_MOUNTS = 16
_TABLE = {"width": 8, "depth": 8}


@dataclass(frozen=True, kw_only=True)
class AssaultOdds:
    """An assault, once the charge has arrived."""

    p_charge: float  # That the attackers pass any test to take on armour. The rest assume it.
    p_defenders_lost: float
    p_attackers_lost: float
    mean_cost: float  # The attackers' dead, in those fights that they survive.


@dataclass(frozen=True, kw_only=True)
class OrderOdds:
    """An order test. A unit with no pins takes none."""

    needed: int  # The most that two dice may show.
    p_order: float


def odds(
    weapon: str,
    *,
    range: float,  # noqa: A002
    count: int = 1,
    cover: str = "none",
    pins: int = 0,
    moved: bool = False,
    down: bool = False,
    target: str = "regular",
    figures: int | None = None,
    armour: int | None = None,
    facing: str = "front",
    open_topped: bool = False,
    quality: str = "regular",
    mounted: bool = False,
    indirect: bool = False,
    inside: bool = False,
    army: Part | None = None,
    rules: Part | None = None,
) -> Odds:
    """Works out an attack by `count` of one weapon, each with its crew.

    Args:
        weapon: Its name in the ruleset or army.
        range: In inches.
        count: How many of the weapon shoot.
        cover: "none", "soft" or "hard".
        pins: On the firer as it shoots.
        moved: Whether it shoots after an Advance.
        down: Whether the target is Down.
        target: The target's quality.
        figures: The size of an infantry target; 10 unless `armour` is given.
        armour: The armour of a vehicle target.
        facing: The face of it that is struck: "front", "side", "rear" or "top".
        open_topped: Whether it is open-topped.
        quality: The firer's.
        mounted: Whether the weapon is on a vehicle, so that even a fixed one may move and shoot.
        indirect: For a howitzer's first indirect shot. A mortar's always is.
        inside: Whether the target is in a building, which gives hard cover and protects it.
        army: The firer's army, for its weapons, nation and traits.
        rules: As for `load`.
    """
    if inside and armour is not None:
        raise InputError("a vehicle cannot be inside a building")
    firer: dict[str, Any] = {"quality": quality}
    if mounted:
        mounts = [{"weapon": weapon}] * whole("count", count, 1, _MOST_MOUNTS)
        firer |= {"type": "tracked", "weapons": mounts}
    else:
        guns = whole("count", count, 1, _MOST_FIGURES)
        firer |= {"weapon": weapon, "guns": guns, "crew": max(2, guns)}

    game = _duel(firer, _target(target, figures, armour, "rifle", open_topped), army, rules)
    question = {
        "range": range,
        "cover": "hard" if inside else cover,
        "facing": facing,
        "pins": pins,
        "moved": moved,
        "down": down,
        "indirect": indirect,
        "inside": inside,
    }
    return Odds(**game._native.odds(to_json(question)))


def assault_odds(
    weapon: str = "rifle",
    *,
    count: int = 10,
    quality: str = "regular",
    grenades: bool = False,
    target: str = "regular",
    target_weapon: str = "rifle",
    figures: int | None = None,
    armour: int | None = None,
    open_topped: bool = False,
    target_moved: bool = False,
    first: str | None = None,
    army: Part | None = None,
    rules: Part | None = None,
) -> AssaultOdds:
    """Works out an assault by `count` men, leaving out any fire on the way in.

    Args:
        weapon: What each of them carries.
        count: How many reach the fight.
        quality: Theirs.
        grenades: Whether they have anti-tank grenades.
        target: The defenders' quality.
        target_weapon: What each defender carries.
        figures: How many defenders there are; 10 unless `armour` is given.
        armour: The armour of a vehicle target.
        open_topped: Whether it is open-topped.
        target_moved: Whether it has Advanced.
        first: Who strikes first: "attackers", "both" or "defenders". By default, it is as the
            rules have it in the open.
        army: The attackers' army, for its weapons, nation and traits.
        rules: As for `load`.
    """
    if first is not None:
        one_of("first", first, ("attackers", "both", "defenders"))
    men = _squad(whole("count", count, 1, _MOST_FIGURES), weapon)
    attacker = {"quality": quality, "figures": men, "anti_tank_grenades": grenades}
    game = _duel(
        attacker, _target(target, figures, armour, target_weapon, open_topped), army, rules
    )
    return AssaultOdds(**game._native.assault_odds(first, bool(target_moved)))


def order_odds(
    pins: int,
    *,
    quality: str = "regular",
    modifier: int = 0,
    army: Part | None = None,
    rules: Part | None = None,
) -> OrderOdds:
    """Works out a squad's chance to obey. `modifier` is any other, such as an officer's."""
    squad = {"quality": quality, "figures": _squad(10, "rifle")}
    game = _duel(squad, _target("regular", 1, None, "rifle", False), army, rules)
    needed, chance = game._native.order_odds(
        whole("pins", pins, 0, 99), whole("modifier", modifier, -12, 12)
    )
    return OrderOdds(needed=needed, p_order=chance)


def _squad(men: int, weapon: str) -> list[dict[str, str]]:
    return [{"role": "nco", "weapon": weapon}, *[{"weapon": weapon}] * (men - 1)]


def _target(
    quality: str, figures: int | None, armour: int | None, weapon: str, open_topped: bool
) -> dict[str, Any]:
    if armour is None:
        men = whole("figures", 10 if figures is None else figures, 1, _MOST_FIGURES)
        return {"quality": quality, "figures": _squad(men, weapon)}
    if figures is not None:
        raise InputError("the target has either figures or armour, not both")
    armour = whole("armour", armour, 1, 20)
    return {"quality": quality, "type": "tracked", "armour": armour, "open_topped": open_topped}


def _duel(blue: dict[str, Any], red: dict[str, Any], army: Part | None, rules: Part | None) -> Game:
    own: dict[str, Any] = {"units": [blue]} | ({} if army is None else {"extend": army})
    table = {"map": _TABLE, "armies": [own, {"units": [red]}], "mission": "attrition"}
    try:
        return load(table, rules=rules)
    except InputError as error:
        # The caller never wrote these armies, so their keys would only mislead.
        cause = re.sub(r"(?m)^armies\.units\.(weapons\.|figures\.)?", "", str(error))
        raise InputError(cause) from None


def unmodelled_in(army: Part | None, rules: Part | None) -> tuple[str, ...]:
    """The special rules that `odds` leaves out. It uses none of the army's own units."""
    firers = BYSTANDER if army is None else {"extend": army, **BYSTANDER}
    table = {"map": _TABLE, "armies": [firers, BYSTANDER], "mission": "attrition"}
    return load(table, rules=rules).unmodelled
