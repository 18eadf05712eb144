"""Trains sb3-contrib's MaskablePPO on one of the benchmark's tasks, and scores it there.

python examples/maskable_ppo.py            # Every action on `skirmish`, against `random`.
python examples/maskable_ppo.py shortlist  # Eight whole activations, against a uniform pick.
python examples/maskable_ppo.py Village 100000 greedy  # A task, the steps and an opponent.
"""

import sys
from typing import Any

import gymnasium
import torch
from sb3_contrib import MaskablePPO

import ortona.rl


def main(task: str = "full", steps: str = "200000", opponent: str = "") -> None:
    """Takes the command's arguments."""
    name = {"full": "Skirmish", "shortlist": "SkirmishShortlist"}.get(task, task)
    benchmark = f"ortona/{name}-v2"
    opponent = opponent or ("shortlist" if "Shortlist" in name else "random")

    torch.set_num_threads(1)
    arguments: dict[str, Any] = gymnasium.spec(benchmark).kwargs | {"opponent": opponent}
    env = ortona.rl.sb3_env(num_envs=64, reward="shaped", **arguments)
    model = MaskablePPO("MlpPolicy", env, 1e-3, n_steps=64, batch_size=512, n_epochs=4, seed=1)
    model.learn(int(steps))

    def policy(seen: Any, masks: Any) -> object:  # noqa: ANN401
        return model.predict(seen, action_masks=masks, deterministic=True)[0]

    for other in (opponent, None):
        print(ortona.rl.evaluate(policy, benchmark, opponent=other))


if __name__ == "__main__":
    main(*sys.argv[1:])
