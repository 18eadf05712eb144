import copy
import multiprocessing
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import ortona
from ortona.rl import gym_env, vector_env


def first_legal(_observations, masks):
    return masks.argmax(axis=1)


def trace(env, steps):
    """A checksum of what each step gives."""
    sums = []
    for _ in range(steps):
        observations, rewards, over, _, info = env.step(env.sample_actions())
        sums.append([part.sum() for part in (observations, rewards, over, info["action_mask"])])
    return sums


def step_until_one_ends(env):
    while True:
        result = env.step(env.sample_actions())
        if result[2].any():
            return int(result[2].argmax()), result


@pytest.mark.parametrize("observation", ["flat", "units", "planes"])
def test_what_it_gives_fits_its_spaces(observation):
    env = gymnasium.make_vec("ortona/Skirmish-v2", 3, observation=observation)
    assert isinstance(env, gymnasium.vector.VectorEnv)
    assert env.observation_space.contains(env.reset(seed=1)[0])
    actions = env.sample_actions()
    assert env.action_space.contains(actions)
    assert env.observation_space.contains(env.step(actions)[0])


@pytest.mark.parametrize("options", [{}, {"opponent": "greedy"}, {"shortlist": 3}], ids=str)
def test_the_number_of_threads_changes_nothing(skirmish, options):
    traces = []
    for threads in (1, 3):
        env = vector_env(skirmish, 5, threads=threads, **options)
        env.reset(seed=4)
        traces.append(trace(env, 150))
    assert traces[0] == traces[1]
    assert any(ended for _, _, ended, _ in traces[0])


def test_each_game_is_the_single_one_of_its_seed(skirmish):
    many = vector_env(skirmish, 3, opponent="random", reward="shaped")
    one = gym_env(skirmish, opponent="random", reward="shaped")
    assert np.array_equal(many.reset(seed=10)[0][2], one.reset(seed=12)[0])
    is_over = False
    while not is_over:
        actions = many.sample_actions()
        observations, rewards, over, _, _ = many.step(actions)
        observation, reward, is_over, _, _ = one.step(actions[2])
        assert np.array_equal(observations[2], observation)
        assert (rewards[2], over[2]) == (reward, is_over)
    assert len({many.game_state(index).hash() for index in range(3)}) == 3


@pytest.mark.parametrize("name", ["ortona", "barrage"])
def test_rows_are_those_of_the_state_at_every_step(name):
    env = vector_env(name, 2, observation="units")
    observations, info = env.reset(seed=1)
    for _ in range(700):
        for index in range(2):
            state = env.game_state(index)
            for part, rows in state.observe(side=int(info["to_move"][index])).items():
                assert rows.size == 0 or np.array_equal(observations[part][index], rows)
            assert np.flatnonzero(info["action_mask"][index]).tolist() == (
                state.legal_actions() or [0]
            )
        observations, _, _, _, info = env.step(env.sample_actions())


def arrays_in(given):
    if isinstance(given, dict | tuple) or given.dtype == object:
        parts = given.values() if isinstance(given, dict) else given
        return [array for part in parts if part is not None for array in arrays_in(part)]
    return [given]


@pytest.mark.parametrize("mode", ["next_step", "same_step", "disabled"])
@pytest.mark.parametrize("observation", ["flat", "planes"])
def test_nothing_that_it_has_returned_ever_changes(skirmish, mode, observation):
    env = vector_env(skirmish, 2, autoreset_mode=mode, observation=observation)
    kept = arrays_in(env.reset(seed=1))
    copies = copy.deepcopy(kept)
    for _ in range(200):
        arrays = arrays_in((env.action_masks(), env.step(env.sample_actions())))
        kept += arrays
        copies += copy.deepcopy(arrays)
    assert all(map(np.array_equal, kept, copies))
    assert all(array.flags.writeable for array in kept)


def test_writing_in_place_is_a_choice(skirmish):
    env = vector_env(skirmish, 2, copy=False)
    first = env.reset(seed=1)[0]
    assert np.shares_memory(first, env.step(env.sample_actions())[0])
    assert not first.flags.writeable


