from pathlib import Path

import pytest

import ortona

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("scenario", "kinds"),
    [
        ("ortona", "mouse_hole breach barricade room_assault back_blast spread"),
        ("barrage", "drift fall_back bombard bail_out adjust aim barrage"),
        ("armour", "dismount escape"),
        ("mollwitz", "volley loss_test officer_lost"),
        ("guadalcanal", "hide found bombardment air_strike cover_saves snap"),
        ("bridgehead", "dismount air_strike cover_saves snap"),
    ],
)
def test_tacticians_use_the_rules_that_a_scenario_is_about(scenario, kinds):
    events = ortona.match("tactician", "tactician", scenario, games=100, seed=1).events
    assert [kind for kind in kinds.split() if events[kind] == 0] == []


@pytest.mark.parametrize("scenario", ortona.scenarios())
def test_each_has_a_picture_in_the_docs(scenario):
    assert f"pictures/{scenario}.svg" in (DOCS / "scenarios.md").read_text()
    assert ortona.load(scenario).name in (DOCS / "pictures" / f"{scenario}.svg").read_text()


@pytest.mark.parametrize("army", ["us", "british", "canadian", "german", "soviet"])
def test_each_nation_has_a_standard_platoon(army):
    units = [unit for unit in ortona.load(armies=(army, army)).new_state().units if unit.side == 0]
    assert 900 <= sum(unit.points for unit in units) <= 1050
    assert 10 <= sum(unit.has_die for unit in units) <= 13


@pytest.mark.parametrize("agent", ["greedy", "mcts:sims=4", "policy"])
@pytest.mark.parametrize("scenario", ["ortona", "barrage", "armour"])
def test_every_agent_plays_them_to_the_end(agent, scenario):
    assert ortona.match(agent, "random", scenario, games=2).losses == 0
