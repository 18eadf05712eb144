"""Random play with legal actions and an observation at each decision, in each library."""

import random

import numpy as np
import pyspiel
from pettingzoo.classic.chess import chess
from timing import Measure, rate

import ortona


def ortona_in_python(game: ortona.Game) -> Measure:
    def play() -> float:
        state, dice, decisions = game.new_state(), ortona.Dice(random.getrandbits(32)), 0
        while not state.is_over:
            state.observe()
            state.step(random.choice(state.legal_actions()), dice)
            decisions += 1
        return decisions

    return lambda: rate(play)


def open_spiel_in_python(name: str) -> Measure:
    game = pyspiel.load_game(name)

    def play() -> float:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(
                    pyspiel.sample_action(state.chance_outcomes(), random.random())[0]
                )
                continue
            state.observation_tensor()
            state.apply_action(random.choice(state.legal_actions()))
            decisions += 1
        return decisions

    return lambda: rate(play)


def pettingzoo_chess() -> Measure:
    env = chess.env()

    def play() -> float:
        env.reset()
        decisions = 0
        for _ in env.agent_iter():
            seen, _, is_over, is_cut_short, _ = env.last()
            if is_over or is_cut_short:
                break
            env.step(random.choice(np.flatnonzero(seen["action_mask"])))
            decisions += 1
        return decisions

    return lambda: rate(play)
