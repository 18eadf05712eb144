"""`send` and `recv`, and buffers of the caller's."""

import gc
import pickle
import subprocess
import sys
import threading

import numpy as np
import pytest
import torch

import ortona
from ortona.rl import vector_env


def pick(masks, step):
    """A legal action for each game, which depends only on its mask and the step."""
    return np.array([(legal := np.flatnonzero(mask))[step * 7919 % len(legal)] for mask in masks])


def last_legal(_observations, masks):
    return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


def rows_of(result, which=slice(None)):
    observations, rewards, over, _, info = result
    arrays = observations.values() if isinstance(observations, dict) else [observations]
    rest = (info[key] for key in ("action_mask", "outcome", "events", "rewards"))
    return [np.array(array[which]) for array in (*arrays, rewards, over, *rest)]


def assert_same(ours, theirs):
    for one, other in zip(ours, theirs, strict=True):
        np.testing.assert_array_equal(one, other)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"copy": False, "threads": 2},
        {"opponent": "greedy", "observation": "planes"},
        {"opponent": last_legal, "observation": "entities", "actions": True},
    ],
    ids=["self_play", "in_place", "agent", "policy"],
)
def test_parts_that_take_turns_play_the_games_of_a_whole_batch(options):
    whole = vector_env("skirmish", 6, events=True, **options)
    halves = vector_env("skirmish", 6, events=True, batch_size=2, **options)
    observations, info = whole.reset(seed=3)
    expected = (observations, np.zeros(6), np.zeros(6, bool), None, info)
    halves.async_reset(seed=3)
    ended = 0
    for step in range(170):
        actions = pick(expected[-1]["action_mask"], step)
        for first in (0, 2, 4):
            result = halves.recv()
            ids = result[-1]["env_id"]
            assert list(ids) == [first, first + 1]
            assert_same(rows_of(result), rows_of(expected, ids))
            if "episode" in result[-1]:
                assert_same([result[-1]["episode"]["l"]], [expected[-1]["episode"]["l"][ids]])
            ended += result[2].sum()
            halves.send(actions[ids], ids)
        expected = whole.step(actions)
    assert ended >= 6


class Gated:
    """It moves only while the gate is open."""

    gate, is_waiting = threading.Event(), threading.Event()

    def act(self, state):
        self.is_waiting.set()
        assert self.gate.wait(30)
        return state.legal_actions()[0]


def test_send_returns_while_its_games_are_still_being_stepped():
    Gated.gate.set()
    env = vector_env("skirmish", 16, opponent=Gated, batch_size=8)
    env.async_reset(seed=1)
    first, second = (env.recv()[-1]["env_id"] for _ in range(2))
    env.send(env.sample_actions(first), first)  # Each picks a unit to deploy.
    env.recv()
    Gated.gate.clear()
    Gated.is_waiting.clear()
    env.send(env.sample_actions(first), first)  # Each places it, and the bot is next in some.
    assert Gated.is_waiting.wait(30)
    assert not env.game_state(8).is_over
    assert len(env.sample_actions(second)) == 8
    with pytest.raises(ortona.InputError, match="call recv first"):
        env.game_state(0)
    Gated.gate.set()
    assert list(env.recv()[-1]["env_id"]) == list(first)


class Failing:
    fails = False

    def act(self, state):
        if self.fails:
            raise ZeroDivisionError
        return state.legal_actions()[0]


def play_on(env, steps):
    sums = []
    for _ in range(steps):
        observations, *_, info = env.recv()
        sums.append(observations.sum())
        env.send(env.sample_actions(info["env_id"]))
    return sums


def test_an_opponents_error_comes_out_of_recv_and_a_reset_mends_it(monkeypatch):
    env = vector_env("skirmish", 4, opponent=Failing, batch_size=2)
    env.async_reset(seed=1)
    expected = play_on(env, 20)
    monkeypatch.setattr(Failing, "fails", True)
    with pytest.raises(ZeroDivisionError):
        play_on(env, 50)
    with pytest.raises(ortona.InputError, match="call reset first"):
        env.send([0, 0])
    monkeypatch.undo()
    env.async_reset(seed=1)
    assert play_on(env, 20) == expected


def test_it_can_be_pickled_reset_and_dropped_with_steps_under_way():
    env = vector_env("generated_small", 8, opponent="greedy", batch_size=4, complete=False)
    env.async_reset(seed=1)
    start = play_on(env, 30)
    twin = pickle.loads(pickle.dumps(env))
    assert play_on(twin, 200) == play_on(env, 200)
    env.async_reset(seed=1)
    assert play_on(env, 30) == start
    del env, twin
    gc.collect()


