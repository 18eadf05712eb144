"""An AI opponent and reinforcement-learning environment for platoon-level wargames.

    game = ortona.load("village")
    state, dice = game.new_state(), ortona.Dice(seed=7)
    agent = ortona.agent("tactician", seed=1)
    while not state.is_over:
        state.step(agent.act(state), dice)

The names in `__all__` are the public interface. Importing it does not import torch.
"""

from ortona._agents import Agent, agent
from ortona._commentary import commentary
from ortona._dice import Dice
from ortona._errors import IllegalActionError, InputError, RollNeededError
from ortona._game import Game, load, scenarios
from ortona._match import MatchResult, match
from ortona._odds import Odds, odds
from ortona._replay import Replay, record
from ortona._state import State, Unit
from ortona._train import TrainingProgress, TrainingResult, train

__version__ = "0.1.0"

__all__ = [
    "Agent",
    "Dice",
    "Game",
    "IllegalActionError",
    "InputError",
    "MatchResult",
    "Odds",
    "Replay",
    "RollNeededError",
    "State",
    "TrainingProgress",
    "TrainingResult",
    "Unit",
    "agent",
    "commentary",
    "load",
    "match",
    "odds",
    "record",
    "scenarios",
    "train",
]
