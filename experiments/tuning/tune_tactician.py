"""Tunes the tactician's numbers by self-play on generated tables, and prints them as options.

This is SPSA (Spall, 1992): each step moves every number up or down at random, plays that against
its mirror image, and goes toward the winner. The steps wander, so the answer is their mean.
"""

import argparse
import math
import random
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import ortona

# These are tuned by ratio, from here. Damage stays at 1, as the unit of the rest.
SCALED = {
    "mission_damage": 6.1,
    "pinning": 5.0,
    "losses": -2.2,
    "danger_now": -2.4,
    "danger_later": -0.73,
    "assault_danger": -0.37,
    "opportunity": 1.0,
    "overwatch": 0.087,
    "objective": 0.84,
    "approach": 0.05,
    "cover": 0.043,
    "leadership": 1.9,
    "pins_shed": 0.8,
    "urgency": 0.54,
    "order_lost": -3.5,
    "lying_in_wait": 0.013,
    "preference": 2.0,
}
# These start at 0, and are tuned by steps of this size.
SHIFTED = (
    {"fire": 0.05, "run": 0.05, "rally": 0.05, "down": 0.05, "assault": 0.3, "obeys": 0.2}
    | {"first_worth": 0.15, "first_stake": 0.3}
    | {f"first_{part}": 0.6 for part in ("attack", "ground", "safety")}
    | {
        f"{mood}_when_{outlook}": 0.7
        for mood in ("caution", "resolve", "haste", "ferocity")
        for outlook in ("hunting", "defending", "late", "ahead")
    }
)
REACH = 0.5
RATE = 0.05
TABLES = 300
FIRST_SEED = 1_000_000  # Clear of the seeds that published figures use.


def spec(point: dict[str, float]) -> str:
    values = {name: start * math.exp(point[name]) for name, start in SCALED.items()}
    values |= {name: size * point[name] for name, size in SHIFTED.items()}
    return "tactician:" + ",".join(
        f"{name}={max(-100, min(100, value)):.2g}" for name, value in values.items()
    )


def main(steps: int, threads: int) -> None:
    tables = [ortona.load(f"generated:{FIRST_SEED + index}") for index in range(TABLES)]
    point = dict.fromkeys(SCALED | SHIFTED, 0.0)
    trail: list[dict[str, float]] = []

    def step(number: int) -> None:
        chance = random.Random(number)
        signs = {name: chance.choice((-1, 1)) for name in point}
        plus, minus = (
            spec({name: point[name] + way * REACH * signs[name] for name in point})
            for way in (1, -1)
        )
        table = tables[number // 4 % TABLES]
        played = ortona.match(plus, minus, table, games=2, seed=FIRST_SEED + number, threads=1)
        for name in point:
            point[name] += RATE * (1 - 0.7 * number / steps) * (played.score - 0.5) * signs[name]
        trail.append(dict(point))
        if len(trail) % 2000 == 0 or len(trail) == steps:
            late = trail[len(trail) // 5 :]
            mean = {name: fmean(past[name] for past in late) for name in point}
            print(len(trail), spec(mean), flush=True)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(step, range(steps)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--threads", type=int, default=2, help="Only with one do runs repeat.")
    arguments = parser.parse_args()
    main(arguments.steps, arguments.threads)
