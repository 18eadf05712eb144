import json

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import ortona

TINY = """
kind = "recipe"
version = 1
extend = "standard"
scenarios = ["skirmish"]
network.width = 16
cloning = { rounds = 3, batches = 2, games = 8, keep = 1, steps = 100, learning_rate = 0.01 }
search = { batches = 2, games = 2, steps = 5, simulations = 4 }
rating = { opponent = "greedy", games = 10, every = 4 }
"""


class EnoughError(Exception):
    pass


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    path = tmp_path_factory.mktemp("recipe") / "tiny.toml"
    path.write_text(TINY)
    return path


def train_four_rounds(recipe, folder, threads):
    """The last is one of search, and is rated."""

    def stop(now):
        if now.score is not None:
            raise EnoughError

    with pytest.raises(EnoughError):
        ortona.train(recipe, folder, threads=threads, progress=stop)
    return folder


@pytest.fixture(scope="module")
def run(recipe, tmp_path_factory):
    return train_four_rounds(recipe, tmp_path_factory.mktemp("a, b"), threads=2)


def quoted(path):
    return f'policy:weights="{path}"'


def test_training_beats_the_untrained_network(run):
    trained, untrained = quoted(run / "best.safetensors"), quoted(run / "initial.safetensors")
    assert ortona.match(trained, untrained, "skirmish", games=100).interval[0] > 0.5


def test_the_weights_do_not_depend_on_the_threads(recipe, run, tmp_path):
    other = train_four_rounds(recipe, tmp_path, threads=1)
    assert (other / "best.safetensors").read_bytes() == (run / "best.safetensors").read_bytes()


def test_a_run_is_resumed_and_never_overwritten(recipe, tmp_path, cli):
    first = cli("train", recipe, "--out", tmp_path, "--minutes", 0, "--json")
    assert "already holds a run" in cli("train", recipe, "--out", tmp_path, code=2)
    assert ortona.train(recipe, tmp_path, minutes=0, resume=True).games == 2 * first["games"]
    lines = (tmp_path / "metrics.jsonl").read_text().splitlines()
    assert [json.loads(line)["round"] for line in lines] == [1, 2]
    with pytest.raises(ortona.InputError, match=r"checkpoint\.safetensors: cannot read it"):
        ortona.train(recipe, tmp_path / "elsewhere", resume=True)


def rewritten(source, target, change):
    arrays = load_file(source)
    with safe_open(source, "np") as file:
        metadata = file.metadata()
    change(arrays, metadata)
    save_file(arrays, target, metadata)
    return quoted(target)


def test_inputs_are_matched_by_name(run, tmp_path):
    def reverse(arrays, metadata):
        metadata["unit_inputs"] = ",".join(reversed(metadata["unit_inputs"].split(",")))
        arrays["unit_in.weight"] = arrays["unit_in.weight"][:, ::-1].copy()

    best = run / "best.safetensors"
    agents = quoted(best), rewritten(best, tmp_path / "reversed.safetensors", reverse)
    assert len({ortona.match(one, "random", "skirmish", games=2).signature for one in agents}) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _, notes: notes.pop("kind"), "not an Ortona weights file"),
        (lambda _, notes: notes.update(version="2"), "up to version 1"),
        (lambda _, notes: notes.update(width="32"), "wrong shape"),
        (lambda _, n: n.update(unit_inputs="new_" + n["unit_inputs"]), 'input "new_in_play"'),
        (lambda arrays, _: arrays.pop("value_out.bias"), "value_out.bias is missing"),
        (lambda a, _: a.update({"value_out.bias": np.float32([np.nan, 0])}), "not finite"),
    ],
)
def test_wrong_weights_are_refused(run, tmp_path, change, cause):
    with pytest.raises(ortona.InputError, match=cause):
        ortona.agent(rewritten(run / "best.safetensors", tmp_path / "bad.safetensors", change))


@pytest.mark.parametrize("length", [0, 7, 100, -4])
def test_weights_cut_short_are_refused(run, tmp_path, length):
    path = tmp_path / "short.safetensors"
    path.write_bytes((run / "best.safetensors").read_bytes()[:length])
    with pytest.raises(ortona.InputError, match="not a usable safetensors file"):
        ortona.agent(quoted(path))
