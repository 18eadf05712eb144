import json
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import ortona

# A shell starts its background jobs with Ctrl-C ignored, and their children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    return Path(__file__).parent.parent / "data"


@pytest.fixture(scope="session")
def skirmish():
    return ortona.load("skirmish")


@pytest.fixture(scope="session")
def random_states():
    """Yields the one state of a seeded random game at each of its decisions, and at its end."""

    def play(game, seed):
        state, dice, chooser = game.new_state(), ortona.Dice(seed), random.Random(seed)
        yield state
        while not state.is_over:
            state.step(chooser.choice(state.legal_actions()), dice)
            yield state

    return play


@pytest.fixture(scope="session")
def cli():
    """Runs the command in another process, and checks its exit code."""

    def run(*arguments, code=0):
        command = [sys.executable, "-m", "ortona", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == code, done.stderr
        if code != 0:
            assert "Traceback" not in done.stderr
            return done.stderr
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return run


@pytest.fixture(scope="session")
def recipe(data):
    return data / "tiny_recipe.toml"


@pytest.fixture(scope="session")
def run(recipe, tmp_path_factory):
    """Three rounds of cloning and three of search, unbroken."""
    folder = tmp_path_factory.mktemp("a, b")
    ortona.train(recipe, folder, rounds=6, threads=2)
    return folder


@pytest.fixture(scope="session")
def first_recipe(recipe):
    return {"extend": recipe, "network": {"design": "first"}}


@pytest.fixture(scope="session")
def first_run(first_recipe, tmp_path_factory):
    """As `run`, for the first network."""
    folder = tmp_path_factory.mktemp("first")
    ortona.train(first_recipe, folder, rounds=6, threads=2)
    return folder


@pytest.fixture(scope="session")
def first_weights():
    return Path(__file__).parents[2] / "configs/weights/first.safetensors"


@pytest.fixture
def never_told():
    """Those of some kinds of event that 200 games between tacticians never put into words."""

    def play(game, kinds):
        unseen = set(kinds)
        for seed in range(200):
            events = ortona.record("tactician", "tactician", game, seed=seed).events
            unseen -= {event["event"] for event in events if ortona.commentary([event])}
            if not unseen:
                break
        return unseen

    return play
