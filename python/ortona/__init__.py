"""An AI opponent and reinforcement-learning environment for platoon-level wargames.

    game = ortona.load("village")
    state, dice = game.new_state(), ortona.Dice(seed=7)
    agent = ortona.agent("tactician", seed=1)
    while not state.is_over:
        state.step(agent.act(state), dice)

The names in `__all__`, and those of `ortona.rl`, `ortona.nn` and `ortona.notebook`, are the public
interface. Importing it does not import torch.
"""

import importlib as _importlib
import sys as _sys
from typing import TYPE_CHECKING as _TYPE_CHECKING

from ortona._arena.agents import Agent, agent
from ortona._arena.bots import Bot
from ortona._arena.match import MatchResult, match
from ortona._arena.tournament import Meeting, Standing, TournamentResult, tournament
from ortona._base.records import Action, Building, Objective, Odds, Option, Terrain, Unit
from ortona._base.version import __version__ as __version__
from ortona._errors import IllegalActionError, InputError, RollNeededError
from ortona._lists.armies import read_army, why_illegal
from ortona._lists.catalogue import CatalogueAbility, CatalogueUnit, abilities, catalogue
from ortona._model.dice import Dice
from ortona._model.game import Game, State
from ortona._model.layout import ENTITY_FEATURES, LayoutOptions
from ortona._model.loading import load, scenarios
from ortona._model.odds import AssaultOdds, OrderOdds, assault_odds, odds, order_odds
from ortona._render.commentary import commentary
from ortona._research.advice import Advice, advise
from ortona._research.dataset.api import dataset
from ortona._research.dataset.decisions import Decisions
from ortona._research.dataset.reading import Dataset
from ortona._research.odds_plot import plot_odds
from ortona._research.questions.balance import Adjustment, Balance, balance
from ortona._research.questions.compare import Comparison, UnitReturn, compare
from ortona._research.questions.estimates import Estimate
from ortona._research.questions.improve import Change, Contender, Improvement, improve
from ortona._research.questions.price import FairPrice, Price, Prices, price, price_all
from ortona._research.replay import Replay, record
from ortona._research.study.api import study
from ortona._research.study.results import StudyResult, Verdict
from ortona._training.exploit import Exploitation, exploit
from ortona._training.train import Rating, TrainingProgress, TrainingResult, train

__all__ = [
    "ENTITY_FEATURES",
    "Action",
    "Adjustment",
    "Advice",
    "Agent",
    "AssaultOdds",
    "Balance",
    "Bot",
    "Building",
    "CatalogueAbility",
    "CatalogueUnit",
    "Change",
    "Comparison",
    "Contender",
    "Dataset",
    "Decisions",
    "Dice",
    "Estimate",
    "Exploitation",
    "FairPrice",
    "Game",
    "IllegalActionError",
    "Improvement",
    "InputError",
    "LayoutOptions",
    "MatchResult",
    "Meeting",
    "Objective",
    "Odds",
    "Option",
    "OrderOdds",
    "Price",
    "Prices",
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
    "UnitReturn",
    "Verdict",
    "abilities",
    "advise",
    "agent",
    "assault_odds",
    "balance",
    "catalogue",
    "commentary",
    "compare",
    "dataset",
    "exploit",
    "improve",
    "load",
    "match",
    "odds",
    "order_odds",
    "plot_odds",
    "price",
    "price_all",
    "read_army",
    "record",
    "scenarios",
    "study",
    "tournament",
    "train",
    "why_illegal",
]

# Pickles and tracebacks then use the public names, which stay when private modules move.
for _public in map(globals().get, __all__):
    if isinstance(_public, type):
        _public.__module__ = __name__

if _TYPE_CHECKING:
    from ortona import nn as nn
    from ortona import notebook as notebook
    from ortona import rl as rl
else:

    def __getattr__(name: str) -> object:
        if name in ("nn", "notebook", "rl"):
            return _importlib.import_module(f"ortona.{name}")
        raise AttributeError(f"module 'ortona' has no attribute {name!r}")


# This registers the environments, at no cost to those who use neither library.
if "gymnasium" in _sys.modules or "pyspiel" in _sys.modules:
    _importlib.import_module("ortona.rl")
