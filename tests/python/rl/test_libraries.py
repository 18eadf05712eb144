"""TorchRL, Tianshou, RLlib and Minari collect the very games that direct play gives.

Each library picks its own actions under the masks. Every environment is strict, so a mask that it
ignored would raise. Its actions are then played again without the library.
"""

import multiprocessing
import os
from typing import NamedTuple
from unittest import mock

import gymnasium
import numpy as np
import pytest
import torch

import ortona
from ortona.rl import aec_env, gym_env, vector_env, with_mask

SEED = 5
FLAT = {"observation": "flat"}
LAYOUTS = {"flat": FLAT, "entities": {"observation": "entities", "actions": True, "turned": True}}
layouts = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=list(LAYOUTS))
pytestmark = pytest.mark.filterwarnings("ignore:PettingZoo in TorchRL is tested")


class Step(NamedTuple):
    observation: object
    mask: object
    action: int
    reward: object  # The learner's, or else both sides'.
    is_over: bool
    side: int | None = None


def plain(arrays):
    if hasattr(arrays, "items"):
        return {name: np.asarray(array) for name, array in arrays.items()}
    return np.asarray(arrays)


def one_side(layout):
    return gym_env("skirmish", opponent="greedy", reward="shaped", strict=True, **layout)


def both_sides(layout):
    return aec_env("skirmish", strict=True, **layout)


def check_one_side(steps, layout, seeds):
    """`seeds` are those of the resets up to the first step. It must cross an episode's end."""
    env = one_side(layout)
    for seed in seeds:
        observation, info = env.reset(seed=seed)
    for step in steps:
        np.testing.assert_equal(plain(step.observation), observation)
        np.testing.assert_equal(np.asarray(step.mask), info["action_mask"])
        observation, reward, is_over, _, info = env.step(int(step.action))
        assert (float(step.reward), bool(step.is_over)) == (reward, is_over)
        if is_over:
            observation, info = env.reset()
    assert any(step.is_over for step in steps[:-1])
    assert len({float(step.reward) for step in steps}) > 3


def check_both_sides(steps, layout, seed=SEED):
    """One whole game, against a `State` and its dice."""
    state, dice = ortona.load("skirmish").new_state(), ortona.Dice(seed)
    state.step("begin", dice)
    for step in steps:
        np.testing.assert_equal(plain(step.observation), state.observe(**layout))
        assert np.flatnonzero(step.mask).tolist() == state.legal_actions()
        assert step.side == state.to_move
        state.step(int(step.action), dice)
        assert (tuple(step.reward), bool(step.is_over)) == (state.returns, state.is_over)
    assert state.is_over


@pytest.fixture(autouse=True)
def seeded():
    """It also puts back what importing TorchRL and seeding RLlib change in the whole process."""
    torch.manual_seed(0)
    np.random.seed(0)
    start_method = multiprocessing.get_start_method(allow_none=True)
    was_deterministic = torch.are_deterministic_algorithms_enabled()
    # Compiling Tianshou's buffers would take longer than all these tests.
    with mock.patch.dict(os.environ, NUMBA_DISABLE_JIT="1"):
        yield
    torch.use_deterministic_algorithms(was_deterministic)
    multiprocessing.set_start_method(start_method, force=True)


def torchrl_frames(env, count):
    from torchrl.collectors import Collector
    from torchrl.envs import ActionMask

    env = env.append_transform(ActionMask())
    collector = Collector(env, env.rand_action, frames_per_batch=count, total_frames=count)
    collector.set_seed(SEED)
    collector.reset()
    (frames,) = collector
    collector.shutdown()
    return frames


def torchrl_steps(frames):
    return [
        Step(
            it["observation"],
            it["action_mask"],
            it["action"],
            *map(it["next"].get, ("reward", "done")),
        )
        for it in frames.unbind(0)
    ]


@layouts
def test_torchrl_collects_from_one_game(layout):
    from torchrl.envs import GymWrapper

    env = GymWrapper(with_mask(one_side(layout), "torchrl"), categorical_action_encoding=True)
    check_one_side(torchrl_steps(torchrl_frames(env, 100)), layout, [SEED, None])


