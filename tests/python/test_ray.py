"""A real Ray cluster of two nodes, on loopback."""

import os
import signal
import socket
import sys
import time
from pathlib import Path

import pytest
import ray
import torch
from ray.cluster_utils import Cluster

import ortona
from ortona._arena.cluster import keeping_to_loopback
from ortona._training import train

ray.cloudpickle.register_pickle_by_value(sys.modules[__name__])


class Frail:
    """Plays the first legal action. If `Frail.fuse` exists, it kills its process, once."""

    fuse = Path("no such file")

    def act(self, state):
        if state.turn == 2:
            try:
                self.fuse.unlink()
                os.kill(os.getpid(), signal.SIGKILL)
            except FileNotFoundError:
                pass
        return state.legal_actions()[0]


def test_ray_asks_no_metadata_server(monkeypatch):
    from ray._common.usage.usage_lib import get_cloud_from_metadata_requests

    asked = []

    def refuse(*address, **_):
        asked.append(address)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    with keeping_to_loopback():
        assert get_cloud_from_metadata_requests() == "unknown"
    assert not asked


def test_the_command_starts_a_cluster_of_its_own(cli):
    match = "match", "tactician", "greedy", "--scenario", "skirmish", "--games", 6, "--json"
    assert cli(*match, "--ray") == cli(*match)


@pytest.fixture(scope="module")
def cluster():
    node = {"num_cpus": 1, "object_store_memory": 100 << 20}
    with keeping_to_loopback():
        nodes = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
        nodes.add_node(**node)
        ray.init(nodes.address)
    assert [each["NodeManagerAddress"] for each in ray.nodes()] == ["127.0.0.1"] * 2
    yield nodes
    ray.shutdown()
    nodes.shutdown()


def test_a_match_equals_the_local_one(cluster, run, tmp_path):
    players = f'zero:sims=4,weights="{run}/best.safetensors"', "tactician", "generated"
    here = ortona.match(*players, games=5, seed=3, replays=tmp_path / "here")
    assert (
        ortona.match(*players, games=5, seed=3, replays=tmp_path / "there", ray=cluster.address)
        == here
    )
    ours, theirs = (
        {file.name: file.read_bytes() for file in (tmp_path / name).iterdir()}
        for name in ("here", "there")
    )
    assert ours == theirs


def test_a_study_equals_the_local_one(cluster):
    study = {"scenario": "generated", "games": 4, "agents": ["policy"]}
    study["vary"] = [{"key": "rules.fubar", "values": [True, False]}]
    here, there = ortona.study(study), ortona.study(study, ray=cluster.address)
    assert there.games.equals(here.games)
    assert there.units.equals(here.units)


def test_a_question_equals_the_local_one(cluster):
    asked = {"field": [], "games": 1, "scenario": "generated_small"}
    here = ortona.compare("us_patrol", "german_patrol", **asked)
    there = ortona.compare("us_patrol", "german_patrol", **asked, ray=cluster.address)
    assert (there.interval, there.units) == (here.interval, here.units)


class Tiny(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weights = torch.nn.Parameter(torch.full((2,), 0.1))

    def forward(self, batch):
        logits = batch["candidates"][..., 0] * self.weights[0]
        return logits, batch["global"][:, :14].sum(1).tanh() * self.weights[1]


def test_a_model_trains_and_plays_as_it_does_locally(cluster, recipe, tmp_path):
    short = {"extend": recipe, "cloning": {"rounds": 1, "games": 1}, "learning": {"batch_size": 8}}
    runs = [
        ortona.train(short, tmp_path / name, rounds=2, model=Tiny(), ray=ray_address)
        for name, ray_address in (("here", False), ("there", cluster.address))
    ]
    assert runs[0].latest.read_bytes() == runs[1].latest.read_bytes()
    assert runs[0].latest.read_bytes() != runs[0].initial.read_bytes()
    searcher = ortona.agent(f"hard:weights={runs[0].latest}", model=Tiny())
    players = searcher, lambda _, masks: masks.argmax(axis=1), "generated_small"
    assert ortona.match(*players, games=4, ray=cluster.address) == ortona.match(*players, games=4)


def test_a_killed_worker_loses_no_game(cluster, tmp_path, monkeypatch):
    expected = ortona.match(Frail, "greedy", "skirmish", games=12)
    monkeypatch.setattr(Frail, "fuse", tmp_path / "fuse")
    Frail.fuse.touch()
    assert ortona.match(Frail, "greedy", "skirmish", games=12, ray=cluster.address) == expected
    assert not Frail.fuse.exists()


def test_training_outlives_a_node_and_gives_the_local_weights(
    cluster, recipe, tmp_path, monkeypatch
):
    busy, unplugged = tmp_path / "busy", tmp_path / "unplugged"
    busy.mkdir()
    play_job = train._play_job

    def play_once_unplugged(*job):
        (busy / ray.get_runtime_context().get_node_id()).touch()
        while not unplugged.exists():
            time.sleep(0.01)
        return play_job(*job)

    def pull_the_plug(now):
        if not unplugged.exists():
            assert now.seconds < 300, "a node never got a job"
            if len(list(busy.iterdir())) == 2:
                cluster.remove_node(next(iter(cluster.worker_nodes)), allow_graceful=False)
                unplugged.touch()

    monkeypatch.setattr(train, "_play_job", play_once_unplugged)
    there = ortona.train(
        recipe, tmp_path / "there", rounds=5, ray=cluster.address, progress=pull_the_plug
    )
    here = ortona.train(recipe, tmp_path / "here", rounds=5)
    assert not cluster.worker_nodes
    assert there.games == here.games
    assert there.latest.read_bytes() == here.latest.read_bytes()
