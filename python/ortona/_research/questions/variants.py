"""Legal lists that are a change or two away from another, for the same points."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from ortona._errors import InputError
from ortona._lists.armies import nation_of
from ortona._lists.catalogue import may_take, stock_of
from ortona._lists.editing import Pick, Workshop, cost_of
from ortona._lists.legality import faults_of
from ortona._lists.muster import Table
from ortona._research.questions.contests import Ground

Picks = tuple[Pick, ...]

_QUALITIES = ("inexperienced", "regular", "veteran")
_MOST_UNITS = 24
_TRIES = 300
_POINTS_UNSPENT = 0.03


@dataclass(frozen=True)
class Variant:
    picks: Picks
    faults: int = field(compare=False)
    parent: "Variant | None" = field(default=None, compare=False)

    def lineage(self) -> list["Variant"]:
        line = [self]
        while parent := line[-1].parent:
            line.append(parent)
        return line[::-1]

    def changes_from(self, other: "Variant") -> tuple[list[Pick], list[Pick]]:
        """What it has lost, and what it has gained."""
        old, new = Counter(other.picks), Counter(self.picks)
        return list((old - new).elements()), list((new - old).elements())


@dataclass(frozen=True)
class Limits:
    points: int | None = None
    keep: Collection[str] = ()
    most_changes: int | None = None
    owned: Table | None = None


class Breeder:
    def __init__(self, army: Table, ground: Ground, limits: Limits) -> None:
        self.workshop = Workshop(army, ground.rules)
        self._ground, self._limits, self._nation = ground, limits, nation_of(army)
        picks = tuple(self.workshop.picks_of(army))
        if unpriced := [it.name for it in picks if it.recruit.unit.unpriced]:
            raise InputError(f"{unpriced[0]} has no price, so no list can be said to cost the same")
        self.start = Variant(picks, len(self.faults(picks)))
        self.points = limits.points or cost_of(picks)
        names = {it.name.casefold(): it.origin for it in picks}
        if unknown := [it for it in limits.keep if it.casefold() not in names]:
            raise InputError(
                f"the list has no {unknown[0]!r} to keep;"
                f" it has {', '.join(it.name for it in picks)}"
            )
        self._kept = {names[it.casefold()] for it in limits.keep}
        self._models = [*picks, *self._spares(picks)]
        stock = stock_of(ground.rules) if limits.owned is None else {}
        # With no nation, it can have only what any army may. A transport is no use by itself.
        self._stock = [
            name
            for name, it in stock.items()
            if may_take(self._nation, name, is_only_common=True) and "transport" not in it.roles
        ]
        squads = [stock[it] for it in self._stock if "squad" in stock[it].roles]
        self._squad_weapons = sorted(
            {weapon for it in squads for weapon, _ in it.unit.weapons}
            & {"smg", "lmg", "automatic_rifle", "panzerfaust"}
        )

    def faults(self, picks: Sequence[Pick]) -> list[str]:
        return faults_of([it.recruit for it in picks], self._ground.edition, self._nation or "")

    def _spares(self, picks: Picks) -> list[Pick]:
        """Those that are owned, less one for each like it in the list."""
        if self._limits.owned is None:
            return []
        spares = self.workshop.picks_of(self._limits.owned, len(picks))
        for pick in picks:
            alike = [it for it in spares if kind_of(it) == kind_of(pick)]
            if alike:
                spares.remove(min(alike, key=lambda it: abs(it.men - pick.men)))
        loose = (
            self.workshop.made(
                {key: value for key, value in it.entry.items() if key != "aboard"}, it.origin
            )
            for it in spares
        )
        return [it for it in loose if it]

    def child_of(self, parent: Variant, chance: random.Random) -> Variant | None:
        """It is legal, or nearer to that than its parent."""
        for _ in range(_TRIES):
            picks = list(parent.picks)
            for _ in range(chance.choice((1, 1, 2, 2, 3))):
                chance.choice(
                    (self._add, self._drop, self._trade, self._trade, self._retrain, self._rearm)
                )(picks, chance)
            self._fit(picks, chance)
            child = Variant(tuple(picks), 0, parent)
            lost, gained = child.changes_from(self.start)
            most = self._limits.most_changes
            if (
                0 < len(picks) <= max(_MOST_UNITS, len(parent.picks))
                and cost_of(picks) <= self.points
                and any(child.changes_from(parent))
                and (most is None or max(len(lost), len(gained)) <= most)
                and (faults := len(self.faults(picks))) < max(1, parent.faults)
            ):
                return Variant(child.picks, faults, parent)
        return None

    def _free(self, picks: list[Pick]) -> list[int]:
        return [
            at for at, it in enumerate(picks) if it.origin is None or it.origin not in self._kept
        ]

    def _add(self, picks: list[Pick], chance: random.Random) -> None:
        unused = [it for it in self._models if it.origin not in {pick.origin for pick in picks}]
        if not (count := len(self._stock) + len(unused)):
            return
        if (index := chance.randrange(count)) < len(unused):
            pick: Pick | None = unused[index]
        else:
            pick = self.workshop.made({"from": self._stock[index - len(unused)]})
        if pick is None:
            return
        picks.append(pick)
        # A vehicle may need another, and one to command them. Anything else may need an officer.
        if pick.recruit.roles & {"car", "tank"} and chance.random() < 0.5 and self._stock:
            traits = [*pick.entry.get("traits", []), "command_vehicle"]
            if not any("command_vehicle" in it.recruit.roles for it in picks):
                picks[-1] = self.workshop.changed(pick, traits=traits) or pick
        elif chance.random() < 0.3:
            self._retrain(picks, chance, len(picks) - 1)

    def _drop(self, picks: list[Pick], chance: random.Random) -> None:
        if free := self._free(picks):
            del picks[chance.choice(free)]

    def _trade(self, picks: list[Pick], chance: random.Random) -> None:
        self._drop(picks, chance)
        self._add(picks, chance)

    def _retrain(self, picks: list[Pick], chance: random.Random, at: int | None = None) -> None:
        if not (free := self._free(picks)):
            return
        at = chance.choice(free) if at is None else at
        # The catalogue's elite and poor troops are sold only as they are.
        plain = self.workshop.changed(picks[at], quality=None)
        if picks[at].points and (plain is None or plain.recruit.unit.quality == "regular"):
            quality = chance.choice(
                [it for it in _QUALITIES if it != picks[at].recruit.unit.quality]
            )
            picks[at] = self.workshop.changed(picks[at], quality=quality) or picks[at]

    def _rearm(self, picks: list[Pick], chance: random.Random) -> None:
        if self._limits.owned is not None or not (free := self._free(picks)):
            return
        pick = picks[at := chance.choice(free)]
        if pick.sizes and self._squad_weapons:
            weapon = chance.choice(self._squad_weapons)
            has = dict(pick.recruit.unit.weapons).get(weapon, 0)
            swap = None if "swap" in pick.entry else [{"weapon": weapon}] * (has < 2) or None
            picks[at] = self.workshop.changed(pick, swap=swap) or pick
        elif pick.recruit.roles & {"mortar", "gun"}:
            picks[at] = (
                self.workshop.changed(pick, spotter=None if pick.entry.get("spotter") else True)
                or pick
            )

    def _fit(self, picks: list[Pick], chance: random.Random) -> None:
        """Spends what is left, or saves what is over, mostly by the sizes of a few squads."""
        for _ in range(3):
            squads = [at for at in self._free(picks) if picks[at].sizes]
            chance.shuffle(squads)
            for at in sorted(squads, key=lambda it: picks[it] in self.start.picks):
                if 0 <= self.points - cost_of(picks) < self.points * _POINTS_UNSPENT / 3:
                    return
                picks[at] = self._resized(picks[at], self.points - cost_of(picks))
            left = self.points - cost_of(picks)
            if 0 <= left <= self.points * _POINTS_UNSPENT:
                return
            (self._drop if left < 0 else self._add)(picks, chance)

    def _resized(self, pick: Pick, left: int) -> Pick:
        sizes = pick.sizes
        if self._limits.owned is not None:
            sizes = range(
                sizes.start, 1 + next(it.men for it in self._models if it.origin == pick.origin)
            )
        best, step = pick, 1 if left > 0 else -1
        while best.men + step in sizes and (step > 0 or best.points - pick.points > left):
            other = self.workshop.changed(best, men=best.men + step)
            if other is None or (step > 0 and other.points - pick.points > left):
                break
            best = other
        same = (
            it
            for it in self._models
            if it.origin == best.origin and it.recruit.unit == best.recruit.unit
        )
        return next(same, best)


def kind_of(pick: Pick) -> str:
    """The same for units whose models would do for each other."""
    unit, entry = pick.recruit.unit, pick.recruit.entry
    weapons = sorted({name for name, _ in unit.weapons})
    roles = sorted(pick.recruit.roles - {"command_vehicle"})
    return f"{unit.type} {roles} {entry.get('armour')} {weapons}"
