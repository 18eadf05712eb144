"""An AI opponent and reinforcement-learning environment for platoon-level wargames.

    game = ortona.load("village")
    state, dice = game.new_state(), ortona.Dice(seed=7)
    agent = ortona.agent("tactician", seed=1)
    while not state.is_over:
        state.step(agent.act(state), dice)

The names in `__all__`, and those of `ortona.rl` and `ortona.nn`, are the public interface.
Importing it does not import torch.
"""

import importlib as _importlib
import sys as _sys
from typing import TYPE_CHECKING as _TYPE_CHECKING

from ortona._advice import Advice, advise
from ortona._agents import Agent, agent
from ortona._bots import Bot
from ortona._commentary import commentary
from ortona._dice import Dice
from ortona._errors import IllegalActionError, InputError, RollNeededError
from ortona._game import Game, load, scenarios
from ortona._match import MatchResult, match
from ortona._odds import AssaultOdds, OrderOdds, assault_odds, odds, order_odds
from ortona._odds_plot import plot_odds
from ortona._records import Action, Building, Objective, Odds, Option, Terrain, Unit
from ortona._replay import Replay, record
from ortona._state import State
from ortona._study import study
from ortona._study.results import StudyResult, Verdict
from ortona._tournament import Meeting, Standing, TournamentResult, tournament
from ortona._train import Rating, TrainingProgress, TrainingResult, train

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Advice",
    "Agent",
    "AssaultOdds",
    "Bot",
    "Building",
    "Dice",
    "Game",
    "IllegalActionError",
    "InputError",
    "MatchResult",
    "Meeting",
    "Objective",
    "Odds",
    "Option",
    "OrderOdds",
    "Rating",
    "Replay",
    "RollNeededError",
    "Standing",
    "State",
    "StudyResult",
    "Terrain",
    "TournamentResult",
    "TrainingProgress",
    "TrainingResult",
    "Unit",
    "Verdict",
    "advise",
    "agent",
    "assault_odds",
    "commentary",
    "load",
    "match",
    "odds",
    "order_odds",
    "plot_odds",
    "record",
    "scenarios",
    "study",
    "tournament",
    "train",
]

if _TYPE_CHECKING:
    from ortona import nn as nn
    from ortona import rl as rl
else:

    def __getattr__(name: str) -> object:
        if name in ("nn", "rl"):
            return _importlib.import_module(f"ortona.{name}")
        raise AttributeError(f"module 'ortona' has no attribute {name!r}")


# This registers the environments, at no cost to those who use neither library.
if "gymnasium" in _sys.modules or "pyspiel" in _sys.modules:
    _importlib.import_module("ortona.rl")
