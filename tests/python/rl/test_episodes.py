"""What each episode is of, and what a state shows of it."""

import pickle
from collections import Counter

import numpy as np
import pytest

import ortona
from ortona.rl import EVENTS, aec_env, gym_env, sb3_env, vector_env


def first_legal(_observations, masks):
    return masks.argmax(axis=1)


def last_legal(_observations, masks):
    return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


def row(observations, index):
    if isinstance(observations, dict):
        return {name: array[index] for name, array in observations.items()}
    return observations[index]


@pytest.mark.parametrize("scenario", ["ortona", "generated_small", ["skirmish", "generated_city"]])
@pytest.mark.parametrize(
    "layout",
    [
        {"observation": "flat"},
        {"observation": "units"},
        {"observation": "planes", "shortlist": 4},
        {"shortlist": 4},
        {"observation": "entities", "shortlist": 4},
        {"observation": "entities", "actions": True, "turned": True},
    ],
    ids=str,
)
def test_a_state_gives_exactly_what_the_environment_does(scenario, layout):
    env = vector_env(scenario, 2, copy=False, **layout)
    observations, info = env.reset(seed=1)
    for step in range(90 if "shortlist" in layout else 420):
        if step % 15 == 0 and not (state := env.game_state(1)).is_over:
            padded = layout | {"pad_to": scenario}
            np.testing.assert_equal(state.observe(**padded), row(observations, 1))
            assert np.array_equal(state.action_mask(**padded), info["action_mask"][1])
        observations, _, _, _, info = env.step(env.sample_actions())


def test_the_complete_vector_starts_with_the_compact_one_and_ends_with_the_entities():
    layouts = {}, {"complete": False}, {"observation": "entities"}
    whole, compact, entities = (gym_env("generated", **it).reset(seed=4)[0] for it in layouts)
    assert np.array_equal(whole, np.concatenate([compact, *map(np.ravel, entities.values())]))


@pytest.fixture(scope="module")
def midgame(random_states):
    states = random_states(ortona.load("skirmish"), 2)
    return next(it for it in states if it.turn == 3 and it.choice == "order")


def test_one_episode_starts_from_a_given_state(midgame):
    env = gym_env("skirmish", opponent="greedy")
    for seed in range(3):
        observation, info = env.reset(seed=seed, options={"state": midgame})
        assert (env.game_state(), info["side"]) == (midgame, midgame.to_move)
        assert np.array_equal(observation, midgame.observe(observation="flat"))
    assert pickle.loads(pickle.dumps(env)).game_state() == midgame
    env.reset()
    assert env.game_state().turn <= 1


def test_the_seed_gives_a_given_state_its_dice(midgame):
    env, state = aec_env("skirmish"), midgame.copy()
    env.reset(seed=5, options={"state": midgame})
    while not state.is_over:
        action = state.legal_actions()[-1]
        state.step(action, ortona.Dice(5))
        env.step(action)
    assert env.game_state() == state


def test_each_game_of_a_batch_may_be_given_its_own_state(midgame):
    env = vector_env("generated_small", 3, observation="entities")
    env.reset(seed=1, options={"state": [None, midgame, None]})
    assert [env.game_state(index) == midgame for index in range(3)] == [False, True, False]
    env = sb3_env("skirmish", 2)
    env.set_options({"state": midgame})
    env.reset()
    assert env.env_method("game_state") == [midgame] * 2


def test_a_state_that_is_refused_leaves_the_batch_as_it_was(midgame, random_states):
    *_, over = random_states(midgame.game, 1)
    env = vector_env("skirmish", 2)
    env.reset(seed=1)
    before = env.game_state(0)
    wrong = {"pad_to": ortona.load("village").new_state(), "is over": over, "a State": "village"}
    for message, state in wrong.items():
        with pytest.raises(ortona.InputError, match=message):
            env.reset(options={"state": [midgame, state]})
    assert env.game_state(0) == before
    env.reset(seed=1)
    assert env.game_state(0) == before


def test_scenarios_and_opponents_are_drawn_by_weight():
    scenarios = [("skirmish", 3), "village", ("ortona", 0)]
    env = vector_env(scenarios, 400, opponent=[("random", 1), (first_legal, 1), (last_legal, 2)])
    _, info = env.reset(seed=1)
    assert np.bincount(info["scenario"], minlength=3) / 400 == pytest.approx(
        [0.75, 0.25, 0], abs=0.06
    )
    assert np.bincount(info["opponent"]) / 400 == pytest.approx([0.25, 0.25, 0.5], abs=0.06)
    names = Counter((env.game_state(at).game.name, info["scenario"][at]) for at in range(400))
    assert set(names) == {("Skirmish", 0), ("Village", 1)}


