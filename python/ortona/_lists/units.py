"""Builds one unit of an army from what a builder's list says of it."""

import itertools
import re
from typing import Any

from ortona._base.rulesets import EDITIONS
from ortona._lists.catalogue import stock_of
from ortona._lists.muster import Table, ruleset_of
from ortona._lists.parts import MOST_MEN, Arms, Man, Parts
from ortona._lists.phrases import Phrases, is_filler, phrases, words_of
from ortona._lists.roster import Entry, Hull, ListError

Unit = dict[str, Any]

_VEHICLES = {"half": "half_track", "track": "tracked", "wheel": "wheeled"}
_ARCS = ("front", "left", "rear", "right")
_SHELLS = {"1": "D2", "2": "D6", "3": "2D6", "4": "3D6"}  # Later editions' and first's.
_LEAST_ARMOUR = 6
_CREW_OF_A_GUN = 5  # For a weapon that no unit of the catalogue has.
_SMALL_ARMS = {
    "unarmed",
    "pistol",
    "smg",
    "rifle",
    "shotgun",
    "carbine",
    "assault_rifle",
    "automatic_rifle",
}


def unit_from(entry: Entry, edition: int) -> Unit:
    try:
        return _Builder(entry, edition).unit()
    except ListError as error:
        raise ListError(f"{entry.name}: {error}") from None


