import runpy
from pathlib import Path

import numpy as np
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

from ortona.rl import sb3_env

EXAMPLE = Path(__file__).parents[3] / "examples" / "maskable_ppo.py"


def test_its_wrappers_see_masks_and_the_ends_of_episodes(skirmish):
    env = VecNormalize(VecMonitor(sb3_env(skirmish, 4, opponent="random")))
    env.seed(1)
    env.reset()
    over = np.zeros(4, bool)
    while not over.any():
        _, _, over, infos = env.step(get_action_masks(env).argmax(axis=1))
    info = infos[over.argmax()]
    assert info["episode"]["r"] == info["outcome"]
    assert not info["illegal_action"]
    assert info["terminal_observation"].shape == env.observation_space.shape


def test_the_example_is_short_and_trains_without_a_forfeit(capsys):
    assert len(EXAMPLE.read_text().splitlines()) < 40
    runpy.run_path(str(EXAMPLE))["main"]("full", "1")
    assert "in 400 games, 0 forfeited" in capsys.readouterr().out
