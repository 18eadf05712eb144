"""Search to the end of the game, over every legal move of both sides, with sampled dice.

It knows only the rules. Each position's moves are valued roughly, and the better ones again with
more dice. A value is blue's chance of winning, with a draw as half.
"""

import random
import re
from collections import Counter
from dataclasses import dataclass, field

from puzzle_moves import DONE, NO_ROLLS, Actions, branches

from ortona import _core

SAMPLES = (24, 120, 600)  # The sets of dice for a move, in each pass.
KEPT = (12, 3, 1)  # The moves that are left after it.
MOST_TIED = 3

_ROLL_COUNTS = re.compile(r'"rolls":\s*\[[^\]]*\]')
_DICE_SETS = 1 << 14


@dataclass
class Node:
    state: _core.State
    first_dice: int
    moves: list[Actions] = field(default_factory=list)  # Those that are left, the best first.
    values: list[float] = field(default_factory=list)  # One for each pass so far.


class Search:
    def __init__(self, seed: int, playouts: int) -> None:
        self._random = random.Random(seed)
        self._dice = [self._new_dice() for _ in range(_DICE_SETS + SAMPLES[-1])]
        self._playout_dice = [self._new_dice() for _ in range(playouts)]
        self._by_hash: dict[int, Node] = {}
        self._by_text: dict[int, Node] = {}

    def value_of_move(self, state: _core.State, move: Actions, depth: int) -> float:
        """With best play afterwards, as pass number `depth` finds it."""
        node = self._node(state)
        return self._value_after(node, _before_last(state, move), move[-1], depth)

    def play_out(self, state: _core.State, move: Actions) -> float:
        """The mean result when both sides play what search finds, with dice that it never saw."""
        start, total = _before_last(state, move), 0.0
        for dice in self._playout_dice:
            game = start.copy()
            game.step(move[-1], dice, False)
            while not game.is_over:
                node = self._node(game)
                self._value(node, len(SAMPLES) - 1)
                for action in node.moves[0]:
                    game.step(action, dice, False)
            total += _result(game)
        return total / len(self._playout_dice)

    def _new_dice(self) -> _core.Dice:
        return _core.Dice.seeded(self._random.getrandbits(63))

    def _node(self, state: _core.State) -> Node:
        """States that differ only in how many dice have been rolled share one."""
        exact = state.hash()
        if (node := self._by_hash.get(exact)) is None:
            text = hash(_ROLL_COUNTS.sub("", state.to_json()))
            if (node := self._by_text.get(text)) is None:
                node = self._by_text[text] = Node(state.copy(), self._random.randrange(_DICE_SETS))
            self._by_hash[exact] = node
        return node

    def _value_of(self, state: _core.State, depth: int) -> float:
        return _result(state) if state.is_over else self._value(self._node(state), depth)

    def _value(self, node: Node, depth: int) -> float:
        while len(node.values) <= depth:
            done = len(node.values)
            values = self._again(node, done) if done else self._first_pass(node)
            ranked = sorted(values, key=values.__getitem__, reverse=node.state.to_move == 0)
            node.values.append(values[ranked[0]])
            node.moves = _varied(ranked, values)[: KEPT[done]]
        return node.values[depth]

    def _first_pass(self, node: Node) -> dict[Actions, float]:
        win = 1 - node.state.to_move
        values: dict[Actions, float] = {}
        endings: dict[float, Actions] = {}
        for move, state, needs_dice in branches(node.state):
            if needs_dice:
                values[move] = self._value_by_dice(node, state, move[-1], 0)
            elif not state.is_over:
                values[move] = self._value_of(state, 0)
            elif _result(state) == win:
                return {move: win}
            else:
                endings[_result(state)] = move
        return values | {move: result for result, move in endings.items()}

    def _again(self, node: Node, depth: int) -> dict[Actions, float]:
        return {
            move: self._value_after(node, _before_last(node.state, move), move[-1], depth)
            for move in node.moves
        }

    def _value_after(self, node: Node, state: _core.State, action: int, depth: int) -> float:
        if state.step(action, NO_ROLLS, False)[0] == DONE:
            return self._value_of(state, depth)
        return self._value_by_dice(node, state, action, depth)

    def _value_by_dice(self, node: Node, state: _core.State, action: int, depth: int) -> float:
        """The moves of one position share their dice. A lone draw from the bag is exact."""
        purpose, _, weights = NO_ROLLS.wanted(state.game)
        if purpose == "bag":
            draws = [(state.copy(), side) for side in (0, 1) if weights[side]]
            if all(
                it.step(action, _core.Dice.given([side + 1]), False)[0] == DONE
                for it, side in draws
            ):
                total = sum(weights[side] * self._value_of(it, depth) for it, side in draws)
                return total / sum(weights)
        total = 0.0
        for dice in self._dice[node.first_dice : node.first_dice + SAMPLES[depth]]:
            after = state.copy()
            after.step(action, dice, False)
            total += self._value_of(after, depth)
        return total / SAMPLES[depth]


def _result(state: _core.State) -> float:
    return (state.outcome + 1) / 2


def _before_last(start: _core.State, move: Actions) -> _core.State:
    state = start.copy()
    for action in move[:-1]:
        state.step(action, NO_ROLLS, False)
    return state


def _varied(ranked: list[Actions], values: dict[Actions, float]) -> list[Actions]:
    """Many moves that come to the same thing must not crowd out a different one."""
    ties: Counter[float] = Counter()
    kept = []
    for move in ranked:
        ties[values[move]] += 1
        if ties[values[move]] <= MOST_TIED:
            kept.append(move)
    return kept
