"""Time and memory for one piece of set-up. It runs in a process of its own, to start clean."""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import setups

import ortona
import ortona.rl
from ortona import _core

MEGABYTE = 1e6


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def table(scenario: str, spacing: str = "2") -> dict[str, float]:
    before, start = resident_bytes(), time.perf_counter()
    game = (
        setups.largest()
        if scenario == "largest"
        else ortona.load(scenario, map={"spacing": int(spacing)})
    )
    figures = {"ms": 1e3 * (time.perf_counter() - start)}
    figures["loaded"] = (resident_bytes() - before) / MEGABYTE
    figures["fill_ms"] = _core.bench(game._native, 0.3, 1)["precompute_ms"]
    return figures | {"filled": (resident_bytes() - before) / MEGABYTE}


def batch(opponent: str, steps: str, observation: str, games: int = 4096) -> dict[str, float]:
    game = ortona.load("village")
    _core.bench(game._native, 0.3, 1)
    ortona.rl.vector_env(game, 1)
    before = resident_bytes()
    options: dict[str, Any] = {"observation": observation, "actions": observation == "entities"}
    player = None if opponent == "none" else opponent
    env = ortona.rl.vector_env(game, games, opponent=player, copy=False, **options)
    # Written to in full, as they would be in the end.
    rows, masks = (
        np.ones(env.buffer_shapes[name], kind)
        for name, kind in (("observations", np.float32), ("masks", np.bool_))
    )
    env.set_buffers(rows, masks)
    env.reset(seed=1)
    for _ in range(int(steps)):
        env.step(env.sample_actions())
    return {
        "observations": rows.nbytes / MEGABYTE,
        "rest": (resident_bytes() - before - rows.nbytes) / MEGABYTE,
    }


def pool(episodes: str) -> dict[str, float]:
    before = resident_bytes()
    env = ortona.rl.vector_env("generated", 64, threads=1, complete=False)
    env.reset(seed=1)
    figures, ended = {}, 0
    for name, share in (("early", 0.1), ("late", 1)):
        while ended < share * int(episodes):
            ended += int(env.step(env.sample_actions())[2].sum())
        figures[name] = (resident_bytes() - before) / MEGABYTE
    return figures


if __name__ == "__main__":
    measure = {"table": table, "batch": batch, "pool": pool}[sys.argv[1]]
    print(json.dumps(measure(*sys.argv[2:])))  # type: ignore[operator]
