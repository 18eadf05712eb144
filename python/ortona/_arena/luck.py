"""The judge by whose values luck is taken out of results. agents/arena/luck.h has the method."""

import functools

from ortona import _core
from ortona._arena.entrants import entrant

JUDGE = "policy"
LEAST_STEADY_GAMES = 20


@functools.cache
def judge() -> _core.AgentMaker:
    return entrant(JUDGE).maker()
