"""Prints the table of docs/benchmark.md: each player's score on each whole-game task of -v2.

python experiments/benchmarks/baselines.py greedy tactician:v1 zero examples/pointer_ppo.py:player
"""

import sys
import time

import ortona.rl


def main(*players: str) -> None:
    """Takes the command's arguments."""
    print("| Name |", " | ".join(players), "| Seconds |")
    for benchmark in ortona.rl.BENCHMARKS:
        name, _, version = benchmark.removeprefix("ortona/").partition("-")
        if version != "v2" or name.endswith("Shortlist"):
            continue
        began = time.monotonic()
        results = [ortona.rl.evaluate(player, benchmark) for player in players]
        cells = (
            "{:.1f} ({:.0f} to {:.0f})".format(*(100 * share for share in (it.score, *it.interval)))
            for it in results
        )
        print(f"| `{name}` |", " | ".join(cells), f"| {time.monotonic() - began:.0f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
