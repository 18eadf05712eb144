"""Both armies: each unit as it stands, and what its weapons and special rules do."""

import math
from collections.abc import Callable, Iterator, Mapping

from ortona import _core
from ortona._base.arguments import to_json
from ortona._base.records import Unit
from ortona._base.rulesets import Table
from ortona._base.scene import SIDES
from ortona._render.account.notation import keys, listed, noted, point, value_of
from ortona._render.account.sources import Sources, name_of
from ortona._render.words.names import count, men, spaced

_ENEMIES_IN_SIGHT = 3
_PRICES = {"points", "base_points", "extra_points", "points_per_man", "flat_points", "priced_as"}
_BOOKKEEPING = _PRICES | {"crewed_points", "national", "replace", "shown_as", "unmodelled"}
# The keys of a unit's entry that are told in other words. Any other key is passed on as it is.
_TOLD_OTHERWISE = {
    *("name", "type", "quality", "count", "figures", "men", "swap", "weapon", "weapons", "crew"),
    *("guns", "spotter", "at", "storey", "facing", "aboard", "arrives", "hidden", "traits"),
}
_FOR_TOKENS = {"ordnance", "bombard", "dial_in", "setting_up", "gas"}
_ROLES = {"officers": "officer", "ncos": "NCO", "anti_tank": "anti-tank"}


def forces(known: Sources) -> Iterator[str]:
    rows = _observed(known)
    for side in (known.side, 1 - known.side):
        army = known.scenario.armies[side]
        traits = _names(known.scenario.rules, army)
        title = noted(
            known.scene.facts["armies"][side],
            "nation" in army and f"nation {army['nation']}",
            traits and f"all have {listed(map(spaced, traits))}",
        )
        yield f"{'YOUR' if side == known.side else 'ENEMY'} UNITS: {title}"
        for index, unit in enumerate(known.scene.units):
            if unit.side == side:
                yield f"- {unit.id}: {_unit(known, index, rows[unit.id])}"
    weapons = [_weapons_of(known, side) for side in (0, 1)]
    yield from _glossary("WEAPONS", weapons, lambda name, side: _weapon(known, name, side))
    yield from _shells(known, weapons)
    rules = [_traits_of(known, side, weapons[side]) for side in (0, 1)]
    yield from _glossary("SPECIAL RULES", rules, lambda name, side: _trait(known, name, side))


def _observed(known: Sources) -> dict[str, dict[str, int]]:
    """What only the observation has of each unit: its morale, and the roles that it has left."""
    names = known.state.game.feature_names()["units"]
    rows = known.state.observe(0, False, False)["units"].reshape(2, -1, len(names))
    found = {}
    for side, half in enumerate(rows):
        army = [unit for unit in known.scene.units if unit.side == side]
        for unit, row in zip(army, half, strict=False):
            found[unit.id] = {role: round(float(row[names.index(role)])) for role in _ROLES}
            found[unit.id]["morale"] = round(10 * float(row[names.index("morale")]))
    return found


def _unit(known: Sources, index: int, row: Mapping[str, int]) -> str:
    unit, entry = known.scene.units[index], known.scenario.entries[index]
    if not unit.figures:
        if unit.wreck:
            return f"a wreck at {point(unit.wreck)}."
        return "has left by the far edge." if unit.exited else "lost."
    is_vehicle = unit.type in {"tracked", "half_track", "wheeled"}
    strength = f"{unit.figures} of " * (unit.figures < unit.starting_figures)
    roles = (f"{row[key]} {role}" for key, role in _ROLES.items() if row[key])
    kind = [
        f"{unit.quality} {spaced(unit.type)}" + " vehicle" * is_vehicle,
        not is_vehicle and noted(strength + men(unit.starting_figures), *roles),
        f"morale {row['morale']}",
        unit.has_die and f"{unit.points} points",
        not unit.has_die and f"spots for {known.scene.units[index - 1].name}",
        keys({key: entry[key] for key in entry if key not in _TOLD_OTHERWISE | _BOOKKEEPING}),
        *map(spaced, _names(entry)),
    ]
    parts = [
        listed(kind),
        _arms(unit, entry),
        _place(known, unit, entry),
        _condition(known, unit, known.stored["units"][index]),
        unit.side == known.side and _in_sight(known, unit),
    ]
    return f"{listed(parts, '; ')}."


def _arms(unit: Unit, entry: Table) -> str:
    left = [name for name, _ in unit.weapons]
    mounts = [
        noted(spaced(name), keys({key: mount[key] for key in mount if key != "weapon"}))
        for mount in entry.get("weapons", ())
        if (name := name_of(mount["weapon"])) in left
    ]
    numbers = dict.fromkeys(left, 0)
    for name, number in unit.weapons:
        numbers[name] += number
    carried = (f"{number} {spaced(name)}" for name, number in numbers.items())
    return listed(mounts or carried) or "unarmed"


def _place(known: Sources, unit: Unit, entry: Table) -> str:
    if unit.aboard:
        return f"{'towed by' if unit.type == 'gun' else 'aboard'} {unit.aboard}"
    is_setting_up = not known.scene.now["turn"]
    starts = is_setting_up and "hidden" in entry and f"starts hidden: {value_of(entry['hidden'])}"
    if not unit.places:
        return noted("off the table", "arrives" in entry and value_of(entry["arrives"]), starts)
    places = [
        f"{number} " * (len(unit.places) > 1) + f"{'in' if '/' in spot else 'at'} {spot}"
        for spot, number in unit.places
    ]
    return listed([" and ".join(places), unit.facing and f"facing {spaced(unit.facing)}", starts])


