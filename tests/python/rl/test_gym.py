import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import ortona
from ortona.rl import gym_env


def play(env, seed):
    """The rewards of the rest of a random episode, and its last info."""
    chooser, rewards, is_over = np.random.default_rng(seed), [], False
    while not is_over:
        action = chooser.choice(np.flatnonzero(env.unwrapped.action_masks()))
        _, reward, is_over, _, info = env.step(action)
        rewards.append(reward)
    return rewards, info


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("ortona/Skirmish-v2", {}),
        ("ortona/Skirmish-v2", {"observation": "planes", "side": "red", "opponent": "greedy"}),
        ("ortona/SkirmishShortlist-v2", {"reward": "shaped"}),
        ("ortona/Generated-v2", {"pool_size": 1, "opponent": "random"}),
    ],
)
def test_passes_gymnasiums_own_check(name, options):
    env = gymnasium.make(name, **options).unwrapped
    check_env(env, skip_render_check=bool(options))
    assert env.observation_space.contains(env.reset(seed=1)[0])


@pytest.mark.parametrize("side", ["blue", "red"])
def test_rewards_are_the_learners_on_either_side(skirmish, side):
    env = gym_env(skirmish, opponent="tactician", side=side)
    index = ("blue", "red").index(side)
    total = 0
    for seed in range(6):
        assert env.reset(seed=seed)[1]["side"] == index == env.game_state().to_move
        rewards, info = play(env, seed)
        assert sum(rewards) == rewards[-1] == info["outcome"] == env.game_state().returns[index]
        total += rewards[-1]
    assert total < 0


def test_either_side_is_drawn_anew_unless_reset_names_one(skirmish):
    env = gym_env(skirmish, opponent="random")
    env.reset(seed=1)
    assert {env.reset()[1]["side"] for _ in range(20)} == {0, 1}
    assert {env.reset(options={"side": "red"})[1]["side"] for _ in range(10)} == {1}


def test_shaping_adds_the_same_to_every_way_of_playing_an_episode(skirmish):
    env = gym_env(skirmish, opponent="random", side="blue", reward="shaped")
    extras = []
    for choices in range(4):
        env.reset(seed=1)
        rewards, info = play(env, choices)
        assert np.count_nonzero(rewards) > 5
        extras.append(sum(rewards) - info["outcome"])
    assert extras == pytest.approx([extras[0]] * 4, abs=1e-4)


@pytest.mark.parametrize("action", [0, -1, 10**12])
def test_an_illegal_action_forfeits_or_if_strict_raises(skirmish, action):
    env = gym_env(skirmish)
    env.reset(seed=1)
    _, reward, is_over, _, info = env.step(action)
    assert (reward, is_over, info["illegal_action"]) == (-1, True, True)

    env = gym_env(skirmish, strict=True)
    env.reset(seed=1)
    before = env.game_state().hash()
    with pytest.raises(ortona.IllegalActionError, match=f"action {action}"):
        env.step(action)
    assert env.game_state().hash() == before
    assert not play(env, 1)[1]["illegal_action"]


def test_a_python_bot_can_be_the_opponent(skirmish):
    class First:
        asked = 0

        def act(self, state):
            assert state.to_move == 1
            First.asked += 1
            return state.legal_actions()[0]

    env = gym_env(skirmish, opponent=First, side="blue")
    env.reset(seed=1)
    play(env, 1)
    assert First.asked > 10


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("options", [{"opponent": "random"}, {"shortlist": 4}], ids=str)
def test_a_copy_goes_on_as_the_original_does(skirmish, clone, options):
    env = gym_env(skirmish, reward="shaped", **options)
    env.reset(seed=3)
    for _ in range(9):
        env.step(env.action_masks().argmax())
    twin = clone(env)
    assert play(twin, 1)[0] == play(env, 1)[0]
    assert np.array_equal(twin.reset()[0], env.reset()[0])


def test_renders_without_a_display(skirmish):
    text = gym_env(skirmish, render_mode="ansi")
    text.reset(seed=1)
    assert all(unit.name in text.render() for unit in text.game_state().units)

    pixels = gym_env(skirmish, render_mode="rgb_array")
    pixels.reset(seed=1)
    first = pixels.render()
    play(pixels, 1)
    assert (first.dtype, first.shape[2]) == (np.uint8, 3)
    assert first.shape == pixels.render().shape
    assert not np.array_equal(first, pixels.render())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rewards": "shaped"}, "rewards"),
        ({"observation": "pixels"}, "pixels"),
        ({"observation": "shortlist"}, "shortlist=8"),
        ({"shortlist": 1}, "shortlist"),
        ({"side": "green"}, "green"),
        ({"opponent": "tactican"}, "tactician"),
        ({"opponent": None}, "self-play"),
    ],
)
def test_bad_options_are_named(skirmish, options, cause):
    with pytest.raises(ortona.InputError, match=cause):
        gym_env(skirmish, **options)


def test_misuse_is_named(skirmish):
    env = gym_env(skirmish)
    with pytest.raises(ortona.InputError, match="reset"):
        env.step(1)
    for name in ("opponent", "observation", "seed"):
        with pytest.raises(ortona.InputError, match=name):
            env.reset(options={name: 1})
    env.reset(seed=1, options={"for_a_wrapper": 1})
    with pytest.raises(ortona.InputError, match="whole-number"):
        env.step(1.5)
