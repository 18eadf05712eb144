"""Trains variants of `standard` for the same time each, and prints how well their policies play.

Run it on an idle machine. Two seeds of the plain recipe show how far runs differ by chance.
"""

import argparse
import tempfile

import ortona

VARIANTS: dict[str, dict[str, object]] = {
    "standard": {},
    "seed=2": {"seed": 2},
    "first": {"extend": "first"},
    "network.width=64": {"network": {"width": 64}},
    "network.rounds=1": {"network": {"rounds": 1}},
    "search.width=8": {"search": {"width": 8}},
    "search.dice=1": {"search": {"dice": 1}},
    "search.lambda=1": {"search": {"lambda": 1}},
}
TUNING_SEED = 702


def measure(name: str, minutes: float, games: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        run = ortona.train({"extend": "standard", **VARIANTS[name]}, folder, minutes=minutes)
        policy = f'policy:weights="{run.latest}"'
        result = ortona.match(policy, "tactician:v1", "generated", games=games, seed=TUNING_SEED)
    low, high = result.interval
    return f"{name:20}{run.rounds:5} rounds  {result.score:.1%} ({low:.1%} to {high:.1%})"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--minutes", type=float, default=6)
    parser.add_argument("--games", type=int, default=1600)
    arguments = parser.parse_args()
    for variant in arguments.only:
        print(measure(variant, arguments.minutes, arguments.games), flush=True)
