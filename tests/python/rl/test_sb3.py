import runpy
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import ortona
from ortona.rl import gym_env, sb3_env

EXAMPLE = Path(__file__).parents[3] / "examples" / "maskable_ppo.py"


def test_its_wrappers_see_masks_and_the_ends_of_episodes(skirmish):
    env = VecNormalize(sb3_env(skirmish, 4, opponent="random"))
    env.seed(1)
    env.reset()
    over = np.zeros(4, bool)
    while not over.any():
        _, _, over, infos = env.step(get_action_masks(env).argmax(axis=1))
    info = infos[over.argmax()]
    assert info["episode"]["r"] == info["outcome"]
    assert not info["illegal_action"]
    assert info["terminal_observation"].shape == env.observation_space.shape


@pytest.fixture
def both(skirmish):
    """Ours, and the library's own class around single environments."""
    options = {"opponent": "greedy", "reward": "shaped"}
    theirs = DummyVecEnv([lambda: Monitor(gym_env(skirmish, **options))] * 3)
    return sb3_env(skirmish, 3, **options), theirs


def test_it_resets_and_steps_as_the_librarys_own_class_does(both):
    ours, theirs = both
    for env in both:
        env.seed(4)
        env.set_options([{"side": "red"}, {"side": "blue"}, {"side": "red"}])
    assert np.array_equal(ours.reset(), theirs.reset())
    assert [info["side"] for info in ours.reset_infos] == [1, 0, 1]
    assert data_equivalence(ours.reset_infos, theirs.reset_infos)

    over = np.zeros(3, bool)
    while not over.any():
        actions = get_action_masks(ours).argmax(axis=1)
        (_, rewards, over, infos), (_, paid, _, wanted) = (env.step(actions) for env in both)
        assert np.array_equal(rewards, paid)
        for index in np.flatnonzero(over):
            episode, expected = infos[index].pop("episode"), wanted[index].pop("episode")
            assert episode == pytest.approx(expected | {"t": episode["t"]}, abs=1e-5)
            assert infos[index].pop("is_success") == (wanted[index]["outcome"] == 1)
        assert data_equivalence(infos, wanted)


def test_each_game_has_its_own_attributes_and_methods(both):
    answers = []
    for env in both:
        env.seed(1)
        env.reset()
        env.set_attr("level", 0)
        env.set_attr("level", 7, indices=[1])
        [(seen, info)] = env.env_method("reset", seed=8, options={"side": "red"}, indices=2)
        answers.append(
            [
                env.get_attr("level"),
                env.get_attr("action_space", 0),
                [state.hash() for state in env.env_method("game_state", indices=[2, 0])],
                env.env_method("action_name", 1),
                (env.has_attr("action_masks"), env.has_attr("nothing")),
                env.env_is_wrapped(Monitor),
                (seen.tolist(), info["side"], get_action_masks(env).tolist()),
            ]
        )
    assert answers[0] == answers[1]


def test_a_model_logs_episodes_and_is_evaluated_without_a_wrapper(skirmish, recwarn):
    env = sb3_env(skirmish, 4, opponent="random")
    model = MaskablePPO("MlpPolicy", env, n_steps=128, n_epochs=1, seed=1).learn(512)
    assert len(model.ep_info_buffer) >= 4
    returns, _ = evaluate_policy(model, env, 4, return_episode_rewards=True)
    assert set(returns) <= {-1, 0, 1}
    assert not [warning for warning in recwarn if "Monitor" in str(warning.message)]


def test_what_it_cannot_honour_is_refused(skirmish):
    with pytest.raises(ortona.InputError, match="needs an opponent"):
        sb3_env(skirmish, opponent=None)
    env = sb3_env(skirmish, 2)
    for name in ("opponent", "side", "reward"):
        with pytest.raises(ortona.InputError, match=name):
            env.set_attr(name, "red")
    env.set_options({"opponent": "greedy"})
    with pytest.raises(ortona.InputError, match="opponent is fixed"):
        env.reset()


def test_the_example_is_short_and_trains_without_a_forfeit(capsys):
    assert len(EXAMPLE.read_text().splitlines()) < 40
    runpy.run_path(str(EXAMPLE))["main"]("full", "1")
    assert "in 400 games, 0 forfeited" in capsys.readouterr().out
