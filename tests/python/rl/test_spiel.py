import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts

import ortona
from ortona.rl import spiel_game


@pytest.fixture(scope="module")
def game():
    return spiel_game("skirmish")


def roll(state, chooser):
    outcomes, chances = zip(*state.chance_outcomes(), strict=True)
    return int(chooser.choice(outcomes, p=chances))


def test_passes_openspiels_own_test_with_serialisation(game):
    loaded = pyspiel.load_game("ortona", {"scenario": "skirmish"})
    assert str(loaded) == str(game) == str(pickle.loads(pickle.dumps(game)))
    pyspiel.random_sim_test(loaded, num_sims=1, serialize=True, verbose=False)


def test_its_chance_nodes_are_the_games_own_rolls(game, skirmish):
    chooser, state = np.random.default_rng(1), game.new_initial_state()
    assert state.chance_outcomes() == [(0, 0.5), (1, 0.5)]
    actions, rolls = ["begin"], []
    while not state.is_terminal():
        if state.is_chance_node():
            rolls.append(roll(state, chooser) + 1)
            state.apply_action(rolls[-1] - 1)
        else:
            actions.append(int(chooser.choice(state.legal_actions())))
            state.apply_action(actions[-1])

    again, dice = skirmish.new_state(), ortona.Dice(rolls=rolls)
    for action in actions:
        again.step(action, dice)
    assert again.hash() == state.game_state().hash()
    assert list(again.returns) == state.returns()


def test_openspiels_own_search_plays_a_whole_game(game):
    rng = np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2.0, 3, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    chooser, state, searched = np.random.default_rng(1), game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(roll(state, chooser))
        elif state.current_player() == 0:
            state.apply_action(bot.step(state))
            searched += 1
        else:
            state.apply_action(chooser.choice(state.legal_actions()))
    assert searched > 10
    assert sum(state.returns()) == 0


def test_openspiels_native_search_plays_a_whole_game(game):
    searcher = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2, 2, 9, False, 1, False)
    state = game.new_initial_state()
    returns = pyspiel.evaluate_bots(state, [searcher, pyspiel.make_uniform_random_bot(1, 1)], 1)
    assert state.game_state().is_over
    assert returns == list(state.game_state().returns)


def test_an_impossible_roll_is_refused(game):
    with pytest.raises(ortona.IllegalActionError, match="impossible"):
        game.new_initial_state().apply_action(5)


def test_an_action_is_named_for_the_player_that_is_given(game, skirmish):
    names = [unit.id for unit in skirmish.new_state().units]
    blue, red = (next(name for name in names if name.startswith(side)) for side in ("blue", "red"))
    for drawn in (0, 1):
        state = game.new_initial_state().child(drawn)
        assert state.current_player() == drawn
        assert [state.action_to_string(0, action) for action in (64, 96, 1)] == [blue, red, "fire"]
        assert [state.action_to_string(1, action) for action in (64, 96, 1)] == [red, blue, "fire"]


def test_a_scenario_that_is_no_name_or_path_is_refused(skirmish):
    with pytest.raises(ortona.InputError, match="name or path"):
        spiel_game(skirmish)
