"""Whether an army's units can be put into its edition's platoons: configs/lists/platoons.toml."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ortona._lists.muster import LEAST_SQUAD, Recruit, Table
from ortona._lists.phrases import shipped
from ortona._render.words.names import spaced

_ROLE_WORDS = {
    "lieutenant": "lieutenant or platoon commander",
    "engineers": "squad of engineers",
    "anti_tank": "anti-tank team",
    "car": "armoured car",
}


@dataclass(frozen=True)
class _Place:
    platoon: str
    roles: tuple[str, ...]
    is_needed: bool


def faults_of(recruits: Sequence[Recruit], edition: int, nation: str = "") -> list[str]:
    """Why it is not legal. They are those of the arrangement that has the fewest."""
    kinds = {name: it for name, it in shipped("platoons").items() if edition in it["editions"]}
    small = [it for it in recruits if "small_squad" in it.roles]
    faults = [f"{it.unit.name} has fewer than {LEAST_SQUAD} men" for it in small]
    faults += [
        f"{it.unit.name} has {it.unit.starting_figures} men, and may have {it.entry['most_men']}"
        for it in recruits
        if it.unit.starting_figures > it.entry.get("most_men", it.unit.starting_figures)
    ]
    transports = [it for it in recruits if "transport" in it.roles]
    others = [it for it in recruits if not it.roles & {"transport", "small_squad"}]
    troops = sum(not it.roles & {"car", "tank"} for it in others) + len(small)
    if len(transports) > troops:
        faults.append(f"it has {len(transports)} transports for {troops} units of troops")
    seats = sum(it.seats for it in transports)
    fewest: list[str] | None = None
    for counts in _arrangements(kinds, others):
        places = [
            place for name in counts.elements() for place in _places(name, kinds[name], nation)
        ]
        found = _faults_in(places, others, kinds, seats)
        if fewest is None or len(found) < len(fewest):
            fewest = found
        if not fewest:
            break
    return faults + [
        it if times == 1 or "seats" in it else f"{it} ({times} times)"
        for it, times in Counter(fewest).items()
    ]


def _arrangements(kinds: Mapping[str, Table], units: Sequence[Recruit]) -> Iterator[Counter[str]]:
    """How many platoons of each kind there might be, the fewest first."""

    def most(kind: Table) -> int:
        """It may have one platoon for which it lacks something, so that a fault can name that."""
        able = (
            sum(bool(it.roles & set(roles.split())) for it in units) // count
            for roles, count in kind["needs"].items()
        )
        return int(min(max(1, min(able)), kind.get("most", len(units) or 1)))

    leaders = sum(bool(it.roles & {"lieutenant", "senior", "command_vehicle"}) for it in units)
    every = itertools.product(*(range(most(it) + 1) for it in kinds.values()))
    for numbers in sorted(
        (it for it in every if 0 < sum(it) <= leaders + 2),
        key=lambda it: (sum(it), [-n for n in it]),
    ):
        counts = Counter(dict(zip(kinds, numbers, strict=True)))
        if all(counts[name] <= counts[it.get("one_for_each", name)] for name, it in kinds.items()):
            yield counts


def _places(name: str, kind: Table, nation: str) -> Iterator[_Place]:
    more = kind.get("nations", {}).get(nation, {})
    for table in (kind["needs"], kind.get("allows", {}), more):
        for roles, count in table.items():
            yield from [_Place(name, tuple(roles.split()), table is kind["needs"])] * count


def _faults_in(
    places: list[_Place], units: Sequence[Recruit], kinds: Mapping[str, Table], seats: int
) -> list[str]:
    """A matching. A place that is once filled stays so, and the needed ones are filled first."""
    units = sorted(units, key=lambda it: it.unit.starting_figures)
    places = sorted(places, key=lambda it: (not it.is_needed, "carried" in kinds[it.platoon]))
    place_of: dict[int, _Place] = {}

    def fill(place: _Place, tried: set[int]) -> bool:
        able = [at for at, it in enumerate(units) if not it.roles.isdisjoint(place.roles)]
        for at in sorted(able, key=place_of.__contains__):
            if at not in tried:
                tried.add(at)
                if at not in place_of or fill(place_of[at], tried):
                    place_of[at] = place
                    return True
        return False

    empty = [it for it in places if not fill(it, set()) and it.is_needed]
    faults = [f"its {spaced(it.platoon)} platoon lacks {_wanted(it)}" for it in empty]
    faults += [
        f"no platoon has a place for {it.unit.name}"
        for at, it in enumerate(units)
        if at not in place_of
    ]
    riders = [
        (place.platoon, units[at].unit.starting_figures)
        for at, place in place_of.items()
        if "carried" in kinds[place.platoon] and not units[at].roles & {"car", "tank"}
    ]
    if (men := sum(figures for _, figures in riders)) > seats:
        # Each counts as a fault, so that an arrangement which leaves them out is no worse.
        words = f"its {spaced(riders[0][0])} platoon has {men} men to carry, and {seats} seats"
        faults += [words] * len(riders)
    return faults


def _wanted(place: _Place) -> str:
    words = " or ".join(_ROLE_WORDS.get(it, spaced(it)) for it in place.roles)
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"
