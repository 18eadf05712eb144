import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import ortona
import ortona.nn


def quoted(path):
    return f'policy:weights="{path}"'


def rewritten(source, target, change):
    arrays = load_file(source)
    with safe_open(source, "np") as file:
        metadata = file.metadata()
    change(arrays, metadata)
    save_file(arrays, target, metadata)
    return quoted(target)


def plays_the_same(weights, change, tmp_path):
    agents = quoted(weights), rewritten(weights, tmp_path / "changed.safetensors", change)
    signatures = {ortona.match(one, "random", "skirmish", games=2).signature for one in agents}
    return len(signatures) == 1


@pytest.mark.parametrize(
    ("sheet", "layer"),
    [
        ("tokens", "token"),
        ("kinds", "kind"),
        ("sides", "side"),
        ("settings", "setting"),
        ("choices", "choice"),
    ],
)
def test_columns_are_matched_by_name(run, tmp_path, sheet, layer):
    def reverse(arrays, metadata):
        metadata[f"{sheet}_columns"] = ",".join(reversed(metadata[f"{sheet}_columns"].split(",")))
        arrays[f"{layer}_in.weight"] = arrays[f"{layer}_in.weight"][:, ::-1].copy()

    assert plays_the_same(run / "best.safetensors", reverse, tmp_path)


def test_a_column_that_weights_predate_counts_for_nothing(run, tmp_path):
    place = ortona.nn.COLUMN_NAMES["options"].index("damage")
    arrays_and_axes = (
        ("option_in.weight", 1),
        ("option_direct.weight", 0),
        ("option_direct.bias", 0),
    )

    def remove(arrays, metadata):
        metadata["options_columns"] = metadata["options_columns"].replace(",damage,", ",")
        for name, axis in arrays_and_axes:
            arrays[name] = np.ascontiguousarray(np.delete(arrays[name], place, axis))

    older = tmp_path / "older.safetensors"
    rewritten(run / "best.safetensors", older, remove)
    expected = load_file(run / "best.safetensors")
    for name, axis in arrays_and_axes:
        np.moveaxis(expected[name], axis, 0)[place] = 0
    read = {name: it.numpy() for name, it in ortona.nn.Network.load(older).state_dict().items()}
    np.testing.assert_equal(read, expected)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _, notes: notes.pop("kind"), "not an Ortona weights file"),
        (lambda _, notes: notes.update(version="3"), "up to version 2"),
        (lambda _, notes: notes.update(width="32"), "no array kind_out.weight of shape"),
        (lambda _, notes: notes.update(rounds_of_hearing="1"), "round1_.* is of a layer"),
        (lambda _, notes: notes.update(rounds_of_hearing="999"), "out of range"),
        (lambda _, n: n.update(tokens_columns="new_" + n["tokens_columns"]), 'input "new_is_unit"'),
        (lambda arrays, _: arrays.pop("option_out.bias"), "no array option_out.bias"),
        (lambda a, _: a.update({"option_direct.bias": np.float32([1])}), "does not fit"),
        (lambda a, _: a.update({"more.bias": np.float32([1])}), "more.bias is of a layer"),
        (lambda a, _: a.update({"option_out.bias": np.float32([np.nan])}), "not finite"),
    ],
)
def test_wrong_weights_are_refused(run, tmp_path, change, cause):
    with pytest.raises(ortona.InputError, match=cause):
        ortona.agent(rewritten(run / "best.safetensors", tmp_path / "bad.safetensors", change))


def test_the_first_networks_inputs_are_matched_by_name(first_weights, tmp_path):
    def reverse(arrays, metadata):
        metadata["unit_inputs"] = ",".join(reversed(metadata["unit_inputs"].split(",")))
        arrays["unit_in.weight"] = arrays["unit_in.weight"][:, ::-1].copy()

    assert plays_the_same(first_weights, reverse, tmp_path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _, notes: notes.pop("kind"), "not an Ortona weights file"),
        (lambda _, notes: notes.update(version="3"), "up to version 2"),
        (lambda _, notes: notes.update(width="32"), "wrong shape"),
        (lambda _, n: n.update(unit_inputs="new_" + n["unit_inputs"]), 'input "new_in_play"'),
        (lambda arrays, _: arrays.pop("value_out.bias"), "value_out.bias is missing"),
        (lambda a, _: a.update({"more.bias": np.float32([1])}), "more.bias is of a layer"),
        (lambda a, _: a.update({"value_out.bias": np.float32([np.nan, 0])}), "not finite"),
    ],
)
def test_wrong_weights_of_the_first_network_are_refused(first_weights, tmp_path, change, cause):
    with pytest.raises(ortona.InputError, match=cause):
        ortona.agent(rewritten(first_weights, tmp_path / "bad.safetensors", change))


@pytest.mark.parametrize("length", [0, 7, 100, -4])
def test_weights_cut_short_are_refused(run, tmp_path, length):
    path = tmp_path / "short.safetensors"
    path.write_bytes((run / "best.safetensors").read_bytes()[:length])
    with pytest.raises(ortona.InputError, match="not a usable safetensors file"):
        ortona.agent(quoted(path))


@pytest.mark.parametrize("name", ["policy", "easy", "hard"])
def test_v1_plays_with_the_first_weights(name, first_weights):
    agents = f"{name}:v1", f'{name}:weights="{first_weights}"', name
    v1, named, shipped = (
        ortona.match(it, "random", "skirmish", games=2).signature for it in agents
    )
    assert v1 == named != shipped
    with pytest.raises(ortona.InputError, match="v1 has weights of its own"):
        ortona.agent(f'{name}:v1,weights="{first_weights}"')


def test_the_shipped_weights_clearly_beat_the_tactician():
    """They score about 80%, give or take 4 in a match this long."""
    assert ortona.match("zero", "tactician:v1", "generated", games=100, seed=9001).score > 0.66
