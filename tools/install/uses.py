"""`python uses.py NAME` makes a brief use of one extra, or of the package itself."""

import json
import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import numpy as np

import ortona

RECIPE = """
kind = "recipe"
version = 1
extend = "demo"
scenarios = ["skirmish"]
network.width = 8
minutes = 10
cloning = { rounds = 2, batches = 1, games = 2, keep = 1, steps = 2 }
rating.games = 2
"""


def run(line: str, code: int = 0) -> str:
    done = subprocess.run(["ortona", *line.split()], capture_output=True, text=True, check=False)
    assert done.returncode == code, f"ortona {line}\n{done.stdout}{done.stderr}"
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout + done.stderr


def use_commands() -> None:
    listed = run("--help")
    for command in "match tournament study odds check play replay advise bench train".split():  # noqa: SIM905
        assert command in listed
        assert "Usage" in run(f"{command} --help")
    assert "Usage" in run("match", code=2)
    Path("army.csv").write_bytes("Unit;Name\nRifle squad;Отделение Иванова\n".encode("cp1251"))
    assert "Отделение Иванова" in run("check army.csv")
    options = "--armies army.csv us_patrol --rule fubar=false --rule to_hit.down=-2 --replays games"
    assert "interval" in run(f"match random random --scenario skirmish --games 2 {options}")
    assert run("replay games/game-0001.json")
    assert "Elo" in run("tournament random greedy --scenario skirmish --games 2 --sequential")
    assert json.loads(run("odds --weapon lmg --range 12 --moved --json"))["dice"] == 3


def use_torch() -> None:
    import torch

    from ortona.nn import Network

    Path("brief.toml").write_text(RECIPE)
    assert ortona.train("brief.toml", "trained", rounds=2).steps > 0
    network = Network.load("trained/latest.safetensors")
    assert all(torch.isfinite(it).all() for it in network.parameters())
    network.save("saved.safetensors")
    assert ortona.match("policy:weights=saved.safetensors", "random", "skirmish", games=1).games


def use_rl() -> None:
    import gymnasium

    from ortona import rl

    env = gymnasium.make("ortona/Skirmish-v2", render_mode="rgb_array")
    _, info = env.reset(seed=1)
    env.step(env.action_space.sample(mask=info["action_mask"]))
    picture: object = env.render()
    assert isinstance(picture, np.ndarray)
    assert picture.ndim == 3
    for mode in ("next_step", "same_step"):
        batch = rl.vector_env("skirmish", 2, opponent="random", autoreset_mode=mode)
        batch.reset(seed=1)
        while not batch.step(batch.sample_actions())[2].any():
            pass
    assert gymnasium.make_vec("ortona/Skirmish-v2", 2).reset(seed=1)
    turns = rl.aec_env("skirmish")
    turns.reset(seed=1)
    for _ in turns.agent_iter():
        observation, _, is_over, _, _ = turns.last()
        turns.step(None if is_over else int(observation["action_mask"].argmax()))


def use_sb3() -> None:
    from sb3_contrib import MaskablePPO

    from ortona import rl

    env = rl.sb3_env("skirmish", 2, opponent="random")
    assert MaskablePPO("MlpPolicy", env, n_steps=64, n_epochs=1).learn(128).num_timesteps == 128


def use_minari() -> None:
    os.environ["MINARI_DATASETS_PATH"] = str(Path("minari").resolve())
    import minari

    run("dataset duels --players random random --scenario skirmish --games 2")
    ortona.Dataset.load("duels").to_minari("ortona/duels-v0", author="A. Researcher")
    assert minari.load_dataset("ortona/duels-v0").total_episodes == 4


def use_openspiel() -> None:
    import pyspiel

    from ortona import rl

    pyspiel.random_sim_test(rl.spiel_game("skirmish"), num_sims=1, serialize=False, verbose=False)


def use_train() -> None:
    Path("plotted.toml").write_text(RECIPE)
    run("train plotted.toml --out plotted --rounds 1")
    assert any(Path("plotted").rglob("events.out.tfevents.*"))
    assert any(Path("plotted").glob("*.png"))


def use_ray() -> None:
    here, there = (
        ortona.match("random", "random", "skirmish", games=2, threads=1, ray=ray)
        for ray in (False, True)
    )
    assert here.signature == there.signature


def use_study() -> None:
    vary = [{"key": "rules.to_hit.score", "values": [3, 5]}]
    design = {"scenario": "skirmish", "agents": ["random"], "games": 4, "vary": vary}
    ortona.study(design, "studied", tables="parquet")
    assert "<h2>Findings" in Path("studied/report.html").read_text()
    assert any(Path("studied").glob("*.parquet"))
    run("odds --weapon heavy_at_gun --armour 9 --plot gun.png")


def use_play() -> None:
    command = ["ortona", "play", "--no-browser", "--port", "0", "--games", "kept"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            (url,) = re.findall(r"http://\S+", server.stdout.readline())
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

            def fetch(path: str, body: object = None) -> bytes:
                data = None if body is None else json.dumps(body).encode()
                headers = {"content-type": "application/json"}
                return bytes(direct.open(urllib.request.Request(url + path, data, headers)).read())

            assert b"<title>" in fetch("")
            begun = fetch("api/games", {"scenario": "skirmish", "players": ["human", "human"]})
            game = f"api/games/{json.loads(begun)['id']}"
            view = json.loads(fetch(game))
            action = next(it["action"] for it in view["prompt"]["options"] if "why" not in it)
            assert fetch(f"{game}/act", {"revision": view["revision"], "action": action})
            assert fetch(f"{game}/look?x=5&y=5")
        finally:
            server.kill()


def use_notebook() -> None:
    from ortona.notebook import Table

    table = Table("skirmish", red="random", seed=1)
    assert table._repr_mimebundle_()
    table.state = ortona.load("village").new_state()
    assert table.state.game.name == ortona.load("village").name
    assert table.replay.players == ("human", "random")


if __name__ == "__main__":
    globals()[f"use_{sys.argv[1]}"]()
