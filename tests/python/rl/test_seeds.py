"""Which games a seed gives, and which are played without one."""

import copy
import multiprocessing
import pickle

import numpy as np
import pytest

from ortona.rl import aec_env, gym_env, sb3_env, vector_env


def endings(env):
    """Of one episode in each game, always taking the first legal action."""
    while not env.step(env.action_masks().argmax(axis=1))[2].all():
        pass
    return [env.game_state(index).hash() for index in range(env.num_envs)]


@pytest.mark.parametrize("as_list", [False, True])
def test_neighbouring_seeds_share_only_first_episodes(skirmish, as_list):
    def run(seed):
        env = vector_env(skirmish, 6, autoreset_mode="disabled")
        env.reset(seed=list(range(seed, seed + 6)) if as_list else seed)
        return endings(env), {one for _ in range(3) if env.reset() for one in endings(env)}

    (first, later), (others_first, others_later) = run(1), run(2)
    assert first[1:] == others_first[:-1]
    assert len(later | others_later) == 36
    assert run(1) == (first, later)


def openings(env):
    """The first position of each of some new episodes."""
    one = env.env if hasattr(env, "env_method") else env
    index = [0] if hasattr(one, "num_envs") else []
    found = []
    for _ in range(40):
        env.reset()
        found.append(one.game_state(*index).hash())
    return found


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [gym_env, aec_env, vector_env, sb3_env])
@pytest.mark.parametrize("resets", [0, 1])
def test_copies_that_were_never_seeded_play_their_own_games(skirmish, make, clone, resets):
    env = make(skirmish, 2) if make in (vector_env, sb3_env) else make(skirmish)
    for _ in range(resets):
        env.reset()
    assert len({tuple(openings(one)) for one in (clone(env), clone(env), env)}) == 3


def test_a_copy_that_was_never_seeded_finishes_the_episode_in_play():
    env = vector_env("generated_small", 3, opponent="random", autoreset_mode="disabled")
    env.reset()
    env.reset(options={"side": "red"})
    twin = copy.deepcopy(env)
    twin.step(twin.action_masks().argmax(axis=1))
    assert endings(copy.deepcopy(twin)) == endings(env)
    assert np.all(twin.reset()[1]["side"] == 1)


def send_openings(env, results):
    results.put(openings(env))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_that_was_never_seeded_plays_its_own_games(skirmish):
    env = gym_env(skirmish)
    env.reset()
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    worker = context.Process(target=send_openings, args=(env, results), daemon=True)
    worker.start()
    assert results.get(timeout=120) != openings(env)
    worker.join()
