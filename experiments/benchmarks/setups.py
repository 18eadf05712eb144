"""Games that the benchmarks need, beyond the shipped ones."""

import json
import random

import ortona


def damaged(name: str) -> ortona.Game:
    """The scenario after a random deployment, with two empty buildings in ruins."""
    game = ortona.load(name)
    state, dice, chooser = game.new_state(), ortona.Dice(1), random.Random(1)
    while state.turn == 0:
        state.step(chooser.choice(state.legal_actions()), dice)
    placed = [unit for unit in state.units if unit.position is not None]
    taken = {spot for unit in placed for spot, _ in unit.places}
    empty = [house.name for house in game.buildings if taken.isdisjoint(house.rooms)]
    units: list[dict[str, object]] = [{"name": unit.id, "at": unit.places[0][0]} for unit in placed]
    for entry, unit in zip(units, placed, strict=True):
        if unit.storey is None:
            entry["at"] = unit.position
    chooses_reserves = "deployment" in json.loads(game._native.expanded)["mission"]
    for unit in state.units:
        if unit.aboard is not None:
            units.append({"name": unit.id, "aboard": unit.aboard})
        elif chooses_reserves and unit.position is None:
            units.append({"name": unit.id, "statuses": ["in_reserve"]})
    position = {"turn": 1, "units": units, "ruined": chooser.sample(empty, min(2, len(empty)))}
    return ortona.load({"extend": name, "position": position})


def largest() -> ortona.Game:
    """The largest table and armies that a scenario may have, at the closer spacing."""
    return with_units(32, {"extend": "village", "width": 96, "depth": 72, "spacing": 1})


def with_units(count: int, table: object = "village") -> ortona.Game:
    """`village`, with that many squads of eight a side."""
    squads = [{"from": "us_rifle_squad", "name": f"Squad {n}", "men": 8} for n in range(count)]
    return ortona.load(
        {
            "extend": "village",
            "map": table,
            "armies": [{"name": side, "units": squads} for side in "AB"],
        }
    )
