"""The adviser, and the forecasts that the page shows."""

from xml.etree import ElementTree

import pytest

import ortona
from ortona import _core


@pytest.fixture
def state(data):
    return ortona.load(data / "position.toml").new_state()


@pytest.mark.parametrize("adviser", ["mcts", "zero", "zero:v1"])
def test_options_are_ranked_and_can_be_played(state, adviser):
    before = state.to_json()
    advice = ortona.advise(state, adviser=adviser, count=4, samples=16)
    chances = [option.chance for option in advice.options]
    assert len(chances) == 4
    assert chances == sorted(chances, reverse=True)
    assert state.to_json() == before
    assert (
        len({option.text.partition(" and fires")[0].rstrip(".") for option in advice.options}) == 4
    )
    for option in advice.options:
        assert option.actions[0] in map(state.action_name, state.legal_actions())
        assert option.text in str(advice)


@pytest.mark.parametrize("adviser", ["mcts", "zero"])
def test_it_takes_the_objective_that_wins_the_game(skirmish, adviser):
    objective = skirmish.new_state().objectives[0]
    x, y = objective.position
    units = {
        "blue:1st Squad": {"at": (x, y - 8)},
        "red:MMG team": {"at": (35, 35), "order": "down"},
    }
    state = skirmish.position(units, turn=7, to_move="blue", others="lost")
    best = ortona.advise(state, adviser=adviser, samples=8).options[0]
    assert (best.order, best.chance) in {("run", 1), ("advance", 1)}


def test_the_command_gives_words_json_and_a_picture(cli, data, tmp_path):
    arguments = ["advise", data / "position.toml", "--samples", 8, "--count", 3]
    assert "Blue's winning chances" in cli(*arguments, "--svg", tmp_path / "advice.svg")
    assert ElementTree.parse(tmp_path / "advice.svg").getroot().tag.endswith("svg")
    assert len(cli(*arguments, "--json")["options"]) == 3
    assert "advice needs a position" in cli("advise", "skirmish", code=2)
    assert "is not red's" in cli(*arguments, "--side", "red", code=2)
    assert "an agent that searches" in cli(*arguments, "--adviser", "greedy", code=2)


def share_destroyed(state, action, unit, trials=3000):
    """Plays it out, with every reaction declined."""
    destroyed = 0
    for seed in range(trials):
        after, dice = state.copy(), ortona.Dice(seed)
        after.step(action, dice)
        while after.choice in {"go_down", "defensive_fire", "ambush", "casualty"}:
            after.step(after.legal_actions()[0] if after.choice == "casualty" else "no", dice)
        destroyed += after.unit(unit).figures == 0
    return destroyed / trials


@pytest.mark.parametrize("order", ["fire", "run"])
def test_a_forecast_agrees_with_play(skirmish, order):
    units = {
        "blue:1st Squad": {"at": (5, 3), "figures": 5},
        "blue:2nd Squad": {"at": (33, 3)},
        "red:1st Gruppe": {"at": (13, 3), "figures": 2 if order == "fire" else 5},
        "red:2nd Gruppe": {"at": (17, 3)},
    }
    state = skirmish.position(units, turn=2, to_move="blue", others="lost")
    for action in ("blue:1st Squad", order):
        state.step(action, ortona.Dice(rolls=[]))
    action = state._action_id("red:1st Gruppe")
    if order == "fire":
        chance = _core.forecast(state._native, action)["odds"]["p_destroyed"]
    else:
        chance = _core.assault_forecast(state._native, action)["p_defenders_lost"]
    assert 0.1 < chance < 0.9
    assert share_destroyed(state, action, "red:1st Gruppe") == pytest.approx(chance, abs=0.03)


@pytest.mark.parametrize("scenario", ["ortona", "armour"])
def test_every_refused_order_and_enemy_has_a_reason(scenario, random_states):
    asked = 0
    for state in random_states(ortona.load(scenario), 1):
        names = {
            "order": ["fire", "advance", "run", "ambush", "rally", "down"],
            "target": [it.id for it in state.units if it.side != state.to_move],
        }.get(state.choice, [])
        for action in set(map(state._action_id, names)) - set(state.legal_actions()):
            assert _core.why_not(state._native, action).endswith(".")
            asked += 1
    assert asked > 100


def test_the_modifiers_of_each_roll_add_up():
    events = ortona.record("tactician", "greedy", "village", seed=1).events
    salvos = [it for it in events if it["event"] == "salvo" and it.get("modifiers")]
    tests = [it for it in events if it["event"] == "test" and it.get("modifiers")]
    assert salvos
    assert tests
    for salvo in salvos:
        assert salvo["base"] - sum(salvo["modifiers"].values()) == salvo["needed"]
    for test in tests:
        assert test["base"] + sum(test["modifiers"].values()) == test["needed"]
