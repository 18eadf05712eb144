"""Random play with legal actions and an observation at each decision, in each library."""

import random

import numpy as np
import pyspiel
from pettingzoo.classic.chess import chess
from timing import Measure, rate

import ortona
import ortona.rl
from ortona import _core


def native(game: ortona.Game, seconds: float = 0.6) -> dict[str, float]:
    return _core.bench(game._native, seconds, 1)


def vector(scenario: str, games: int, threads: int = 1, *, copy: bool = False) -> Measure:
    env = ortona.rl.vector_env(scenario, games, threads=threads, copy=copy)
    env.reset(seed=1)

    def step() -> float:
        """A game that has ended spends its next step on a reset, which is no decision."""
        return games - int(np.count_nonzero(env.step(env.sample_actions())[2]))

    for _ in range(1500):  # Until the games are out of step with each other.
        step()
    return lambda: rate(step)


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
