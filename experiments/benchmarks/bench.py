"""Measures Ortona beside OpenSpiel, PettingZoo, and EnvPool and Pgx if they are installed.

`make bench` runs it:

python bench.py YARDSTICK.so [engine] [scenarios] [python] [training] [threads]
    [agents] [memory] [growth]
"""

import ctypes
import functools
import json
import operator
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import loops
import peers
import setups
from timing import GAMES, SECONDS, Measure, medians, rate, ratio, seconds_of, show
from training import LOOPS, against_v1, decisions, entities, native, self_play, vector
from worker import worker

import ortona
import ortona.rl

SCENARIOS = (
    "village",
    "skirmish",
    "ortona",
    "barrage",
    "armour",
    "bocage",
    "mollwitz",
    "guadalcanal",
    "bridgehead",
)
CLASSICS = ("backgammon", "chess", "go(board_size=9)")


def engine(yardstick: ctypes.CDLL) -> None:
    games = {"village": ortona.load("village")}
    theirs = {
        f"OpenSpiel {name}": functools.partial(
            yardstick.DecisionsPerSecond, name.encode(), ctypes.c_double(SECONDS)
        )
        for name in CLASSICS
    }
    rates = medians({name: decisions(game) for name, game in games.items()} | theirs)
    rows: list[list[str | float]] = []
    for name, speed in rates.items():
        rows.append([name, speed, speed / rates["OpenSpiel backgammon"]])
        if name in games:
            one = native(games[name])
            per_decision = speed / one["steps_per_s"]
            rows[-1] += [one[key] * per_decision for key in ("activations_per_s", "games_per_s")]
    headings = ["", "Decisions/s", "/ backgammon", "Activations/s", "Games/s"]
    show("Random play, in a C++ loop", headings, rows)

    copies: dict[str, Measure] = {"Ortona": lambda: native(games["village"], 0)["copy_ns"]}
    for moves in (0, 20):
        copies[f"OpenSpiel chess, {moves} moves in"] = functools.partial(
            yardstick.CloneNanoseconds, b"chess", moves
        )
    show("Copying a state", ["", "ns"], [[*row] for row in medians(copies).items()])


def scenarios() -> None:
    village = decisions(ortona.load("village"), 0.1)
    rows: list[list[str | float]] = []
    for name in SCENARIOS:
        games = {"plain": ortona.load(name), "ruins": setups.damaged(name)}
        if name != "mollwitz":  # Third edition has no muskets.
            games["third"] = ortona.load(name, rules="third_edition")
        rows.append([name, *(ratio(decisions(game, 0.1), village, 13) for game in games.values())])
    show(
        "Decisions a second, as a share of village's",
        ["", "As it is", "Two ruins", "Third edition"],
        rows,
    )


def python() -> None:
    rates = medians(
        {
            "State, one at a time": loops.ortona_in_python(ortona.load("village")),
            "OpenSpiel backgammon": loops.open_spiel_in_python("backgammon"),
            "PettingZoo chess": loops.pettingzoo_chess(),
        }
    )
    show(
        "Random play of one game, from Python",
        ["", "Decisions/s"],
        [[*row] for row in rates.items()],
    )


def training() -> None:
    with ExitStack() as stack:
        measures = {
            name: stack.enter_context(worker(module, name))
            for module, names in (("training", LOOPS), ("peers", peers.LOOPS))
            for name in names
        }
        rates = medians(measures)
    show(f"{GAMES} games, on one core", ["", "Steps/s"], [[*row] for row in rates.items()])
    if not peers.LOOPS:
        print("For EnvPool's and Pgx's rates too: pip install envpool pgx\n")


