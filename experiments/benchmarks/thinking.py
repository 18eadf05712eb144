"""How long each agent thinks, on one core, against the tactician."""

import argparse
import time

from timing import show

import ortona

AGENTS = (
    *("greedy", "tactician:fast", "tactician:v1", "mcts"),
    *("easy", "normal", "policy", "hard", "zero", "best", "zero:v1"),
)


def play(spec: str, scenario: str, seed: int) -> tuple[list[float], int]:
    """The seconds of each of its decisions, and how many activations it had."""
    table = f"generated:{seed}" if scenario == "generated" else scenario
    state, dice = ortona.load(table).new_state(), ortona.Dice(seed)
    agent, opponent = ortona.agent(spec, seed=seed), ortona.agent("tactician:v1", seed=seed)
    seconds, activations = [], 0
    while not state.is_over:
        if state.to_move != seed % 2:
            state.step(opponent.act(state), dice)
            continue
        activations += state.choice == "order"
        start = time.perf_counter()
        action = agent.act(state)
        seconds.append(time.perf_counter() - start)
        state.step(action, dice)
    return seconds, activations


def main(agents: list[str], scenario: str, games: int) -> None:
    played: dict[str, list[tuple[list[float], int]]] = {spec: [] for spec in agents}
    for seed in range(games):  # They take turns, so that a busy host slows them all alike.
        for spec, results in played.items():
            results.append(play(spec, scenario, seed))
    rows: list[list[str | float]] = []
    for spec, results in played.items():
        seconds = [one for some, _ in results for one in some]
        activations = sum(count for _, count in results)
        rows.append([spec, 1000 * sum(seconds) / activations, 1000 * max(seconds)])
    show("Milliseconds of thought", ["Agent", "For an activation", "Longest decision"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="*", default=list(AGENTS))
    parser.add_argument("--scenario", default="generated")
    parser.add_argument("--games", type=int, default=12)
    arguments = parser.parse_args()
    main(arguments.agents, arguments.scenario, arguments.games)
