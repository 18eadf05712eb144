import copy
import itertools
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import ortona
from ortona.rl import aec_env

# PettingZoo warns of every environment with masks that is not on its own list.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

OPTIONS = [{}, {"observation": "units"}, {"shortlist": 4, "reward": "shaped"}]


def play(env, seed):
    """The player, action and reward at each step of a random game."""
    chooser, steps = np.random.default_rng(seed), []
    for player in env.agent_iter():
        seen, reward, is_over, _, _ = env.last()
        action = None if is_over else int(chooser.choice(np.flatnonzero(seen["action_mask"])))
        steps.append((player, action, reward))
        env.step(action)
    return steps


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_passes_pettingzoos_own_tests(options):
    api_test(aec_env("skirmish", **options), num_cycles=200)
    seed_test(lambda: aec_env("skirmish", **options), num_cycles=100)


def test_plays_the_game_that_the_same_dice_and_actions_give(skirmish):
    env = aec_env(skirmish)
    env.reset(seed=5, options={"unknown": 1})
    assert env.last()[0]["action_mask"].dtype == np.int8
    steps = play(env, 0)

    state, dice = skirmish.new_state(), ortona.Dice(5)
    for player, action, _ in steps[:-2]:
        while len(state.legal_actions()) == 1:
            state.step(state.legal_actions()[0], dice)
        assert player == f"player_{state.to_move}"
        state.step(action, dice)
    assert state.hash() == env.game_state().hash()
    assert [reward for _, _, reward in sorted(steps[-2:])] == list(state.returns)
    players = [player for player, _, _ in steps]
    assert any(first == second for first, second in itertools.pairwise(players))


def test_an_illegal_action_loses_for_whoever_took_it(skirmish):
    env = aec_env(skirmish)
    env.reset(seed=1)
    culprit = env.agent_selection
    env.step(int(np.flatnonzero(env.last()[0]["action_mask"] == 0)[0]))
    assert all(env.terminations.values())
    assert {player: info["illegal_action"] for player, info in env.infos.items()} == {
        player: player == culprit for player in env.possible_agents
    }
    assert env.rewards[culprit] == -1 == -max(env.rewards.values())


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(skirmish, clone):
    env = aec_env(skirmish, reward="shaped")
    env.reset(seed=2)
    for _ in range(30):
        env.step(int(env.last()[0]["action_mask"].argmax()))
    assert play(clone(env), 1) == play(env, 1)


@pytest.mark.parametrize("options", [{"side": "red"}, {"reward": "shaped"}, {"reset_mask": [True]}])
def test_an_option_that_it_knows_and_cannot_honour_is_refused(skirmish, options):
    with pytest.raises(ortona.InputError, match=next(iter(options))):
        aec_env(skirmish).reset(options=options)
