"""Trains sb3-contrib's MaskablePPO on `skirmish`, and scores it on the test seeds.

python examples/maskable_ppo.py            # Every action, against `random`.
python examples/maskable_ppo.py shortlist  # Eight whole activations, against a uniform pick.
"""

import sys

import torch
from sb3_contrib import MaskablePPO

import ortona.rl


def main(mode: str = "full", steps: str = "200000") -> None:
    """Takes the command's arguments."""
    shortlist = 8 if mode == "shortlist" else None
    opponent = "shortlist" if shortlist else "random"
    benchmark = "ortona/SkirmishShortlist-v2" if shortlist else "ortona/Skirmish-v2"

    torch.set_num_threads(1)
    env = ortona.rl.sb3_env("skirmish", 64, opponent=opponent, shortlist=shortlist, reward="shaped")
    model = MaskablePPO("MlpPolicy", env, 1e-3, n_steps=64, batch_size=512, n_epochs=4, seed=1)
    model.learn(int(steps))

    result = ortona.rl.evaluate(
        lambda seen, masks: model.predict(seen, action_masks=masks, deterministic=True)[0],
        benchmark,
        opponent=opponent,
    )
    print(result)


if __name__ == "__main__":
    main(*sys.argv[1:])
