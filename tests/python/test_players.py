"""A policy, a module, a bot and an agent can each play wherever the others can."""

import copy
import json
from collections import defaultdict

import numpy as np
import pytest
import torch

import ortona
import ortona.rl

DAMAGE = ortona.ENTITY_FEATURES["actions"].index("damage")
POINTER = {"observation": "entities", "actions": True}


def first_legal(_observations, masks):
    return masks.argmax(axis=1)


class FirstModule(torch.nn.Module):
    """It takes no masks, and gives logits."""

    def __init__(self, actions):
        super().__init__()
        self.logits = torch.nn.Parameter(-torch.arange(float(actions)))

    def forward(self, observations):
        assert isinstance(observations, torch.Tensor)
        return self.logits.expand(len(observations), -1)


class FirstBot:
    def act(self, state):
        return state.legal_actions()[0]


@pytest.fixture(params=["function", "module", "agent", "bot", "name"])
def player(request, skirmish):
    """Each takes the first legal action, as `FirstBot` does."""
    return {
        "function": first_legal,
        "module": FirstModule(skirmish.num_actions),
        "agent": ortona.agent(first_legal, **POINTER),
        "bot": FirstBot(),
        "name": f"{__file__}:first_legal",
    }[request.param]


def test_in_a_match_a_record_and_a_tournament(player, skirmish):
    def results(it):
        meeting = ortona.tournament([it, "random"], skirmish, games=4).meetings[0]
        steps = ortona.record(it, "greedy", skirmish, seed=2).events
        return ortona.match(it, "random", skirmish, games=6).signature, meeting.score, steps

    assert results(player) == results(FirstBot)


def test_in_a_study(player):
    def score(it):
        variable = {"name": "Down", "key": "rules.to_hit.down", "values": [-1, -2]}
        design = {"scenario": "skirmish", "agents": [it], "games": 4, "vary": [variable]}
        return ortona.study(design).arms.drop(columns="agent").to_dict()

    assert score(player) == score(FirstBot)


def test_as_an_opponent_and_in_the_benchmark(player, skirmish):
    def results(it):
        env = ortona.rl.vector_env(skirmish, 3, opponent=it)
        env.reset(seed=1)
        for _ in range(30):
            env.step(env.sample_actions())
        scores = [
            ortona.rl.evaluate(own, "ortona/Skirmish-v1", games=20, opponent=other)
            for own, other in ((it, "random"), ("random", it))
        ]
        return env.game_state(2), [(each.wins, each.draws) for each in scores]

    assert results(player) == results(FirstBot)


@pytest.mark.parametrize("layout", [{}, {"shortlist": 4}, POINTER | {"turned": True}], ids=str)
def test_a_policy_is_shown_in_a_match_what_an_environment_would_show(layout):
    shown = []

    def watching(observations, masks):
        shown.append((copy.deepcopy(observations), masks.copy()))
        return first_legal(observations, masks)

    benchmark = "ortona/GeneratedSmall-v2"
    seating = ortona._arena.entrants.Seating.of(
        ortona._model.sources.source_for("generated_small"),
        [ortona._arena.entrants.entrant(it) for it in ("greedy", ortona.agent(watching, **layout))],
    )
    seating.play(0, 1, 1, ortona.rl.TEST_SEEDS[0], counts_seeds=True)
    scenario = ortona.rl._benchmark.arguments_of(benchmark)["scenario"]
    env = ortona.rl.vector_env(scenario, 1, opponent="greedy", side="red", **layout)
    observations, _ = env.reset(seed=ortona.rl.TEST_SEEDS[0])
    for seen, masks in shown:
        np.testing.assert_equal((seen, masks), (observations, env.action_masks()))
        observations, _, over, _, _ = env.step(first_legal(seen, masks))
    assert over.all()


def test_a_match_asks_about_many_games_at_once_and_is_the_same_on_any_threads():
    sizes = []

    def keen(observations, masks):
        sizes.append(len(masks))
        return observations["actions"][..., DAMAGE]

    player = ortona.agent(keen, **POINTER)
    one, two = (
        ortona.match(player, "random", "generated_small", games=8, threads=n) for n in (1, 3)
    )
    assert one.signature == two.signature
    assert (max(sizes), sizes[: len(sizes) // 2]) == (4, sizes[len(sizes) // 2 :])


class Recurrent:
    """It notes the turn and the side at each step of each game."""

    def __init__(self):
        self.stories = defaultdict(list)

    def __call__(self, observations, masks, games):
        names = ortona.load("skirmish").feature_names["global"] if not self.stories else self.names
        self.names = names
        for game, row in zip(games, observations["global"], strict=True):
            self.stories[game].append((row[names.index("turn")], row[names.index("side")]))
        return masks.argmax(axis=1)

    def check(self, count):
        assert len(self.stories) == count
        for story in self.stories.values():
            assert story == sorted(story)
            assert len({side for _, side in story}) == 1


def test_a_recurrent_policy_can_tell_its_games_apart(skirmish):
    player = ortona.agent(policy := Recurrent(), observation="units")
    ortona.match(player, player, skirmish, games=6)
    policy.check(12)

    ortona.rl.evaluate(policy := Recurrent(), "ortona/Skirmish-v1", games=6, observation="units")
    policy.check(6)

    env = ortona.rl.vector_env(skirmish, 3, opponent=(policy := Recurrent()), observation="units")
    for _ in range(2):
        env.reset(seed=1)
        for _ in range(25):
            env.step(env.sample_actions())
    policy.check(6)

    player = ortona.agent(policy := Recurrent(), observation="units")
    for _ in range(2):
        state = skirmish.new_state()
        while not state.is_over:
            state.step(player.act(state), ortona.Dice(1))
    policy.check(4)


def test_a_policys_error_ends_the_match_and_is_raised(skirmish):
    def failing(_observations, _masks):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        ortona.match(failing, "random", skirmish, games=80)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: lambda _, masks: masks.argmin(axis=1), "which its mask forbids"),
        (lambda: lambda _, masks: [0.5] * len(masks), "whole-number action"),
        (lambda: lambda _, masks: np.full(masks.shape, np.nan), "gave NaN"),
        (lambda: lambda: 0, r"takes \(observations, masks\)"),
        (lambda: ortona.agent("greedy", observation="flat"), "only a policy"),
        (lambda: ortona.agent(first_legal, pad_to="skirmish"), "pad_to"),
    ],
)
def test_misuse_is_named(make, message):
    with pytest.raises((ortona.InputError, ortona.IllegalActionError), match=message):
        ortona.match(make(), "random", "village", games=2)


def test_a_function_that_expects_a_state_is_told_why_it_has_none(skirmish):
    with pytest.raises(AttributeError, match="For a State, write a bot"):
        ortona.match(lambda state: state.legal_actions()[0], "random", skirmish, games=2)


def test_the_benchmark_refuses_a_policy_whose_shortlist_is_not_its_own():
    with pytest.raises(ortona.InputError, match="has shortlist=None"):
        ortona.rl.evaluate(ortona.agent(first_legal, shortlist=8), "ortona/Village-v2")


def test_a_study_file_runs_no_model_unless_it_is_allowed(tmp_path):
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n")
    agents = json.dumps(["zero: MODEL = own.py:Net"])
    (tmp_path / "study.toml").write_text(f'kind = "study"\nversion = 1\nagents = {agents}\n')
    with pytest.raises(ortona.InputError, match="allow-code"):
        ortona.study(tmp_path / "study.toml")
    assert not (tmp_path / "ran").exists()
