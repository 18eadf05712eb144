"""torch's settings and a user's modules are left as they were found."""

import threading

import pytest
import torch

import ortona
import ortona.rl
from ortona import nn


@pytest.fixture
def uses(recipe, first_recipe, skirmish, tmp_path):
    """Each way into the networks. They give something to compare."""

    def train(name):
        return [
            ortona.train(it, tmp_path / name / design, rounds=2, threads=2).latest.read_bytes()
            for design, it in (("second", recipe), ("first", first_recipe))
        ]

    def module(name):
        network = nn.Network.load()
        network.save(tmp_path / f"{name}.safetensors")
        state, dice = skirmish.new_state(), ortona.Dice(1)
        while state.choice != "unit":
            state.step(state.legal_actions()[0], dice)
        return network(**nn.batch(nn.sample_of(state), [0]))[0].item()

    def play(_):
        return ortona.match("zero:sims=4", "policy", skirmish, games=2).signature

    return lambda name: [use(name) for use in (train, module, play)]


def threads_in_a_new_thread():
    found = []
    thread = threading.Thread(target=lambda: found.append(torch.get_num_threads()))
    thread.start()
    thread.join()
    return found[0]


def test_torchs_settings_change_nothing_and_are_not_changed(uses):
    expected = uses("plain")
    threads = torch.get_num_threads()
    try:
        torch.set_default_dtype(torch.float64)
        torch.set_num_threads(3)
        generator = torch.get_rng_state()
        assert uses("unusual") == expected
        assert torch.equal(torch.get_rng_state(), generator)
        assert torch.get_default_dtype() == torch.float64
        assert torch.get_num_threads() == threads_in_a_new_thread() == 3
    finally:
        torch.set_default_dtype(torch.float32)
        torch.set_num_threads(threads)


class Watched(torch.nn.Module):
    """It is in training, but for one layer, and notes whether any was as it answered."""

    def __init__(self, answer):
        super().__init__()
        self.answer = answer
        self.layers = torch.nn.Sequential(torch.nn.Dropout(), torch.nn.Dropout().eval())
        self.answered_in = set()

    def forward(self, *arguments):
        answer = self.answer(*arguments)
        self.answered_in |= {*self.modes(), torch.is_grad_enabled()}
        return answer

    def modes(self):
        return [layer.training for layer in self.modules()]


def test_an_evaluator_answers_in_evaluation_mode_on_every_thread(skirmish):
    model = Watched(lambda rows: rows.mean(1).tanh())
    ortona.match(
        ortona.agent("mcts:sims=8", evaluator=model), "greedy", skirmish, games=4, threads=4
    )
    assert model.answered_in == {False}
    assert model.modes() == [True, True, True, False]


def test_so_does_a_policy_that_is_scored_or_is_an_opponent():
    model = Watched(lambda _, masks: masks.byte().argmax(1))
    result = ortona.rl.evaluate(model, "ortona/Skirmish-v2", games=2, opponent=model)
    assert result.opponent == "Watched"
    assert model.answered_in == {False}
    assert model.modes() == [True, True, True, False]


def test_a_module_that_fails_gets_its_mode_back(skirmish):
    model = Watched(lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ortona.match(ortona.agent("mcts:sims=8", evaluator=model), "greedy", skirmish, games=2)
    assert model.modes() == [True, True, True, False]
