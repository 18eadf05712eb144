import numpy as np
import pytest
import torch
from safetensors.torch import load_file

import ortona
from ortona import nn


def check_answers(network, samples):
    assert len(samples) > 3
    stacked = {name: np.concatenate([each[name] for each in samples]) for name in samples[0]}
    inputs = nn.batch(stacked, range(len(samples)))
    with torch.no_grad():
        values, _, logits = network(**inputs)
    # The engine rounds to 16 bits.
    np.testing.assert_allclose(values, stacked["value"], atol=2e-3)
    np.testing.assert_allclose(logits[inputs["mask"]], stacked["logits"], atol=2e-2)


@pytest.mark.parametrize("scenario", ["ortona", "armour", "barrage", "bridgehead"])
def test_the_module_answers_every_choice_as_the_engine_does(scenario, random_states):
    by_choice = {}
    for state in random_states(ortona.load(scenario), 1):
        if not state.is_over:
            by_choice.setdefault((state.choice, state.to_move, state.turn), state.copy())
    samples = [nn.sample_of(state) for state in by_choice.values()]
    assert [len(it["logits"]) for it in samples] == [
        len(state.legal_actions()) for state in by_choice.values()
    ]
    check_answers(nn.Network.load(), samples)


@pytest.mark.parametrize("scenario", ["ortona", "armour"])
def test_the_first_module_answers_as_the_engine_does(scenario, random_states, first_weights):
    states = random_states(ortona.load(scenario), 1)
    samples = [nn.sample_of(state, first_weights) for state in states if state.choice == "unit"]
    check_answers(nn.Network.load(first_weights), samples[::10])


def test_the_gradient_is_that_of_the_outputs(run):
    network = nn.Network.load(run / "latest.safetensors").double()
    inputs = nn.batch(nn.load_samples(run), range(0, 60, 20))
    inputs = {name: it.double() if it.is_floating_point() else it for name, it in inputs.items()}

    def outputs(tokens):
        values, _, logits = network(**inputs | {"tokens": tokens})
        return values, logits[inputs["mask"]]

    assert torch.autograd.gradcheck(outputs, inputs["tokens"].requires_grad_(), fast_mode=True)


@pytest.mark.parametrize(("kind", "design"), [(nn.SecondNetwork, "run"), (nn.Network, "first_run")])
def test_weights_are_a_plain_state_dict_both_ways(kind, design, request, tmp_path):
    network, run = kind(16), request.getfixturevalue(design)
    network.load_state_dict(load_file(run / "best.safetensors"))
    network.save(tmp_path / "again.safetensors")
    assert (tmp_path / "again.safetensors").read_bytes() == (run / "best.safetensors").read_bytes()


def test_samples_come_as_arrays(run):
    samples = nn.load_samples(run)
    counts = samples["counts"]
    assert len(samples["choice_counts"]) == len(samples["value"]) == len(samples["sides"]) / 2
    assert len(counts) == samples["choice_counts"].sum() >= 1500
    assert samples["options"].shape == (counts.sum(), len(nn.COLUMN_NAMES["options"]))
    totals = np.add.reduceat(samples["policy"], counts.cumsum() - counts)
    np.testing.assert_allclose(totals, 1, atol=1e-4)


def test_the_first_networks_samples_come_as_arrays(first_run):
    samples = nn.load_samples(first_run)
    counts = samples["counts"]
    assert len(counts) == len(samples["value"]) == len(samples["globals"]) / 2 >= 1500
    assert samples["candidates"].shape == (counts.sum(), len(nn.INPUT_NAMES["candidates"]))
    totals = np.add.reduceat(samples["policy"], counts.cumsum() - counts)
    np.testing.assert_allclose(totals, 1, atol=1e-4)


def test_a_folder_without_samples_is_named(tmp_path):
    with pytest.raises(ortona.InputError, match="there are no samples here"):
        nn.load_samples(tmp_path)


class Deeper(nn.Network):
    def __init__(self):
        super().__init__()
        self.extra = torch.nn.Linear(2, 2)


class Scaled(nn.Network):
    def __init__(self):
        super().__init__()
        self.register_buffer("scale", torch.ones(1))


class Rewired(nn.Network):
    def forward(self, **inputs):
        return [-part for part in super().forward(**inputs)]


class SecondRewired(nn.SecondNetwork):
    def outputs(self, batch):
        return super().outputs(batch | {"movers": 1 - batch["movers"]})


def with_another_layer():
    network = nn.Network()
    network.unit_out = torch.nn.Sequential(network.unit_out, torch.nn.Tanh())
    return network


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (Deeper, "extra"),
        (Scaled, "scale"),
        (Rewired, "forward"),
        (SecondRewired, "forward"),
        (with_another_layer, "unit_out"),
    ],
)
def test_a_network_that_the_engine_would_play_differently_is_not_saved(make, cause, tmp_path):
    with pytest.raises(ortona.InputError, match=f"cannot play .*{cause}"):
        make().save(tmp_path / "mine.safetensors")
    assert not list(tmp_path.iterdir())


def test_a_subclass_that_is_the_same_network_is_saved(tmp_path):
    class Named(nn.Network):
        title = "mine"

    network = Named(8).bfloat16()
    network.save(tmp_path / "mine.safetensors")
    again = Named.load(tmp_path / "mine.safetensors")
    assert torch.equal(again.unit_in.weight, network.unit_in.weight.float())