@pytest.mark.parametrize("mode", ["next_step", "same_step", "disabled"])
def test_self_play_counts_blues_return_alone(skirmish, mode):
    env = vector_env(skirmish, 4, reward="shaped", autoreset_mode=mode)
    env.reset(seed=1)
    env.step(env.sample_actions())
    env.reset()
    rewards, waits, ended = [[] for _ in range(4)], np.zeros(4, bool), 0
    for _ in range(400):
        _, _, over, _, info = env.step(env.sample_actions())
        assert np.array_equal(info.get("_episode", np.zeros(4)), over & ~waits)
        for index in np.flatnonzero(~waits):
            rewards[index].append(info["rewards"][index, 0])
            if over[index]:
                assert info["episode"]["r"][index] == pytest.approx(sum(rewards[index]), abs=1e-4)
                assert info["episode"]["l"][index] == len(rewards[index])
                rewards[index].clear()
                ended += 1
        waits = over & (mode != "same_step")
    assert ended >= 4


def test_gymnasiums_statistics_cannot_add_the_two_sides_together(skirmish):
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(vector_env(skirmish, 1))
    env.reset(seed=1)
    with pytest.raises(ValueError, match="already exists"):
        env.step([0])


def assert_has_all_of(ours, theirs, rows=...):
    for key, value in theirs.items():
        if isinstance(value, dict):
            assert_has_all_of(ours[key], value)
        else:
            assert np.array_equal(ours[key][rows], value[rows]), key


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_it_gives_what_gymnasiums_own_class_gives(skirmish, mode):
    ours = vector_env(skirmish, 4, opponent="greedy", autoreset_mode=mode)
    theirs = gymnasium.vector.SyncVectorEnv(
        [lambda: gym_env(skirmish, opponent="greedy")] * 4, autoreset_mode=mode
    )
    some = np.array([True, False, False, True])
    for seed, options in [(5, {"side": "red"}), (9, {"side": "blue", "reset_mask": some})]:
        (seen, info), (expected, wanted) = (
            env.reset(seed=seed, options=dict(options)) for env in (ours, theirs)
        )
        assert np.array_equal(seen, expected)
        assert np.array_equal(info["_side"], wanted["_side"])
        assert_has_all_of(info, wanted, wanted["_side"])
    assert info["side"].tolist() == [0, 1, 1, 0]

    over = np.zeros(4, bool)
    while not over.any():
        actions = ours.sample_actions()
        (_, rewards, over, _, info), (_, paid, ended, _, wanted) = (
            env.step(actions) for env in (ours, theirs)
        )
        assert (rewards.tolist(), over.tolist()) == (paid.tolist(), ended.tolist())
    if mode is AutoresetMode.SAME_STEP:
        assert_has_all_of(info["final_info"], wanted["final_info"])
        assert np.array_equal(info["_final_info"], wanted["_final_info"])
        assert all(map(np.array_equal, info["final_obs"], wanted["final_obs"]))
    else:
        assert_has_all_of(info, wanted)


def test_a_side_holds_until_a_reset_gives_another_or_a_seed(skirmish):
    env = vector_env(skirmish, 3, opponent="random", side="blue")
    env.reset(options={"side": ["red", None, "red"]})
    assert env.reset()[1]["side"].tolist() == [1, 0, 1]
    assert env.reset(seed=[1, None, None])[1]["side"].tolist() == [0, 0, 1]


def test_self_play_gives_both_sides_rewards(skirmish):
    env = vector_env(skirmish, 8)
    mover = env.reset(seed=1)[1]["to_move"]
    ended = 0
    for _ in range(300):
        _, rewards, over, _, info = env.step(env.sample_actions())
        assert np.array_equal(rewards, info["rewards"][range(8), mover])
        for index in np.flatnonzero(over):
            assert tuple(info["rewards"][index]) == env.game_state(index).returns
            ended += 1
        mover = info["to_move"]
    assert ended >= 8


def test_next_step_shows_the_end_and_then_ignores_an_action(skirmish):
    env = vector_env(skirmish, 4)
    assert env.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    env.reset(seed=1)
    index, _ = step_until_one_ends(env)
    assert env.game_state(index).is_over
    actions = env.sample_actions()
    actions[index] = -5
    _, rewards, over, _, info = env.step(actions)
    assert (rewards[index], over[index], info["illegal_action"][index]) == (0, False, False)
    assert env.game_state(index).turn <= 1