@layouts
def test_torchrl_collects_from_a_batch(layout):
    from torchrl.envs import GymWrapper

    def batch():
        options = {"opponent": "greedy", "reward": "shaped", "strict": True, "threads": 1}
        return vector_env("skirmish", 3, autoreset_mode="disabled", **options, **layout)

    env = GymWrapper(with_mask(batch(), "torchrl"), categorical_action_encoding=True)
    frames = torchrl_frames(env, 3 * 80)
    direct = batch()
    direct.reset(seed=SEED)
    observations, info = direct.reset()
    for frame in frames.unbind(1):
        np.testing.assert_equal(plain(frame["observation"]), observations)
        np.testing.assert_equal(frame["action_mask"].numpy(), info["action_mask"])
        observations, rewards, over, _, info = direct.step(frame["action"].numpy())
        np.testing.assert_equal(plain(frame["next", "observation"]), observations)
        np.testing.assert_equal(frame["next", "reward"][:, 0].numpy(), rewards)
        np.testing.assert_equal(frame["next", "done"][:, 0].numpy(), over)
        if over.any():
            observations, info = direct.reset(options={"reset_mask": over})
    assert frames["next", "done"][:, :-1].any(1).all()


def test_torchrl_plays_both_sides():
    from torchrl.envs import PettingZooWrapper

    env = PettingZooWrapper(both_sides(LAYOUTS["entities"]), use_mask=True)
    frames = env.rollout(1000, auto_reset=False, tensordict=env.reset(seed=SEED))
    steps = []
    for frame in frames.unbind(0):
        side = int(frame["player_1", "mask"])
        mover, after = frame[f"player_{side}"][0], frame["next"]
        rewards = [float(after[f"player_{it}", "reward"]) for it in (0, 1)]
        seen = mover["observation", "observation"], mover["action_mask"]
        steps.append(Step(*seen, mover["action"], rewards, after["done"], side))
    check_both_sides(steps, LAYOUTS["entities"])


def tianshou_rows(policy, env, **amount):
    from tianshou.data import Collector, VectorReplayBuffer
    from tianshou.env import DummyVectorEnv

    collector = Collector(policy, DummyVectorEnv([lambda: env]), VectorReplayBuffer(400, 1))
    collector.reset(gym_reset_kwargs={"seed": SEED})
    collector.collect(**amount)
    return collector.buffer[: len(collector.buffer)]


def tianshou_policy(env):
    """Q-learning's own policy, which is what applies the mask, on values drawn at random."""
    from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy

    class Values(torch.nn.Module):
        def forward(self, observations, state=None, info=None):
            return torch.rand(len(observations), env.action_space.n), state

    return DiscreteQLearningPolicy(model=Values(), action_space=env.action_space)


@layouts
def test_tianshou_collects_from_one_game(layout):
    env = with_mask(one_side(layout), "tianshou")
    rows = tianshou_rows(tianshou_policy(env), env, n_step=100)
    steps = [Step(it.obs.obs, it.obs.mask, it.act, it.rew, it.terminated) for it in rows]
    check_one_side(steps, layout, [SEED])


@layouts
def test_tianshou_collects_from_both_sides(layout):
    from tianshou.algorithm.multiagent.marl import MultiAgentPolicy
    from tianshou.env import PettingZooEnv

    env = PettingZooEnv(both_sides(layout))
    policy = MultiAgentPolicy({agent: tianshou_policy(env) for agent in env.agents})
    steps = [
        Step(it.obs.obs, it.obs.mask, it.act, it.rew, it.terminated, env.agent_idx[it.obs.agent_id])
        for it in tianshou_rows(policy, env, n_episode=1)
    ]
    check_both_sides(steps, layout)


@pytest.fixture
def rllib_config(monkeypatch):
    """PPO with RLlib's own masking module. An env runner needs no cluster, and may start none."""
    import ray
    from ray.rllib.algorithms.ppo import PPOConfig
    from ray.rllib.core.rl_module import RLModuleSpec
    from ray.rllib.examples.rl_modules.classes.action_masking_rlm import ActionMaskingTorchRLModule

    monkeypatch.setattr(ray, "init", mock.Mock(side_effect=AssertionError("Ray was started")))
    module = RLModuleSpec(ActionMaskingTorchRLModule, model_config={"fcnet_hiddens": [8]})
    return PPOConfig().debugging(seed=SEED).rl_module(rl_module_spec=module)


def test_rllibs_runner_collects_from_one_game(rllib_config):
    from ray.rllib.env.single_agent_env_runner import SingleAgentEnvRunner
    from ray.tune import register_env

    register_env("ortona", lambda _: with_mask(one_side(FLAT), "rllib"))
    runner = SingleAgentEnvRunner(config=rllib_config.environment("ortona"))
    steps = []
    for episode in runner.sample(num_timesteps=100):
        for at in range(len(episode)):
            seen, is_over = episode.get_observations(at), episode.is_done and at + 1 == len(episode)
            chosen = episode.get_actions(at), episode.get_rewards(at)
            steps.append(Step(seen["observations"], seen["action_mask"], *chosen, is_over))
    check_one_side(steps, FLAT, [SEED])


