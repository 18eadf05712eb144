"""Measures Ortona beside OpenSpiel and PettingZoo. `make bench` runs it.

python bench.py YARDSTICK.so [engine] [python] [agents] [memory] [growth]
"""

import ctypes
import functools
import json
import random
import subprocess
import sys
from pathlib import Path

import loops
import setups
from timing import SECONDS, Measure, medians, seconds_of, show

import ortona

CLASSICS = ("backgammon", "chess", "go(board_size=9)")


def decisions(game: ortona.Game) -> Measure:
    return lambda: loops.native(game)["steps_per_s"]


def engine(yardstick: ctypes.CDLL) -> None:
    games = {name: ortona.load(name) for name in ("village", "ortona", "barrage")}
    games |= {f"{name}, two ruins": setups.damaged(name) for name in ("ortona", "barrage")}
    theirs = {
        f"OpenSpiel {name}": functools.partial(
            yardstick.DecisionsPerSecond, name.encode(), ctypes.c_double(SECONDS)
        )
        for name in CLASSICS
    }
    rates = medians({name: decisions(game) for name, game in games.items()} | theirs)
    rows: list[list[str | float]] = []
    for name, rate in rates.items():
        rows.append([name, rate, rate / rates["OpenSpiel backgammon"], rate / rates["village"]])
        if name in games:
            one = loops.native(games[name])
            per_decision = rate / one["steps_per_s"]
            rows[-1] += [one[key] * per_decision for key in ("activations_per_s", "games_per_s")]
    headings = ["", "Decisions/s", "/ backgammon", "/ village", "Activations/s", "Games/s"]
    show("Random play, in a C++ loop", headings, rows)

    copies: dict[str, Measure] = {"Ortona": lambda: loops.native(games["village"], 0)["copy_ns"]}
    for moves in (0, 20):
        copies[f"OpenSpiel chess, {moves} moves in"] = functools.partial(
            yardstick.CloneNanoseconds, b"chess", moves
        )
    show("Copying a state", ["", "ns"], [[*row] for row in medians(copies).items()])


def python() -> None:
    village = ortona.load("village")
    rates = medians(
        {
            "C++ loop": decisions(village),
            "vector_env, 256 games": loops.vector("village", 256),
            "vector_env, two threads": loops.vector("village", 256, threads=2),
            "vector_env, with copies": loops.vector("village", 256, copy=True),
            "State, one at a time": loops.ortona_in_python(village),
            "OpenSpiel backgammon": loops.open_spiel_in_python("backgammon"),
            "PettingZoo chess": loops.pettingzoo_chess(),
        }
    )
    bases = ["C++ loop", "vector_env, 256 games", "OpenSpiel backgammon", "PettingZoo chess"]
    show(
        "Random play, from Python",
        ["", "Decisions/s", "/ C++", "/ one thread", "/ backgammon", "/ chess"],
        [[name, rate, *(rate / rates[base] for base in bases)] for name, rate in rates.items()],
    )


def agents() -> None:
    village = ortona.load("village")
    loops.native(village, 0)

    def games_a_second(agent: str, games: int) -> float:
        seed = random.getrandbits(32)
        return games / seconds_of(
            lambda: ortona.match(agent, agent, village, games=games, seed=seed, threads=1)
        )

    counts = {"tactician:fast": 200, "tactician": 40, "policy": 20, "zero:sims=16": 10}
    rates = medians({a: functools.partial(games_a_second, a, n) for a, n in counts.items()})
    show("Against itself on village, one core", ["", "Games/s"], [[*row] for row in rates.items()])


def footprint(*arguments: str) -> list[float]:
    command = [sys.executable, str(Path(__file__).with_name("footprint.py")), *arguments]
    return list(json.loads(subprocess.check_output(command)).values())


def memory() -> None:
    tables = [("village", "2"), ("generated:1", "2"), ("generated:2", "2"), ("village", "1")]
    show(
        "A table",
        ["", "Load, ms", "MB", "Filling every table, ms", "MB then"],
        [[f"{name}, spacing {gap}", *footprint("table", name, gap)] for name, gap in tables],
    )
    batches = [("Self-play", "none", "500"), ("Against tactician", "tactician", "40")]
    show(
        "4,096 games, beyond observations and the board",
        ["", "MB"],
        [[name, *footprint("batch", *arguments)] for name, *arguments in batches],
    )
    show(
        "64 games on generated tables",
        ["", "MB after 200 episodes", "After 2,000"],
        [["The default pool", *footprint("pool", "2000")]],
    )


def growth() -> None:
    def search(simulations: int) -> float:
        agent = ortona.agent(f"mcts:sims={simulations}", seed=1)
        return simulations / seconds_of(lambda: agent.act(middle))

    middle, dice, player = (
        ortona.load("village").new_state(),
        ortona.Dice(1),
        ortona.agent("tactician"),
    )
    while middle.turn < 3 or middle.choice != "unit":
        middle.step(player.act(middle), dice)
    search(1000)
    series: list[dict[str, Measure]] = [
        {f"Decision, {n} units a side": decisions(setups.with_units(n)) for n in (3, 8, 16, 32)},
        {f"Decision, spacing {n}": decisions(ortona.load(map={"spacing": n})) for n in (2, 1)},
        {f"Decision, {n:,} games": loops.vector("village", n) for n in (256, 2560)},
        {f"Simulation, of {n:,}": functools.partial(search, n) for n in (1000, 10_000)},
    ]
    rows: list[list[str | float]] = []
    for measures in series:
        rates = medians(measures, rounds=3)
        first = next(iter(rates.values()))
        rows += [[name, 1e6 / rate, first / rate] for name, rate in rates.items()]
    show("How cost grows", ["", "Microseconds", "/ the first"], rows)


def main(library: str, *wanted: str) -> None:
    yardstick = ctypes.CDLL(str(Path(library).resolve()))
    yardstick.DecisionsPerSecond.restype = yardstick.CloneNanoseconds.restype = ctypes.c_double
    if not wanted or "engine" in wanted:
        engine(yardstick)
    for part in (python, agents, memory, growth):
        if not wanted or part.__name__ in wanted:
            part()


if __name__ == "__main__":
    main(*sys.argv[1:])