def threads() -> None:
    def apart(threads: int) -> Measure:
        """Threads that share nothing, which shows what the machine itself can give."""
        measures = [decisions(ortona.load("village")) for _ in range(threads)]
        pool = ThreadPoolExecutor(threads)
        return lambda: sum(pool.map(operator.call, measures))

    makers: dict[str, Callable[..., Measure]] = {
        "Separate engines": apart,
        "vector_env": vector,
        "vector_env, 2,560 games": functools.partial(vector, games=10 * GAMES, warm_up=600),
        "Entities and actions on generated": functools.partial(entities, "generated", warm_up=500),
        "Against tactician:v1": against_v1,
    }
    rows: list[list[str | float]] = [
        [name, ratio(make(threads=2), make(threads=1), 11)] for name, make in makers.items()
    ]
    rows.append(["Halves against all at once, with a network", overlap()])
    show("Two threads against one", ["", "Ratio"], rows)


def overlap() -> float:
    """A sleep stands in for a network, and takes as long for each game as its step does."""
    thinking = 1 / against_v1()()

    def loop(batch_size: int) -> Measure:
        env = ortona.rl.vector_env(
            "village", GAMES, opponent="tactician:v1", threads=1, batch_size=batch_size
        )
        env.async_reset(seed=1)

        def step(seconds: float = thinking) -> float:
            ids = env.recv()[-1]["env_id"]
            time.sleep(seconds * batch_size)
            env.send(env.sample_actions(ids), ids)
            return batch_size

        for _ in range(400 * GAMES // batch_size):
            step(0)
        return lambda: rate(step)

    return ratio(loop(GAMES // 2), loop(GAMES), 9)


def agents() -> None:
    counts = {"tactician:fast": 200, "tactician": 40, "policy:v1": 20, "zero:v1,sims=16": 10}
    rates = medians({agent: self_play(agent, games) for agent, games in counts.items()})
    show("Against itself on village, one core", ["", "Games/s"], [[*row] for row in rates.items()])


def footprint(*arguments: str) -> list[float]:
    command = [sys.executable, str(Path(__file__).with_name("footprint.py")), *arguments]
    return list(json.loads(subprocess.check_output(command)).values())


def memory() -> None:
    tables = [
        ("village", "2"),
        ("generated:1", "2"),
        ("generated:2", "2"),
        ("village", "1"),
        ("largest", "1"),
    ]
    show(
        "A table",
        ["", "Load, ms", "MB", "Filling every table, ms", "MB then"],
        [[f"{name}, spacing {gap}", *footprint("table", name, gap)] for name, gap in tables],
    )
    batches = [
        ("Self-play", "none", "500", "flat"),
        ("Against tactician", "tactician", "40", "flat"),
        ("Planes", "none", "200", "planes"),
        ("Entities and actions", "none", "100", "entities"),
    ]
    show(
        "4,096 games of village",
        ["", "Observations, MB", "The rest"],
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
        {
            "Decision, village": decisions(ortona.load("village")),
            "The largest table": decisions(setups.largest()),
        },
        {f"Decision, {n:,} games": vector(games=n) for n in (256, 2560)},
        {f"Entities, {n:,} games": entities(games=n, warm_up=300) for n in (256, 2560)},
        {f"Simulation, of {n:,}": functools.partial(search, n) for n in (1000, 10_000)},
    ]
    rows: list[list[str | float]] = []
    for measures in series:
        rates = medians(measures, rounds=3)
        first = next(iter(rates.values()))
        rows += [[name, 1e6 / speed, first / speed] for name, speed in rates.items()]
    show("How cost grows", ["", "Microseconds", "/ the first"], rows)


def main(library: str, *wanted: str) -> None:
    yardstick = ctypes.CDLL(str(Path(library).resolve()))
    yardstick.DecisionsPerSecond.restype = yardstick.CloneNanoseconds.restype = ctypes.c_double
    if not wanted or "engine" in wanted:
        engine(yardstick)
    for part in (scenarios, python, training, threads, agents, memory, growth):
        if not wanted or part.__name__ in wanted:
            part()


if __name__ == "__main__":
    main(*sys.argv[1:])
