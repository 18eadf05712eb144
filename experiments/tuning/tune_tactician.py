"""Tunes the tactician's weights by self-play, and prints them as an agent's options.

This is SPSA (Spall, 1992) on the logarithms of the weights: each step scales them all up or down
at random, plays that against its mirror image, and moves toward the winner.
"""

import argparse
import math
import random

import ortona

# The weights to start from. Damage stays at 1, as the unit of the rest.
START = {
    "mission_damage": 1.0,
    "pinning": 1.0,
    "losses": -1.0,
    "danger_now": -0.6,
    "danger_later": -0.4,
    "assault_danger": -0.4,
    "opportunity": 0.5,
    "overwatch": 0.2,
    "objective": 1.0,
    "approach": 0.02,
    "cover": 0.15,
    "leadership": 0.3,
    "pins_shed": 1.0,
    "urgency": 0.3,
    "order_lost": -1.0,
    "lying_in_wait": 0.04,
}
REACH = 0.6
RATE = 0.25
GAMES_A_STEP = 8
FIRST_SEED = 1_000_000  # Clear of the seeds that published figures use.


def spec(scales: dict[str, float]) -> str:
    options = (f"{name}={weight * math.exp(scales[name]):.2g}" for name, weight in START.items())
    return "tactician:" + ",".join(options)


def main(steps: int) -> None:
    games = [ortona.load("village"), ortona.load("skirmish")]
    games += [games[0], ortona.load("village", mission="attrition")]
    chance = random.Random(1)
    scales = dict.fromkeys(START, 0.0)
    for step in range(steps):
        signs = {name: chance.choice((-1, 1)) for name in START}
        plus, minus = (
            spec({name: scales[name] + way * REACH * signs[name] for name in START})
            for way in (1, -1)
        )
        game = games[step % len(games)]
        lead = (
            ortona.match(plus, minus, game, games=GAMES_A_STEP, seed=FIRST_SEED + step).score - 0.5
        )
        for name in START:
            scales[name] += RATE * (1 - step / steps / 2) * lead * signs[name]
    print(spec(scales))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1500)
    main(parser.parse_args().steps)
