"""Draws the pictures in docs/pictures/: each scenario, part-way through a game of tacticians."""

from pathlib import Path

import ortona

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
TURN = 3


def part_way(scenario: str) -> ortona.State:
    """The first moment of the turn at which half the dice have been drawn."""
    state, dice = ortona.load(scenario).new_state(), ortona.Dice(seed=1)
    agent = ortona.agent("tactician", seed=1)
    while state.turn < TURN or state.choice != "unit":
        state.step(agent.act(state), dice)
    full = sum(state.bag)
    while 2 * sum(state.bag) > full or state.choice != "unit":
        state.step(agent.act(state), dice)
    return state


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in ortona.scenarios():
        (FOLDER / f"{name}.svg").write_text(part_way(name).to_svg() + "\n", encoding="utf-8")
