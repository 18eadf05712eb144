"""The exact odds of one attack."""

from typing import Any

from ortona._arguments import Part, to_json, whole
from ortona._errors import InputError
from ortona._game import BYSTANDER, load
from ortona._records import Odds

_MOST_FIGURES = 32
_MOST_MOUNTS = 16
_TABLE = {"width": 8, "depth": 8}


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
        army: The firer's army, for its weapons, nation and traits.
        rules: As for `load`.
    """
    if armour is not None and figures is not None:
        raise InputError("the target has either figures or armour, not both")
    firer: dict[str, Any] = {"quality": quality}
    if mounted:
        mounts = [{"weapon": weapon}] * whole("count", count, 1, _MOST_MOUNTS)
        firer |= {"type": "tracked", "weapons": mounts}
    else:
        guns = whole("count", count, 1, _MOST_FIGURES)
        firer |= {"weapon": weapon, "guns": guns, "crew": max(2, guns)}

    victim: dict[str, Any] = {"quality": target}
    if armour is None:
        men = whole("figures", 10 if figures is None else figures, 1, _MOST_FIGURES)
        others = [{"weapon": "rifle"}] * (men - 1)
        victim["figures"] = [{"role": "nco", "weapon": "rifle"}, *others]
    else:
        armour = whole("armour", armour, 1, 20)
        victim |= {"type": "tracked", "armour": armour, "open_topped": open_topped}

    firers: dict[str, Any] = {"units": [firer]} | ({} if army is None else {"extend": army})
    table = {
        "map": _TABLE,
        "armies": [firers, {"units": [victim]}],
        "mission": "attrition",
    }
    question = {
        "range": range,
        "cover": cover,
        "facing": facing,
        "pins": pins,
        "moved": moved,
        "down": down,
        "indirect": indirect,
        "inside": False,
    }
    try:
        game = load(table, rules=rules)
    except InputError as error:
        # The caller never wrote these armies, so their keys would only mislead.
        raise InputError(
            str(error).removeprefix("armies.units.").removeprefix("weapons.")
        ) from None
    return Odds(**game._native.odds(to_json(question)))


def unmodelled_in(army: Part | None, rules: Part | None) -> tuple[str, ...]:
    """The special rules that `odds` leaves out. It uses none of the army's own units."""
    firers = BYSTANDER if army is None else {"extend": army, **BYSTANDER}
    table = {"map": _TABLE, "armies": [firers, BYSTANDER], "mission": "attrition"}
    return load(table, rules=rules).unmodelled
