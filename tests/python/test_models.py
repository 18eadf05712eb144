"""A user's model, in search and in the trainer."""

import copy
import pickle
import shutil
from pathlib import Path

import pytest
import safetensors.torch
import torch

import ortona
import ortona.nn

EXAMPLE = Path(__file__).parents[2] / "examples" / "transformer.py"
CANDIDATES = ortona.nn.INPUT_NAMES["candidates"]
UNITS = ortona.ENTITY_FEATURES["units"]
GLOBAL = ortona.ENTITY_FEATURES["global"]


class Small(torch.nn.Module):
    def __init__(self, width=4):
        super().__init__()
        self.score = torch.nn.Linear(len(CANDIDATES), 1)
        self.unit = torch.nn.Linear(len(UNITS), width)
        self.value = torch.nn.Sequential(
            torch.nn.BatchNorm1d(width), torch.nn.Dropout(0.2), torch.nn.Linear(width, 1)
        )

    def forward(self, batch):
        units = (self.unit(batch["units"]) * batch["units_mask"][..., None]).sum(1)
        return self.score(batch["candidates"])[..., 0], self.value(units).tanh()


class Counting(torch.nn.Module):
    """Its priors are flat, and its value is `sign` times the lead in figures."""

    def __init__(self, sign=1):
        super().__init__()
        self.sign, self.sizes = sign, []

    def forward(self, batch):
        self.sizes.append(len(batch["units"]))
        figures, is_mine = (batch["units"][..., UNITS.index(it)] for it in ("figures", "is_mine"))
        lead = (figures * (2 * is_mine - 1)).sum(1)
        return torch.zeros(batch["candidates_mask"].shape), (self.sign * lead).tanh()


class Following(torch.nn.Module):
    """It follows the tactician's scores, and checks that each actor is a unit that can act."""

    def __init__(self, sign):
        super().__init__()
        self.sign = sign

    def forward(self, batch):
        games, places = batch["candidates_mask"].nonzero().T
        actors = batch["units"][games, batch["candidates_links"][games, places, 0]]
        is_activation = batch["global"][games, GLOBAL.index("choice_unit")] > 0
        assert (
            actors[is_activation][:, [UNITS.index("is_mine"), UNITS.index("waiting")]] == 1
        ).all()
        logits = self.sign * batch["candidates"][..., CANDIDATES.index("score")]
        return logits, torch.zeros(len(logits))


def test_search_follows_the_models_values():
    attrition = ortona.load("skirmish", mission="attrition")
    wise, foolish = (ortona.agent("zero:sims=48", model=Counting(sign)) for sign in (1, -1))
    assert ortona.match(wise, foolish, attrition, games=16).score > 0.7


def test_a_policy_follows_the_models_priors(skirmish):
    wise, foolish = (ortona.agent("policy", model=Following(sign)) for sign in (1, -1))
    assert ortona.match(wise, foolish, skirmish, games=16).score > 0.8


def test_games_are_batched_and_play_as_they_would_alone(skirmish):
    together, alone = Counting(), Counting()
    seats = [
        ortona._arena.entrants.Seating.of(
            ortona._model.loading.source_of(skirmish),
            [
                ortona._arena.entrants.entrant(it)
                for it in (ortona.agent("hard", model=model), "greedy")
            ],
        )
        for model in (together, alone)
    ]
    assert seats[0].play(0, 1, 8, 1, threads=2) == seats[1].play(0, 1, 8, 1, pairs_at_once=1)
    assert sum(together.sizes) == sum(alone.sizes)
    assert len(together.sizes) < len(alone.sizes) / 2


def test_an_opponents_games_are_batched_too(skirmish):
    model = Counting()
    env = ortona.rl.vector_env(
        skirmish, 8, opponent=ortona.agent("policy", model=model), side="red"
    )
    env.reset(seed=1)
    for _ in range(10):
        env.step(env.sample_actions())
    assert max(model.sizes) > 2


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda logits, values: logits, "not a Tensor"),
        (lambda logits, values: (values, logits), "must return logits"),
        (lambda logits, values: (logits, values / 0), "not finite"),
    ],
)
def test_a_wrong_answer_is_named(answer, message, skirmish):
    model = Counting()
    model.register_forward_hook(lambda _, __, outputs: answer(*outputs))
    with pytest.raises(ortona.InputError, match=message):
        ortona.match(ortona.agent("zero", model=model), "random", skirmish, games=2)


