"""Games that the benchmarks need, beyond the shipped ones."""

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
    units = [{"name": unit.id, "at": unit.places[0][0]} for unit in placed]
    for entry, unit in zip(units, placed, strict=True):
        if unit.storey is None:
            entry["at"] = unit.position  # type: ignore[assignment]
    position = {"turn": 1, "units": units, "ruined": chooser.sample(empty, 2)}
    return ortona.load({"extend": name, "position": position})


def with_units(count: int) -> ortona.Game:
    """`village`, with that many squads of eight a side."""
    squads = [{"from": "us_rifle_squad", "name": f"Squad {n}", "men": 8} for n in range(count)]
    return ortona.load("village", armies=[{"name": side, "units": squads} for side in "AB"])
