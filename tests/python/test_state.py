import copy
import json
import pickle
import subprocess
import sys
from xml.etree import ElementTree as ET

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ortona


def test_the_loop_of_the_readme_plays_a_game_without_torch():
    program = """
import sys, ortona
game = ortona.load("village")
state, dice = game.new_state(), ortona.Dice(seed=7)
agent = ortona.agent("tactician", seed=1)
while not state.is_over:
    state.step(agent.act(state), dice)
assert state.returns in [(1, -1), (0, 0), (-1, 1)] and state.turn >= 6
assert state.legal_actions() == [] and "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("name", ortona.scenarios())
def test_a_state_survives_json_and_pickle_at_every_decision(name, random_states):
    game = ortona.load(name)
    for seed in range(2):
        for state in random_states(game, seed):
            for twin in (game.state_from_json(state.to_json()), pickle.loads(pickle.dumps(state))):
                assert twin == state
                assert twin.hash() == state.hash()
                assert twin.legal_actions() == state.legal_actions()


def test_copies_are_independent(skirmish):
    state = skirmish.new_state()
    twins = [state.copy(), copy.copy(state), copy.deepcopy(state)]
    state.step("begin", ortona.Dice(1))
    assert all(twin == skirmish.new_state() and twin.hash() != state.hash() for twin in twins)


@pytest.mark.parametrize("action", ["fire", "red:Nobody", 5, 63, -1, 2**40, 2**70])
def test_an_illegal_action_is_refused_and_changes_nothing(skirmish, action):
    state = skirmish.new_state()
    with pytest.raises(ortona.IllegalActionError):
        state.step(action, ortona.Dice(1))
    assert state == skirmish.new_state()


def test_given_dice_ask_for_what_they_lack(skirmish):
    state, dice, events = skirmish.new_state(), ortona.Dice(rolls=[]), []
    with pytest.raises(ortona.RollNeededError) as wanted:
        state.step("begin", dice, events=events)
    assert (wanted.value.purpose, wanted.value.weights, events) == ("bag", (4, 4), [])
    with pytest.raises(ortona.InputError, match="from 1 to 2"):
        state.step("begin", ortona.Dice(rolls=[3]))
    dice.add(2)
    state.step("begin", pickle.loads(pickle.dumps(dice)), events=events)
    assert state.to_move == 1
    assert events[-1] == {"event": "draw", "side": "red"}


def test_observations_are_named_and_from_the_movers_side(skirmish, random_states):
    names = skirmish.feature_names
    for state in random_states(skirmish, 3):
        seen = state.observe(planes=True, actions=True)
        assert all(array.dtype == np.float32 for array in seen.values())
        assert seen["planes"].shape == (len(names["planes"]), 18, 18)
        assert seen["actions"].shape == (len(state.legal_actions()), len(names["actions"]))
        assert seen["global"].shape == (len(names["global"]),)
        mine_first = sorted(state.units, key=lambda unit: unit.side != state.to_move)
        for feature in ("figures", "pins"):
            column = seen["units"][:, names["units"].index(feature)]
            assert column == pytest.approx([getattr(unit, feature) / 10 for unit in mine_first])


def leaves(node, path=()):
    yield path
    children = node.items() if isinstance(node, dict) else ()
    for key, child in enumerate(node) if isinstance(node, list) else children:
        yield from leaves(child, (*path, key))


@pytest.fixture(scope="module")
def stored(data, random_states):
    game = ortona.load(data / "zoo.toml")
    return game, [state.to_json() for state in random_states(game, 1)]


@given(choices=st.data())
def test_a_tampered_state_is_refused_or_plays_to_the_end(stored, choices):
    game, texts = stored
    document, donor = (json.loads(choices.draw(st.sampled_from(texts))) for _ in range(2))
    key = choices.draw(st.sampled_from(["pending", "move", "shooting", "phase", "units"]))
    document[key] = donor[key]
    *parents, last = choices.draw(st.sampled_from(list(leaves(document))[1:]))
    place = document
    for step in parents:
        place = place[step]
    odd = st.sampled_from(
        [None, -1, 0, 7, 255, 1e99, True, "", "fight", "blue:Jeep", "House/1", []]
    )
    place[last] = choices.draw(st.just(place[last]) | odd)
    try:
        state = game.state_from_json(json.dumps(document))
    except ortona.InputError:
        return
    agent, dice = ortona.agent("greedy"), ortona.Dice(1)
    while not state.is_over:
        state.observe(actions=True)
        state.step(agent.act(state), dice)
    assert sum(state.returns) == 0


def test_the_picture_shows_units_orders_and_pins(skirmish, random_states):
    state = next(
        state
        for seed in range(50)
        for state in random_states(skirmish, seed)
        if any(unit.pins == 1 and unit.order == "down" for unit in state.units)
    )
    picture = ET.fromstring(state._repr_svg_())
    texts = {element.text for element in picture.iter()}
    assert {"woods", "Farmhouse (2)", "Yard", "down", "pins: 1"} <= texts
    assert any("1st Squad" in (text or "") for text in texts)


def test_names_stay_text_in_the_picture():
    name = '<script>alert("x")</script> & Cie'
    army = {"name": name, "units": [{"from": "mmg_team", "name": name, "at": [5, 5]}]}
    picture = ET.fromstring(ortona.load("skirmish", armies=(army, "german")).new_state().to_svg())
    assert name in {element.text for element in picture.iter()}
    assert not any(element.tag.endswith("script") for element in picture.iter())