class _Builder:
    def __init__(self, entry: Entry, edition: int) -> None:
        self._entry = entry
        self._edition = edition
        self._parts = Parts.of(entry, edition)
        self._stock = {name: it.entry for name, it in stock_of(EDITIONS[edition]).items()}
        self._weapons = ruleset_of(edition)["weapon"]
        self._notes = self._parts.unexplained

    def unit(self) -> Unit:
        entry, parts = self._entry, self._parts
        if len(parts.qualities) > 1:
            raise ListError(f"it is both {' and '.join(sorted(parts.qualities))}")
        made = self._vehicle(entry.hull) if entry.hull else self._troops()
        if not parts.qualities:
            self._notes.append("its quality is not given, so it plays as regular")
        given = self._stock.get(made.get("from", ""), {}).get("traits", ())
        self._notes += [it.replace("_", " ") for it in sorted(parts.flags)]
        return {
            **({"from": made["from"]} if "from" in made else {}),
            "name": entry.name[:40].strip() or "Unit",
            **({"count": entry.count} if entry.count > 1 else {}),
            "quality": min(parts.qualities, default="regular"),
            **made,
            **_unless_empty("traits", [it for it in parts.traits if it not in given]),
            "points": entry.points,
            **_unless_empty("unmodelled", [it[:80] for it in dict.fromkeys(self._notes)]),
        }

    def _flags(self, *names: str) -> Unit:
        """Takes those that it has. Any that nothing takes are not modelled."""
        taken = {name: True for name in names if name in self._parts.flags}
        self._parts.flags -= taken.keys()
        return taken

    def _troops(self) -> Unit:
        parts, name = self._parts, words_of(self._entry.name)
        is_led = any(it.role in {"nco", "officer"} for it in parts.men)
        if not parts.men and not parts.kinds and (vehicle := self._vehicle_named()):
            return vehicle
        kind = next((it for it in reversed(parts.kinds) if it in self._stock), None)
        if kind and "weapon" in self._stock[kind]:
            return self._team(self._stock[kind]["weapon"], kind)
        named = [
            *(it.weapon for it in parts.arms),
            *(it.weapon for it in parts.men),
            *parts.weapons.within(name).names,
        ]
        crewed = [it for it in dict.fromkeys(named) if it and self._weapons.get(it, {}).get("team")]
        is_squad = is_led or kind or "nco" in words_of(self._entry.composition)
        if (
            crewed
            and not is_squad
            and (len(parts.men) < 5 or "team" in name or self._weapons[crewed[0]].get("fixed"))
        ):
            if len(crewed) > 1:
                raise ListError(f"a team has one weapon, and this has {' and '.join(crewed)}")
            return self._team(crewed[0])
        return self._squad(kind)

    def _team(self, weapon: str, kind: str | None = None) -> Unit:
        parts = self._parts
        plain = (
            name
            for name, it in self._stock.items()
            if it.get("weapon") == weapon and "arc" not in it
        )
        kind = kind or next(plain, None)
        usual = self._stock.get(kind or "", {})
        is_gun = usual.get("type") == "gun" if usual else "he" in self._weapons[weapon]
        unit: Unit = {"from": kind} if kind else {"weapon": weapon}
        if not kind and is_gun:
            unit |= {"type": "gun", "can_move": self._weapons[weapon].get("pen", 0) < 6}
        counted = len(parts.men) if len(parts.men) > 1 else None
        crew = parts.crew or counted or usual.get("crew") or (_CREW_OF_A_GUN if is_gun else 2)
        if crew != usual.get("crew"):
            unit["crew"] = crew
        own = [it for it in parts.arms if it.weapon == weapon]
        if (guns := max((it.number for it in own), default=1)) > 1:
            unit["guns"] = guns
        others = {it.weapon for it in parts.arms} | {it.weapon for it in parts.men}
        self._notes += [
            f"the crew's {it}" for it in sorted(others - {weapon, "rifle", None}, key=str)
        ]
        if is_gun:
            # Where a line has notes, they name any shield.
            if parts.flags & {"shield"} or any(it.line.notes for it in own):
                unit["shield"] = bool(self._flags("shield"))
            if self._flags("turntable") or any("all" in it.mount for it in own):
                unit["arc"] = "all"
        return unit | self._flags("flak", *["spotter"] * ("indirect_from" in self._weapons[weapon]))

    def _squad(self, kind: str | None) -> Unit:
        parts = self._parts
        usual = self._stock.get(kind or "", {})
        men = self._men(usual)
        for arms in sorted(parts.arms, key=lambda it: it.holder is None):
            self._hand_out(arms, men, is_led_by_name=kind is not None)
        default = usual["figures"][0]["weapon"] if "medic" in usual.get("traits", ()) else "rifle"
        figures = [
            {
                **({"role": man.role} if man.role in {"nco", "officer"} else {}),
                "weapon": man.weapon or default,
                **_unless_empty("one_shot", man.one_shot),
            }
            for man in men
        ]
        # Leaders come first, and the rank and file last.
        figures.sort(key=lambda it: ("role" not in it, figures.count(it), str(it)))
        merged = [
            figure | ({"count": count} if (count := len(list(same))) > 1 else {})
            for figure, same in itertools.groupby(figures)
        ]
        unit: Unit = {"from": kind} if kind else {}
        if any(it.role == "officer" for it in men) and "rank" not in usual:
            raise ListError("it does not say the officer's rank")
        if self._flags("cavalry") or "motorcycles" in parts.traits:
            unit["type"] = "cavalry"
        return unit | {"figures": merged}

    def _men(self, usual: Table) -> list[Man]:
        """With any that only the unit's name or composition speak of."""
        parts = self._parts
        men = list(parts.men)
        if len(men) == parts.added_men:
            composition = words_of(self._entry.composition)
            if usual:
                men.insert(0, Man("officer" if "rank" in usual else "soldier"))
            elif "nco" in composition and (
                count := re.search(r"(\d+)\D*$", self._entry.composition)
            ):
                men[:0] = [
                    Man("nco"),
                    *(Man("soldier") for _ in range(min(int(count[1]), MOST_MEN))),
                ]
            else:
                raise ListError(
                    "Ortona does not know this unit, and the list does not say what it has"
                )
        elif "rank" in usual and all(it.role != "officer" for it in men):
            men.insert(0, Man("officer"))
        return men

    def _hand_out(self, arms: Arms, men: list[Man], *, is_led_by_name: bool) -> None:
        """Weapons that are bought for the squad go to men who have only rifles."""
        if arms.weapon == "rifle" or (
            "team" in words_of(arms.line.text) and any(it.weapon == arms.weapon for it in men)
        ):
            return
        fires_once = self._weapons.get(arms.weapon, {}).get("one_shot")
        free = [
            it
            for it in men
            if (it.one_shot is None if fires_once else it.weapon in {None, "rifle"})
        ]
        if arms.holder:
            free = [it for it in men if it.role == arms.holder]
        elif not is_led_by_name:
            free.sort(
                key=lambda it: (
                    it.role != "soldier",
                    it.role == "nco",
                    it.weapon not in {None, "rifle"},
                )
            )
        if len(free) < arms.number:
            raise ListError(f"it has too few men for {arms.number} of {arms.line.text!r}")
        self._parts.arm(free[: arms.number], arms.weapon, arms.line)

    def _vehicle(self, hull: Hull) -> Unit:
        kind = next((it for word, it in _VEHICLES.items() if word in hull.mobility.lower()), None)
        damage = re.search(r"(\d+)\s*\+", hull.damage) or re.fullmatch(r"(\d+)", hull.damage)
        if kind is None or damage is None:
            raise ListError(
                f"Ortona knows no vehicle that is {hull.mobility!r}"
                f" and has the damage value {hull.damage!r}"
            )
        unit: Unit = {"type": kind}
        if int(damage[1]) != _LEAST_ARMOUR:
            unit["armour"] = int(damage[1])
        if seats := re.search(r"\d+", hull.transport):
            unit |= _unless_empty("capacity", int(seats[0]))
        if tow := {*words_of(hull.tow)} - {"no", "none", "n", "a"}:
            unit["tow"] = "heavy" if tow & {"any", "heavy"} else "light"
        # The line that names the vehicle itself says nothing more.
        self._notes[:] = [it for it in self._notes if words_of(it) != words_of(self._entry.name)]
        return unit | _unless_empty("weapons", self._mounts()) | self._vehicle_flags()

    def _vehicle_flags(self) -> Unit:
        lobs = any("indirect_from" in self._weapons[it.weapon] for it in self._parts.arms)
        if any("flak" in it.mount for it in self._parts.arms):
            self._flags("flak")
        return self._flags("open_topped", "recce", "slow", *["spotter"] * lobs)

    def _vehicle_named(self) -> Unit | None:
        """One of the catalogue, where the list has no more than its name."""
        vehicles = {
            name: [it["name"]]
            for name, it in self._stock.items()
            if it.get("type") in _VEHICLES.values()
        }
        found, rest = Phrases(vehicles).within(words_of(self._entry.name))
        if len(set(found)) != 1:
            return None
        usual = self._stock[found[0]]
        variants = [self._entry.name] * bool(phrases("quality").within(rest).rest)
        variants += [
            it for it in self._notes if is_filler(words_of(it)[1:]) or "ausf" in it.lower()
        ]
        self._notes[:] = [it for it in self._notes if it not in variants]
        self._notes += [f"{it}, which plays as the catalogue's {usual['name']}" for it in variants]
        mounts = self._mounts()
        # Machine guns alone are added to its own.
        if mounts and all(it["weapon"].endswith("mg") for it in mounts):
            mounts[:0] = usual.get("weapons", [])
        return {"from": found[0]} | _unless_empty("weapons", mounts) | self._vehicle_flags()

    def _mounts(self) -> list[Unit]:
        """The main gun is first."""
        main = min(
            self._parts.arms,
            key=lambda it: ("coaxial" in it.mount, it.weapon.endswith("mg")),
            default=None,
        )
        arms = sorted(self._parts.arms, key=lambda it: it is not main)
        return [self._mount(it) for it in arms for _ in range(it.number)]

    def _mount(self, arms: Arms) -> Unit:
        weapon = "vehicle_flamethrower" if arms.weapon == "flamethrower" else arms.weapon
        if weapon in _SMALL_ARMS:
            raise ListError(f"a vehicle cannot mount {arms.line.text!r}")
        mount: Unit = {"weapon": weapon}
        arcs = [it for it in _ARCS if it in arms.mount]
        if "coaxial" in arms.mount:
            mount["coaxial"] = True
        elif arcs and "all" not in arms.mount:
            mount["arc"] = arcs[0] if len(arcs) == 1 else arcs
        mount |= {flag: True for flag in ("pintle", "flak") if flag in arms.mount}
        usual = self._weapons[weapon].get("he")
        inches = {dice: size for size, dice in _SHELLS.items()} | {"D3": "2"}
        shell = (_SHELLS if self._edition == 1 else inches).get(arms.shell or "", arms.shell)
        if usual and shell and shell != usual:
            mount["he"] = shell
        return mount


def _unless_empty(key: str, value: object) -> Unit:
    return {key: value} if value else {}
