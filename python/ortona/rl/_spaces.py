"""Gymnasium's spaces for a batch of games."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ortona._model.layout import Floats
from ortona.rl._games import Games

# Nearly every feature is within 2 of zero. The largest is a unit's points, in hundreds.
_BOUND = 10_000


def observation_space(games: Games, *, batched: bool = False) -> spaces.Space[Any]:
    def box(array: Floats) -> spaces.Box:
        return spaces.Box(-_BOUND, _BOUND, array.shape, np.float32)

    sample = games.arrange(games.rows if batched else games.rows[0])
    if isinstance(sample, dict):
        return spaces.Dict({name: box(array) for name, array in sample.items()})
    return box(sample)


def action_space(games: Games) -> spaces.Space[Any]:
    return spaces.Discrete(games.masks.shape[1])