@pytest.fixture(scope="module")
def quick(recipe):
    return {
        "extend": recipe,
        "cloning": {"rounds": 2, "batches": 2, "games": 2, "steps": 30},
        "search": {"batches": 3, "steps": 3, "width": 2},
        "learning": {"batch_size": 32},
        "rating": {"games": 4, "every": 2},
    }


def new_model():
    with torch.random.fork_rng():
        torch.manual_seed(1)
        return Small()


@pytest.fixture(scope="module")
def trained(quick, tmp_path_factory):
    folder, model = tmp_path_factory.mktemp("model"), new_model()
    generator, threads = torch.get_rng_state(), torch.get_num_threads()
    ortona.train(quick, folder, rounds=4, model=model, threads=2)
    assert (torch.get_rng_state() == generator).all()
    assert torch.get_num_threads() == threads
    return folder, model


def test_training_teaches_the_model_and_leaves_its_weights_in_it(trained, skirmish):
    folder, model = trained
    stored = Small()
    stored.load_state_dict(safetensors.torch.load_file(folder / "latest.safetensors"))
    torch.testing.assert_close(stored.state_dict(), model.state_dict())
    before = ortona.agent(f"policy:weights={folder / 'initial.safetensors'}", model=model)
    assert ortona.match(ortona.agent("policy", model=model), before, skirmish, games=40).score > 0.6


def test_a_run_that_is_resumed_on_other_threads_reaches_the_same_weights(trained, quick, tmp_path):
    ortona.train(quick, tmp_path, rounds=3, model=new_model(), threads=1)
    ortona.train(quick, tmp_path, rounds=4, model=Small(), threads=3, resume=True)
    for name in ("latest", "checkpoint"):
        one, other = (it / f"{name}.safetensors" for it in (tmp_path, trained[0]))
        torch.testing.assert_close(*map(safetensors.torch.load_file, (one, other)), rtol=0, atol=0)


def test_a_run_goes_on_only_with_its_own_kind_of_network(trained, run, quick, tmp_path):
    own, built_in = (shutil.copytree(it, tmp_path / it.name) for it in (trained[0], run))
    for folder, model, message in (
        (own, None, "weights of a Small"),
        (own, Small(width=5), "do not fit Small, which differs in unit.weight"),
        (built_in, Small(), "Ortona's own network"),
    ):
        checkpoint = (folder / "checkpoint.safetensors").read_bytes()
        with pytest.raises(ortona.InputError, match=message):
            ortona.train(quick, folder, rounds=9, model=model, resume=True)
        assert (folder / "checkpoint.safetensors").read_bytes() == checkpoint
    with pytest.raises(ortona.InputError, match="give that as the model"):
        ortona.agent(f"zero:weights={own / 'best.safetensors'}")


def test_an_agent_with_weights_plays_a_copy_and_needs_the_file_no_more(trained, skirmish, tmp_path):
    model, weights = Small(), shutil.copy(trained[0] / "latest.safetensors", tmp_path)
    before = copy.deepcopy(model.state_dict())
    player = ortona.agent(f"hard:weights={weights}", model=model)
    Path(weights).unlink()
    torch.testing.assert_close(model.state_dict(), before)
    twins = pickle.loads(pickle.dumps(player)), ortona.agent("hard", model=trained[1])
    assert len({ortona.match(it, "random", skirmish, games=2).signature for it in twins}) == 1


def test_the_example_is_short_and_trains_and_plays_by_name(cli, data, tmp_path):
    assert len(EXAMPLE.read_text().splitlines()) < 100
    recipe = {
        "extend": data / "tiny_recipe.toml",
        "scenarios": ["generated_small", {"extend": "generated_city", "rules": "third_edition"}],
        "cloning": {"rounds": 1, "batches": 2, "games": 1},
        "search": {"batches": 1, "games": 1, "steps": 2, "opponents": ["self"]},
        "learning": {"batch_size": 16},
        "rating": {"games": 2},
    }
    result = ortona.train(recipe, tmp_path, rounds=2, model=f"{EXAMPLE}:Transformer")
    spec = f"hard:model={EXAMPLE}:Transformer,weights={result.best}"
    report = cli("tournament", spec, "random", "--scenario", "skirmish", "--games", 2, "--json")
    assert {it["player"] for it in report["standings"]} == {spec, "random"}
