"""Prints the tables of strength in docs/agents.md, and that of balance in docs/scenarios.md.

python experiments/benchmarks/strength.py ladder first balance
"""

import argparse
from collections.abc import Callable, Iterator
from typing import Any

import ortona

SEED = 9001  # Nothing is trained or tuned on it.
SCRIPTS = ("mcts", "tactician", "tactician:fast", "greedy", "random")
NETWORKS = ("zero", "hard", "zero:v1", "policy", "policy:v1", "normal", "easy")
LATER_EDITIONS = {
    f"`generated` in {it} edition": {"extend": "generated", "rules": f"{it}_edition"}
    for it in ("second", "third")
}
WITHOUT_FOOTPRINTS = {"extend": "generated", "rules": {"footprints": False}}

# A row's title, the two agents and the scenario.
Matches = Iterator[tuple[str, str, str, Any]]


def ladder() -> Matches:
    for agent in (*NETWORKS, *SCRIPTS):
        yield f"`{agent}`", agent, "tactician:v1", "generated"
    for title, scenario in LATER_EDITIONS.items():
        yield f"`zero`, {title}", "zero", "tactician:v1", scenario


def first() -> Matches:
    yield "`policy`", "policy", "zero:v1", "generated"
    tables = {"`generated`": "generated", "`generated` without footprints": WITHOUT_FOOTPRINTS}
    for title, scenario in (tables | LATER_EDITIONS | named_scenarios()).items():
        yield title, "zero", "zero:v1", scenario


def balance() -> Matches:
    for title, scenario in named_scenarios().items():
        yield title, "zero", "zero", scenario


def named_scenarios() -> dict[str, Any]:
    return {f"`{it}`": it for it in ortona.scenarios() if not it.startswith("generated")}


TABLES: dict[str, Callable[[], Matches]] = {it.__name__: it for it in (ladder, first, balance)}


def cells(result: ortona.MatchResult) -> str:
    """Between equals, the score is blue's."""
    score, (low, high) = (
        (result.side_scores[0], result.side_intervals[0])
        if result.same_agent
        else (result.score, result.interval)
    )
    return f"{score:.1%} ({100 * low:.1f} to {100 * high:.1f}) | {result.draws / result.games:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", choices=TABLES)
    parser.add_argument("--games", type=int, default=400, help="In each row.")
    asked = parser.parse_args()
    for name in asked.tables:
        print(f"\n| {name} | Score | Games drawn |\n|---|---|---|")
        for title, agent, opponent, scenario in TABLES[name]():
            result = ortona.match(agent, opponent, scenario, games=asked.games, seed=SEED)
            print(f"| {title} | {cells(result)} |", flush=True)


if __name__ == "__main__":
    main()
