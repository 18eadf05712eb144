"""Commentary for a page, with each roll and its modifiers."""

from collections.abc import Iterable
from typing import Any

from ortona._base.scene import SIDES, Scene
from ortona._render.commentary import told
from ortona._render.words import plans, rolls
from ortona._render.words.names import INDENT, Event

# Each has `text` and a `rank`: "turn", "order" or "result". It may have a `side`, a `note`, and
# `dice`, each as its result and its number of faces. One that `is_minor` moves no model, and one
# that `is_deed` is its side's own doing.
Entry = dict[str, Any]

# The event that tells of each of these rolls, straight after them.
_TOLD_BY = {
    "hit": "salvo",
    "flame_hits": "salvo",
    "order_test": "test",
    "morale_test": "test",
    "loss_test": "loss_test",
    "blast_hits": "blast",
    "penetration": "penetration",
    "volley": "volley",
    "fubar": "fubar",
    "vehicle_damage": "vehicle_damage",
    "cover_save": "cover_saves",
    "late_fire": "late_fire",
    "air_strike": "air_strike",
    "aircraft": "aircraft",
    "wire": "wire_cut",
    "mines": "mines",
}
_MINOR = {"salvo", "blast", "penetration", "cover_saves", "volley", "told"}
_DEEDS = {"move", "face", "attack", "assault"}


def entries(scene: Scene, events: Iterable[Event]) -> list[Entry]:
    log: list[Entry] = []
    thrown: dict[tuple[str, str | None], list[list[int]]] = {}
    to_damage: set[int] = set()

    def tell_rolls() -> None:
        for (purpose, unit), dice in thrown.items():
            entry: Entry = {"text": f"For {rolls.purpose(purpose)}:", "rank": "result"}
            entry |= {"dice": dice, "is_minor": True}
            if purpose == "damage" and to_damage:
                entry["note"] = f"Needs {' or '.join(f'{score}+' for score in sorted(to_damage))}"
            log.append(entry | _side_of(unit))
        thrown.clear()

    for event, lines in told(events):
        kind = event["event"]
        if kind == "roll" and event["purpose"] != "bag":
            key = event["purpose"], event.get("unit")
            thrown.setdefault(key, []).append([event["result"], event["outcomes"]])
        if not lines:
            continue
        own = [thrown.pop(key) for key in list(thrown) if _TOLD_BY.get(key[0]) == kind]
        if kind != "cover_saves":  # The rolls for damage that came among them are told after.
            tell_rolls()
        if kind in {"attack", "under_fire"}:
            to_damage = set()
        if kind == "salvo" and event["hits"] and "to_damage" in event:
            to_damage.add(event["to_damage"])
        line = lines[-1]
        rank = (
            "turn" if kind in {"turn", "end"} else "result" if line.startswith(INDENT) else "order"
        )
        note = plans.tape(scene, event) if kind in {"move", "deploy"} else rolls.reckoning(event)
        extras: Entry = {"note": note, "dice": [die for dice in own for die in dice]}
        extras |= {"is_minor": kind in _MINOR, "is_deed": kind in _DEEDS}
        log.append(
            {"text": line.strip(), "rank": rank, **_side_of(event.get("unit"))}
            | {key: value for key, value in extras.items() if value}
        )
    tell_rolls()
    return log


def _side_of(unit: str | None) -> Entry:
    return {} if unit is None else {"side": SIDES.index(unit.partition(":")[0])}