def test_same_step_keeps_the_final_observation(skirmish):
    later = vector_env(skirmish, 4)
    at_once = vector_env(skirmish, 4, autoreset_mode=AutoresetMode.SAME_STEP)
    later.reset(seed=1)
    at_once.reset(seed=1)
    index, (last, *_) = step_until_one_ends(later)
    same, (fresh, _, over, _, info) = step_until_one_ends(at_once)
    assert same == index
    assert np.array_equal(info["final_obs"][index], last[index])
    assert np.array_equal(info["_final_obs"], over)
    assert np.array_equal(fresh[index], later.step(later.sample_actions())[0][index])


def test_without_autoreset_a_game_waits_for_its_reset(skirmish):
    env = vector_env(skirmish, 4, autoreset_mode="disabled")
    env.reset(seed=1)
    index, _ = step_until_one_ends(env)
    over = env.step(env.sample_actions())[2]
    assert over[index]
    before = [env.game_state(game).hash() for game in range(4)]
    env.reset(options={"reset_mask": over})
    assert [env.game_state(game).hash() != before[game] for game in range(4)] == over.tolist()


def test_gymnasiums_wrappers_work(skirmish):
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        vector_env(skirmish, 4, opponent="random")
    )
    env.reset(seed=1)
    info = {}
    while "episode" not in info:
        *_, info = env.step(env.unwrapped.sample_actions())
    assert np.array_equal(info["episode"]["r"], info["outcome"])


def test_a_batched_opponent_plays_as_the_same_bot_would(skirmish):
    class First:
        def act(self, state):
            return state.legal_actions()[0]

    sizes = []

    def batched(observations, masks):
        sizes.append(len(masks))
        return first_legal(observations, masks)

    traces = []
    for opponent in (First, batched):
        env = vector_env(skirmish, 6, opponent=opponent)
        env.reset(seed=2)
        traces.append(trace(env, 120))
    assert traces[0] == traces[1]
    assert max(sizes) > 1


def test_an_opponents_illegal_action_is_an_error(skirmish):
    env = vector_env(skirmish, 8, opponent=lambda _, masks: masks.argmin(axis=1))
    with pytest.raises(ortona.IllegalActionError, match="the opponent's action"):
        env.reset(seed=1)


def test_generated_boards_share_one_shape_and_turn_over():
    env = vector_env("generated", 4, pool_size=2, pool_turnover=1, observation="units")
    env.reset(seed=1)
    pools = []
    for _ in range(4):
        pools.append({env.game_state(index).game.setup_hash for index in range(4)})
        assert env.observation_space.contains(env.reset()[0])
    assert all(len(pool) <= 2 for pool in pools)
    assert len(set.union(*pools)) > 2


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("opponent", [None, "tactician", first_legal])
def test_a_copy_goes_on_as_the_original_does(skirmish, clone, opponent):
    env = vector_env(skirmish, 3, opponent=opponent, threads=2)
    env.reset(seed=1)
    trace(env, 25)
    assert trace(clone(env), 100) == trace(env, 100)


def send_trace(env, results):
    results.put(trace(env, 50))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_it_goes_on_in_another_process_after_its_threads_have_started(skirmish, method):
    env = vector_env(skirmish, 4, threads=2)
    env.reset(seed=1)
    context = multiprocessing.get_context(method)
    results = context.Queue()
    worker = context.Process(target=send_trace, args=(env, results), daemon=True)
    worker.start()
    assert results.get(timeout=120) == trace(env, 50)
    worker.join()


def test_misuse_is_named(skirmish):
    env = vector_env(skirmish, 3, strict=True)
    with pytest.raises(ortona.InputError, match="3 seeds"):
        env.reset(seed=[1, 2])
    with pytest.raises(ortona.InputError, match="every game first"):
        env.reset(options={"reset_mask": np.array([True, False, True])})
    with pytest.raises(ortona.InputError, match="side needs an opponent"):
        env.reset(options={"side": "red"})
    with pytest.raises(ortona.InputError, match="side needs an opponent"):
        vector_env(skirmish, side="red")
    env.reset(seed=1)
    with pytest.raises(ortona.InputError, match="3 whole-number actions"):
        env.step([1, 2])
    actions = env.sample_actions()
    actions[1] = 0
    with pytest.raises(ortona.IllegalActionError, match="in game 1"):
        env.step(actions)
    with pytest.raises(ortona.InputError, match="autoreset_mode"):
        vector_env(skirmish, autoreset_mode="never")