def _condition(known: Sources, unit: Unit, stored: Table) -> str:
    is_in_a_turn = known.stored["phase"] == "orders"
    parts = [
        unit.order and f"order {unit.order}",
        stored["waiting"] and ("yet to act" if is_in_a_turn else "waiting"),
        unit.pins and count(unit.pins, "pin"),
        unit.immobilised and "immobilised",
        *map(spaced, stored.get("statuses", ())),
        stored["ranged_on"] and f"ranging on {stored['ranged_on']}, needs {stored['ranging']}+",
        unit.aim and count(unit.aim, "aim token"),
        stored["laid"] and "laid for indirect fire",
        stored["called"] and "has made its call",
        stored.get("uses") and f"has used its special rule {count(stored['uses'], 'time')}",
        unit.officers_lost and f"{count(unit.officers_lost, 'officer')} lost",
        stored["lost_this_turn"] and f"{stored['lost_this_turn']} lost in this turn",
        stored["tested"] and "has tested for its losses",
    ]
    return listed(parts)


def _in_sight(known: Sources, unit: Unit) -> str:
    if not (here := unit.position):
        return ""
    enemies = sorted(
        (math.dist(here, it.position), it.id)
        for it in known.scene.units
        if it.side != unit.side and it.position
    )
    start, seen = _core.locate(known.state, to_json([unit.id])), []
    for inches, enemy in enemies:
        end = _core.locate(known.state, to_json([enemy]))
        if cover := _core.cover_between(known.state, start, end):
            seen.append(noted(enemy, f'{inches:.0f}"', cover != "none" and f"{cover} cover"))
    more = len(seen) - _ENEMIES_IN_SIGHT
    nearest = listed(seen[:_ENEMIES_IN_SIGHT]) + f" and {more} more" * (more > 0)
    return f"sees {nearest}" if seen else ""


def _glossary(
    title: str, names: list[list[str]], explain: Callable[[str, int], str]
) -> Iterator[str]:
    """A line for each name, or one for each side where their armies define it differently."""
    if any(names):
        yield title
    for name in dict.fromkeys([*names[0], *names[1]]):
        texts = {side: explain(name, side) for side in (0, 1) if name in names[side]}
        if len(set(texts.values())) == 1:
            yield f"- {spaced(name)}: {texts.popitem()[1]}"
        else:
            yield from (f"- {SIDES[side]}'s {spaced(name)}: {texts[side]}" for side in texts)


def _names(*owners: Table) -> list[str]:
    """Their traits, each once."""
    return list(dict.fromkeys(name_of(it) for owner in owners for it in owner.get("traits", ())))


def _weapons_of(known: Sources, side: int) -> list[str]:
    names = [name for it in known.scene.units if it.side == side for name, _ in it.weapons]
    profiles = (known.scenario.definition("weapon", name, side) or {} for name in names)
    return [*names, *(name_of(it["after_moving"]) for it in profiles if "after_moving" in it)]


def _weapon(known: Sources, name: str, side: int) -> str:
    profile = known.scenario.definition("weapon", name, side) or {}
    unused = _BOOKKEEPING | (set() if known.scene.facts["has_tokens"] else _FOR_TOKENS)
    rest = {key: profile[key] for key in profile if key not in {"range", "shots", *unused}}
    return listed([f'{profile["range"]:g}"', count(profile.get("shots", 1), "shot"), keys(rest)])


def _shells(known: Sources, weapons: list[list[str]]) -> Iterator[str]:
    scenario = known.scenario
    owners = [mount for entry in scenario.entries for mount in entry.get("weapons", ())]
    for side, names in enumerate(weapons):
        owners += [scenario.definition("weapon", name, side) or {} for name in names]
    used = {name_of(value_of(owner["he"])) for owner in owners if "he" in owner}
    for name, shell in scenario.rules["shell"].items():
        if name in used:
            yield f"- he {name.upper()}: {keys(shell)}"


def _traits_of(known: Sources, side: int, weapons: list[str]) -> list[str]:
    """Those that are listed, and the abilities that come with a flag or a kind of unit."""
    scenario = known.scenario
    owners = [scenario.rules, scenario.armies[side]]
    owners += [scenario.definition("weapon", name, side) or {} for name in weapons]
    implied = []
    for unit, entry in zip(known.scene.units, scenario.entries, strict=True):
        if unit.side == side and unit.figures:
            owners.append(entry)
            implied += ["cavalry"] * (unit.type == "cavalry") + ["spotter"] * (not unit.has_die)
            implied += ["observer"] * bool(entry.get("observer") or entry.get("air_observer"))
    implied += [flag for it in owners for flag in ("sniper", "recce", "slow") if it.get(flag)]
    return [*_names(*owners), *(name for name in implied if name in scenario.rules["ability"])]


def _trait(known: Sources, name: str, side: int) -> str:
    scenario = known.scenario
    trait = scenario.definition("trait", name, side) or scenario.rules["ability"].get(name, {})
    return effects_text(scenario.resolved(trait))


def effects_text(trait: Table) -> str:
    own = {key: value for key, value in trait.items() if key != "effects"}
    return listed(map(_effect, [*trait.get("effects", []), own]), "; ") or "no effect"


def _effect(effect: Table) -> str:
    """Its trigger comes first, and its conditions last."""
    order = sorted(effect, key=lambda key: (key not in {"roll", "on", "perk"}, key == "when"))
    return keys({key: effect[key] for key in order if key not in _BOOKKEEPING})
