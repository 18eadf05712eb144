"""What can come of an attack, a test or an assault, as a player would report it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ortona._errors import InputError
from ortona._render.words import names, rolls
from ortona._render.words.names import Event

_MISSED, _HIT, _DESTROYED = "Missed", "Hit, none lost", "Destroyed"
_MOST_VALUES = 6
_COUNTS = {
    "dead": r"(\d+) (?:dead|kill|lost|casualt)",
    "hits": r"(\d+) hit",
    "Pins": r"(\d+) pin",
}


@dataclass(frozen=True)
class Outcome:
    label: str
    details: dict[str, str]  # Such as the pins, where the label leaves them open.
    rolls: tuple[int, ...]
    times: int  # How often fair dice come to it.
    rank: int  # In the order in which they are offered.


@dataclass(frozen=True)
class Stage:
    """One attack on one unit, one test, or one assault."""

    title: str
    dice: list[str]  # What to roll,
    notes: list[str]  # and how its scores come about.
    outcomes: list[Outcome]  # The likeliest first.

    @property
    def labels(self) -> list[str]:
        ranked = sorted(self.outcomes, key=lambda it: it.rank)
        return list(dict.fromkeys(it.label for it in ranked))

    @property
    def details(self) -> dict[str, list[str]]:
        """The values of each that can differ under one label, with the usual one first."""
        seen: dict[tuple[str, str], dict[str, None]] = {}
        for outcome in self.outcomes:
            for name, value in outcome.details.items():
                seen.setdefault((name, outcome.label), {})[value] = None
        open_ones = {name for (name, _), values in seen.items() if len(values) > 1}
        return {name: self._values(name)[:_MOST_VALUES] for name in sorted(open_ones, reverse=True)}

    def matching(self, words: str, details: Mapping[str, str]) -> Outcome:
        """`words` are a label, or such as "3 hits, 2 dead"."""
        label, said = self._read(words.strip())
        wanted = {**details, **said}
        for outcome in self.outcomes:
            has = outcome.details
            if outcome.label == label and all(has.get(n, it) == it for n, it in wanted.items()):
                return outcome
        asked = ", ".join([words, *(f"{name.lower()}: {it}" for name, it in wanted.items())])
        raise InputError(f"“{asked}” cannot come of this roll. Pick a result, or enter the dice")

    def _values(self, name: str) -> list[str]:
        values = (it.details[name] for it in self.outcomes if name in it.details)
        usual, *others = dict.fromkeys(values)
        return [usual, *sorted(others, key=lambda it: (len(it), it))]

    def _read(self, words: str) -> tuple[str, dict[str, str]]:
        plain = words.casefold()
        for label in self.labels:
            if plain == label.casefold():
                return label, {}
        counts = {name: int(m[1]) for name, it in _COUNTS.items() if (m := re.search(it, plain))}
        details = {"Pins": str(counts["Pins"])} if "Pins" in counts else {}
        details |= {"Exceptional": "1"} if "exceptional" in plain else {}
        if dead := counts.get("dead"):
            most = max((it.rank for it in self.outcomes if it.label == _DESTROYED), default=0)
            is_all = f"{dead} dead" not in self.labels and dead == most - 1
            return _DESTROYED if is_all else f"{dead} dead", details
        if "hits" in counts:
            return _HIT if counts["hits"] and _HIT in self.labels else _MISSED, details
        begun = [it for it in self.labels if plain and it.casefold().startswith(plain)]
        return begun[0] if len(begun) == 1 else "", details


def stage_of(pause: Mapping[str, Any], endings: Sequence[Mapping[str, Any]]) -> Stage | None:
    """`endings` are the engine's. There is none for a roll that is entered as it falls."""
    if not endings:
        return None
    endings = sorted(endings, key=lambda it: -it["times"])
    told = [event for ending in endings for event in ending["events"]]
    if test := next((it for it in told if it["event"] == "test"), None):
        title = f"{names.capital(names.spaced(test['purpose']))} of {names.unit(test)}"
        dice = f"2D6 for {test['needed']} or less"
        return Stage(title, [dice], [rolls.reckoning(test)], _tests(endings))
    if fight := next((it for it in told if it["event"] == "fight"), None):
        title = f"{names.unit(fight)} assaults {names.unit(fight, 'target')}"
        return Stage(title, ["Fight it out"], [], [_assault(it, fight) for it in endings])
    begun = [it for it in pause["events"] if it["event"] in {"attack", "under_fire", "splash"}]
    if begun and begun[-1]["event"] == "attack":
        title = f"{names.unit(begun[-1])} shoots at {names.unit(begun[-1], 'target')}"
    elif hurt := [it for it in told if it["event"] in {"pins", "casualties", "destroyed"}]:
        title = f"{names.unit(hurt[0])} is under fire"
    else:
        return None
    salvos = [it for it in endings[0]["events"] if it["event"] == "salvo"]
    notes = list(dict.fromkeys(filter(None, map(rolls.reckoning, salvos))))
    return Stage(title, list(map(_dice_for, salvos)), notes, list(map(_attack, endings)))