def test_a_program_may_end_with_a_bot_in_the_middle_of_a_step():
    program = """
import time, ortona.rl
class Slow:
    def act(self, state):
        time.sleep(0.005)
        return state.legal_actions()[0]
env = ortona.rl.vector_env("skirmish", 16, opponent=Slow)
env.reset(seed=1)
env.step(env.sample_actions())
env.send(env.sample_actions())
time.sleep(0.002)
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, timeout=60, check=False
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_calls_out_of_turn_are_refused_and_lose_nothing():
    env = vector_env("skirmish", 4, batch_size=2, strict=True)
    with pytest.raises(ortona.InputError, match="nothing to receive"):
        env.recv()
    with pytest.raises(ortona.InputError, match="call reset first"):
        env.send([0, 0])
    env.async_reset(seed=1)
    with pytest.raises(ortona.InputError, match="call recv first"):
        env.send([0, 0])
    ids = env.recv()[-1]["env_id"]
    for call in (lambda: env.step([0] * 4), env.action_masks):
        with pytest.raises(ortona.InputError, match="still to be received"):
            call()
    for wrong in ([1, 2], [2, 3], [0], "ab"):
        with pytest.raises(ortona.InputError, match="env_id must be"):
            env.send([0, 0], wrong)
    with pytest.raises(ortona.InputError, match="expected 2 whole-number actions"):
        env.send([0, 0, 0], ids)
    with pytest.raises(ortona.IllegalActionError):
        env.send([0, 0], ids)
    env.send(env.sample_actions(ids), ids)
    assert [env.recv()[-1]["env_id"][0] for _ in range(2)] == [2, 0]
    assert not env.step(env.sample_actions())[-1]["illegal_action"].any()


def test_options_that_cannot_work_are_refused():
    with pytest.raises(ortona.InputError, match="3 does not divide 4"):
        vector_env("skirmish", 4, batch_size=3)
    with pytest.raises(ortona.InputError, match="next_step"):
        vector_env("skirmish", 4, autoreset_mode="same_step").async_reset()


def tensors_for(env, **options):
    shapes = env.buffer_shapes
    return torch.full(shapes["observations"], 7.0, **options), torch.ones(
        shapes["masks"], dtype=torch.bool, **options
    )


@pytest.mark.parametrize(
    "layout", [{}, {"observation": "planes"}, {"observation": "entities", "actions": True}]
)
def test_the_callers_tensors_hold_each_observation(layout):
    env, plain = (vector_env("skirmish", 3, copy=copy, **layout) for copy in (False, True))
    env.reset(seed=1)
    plain.reset(seed=1)
    for step in range(240):
        if step % 100 == 0:  # At any time, and more than once.
            rows, masks = tensors_for(env, pin_memory=torch.cuda.is_available())
            env.set_buffers(rows, masks)
        actions = plain.sample_actions()
        info = env.step(actions)[-1]
        expected, ours = plain.step(actions)[0], env.arrange(rows)
        assert_same(*((it.values() if layout else [it]) for it in (ours, expected)))
        assert_same([masks], [plain.action_masks()])
        assert np.shares_memory(info["action_mask"], masks.numpy())


def test_each_part_has_its_own_rows_of_the_buffers():
    env = vector_env("skirmish", 4, batch_size=2)
    rows, masks = tensors_for(env)
    env.set_buffers(rows, masks)
    env.async_reset(seed=1)
    for _ in range(40):
        observations, *_, info = env.recv()
        assert_same(
            [rows[info["env_id"]], masks[info["env_id"]]], [observations, info["action_mask"]]
        )
        env.send(env.sample_actions(info["env_id"]))


def test_a_buffer_that_cannot_be_written_in_place_is_refused():
    env = vector_env("skirmish", 2)
    before = env.reset(seed=1)[0]
    rows, masks = tensors_for(env)
    frozen = np.zeros(rows.shape, np.float32)
    frozen.flags.writeable = False
    strided = torch.zeros(rows.shape[::-1]).T
    as_list = list(np.zeros(rows.shape, np.float32))
    for wrong in (
        rows.double(),
        rows[:1],
        strided,
        frozen,
        as_list,
        rows.to("meta"),
        rows.clone().requires_grad_(),
        None,
    ):
        with pytest.raises(ortona.InputError, match="observations must be a writable"):
            env.set_buffers(wrong, masks)
    inside = rows.numpy().view(np.bool_).ravel()[: masks.numel()].reshape(masks.shape)
    with pytest.raises(ortona.InputError, match="overlap"):
        env.set_buffers(rows, inside)
    env.set_buffers(rows, masks)
    assert_same([rows], [before])


@pytest.mark.parametrize("mode", ["next_step", "same_step", "disabled"])
@pytest.mark.parametrize("opponent", [None, last_legal])
def test_copies_are_whole_and_the_callers_to_change(mode, opponent):
    options = {"autoreset_mode": mode, "opponent": opponent, "threads": 2}
    env, viewed = (vector_env("skirmish", 5, copy=copy, **options) for copy in (True, False))
    env.reset(seed=1)
    viewed.reset(seed=1)
    for _ in range(200):
        actions = env.sample_actions()
        ours, theirs = env.step(actions), viewed.step(actions)
        assert_same([ours[0], ours[-1]["action_mask"]], [theirs[0], theirs[-1]["action_mask"]])
        ours[0][:] = ours[-1]["action_mask"][:] = 5


def test_a_large_copy_is_left_alone_while_any_view_of_it_is_held():
    env = vector_env("village", 64, observation="entities", actions=True)
    env.reset(seed=1)
    held, addresses = [], set()
    for step in range(12):
        units = env.step(env.sample_actions())[0]["units"]
        addresses.add(units.ctypes.data)
        if step % 4 == 0:
            held.append((torch.from_numpy(units[3]), units[3].copy()))
    assert len(addresses) <= len(held) + 2
    assert_same(*zip(*held, strict=True))
