"""A real Ray cluster of two nodes, on loopback."""

import os
import signal
import socket
import sys
import time
from pathlib import Path

import pytest
import ray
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

    def play_once_unplugged(job):
        (busy / ray.get_runtime_context().get_node_id()).touch()
        while not unplugged.exists():
            time.sleep(0.01)
        return play_job(job)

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