def test_a_game_against_one_of_a_pool_is_the_game_against_that_one(skirmish):
    pool = ["greedy", first_legal, ortona.agent(last_legal, observation="entities")]

    def ends(opponent):
        env = vector_env(skirmish, 9, opponent=opponent, autoreset_mode="disabled")
        _, info = env.reset(seed=1)
        while not env.step(first_legal(None, env.action_masks()))[2].all():
            pass
        return info.get("opponent"), [env.game_state(index) for index in range(9)]

    drawn, mixed = ends(pool)
    alone = [ends(opponent)[1] for opponent in pool]
    assert set(drawn) == {0, 1, 2}
    assert mixed == [alone[opponent][index] for index, opponent in enumerate(drawn)]
    assert alone[2] == ends(last_legal)[1]


def random_rules(seed):
    return {"extend": f"generated_small:{seed}", "rules": {"to_hit": {"score": 2 + seed % 3}}}


def test_a_function_makes_each_episodes_scenario():
    env = vector_env(random_rules, 4, observation="entities", threads=2)
    observations, _ = env.reset(seed=10)
    scores = observations["rules"][:, ortona.ENTITY_FEATURES["rules"].index("to_hit.score")]
    assert scores * 10 == pytest.approx([2 + seed % 3 for seed in range(10, 14)])
    twin = pickle.loads(pickle.dumps(env))
    actions = env.sample_actions()
    np.testing.assert_equal(twin.step(actions)[0], env.step(actions)[0])


def test_a_curriculum_may_change_as_it_goes_and_may_give_any_shipped_scenario():
    names = [*ortona.scenarios(), "generated_city"]
    left = names.copy()
    env = gym_env(lambda _: left.pop(0), opponent="random")
    shapes = {env.reset(seed=seed)[0].shape for seed in range(len(names))}
    assert (len(shapes), left) == (1, [])
    with pytest.raises(IndexError):
        env.reset()


@pytest.mark.parametrize("opponent", ["greedy", last_legal])
def test_events_add_up_to_what_has_happened(skirmish, opponent):
    env = gym_env(skirmish, opponent=opponent, side="red", events=True)
    _, info = env.reset(seed=3)
    assert not info["events"].any()
    total, is_over, player = info["events"], False, ortona.agent("greedy")
    while not is_over:
        _, _, is_over, _, info = env.step(player.act(env.game_state()))
        total = total + info["events"]
    red, blue = ([it for it in env.game_state().units if it.side == side] for side in (1, 0))
    lost = [sum(it.starting_figures - it.figures for it in army) for army in (red, blue)]
    assert total[:, EVENTS.index("figures_lost")].tolist() == lost
    assert sum(lost) > 0
    assert total[:, EVENTS.index("units_lost")].tolist() == [
        sum(it.figures == 0 for it in army) for army in (red, blue)
    ]


def test_a_batch_counts_the_events_of_each_step_for_the_side_that_acted(skirmish):
    env = vector_env(skirmish, 1, events=True, autoreset_mode="same_step")
    env.reset(seed=2)
    while not (state := env.game_state(0)).is_over:
        action, mover, events = env.sample_actions(), ("blue", "red")[state.to_move], []
        state.step(int(action[0]), ortona.Dice(2), events=events)
        counts = env.step(action)[-1]["events"][0]
        for kind in ("order", "salvo", "casualties"):
            own = [it["unit"].startswith(mover) for it in events if it["event"] == kind]
            assert counts[:, EVENTS.index(kind)].tolist() == [own.count(True), own.count(False)]
        if state.is_over:
            break


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scenario": []}, "is empty"),
        ({"scenario": [("skirmish", -1)]}, "a weight of 0 or more"),
        ({"scenario": [("skirmish", 0)]}, "every scenario has a weight of 0"),
        ({"opponent": ["greedy", None]}, "expected an agent"),
        ({"scenario": "village", "pad_to": "skirmish"}, "pad_to"),
    ],
)
def test_misuse_is_named(arguments, message):
    with pytest.raises(ortona.InputError, match=message):
        vector_env(**{"scenario": "skirmish", "num_envs": 2} | arguments)
