"""The odds of an option, and what can be seen from a place, as the page shows them."""

from typing import Any

from ortona import _core
from ortona._base.records import Action, Unit
from ortona._model.game import State
from ortona._model.places import spot_of
from ortona._render.words import names, rolls

_COVERS = {"none": "in the open", "soft": "soft cover", "hard": "hard cover"}


def of_action(state: State, action: Action) -> dict[str, Any] | None:
    """A `summary`, with `lines` of detail and perhaps the chance of each number of `kills`."""
    odds = _of_order_or_attack(state, action)
    if not (chance := _core.chance_of_mines(state._native, action.id)):
        return odds
    warning = f"a mine goes off on the way {_percent(chance)}"
    if odds is None:
        return {"summary": warning, "lines": [], "is_risky": True}
    return odds | {"lines": [names.capital(warning), *odds["lines"]]}


def _of_order_or_attack(state: State, action: Action) -> dict[str, Any] | None:
    if state.choice in {"order", "place_order"}:
        obeys = _core.chance_to_obey(state._native, action.id)
        return {"summary": f"Obeys {_percent(obeys)}", "lines": []} if obeys < 1 else None
    if assault := _core.assault_forecast(state._native, action.id):
        return _assault(assault)
    shot = _core.forecast(state._native, action.id)
    if shot is None:
        return None
    target = state.unit(shot["target"])
    lines = [f'{shot["range"]:.0f}" away, {_COVERS[shot["cover"]]}']
    lines += dict.fromkeys(
        f"{rolls.salvo(it)} ({rolls.reckoning(it)})".removesuffix(" ()") for it in shot["salvos"]
    )
    if saves := sorted({it["to_save"] for it in shot["salvos"] if "to_save" in it}):
        lines.append(f"Cover saves on {' or '.join(f'{score}+' for score in saves)}")
    if shot["if_down"]:
        lines.append(f"If it goes Down: {summary(shot['if_down'], target)}")
    kills = None if target.starting_figures == 1 else shot["odds"]["kills"]
    return {"summary": summary(shot["odds"], target), "lines": lines, "kills": kills}


def look(state: State, x: float, y: float, storey: int | None) -> dict[str, Any]:
    """From the spot nearest to a point: the enemies in sight, and why it cannot be chosen."""
    spot = spot_of(state._native, (x, y) if storey is None else (x, y, storey))
    place = state.decode(_core.FIRST_SPOT_ACTION + spot)
    is_legal = place.id in state.legal_actions()
    there = next((it for it in state.units if any(at == place.name for at, _ in it.places)), None)
    actor = state.actor
    side = there.side if there and not is_legal else actor.side if actor else state.to_move
    advances = is_legal and state.choice == "destination" and actor and actor.order == "advance"
    seen = []
    for enemy in state.units:
        if enemy.side == side or not enemy.position:
            continue
        if (theirs := state.cover(place.name, enemy)) is None:
            continue
        ours = state.cover(enemy, place.name) or "none"
        line = {
            "name": enemy.name,
            "at": enemy.position,
            "range": round(state.distance(place.name, enemy)),
            "theirs": theirs,
            "ours": ours,
        }
        if actor and advances and (shot := state.odds(actor, enemy, after=place.name)).dice:
            line["shot"] = summary(vars(shot), enemy)
        seen.append(line)
    return {
        "label": names.place(place.name),
        "at": place.position,
        "away": actor and actor.position and round(state.distance(actor, place.name), 1),
        "why": "" if is_legal or state.is_over else _core.why_not(state._native, place.id),
        "seen": sorted(seen, key=lambda line: line["range"]),
    }


def _assault(odds: dict[str, float]) -> dict[str, Any]:
    lines = ["This leaves out any fire on the way in."]
    if odds["p_charge"] < 1:
        lines.append(f"It must first find the nerve: {_percent(odds['p_charge'])}")
    if odds["mean_cost"] > 0:
        lines.append(f"A win costs {odds['mean_cost']:.1f} men on average")
    won, lost = _percent(odds["p_defenders_lost"]), _percent(odds["p_attackers_lost"])
    return {"summary": f"destroys it {won}, is destroyed {lost}", "lines": lines}


def summary(odds: dict[str, Any], target: Unit) -> str:
    kills = f"kills {odds['mean_kills']:.1f}, " if target.starting_figures > 1 else ""
    return f"{kills}pins {_percent(odds['p_pin'])}, destroys {_percent(odds['p_destroyed'])}"


def _percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"