def test_rllibs_runner_collects_from_both_sides(rllib_config):
    from ray.rllib.env.multi_agent_env_runner import MultiAgentEnvRunner
    from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
    from ray.tune import register_env

    register_env("ortona_aec", lambda _: PettingZooEnv(with_mask(both_sides(FLAT), "rllib")))
    # RLlib's check of an environment takes an action without looking at the mask.
    config = rllib_config.environment("ortona_aec", disable_env_checking=True).multi_agent(
        policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared"
    )
    (episode,) = MultiAgentEnvRunner(config=config).sample(num_episodes=1)
    players = [episode.agent_episodes[f"player_{side}"] for side in (0, 1)]
    steps, taken = [], [0, 0]
    for at in range(len(episode)):
        ((agent, action),) = episode.get_actions(at).items()
        side, is_over = int(agent[-1]), at + 1 == len(episode)
        seen = players[side].get_observations(taken[side])
        taken[side] += 1
        rewards = [it.get_return() * is_over for it in players]
        steps.append(
            Step(seen["observations"], seen["action_mask"], action, rewards, is_over, side)
        )
    check_both_sides(steps, FLAT)


@layouts
def test_rllibs_wrapper_plays_both_sides(layout):
    from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv

    env = PettingZooEnv(both_sides(layout))
    observations, _ = env.reset(seed=SEED)
    steps, ends = [], {"__all__": False}
    while not ends["__all__"]:
        ((agent, seen),) = observations.items()
        assert env.observation_spaces[agent].contains(seen)
        action = np.random.choice(np.flatnonzero(seen["action_mask"]))
        observations, paid, ends, _, _ = env.step({agent: action})
        result = [paid.get(f"player_{side}", 0) for side in (0, 1)], ends["__all__"], int(agent[-1])
        steps.append(Step(seen["observation"], seen["action_mask"], action, *result))
    check_both_sides(steps, layout)


@layouts
@pytest.mark.filterwarnings("ignore:.*is set to None")
def test_minari_stores_episodes_and_recovers_the_environment_that_plays_them(
    layout, tmp_path, monkeypatch
):
    import minari

    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    env = gymnasium.make("ortona/Skirmish-v2", reward="shaped", strict=True, **layout)
    stack = gymnasium.vector.utils
    collector = minari.DataCollector(env, record_infos=True)
    for seed in (1, 2**64 - 2):  # Left to itself, it draws seeds of 64 bits.
        (_, info), is_over = collector.reset(seed=seed), False
        while not is_over:
            action = np.random.choice(np.flatnonzero(info["action_mask"]))
            _, _, is_over, _, info = collector.step(action)
    collector.create_dataset("skirmish/random-v0")

    stored = minari.load_dataset("skirmish/random-v0")
    direct = stored.recover_environment()
    space = gymnasium.vector.utils.batch_space(stored.observation_space)
    assert stored.observation_space == direct.observation_space
    for episode, metadata in zip(stored, stored.storage.get_episode_metadata([0, 1]), strict=True):
        (observation, info), is_over = direct.reset(seed=int(metadata["seed"])), False
        for at, kept in enumerate(stack.iterate(space, episode.observations)):
            np.testing.assert_equal(kept, observation)
            np.testing.assert_equal(episode.infos["action_mask"][at], info["action_mask"])
            if at < len(episode):
                observation, reward, is_over, _, info = direct.step(episode.actions[at])
                assert (episode.rewards[at], episode.terminations[at]) == (reward, is_over)
        assert is_over


@pytest.mark.parametrize("library", ["torchrl", "tianshou", "rllib"])
def test_a_masked_environment_keeps_to_its_space_and_can_be_made_from_its_spec(library):
    env = with_mask(gymnasium.make("ortona/Skirmish-v2"), library)
    observation, _ = env.reset(seed=1)
    assert env.observation_space.contains(observation)
    np.testing.assert_equal(gymnasium.make(env.spec).reset(seed=1)[0], observation)


@pytest.mark.parametrize(
    ("make", "library", "message"),
    [
        (gym_env, "cleanrl", "library must be one of 'torchrl', 'tianshou', 'rllib'"),
        (vector_env, "torchrl", 'autoreset_mode="disabled"'),
        (vector_env, "tianshou", "give it a gym_env"),
        (ortona.load, "rllib", "expected a gym_env, vector_env or aec_env"),
    ],
)
def test_what_cannot_be_masked_is_refused(make, library, message):
    with pytest.raises(ortona.InputError, match=message):
        with_mask(make("skirmish"), library)
