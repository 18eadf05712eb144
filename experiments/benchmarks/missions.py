"""How the tactician does against `greedy` in every mission.

python experiments/benchmarks/missions.py --games 200
"""

import argparse
import itertools
from collections.abc import Iterator
from typing import Any

import ortona

SECOND_EDITION = (
    "no_mans_land",
    "meeting_engagement",
    "key_positions",
    "double_envelopment",
    "top_secret",
    "demolition",
    "envelopment_2nd",
    "manhunt",
    "point_defence_2nd",
    "hold_until_relieved",
    "surrounded",
    "sectors",
)
VICTORIES = (
    "seek_and_destroy",
    "key_positions",
    "breakthrough",
    "top_secret",
    "demolition",
    "hold_until_relieved",
)
ZONES = ("long_edges", "quarters")
DEPLOYMENTS = ("meeting_engagement", "prepared_positions", "fog_of_war")
LEAST_SCORE, MOST_DRAWN = 0.6, 0.6


def missions() -> Iterator[tuple[str, str, Any]]:
    """The title, the ruleset and the mission of each."""
    for name in SECOND_EDITION:
        yield f"second {name}", "second_edition", name
    for victory, zones, deployment in itertools.product(VICTORIES, ZONES, DEPLOYMENTS):
        mission = {"extend": victory, "zones": zones, "deployment": deployment}
        yield f"third {victory} {zones} {deployment}", "third_edition", mission


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="Play the missions whose titles hold any of these.")
    parser.add_argument("--games", type=int, default=200, help="In each mission.")
    parser.add_argument("--scenario", default="generated", help="For the table and the armies.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int)
    asked = parser.parse_args()
    short = 0
    for title, rules, mission in missions():
        if asked.only and not any(part in title for part in asked.only):
            continue
        result = ortona.match(
            "tactician",
            "greedy",
            {"extend": asked.scenario, "rules": rules, "mission": mission},
            games=asked.games,
            seed=asked.seed,
            threads=asked.threads,
        )
        drawn = result.draws / result.games
        is_short = result.score < LEAST_SCORE or drawn >= MOST_DRAWN
        short += is_short
        note = "  short" if is_short else ""
        print(f"{title:56} score {result.score:4.0%}, drawn {drawn:4.0%}{note}", flush=True)
    raise SystemExit(1 if short else 0)


if __name__ == "__main__":
    main()
