"""Pools of generated tables: their padding, their variety and their memory."""

import copy
import subprocess
import sys

import numpy as np
import pytest

import ortona
from ortona.rl import TEST_SEEDS, aec_env, gym_env, vector_env

FIRST_SPOT = 128
LATTICES = {"generated": (24, 36), "generated_small": (20, 24), "generated_city": (20, 24)}


def tables(env):
    return [env.game_state(index).game.setup_hash for index in range(env.num_envs)]


@pytest.mark.parametrize("generator", LATTICES)
def test_a_spot_has_one_pixel_and_one_id_on_every_table(generator):
    rows, columns = LATTICES[generator]
    env = vector_env(generator, 24, observation="planes", pool_size=64)
    env.reset(seed=3)
    for _ in range(25):
        seen, _, _, _, info = env.step(env.sample_actions())
    assert seen["planes"].shape == (24, 18, rows, columns)
    sizes = set()
    for index in range(24):
        state = env.game_state(index)
        own = state.observe(planes=True)["planes"]
        expected = np.zeros((18, rows, columns), np.float32)
        expected[state.game.feature_names["planes"].index("impassable")] = 1
        expected[:, : own.shape[1], : own.shape[2]] = own
        assert np.array_equal(seen["planes"][index], expected)
        assert env.action_name(index, FIRST_SPOT + 5 * columns + 3) == "7,11"
        offered = np.flatnonzero(info["action_mask"][index]).tolist()
        assert offered == [env.action_id(index, action) for action in state.legal_actions()]
        sizes.add(own.shape[1:])
    assert max(sizes) == (rows, columns)
    assert len(sizes) > 3 or generator == "generated"


def test_the_lattice_follows_a_scenarios_own_changes(skirmish):
    def lattice(**changes):
        env = gym_env({"extend": "generated_small", **changes}, observation="planes")
        return env.reset(seed=1)[0]["planes"].shape

    assert lattice(map={"spacing": 1}) == (18, 40, 48)
    assert lattice(map="farmstead") == skirmish.new_state().observe(planes=True)["planes"].shape


def narrow_table(make):
    for seed in range(50):
        env = make("generated_small")
        env.reset(seed=seed)
        if env.game_state().game.size[0] < 48:
            return env, seed
    raise AssertionError


def test_an_agent_plays_the_same_game_through_a_padded_environment():
    env, seed = narrow_table(aec_env)
    state, dice, agent = (
        env.game_state().game.new_state(),
        ortona.Dice(seed),
        ortona.agent("greedy"),
    )
    moved = 0
    while not state.is_over:
        action = agent.act(state)
        if len(state.legal_actions()) > 1:
            assert env.action_name(env.action_id(action)) == state.action_name(action)
            moved += env.action_id(action) != action
            env.step(env.action_id(action))
        state.step(action, dice)
    assert env.game_state().hash() == state.hash()
    assert moved > 5


def test_a_place_in_the_padding_is_no_action():
    env, _ = narrow_table(lambda scenario: gym_env(scenario, strict=True))
    with pytest.raises(ortona.IllegalActionError, match="off the table"):
        env.step(FIRST_SPOT + 23)
    with pytest.raises(ortona.IllegalActionError, match="not an action"):
        env.action_name(FIRST_SPOT + 23)
    with pytest.raises(ortona.InputError, match="shortlist"):
        gym_env("skirmish", shortlist=4).action_id("fire")


@pytest.mark.parametrize(
    ("games", "options", "least", "most"),
    [(1, {}, 40, 80), (64, {}, 50, 80), (64, {"pool_turnover": 10**9}, 16, 16)],
)
def test_tables_keep_coming_however_many_games_share_the_episodes(games, options, least, most):
    env = vector_env("generated_small", games, **options)
    seen = set()
    for turn in range(256 // games):
        env.reset(seed=None if turn else 1)
        assert len(set(tables(env))) <= 16
        seen.update(tables(env))
    assert least <= len(seen) <= most


def test_a_seed_brings_the_same_tables_again_and_another_seed_others():
    env = vector_env("generated_small", 8, pool_size=2)

    def run(seed):
        env.reset(seed=seed)
        return [tables(env) for _ in range(3) if env.reset()]

    first = run(1)
    assert set(np.ravel(run(2))).isdisjoint(np.ravel(first))
    assert run(1) == first


def test_a_batch_on_test_seeds_stays_on_test_tables():
    def seeds(env):
        return [int(env.game_state(index).game.name.split()[-1]) for index in range(3)]

    env = vector_env("generated_small", 3, opponent="random")
    env.reset(seed=TEST_SEEDS[-2])
    met = seeds(env)
    for options in (None, {"side": "red"}):
        env.reset(options=options)
        met += seeds(env)
    env.step([0, 0, 0])  # Each forfeits, and then starts again.
    env.step([0, 0, 0])
    met += seeds(env)
    assert len({seed for seed in met if seed in TEST_SEEDS}) == 12

    env.reset(seed=TEST_SEEDS[0] - 1)
    assert max(seeds(env)) < TEST_SEEDS[0]


def test_a_copy_and_any_number_of_threads_meet_the_same_tables():
    def run(env, steps):
        return [env.step(env.sample_actions())[0].sum() for _ in range(steps)], tables(env)

    one, three = (vector_env("generated_small", 6, threads=n, pool_size=2) for n in (1, 3))
    one.reset(seed=1)
    three.reset(seed=1)
    first = tables(one)
    assert run(one, 500) == run(three, 500)
    assert run(copy.deepcopy(three), 400) == run(one, 400)
    assert set(first).isdisjoint(tables(one))


def test_a_pool_gives_back_the_memory_of_its_old_boards():
    program = """
import pathlib, resource, ortona.rl
env = ortona.rl.vector_env("generated", 16, threads=1, pool_turnover=1)
env.reset(seed=1)
for episodes in (50, 400):
    while episodes > 0:
        episodes -= env.step(env.sample_actions())[2].sum()
    pages = int(pathlib.Path("/proc/self/statm").read_text().split()[1])
    print(pages * resource.getpagesize() / 1e6)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    early, late = map(float, done.stdout.split())
    assert late < early + 25