def _dice_for(salvo: Event) -> str:
    after = [("damage", salvo.get("to_damage")), ("cover saves", salvo.get("to_save"))]
    return rolls.salvo(salvo) + "".join(f", {what} {score}+" for what, score in after if score)


def _outcome(ending: Mapping[str, Any], label: str, rank: int, **details: str) -> Outcome:
    return Outcome(label, details, tuple(ending["rolls"]), ending["times"], rank)


def _tests(endings: Sequence[Mapping[str, Any]]) -> list[Outcome]:
    """A double has a label of its own only where it leads to something else."""
    outcomes: list[Outcome] = []
    for ending in endings:
        test = next(it for it in ending["events"] if it["event"] == "test")
        label, rank = ("Passed", 0) if test["passed"] else ("Failed", 1)
        if any(it.label == label for it in outcomes) and test["rolled"] in {2, 12}:
            label, rank = f"Double {test['rolled'] // 2}", test["rolled"]
        outcomes.append(_outcome(ending, label, rank))
    return outcomes


def _assault(ending: Mapping[str, Any], fight: Event) -> Outcome:
    lost: Counter[str] = Counter()
    for event in (it for it in ending["events"] if it["event"] == "fight"):
        lost.update(unit=event["attackers_lost"], target=event["defenders_lost"])
    gone = {it["unit"] for it in ending["events"] if it["event"] == "destroyed"}
    left = [key for key in ("unit", "target") if fight[key] not in gone]
    if len(left) == 1:
        side = names.unit(fight, left[0]).partition(" ")[0]
        label = f"{side} wins, and loses {lost[left[0]] or 'none'}"
        return _outcome(ending, label, lost[left[0]] + 100 * (left[0] == "target"))
    losses = f"Attackers lose {lost['unit']}, defenders {lost['target']}"
    return _outcome(ending, losses if left else "Both are destroyed", 200 + lost.total())


def _attack(ending: Mapping[str, Any]) -> Outcome:
    """The unit that is hurt first is the one that it is about."""
    events = ending["events"]
    harms = {"pins", "casualties", "destroyed", "vehicle_damage", "turret_jam"}
    victim = next((it["unit"] for it in events if it["event"] in harms), None)

    def its(kind: str) -> list[Event]:
        return [it for it in events if it["event"] == kind and it["unit"] == victim]

    dead = ending["doomed"] + sum(it["lost"] for it in its("casualties"))
    if any(it["fate"] not in {"routed", "broken"} for it in its("destroyed")):
        return _outcome(ending, _DESTROYED, 1 + (dead or 99))
    if victim is None and not dead:
        has_landed = any(it["event"] in {"token", "breach", "collapse"} for it in events)
        has_hit = has_landed and any(it.get("hits") for it in events)
        return _outcome(ending, "Hit" if has_hit else _MISSED, int(has_hit))
    picked = ending["picked"] + sum(it["event"] == "exceptional" for it in events)
    details = {"Pins": str(sum(max(0, it["change"]) for it in its("pins")))}
    details |= {"Exceptional": str(picked)} if dead else {}
    details |= {"Turret jammed": "yes" if its("turret_jam") else "no"}
    if damage := sorted({names.spaced(it["damage"]) for it in its("vehicle_damage")}):
        return _outcome(ending, names.capital(" and ".join(damage)), 1 + len(damage), **details)
    return _outcome(ending, f"{dead} dead" if dead else _HIT, 1 + dead, **details)
