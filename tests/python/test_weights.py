import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import ortona


def quoted(path):
    return f'policy:weights="{path}"'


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
        (lambda a, _: a.update({"more.bias": np.float32([1])}), "more.bias is of a layer"),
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


def test_the_shipped_weights_clearly_beat_the_tactician():
    """They score about 80%, give or take 4 in a match this long."""
    assert ortona.match("zero", "tactician:v1", "generated", games=100, seed=9001).score > 0.66
