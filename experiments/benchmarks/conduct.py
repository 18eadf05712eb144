"""What an agent does in games against itself, counted so as to show up bad habits.

python experiments/benchmarks/conduct.py hard hard:v1 --scenario ortona --games 40 --list
"""

import argparse
from collections import Counter
from collections.abc import Iterator

from timing import show

import ortona
from ortona import _core

HOPELESS = 0.05  # A chance of destroying the defenders.
ONE_SHOT = "panzerfaust"
FAULTS = ("withheld shots", "hopeless charges")
HABITS = ("shots", "charges", "harmless shots", "mouse-holes", "barricades", "smoke", "boardings")


def could_harm(state: ortona.State, action: int) -> bool | None:
    """Whether that shot could kill or pin. None if it is not a shot at a unit."""
    forecast = _core.forecast(state._native, action)
    if forecast is None:
        return None
    return bool(forecast["odds"]["mean_kills"] > 0 or forecast["odds"]["p_pin"] > 0)


def has_a_shot(state: ortona.State) -> bool:
    return state.choice == "target" and any(could_harm(state, it) for it in state.legal_actions())


def makes_way_for_a_machine_gun(state: ortona.State, actor: ortona.Unit) -> bool:
    """A coaxial gun fires only if the main gun, which is asked first, does not."""
    if (
        actor.type in {"infantry", "cavalry", "gun"}
        or _core.choice_context(state._native)["amount"]
    ):
        return False
    after = state.copy()
    after.step("hold_fire", ortona.Dice(0))
    return has_a_shot(after)


def is_withheld_for_nothing(state: ortona.State, actor: ortona.Unit) -> bool:
    """Staying hidden is a reason to hold fire, and so is saving a weapon's only shot."""
    weapons = set(_core.choice_context(state._native)["weapons"])
    has_reason = "hidden" in actor.statuses or weapons == {ONE_SHOT}
    return has_a_shot(state) and not has_reason and not makes_way_for_a_machine_gun(state, actor)


def deeds(state: ortona.State, action: int) -> Iterator[str]:
    name, actor = state.action_name(action), state.actor
    if state.choice == "order":
        yield from ("orders", name)
    elif state.choice == "barricade" and name != "no":
        yield "barricades"
    elif state.choice == "target" and actor is not None:
        if name == "hold_fire" and is_withheld_for_nothing(state, actor):
            yield "withheld shots"
        if name == "smoke":
            yield "smoke"
        if (harms := could_harm(state, action)) is not None:
            yield "shots" if harms else "harmless shots"
    elif state.choice == "destination":
        if odds := _core.assault_forecast(state._native, action):
            yield "charges"
            if odds["p_defenders_lost"] < HOPELESS:
                yield "hopeless charges"
        elif (kind := state.decode(action).kind) in {"unit", "opening"}:
            yield "boardings" if kind == "unit" else "mouse-holes"


def infantry(state: ortona.State) -> Counter[str]:
    rooms = {room for building in state.game.buildings for room in building.rooms}
    counts: Counter[str] = Counter()
    for unit in state.units:
        for place, figures in unit.places if unit.type == "infantry" else ():
            counts["infantry"] += figures
            counts["indoors"] += figures * (place in rooms)
    return counts


def watch(agent: str, scenario: str, seed: int, *, lists: bool) -> Counter[str]:
    """Infantry are counted as each order is chosen."""
    table = f"{scenario}:{seed}" if scenario.startswith("generated") else scenario
    state, dice = ortona.load(table).new_state(), ortona.Dice(seed)
    players = [ortona.agent(agent, seed=2 * seed + side) for side in (0, 1)]
    counts: Counter[str] = Counter()
    while not state.is_over:
        if state.choice == "order":
            counts += infantry(state)
        action = players[state.to_move].act(state)
        for deed in deeds(state, action):
            counts[deed] += 1
            if lists and deed in FAULTS and state.actor is not None:
                what = f"{state.actor.id} ({state.actor.figures}), {state.action_name(action)}"
                print(f"{agent}, game {seed}, turn {state.turn}, {deed}: {what}")
        state.step(action, dice)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="+")
    parser.add_argument("--scenario", default="generated")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=9001, help="Of the first game.")
    parser.add_argument("--list", action="store_true", help="Print each fault.")
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + asked.games)
    totals = [
        sum(
            (watch(agent, asked.scenario, seed, lists=asked.list) for seed in seeds), Counter[str]()
        )
        for agent in asked.agents
    ]
    rows: list[list[str | float]] = [
        [f"{deed} in a game", *(it[deed] / asked.games for it in totals)]
        for deed in (*FAULTS, *HABITS)
    ]
    shares = dict.fromkeys(("fire", "advance", "run", "ambush", "rally", "down"), "orders")
    for part, whole in (shares | {"indoors": "infantry"}).items():
        rows.append(
            [f"{part}, % of {whole}", *(100 * it[part] / max(1, it[whole]) for it in totals)]
        )
    show(f"{asked.games} games of {asked.scenario}", ["", *asked.agents], rows)


if __name__ == "__main__":
    main()
