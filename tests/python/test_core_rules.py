"""A ruleset's own victories, abilities and stages of attack, from Python."""

import json

import pytest

import ortona
from ortona._model.game import restore
from ortona._web.play import saved

RACE = {"aim": "Race: get across the table.", "both": {"zone": 1, "exit": 2, "objective": 1}}
SCOUTS = {
    "effects": [
        {"on": "targeted", "choice": "escape", "uses": 1},
        {"on": "ordered", "choice": "regroup", "amount": 3},
        {"on": "targeted", "choice": "go_down"},
        {"on": "deploy", "inches": 6},
        {"on": "order", "forbid": "run", "when": {"pinned": True}},
        {"on": "range", "inches": -4},
        {"on": "pins", "extra_pins": 1},
        {"roll": "save", "modifier": -1, "aura": 12, "affects": "enemies"},
    ]
}


def with_rules(rules, **parts):
    return ortona.load({"extend": "skirmish", "rules": rules, **parts})


@pytest.mark.parametrize("agent", ["random", "greedy", "tactician", "mcts:sims=8"])
def test_agents_play_a_game_with_every_trigger_and_its_own_victory(agent):
    rules = {"victory": {"race": RACE}, "trait": {"scouts": SCOUTS}, "traits": ["scouts"]}
    game = with_rules(rules, mission={"victory": "race"})
    choices = set()
    for seed in range(3):
        for state in ortona.record(agent, "tactician", game, seed=seed).states():
            assert game.state_from_json(state.to_json()) == state
            choices.add(state.choice)
        assert state.is_over
    assert {"escape", "regroup"} <= choices


def test_the_page_shows_the_aim_of_ones_own_victory():
    game = with_rules({"victory": {"race": RACE}}, mission={"victory": "race"})
    assert RACE["aim"] in ortona.record("random", "random", game).to_html(adviser="mcts:sims=4")


@pytest.mark.parametrize("victory", ["attrition", "objectives", "point_defence", "envelopment"])
def test_an_older_replay_gets_the_facts_of_its_victory(victory):
    game = with_rules({}, mission={"victory": victory, "attacker": "red"})
    stored = ortona.record("random", "random", game)._data
    newer = ("aim", "has_attacker", "seeks_far_zone")
    facts = {key: value for key, value in stored["facts"].items() if key not in newer}
    older = stored | {"version": 1, "facts": facts}
    assert saved.read(json.dumps(older), "replay", {}).header["facts"] == stored["facts"]


def test_a_stored_scenario_gets_the_core_rules_that_it_lacks():
    game = ortona.load("skirmish")
    stored = json.loads(game._native.expanded)
    for key in ("attack", "victory"):
        del stored["rules"][key]
    for name in ("sniper", "recce", "slow"):
        del stored["rules"]["ability"][name]
    del stored["rules"]["movement"]["slow"]
    assert restore(json.dumps(stored))._native.expanded == game._native.expanded


def own(**trait):
    return {"trait": {"own": trait}}


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"attack": {"troops": ["damge"]}}, 'unknown stage "damge"; did you mean "damage"'),
        ({"attack": {"troops": ["save", "save"]}}, "listed twice"),
        ({"attack": {"troops": ["exceptional", "damage"]}}, "comes after a roll"),
        ({"attack": {"troops": ["faces"]}}, "does not belong in this list"),
        ({"attack": {"volley": ["faces", "damage", "exceptional"]}}, "cannot go with faces"),
        ({"attack": {"armour": ["penetration", "save"]}}, "end with penetration"),
        ({"attack": {"armor": ["penetration"]}}, 'did you mean "armour"'),
        ({"victory": {"own": {"aim": "Win."}}}, "nobody can score"),
        ({"victory": {"own": {"both": {"kill": 1}}}}, 'missing key "aim"'),
        ({"victory": {"attrition": {"both": {"kills": 1}}}}, 'did you mean "kill"'),
        ({"victory": {"attrition": {"lead": "mission.lead"}}}, "not a ruleset key"),
        ({"victory": {"attrition": {"defender_holds_the_rest": True}}}, "there is no defender"),
        ({"ability": {"slow": {"run": 99}}}, "from 0 to 48 inches"),
        (own(on="targetted", choice="escape"), 'did you mean "targeted"'),
        (own(on="targeted", choice="facing"), "cannot be offered"),
        (own(on="ordered", choice="escape"), "cannot be offered at the trigger ordered"),
        (own(on="targeted", choice="escape", uses=0), "from 1 to 99"),
        (own(on="move", roll="hit"), "not both"),
        (own(on="deploy"), 'missing key "inches"'),
        (own(on="deploy", inches=6, when={"pinned": True}), "does not apply to the trigger deploy"),
        (own(on="order", forbid="down"), "can always be ordered Down"),
        (own(roll="hit", uses=1), 'unknown key "uses"'),
        (own(roll="hit", when={"immobilised": True}), "does not apply to the roll hit"),
        (own(roll="hit", pick_casualties=True), "only with the roll damage"),
        (own(roll="save", modifier=1, aura=6, affects="enemies"), "only a negative modifier"),
        (
            own(effects=[{"on": "targeted", "choice": "escape", "uses": 1}] * 2)
            | {"traits": ["own"]},
            "only one effect with limited uses",
        ),
        (
            own(effects=[{"on": "targeted", "choice": "escape"}] * 4) | {"traits": ["own"]},
            "3 effects that offer a choice",
        ),
    ],
)
def test_bad_rules_are_refused(rules, cause):
    with pytest.raises(ortona.InputError, match=cause):
        with_rules(rules)
