import json
import pickle
import re

import pytest

import ortona

DUEL = {"blue:1st Squad": {"at": (17, 11)}, "red:1st Gruppe": {"at": (17, 25)}}


def units_of(state):
    return {unit.id: unit for unit in state.units}


def play_out(state):
    agent, dice = ortona.agent("tactician"), ortona.Dice(seed=1)
    while not state.is_over:
        state.step(agent.act(state), dice)
    return state


def test_a_file_gives_places_losses_pins_orders_bag_and_turn(data):
    state = ortona.load(data / "position.toml").new_state()
    units = units_of(state)
    assert (state.turn, state.to_move, state.choice, state.bag) == (4, 0, "unit", (1, 2))
    assert list(map(state.action_name, state.legal_actions())) == [
        "blue:1st Squad",
        "blue:2nd Squad",
    ]
    squad = units["blue:1st Squad"]
    assert (squad.position, squad.figures, squad.pins, squad.order) == ((23, 17), 7, 1, None)
    assert dict(units["blue:2nd Squad"].weapons) == {"automatic_rifle": 1, "rifle": 5}
    assert units["blue:MMG team"].figures == 0
    assert units["red:Second lieutenant"].places == (("Farmhouse/2", 2),)
    assert "panzerfaust" not in dict(units["red:1st Gruppe"].weapons)
    assert units["red:2nd Gruppe"].order == "ambush"
    assert units["red:MMG team"].facing == "south_west"


def test_the_works_of_a_position_count_in_play(data):
    state = ortona.load(data / "position.toml").new_state()
    dice, events = ortona.Dice(rolls=[4] * 80), []
    for action in ["blue:1st Squad", "run", "red:1st Gruppe"]:
        state.step(action, dice, events=events)
    while state.choice in {"defensive_fire", "ambush"}:
        state.step("no", dice, events=events)
    assert [event["first"] for event in events if event["event"] == "room_assault"] == ["defenders"]


def test_matches_replays_and_pickles_play_on_from_it(data):
    game = ortona.load(data / "position.toml")
    assert ortona.match("tactician", "random", game, games=10).events["turn"] <= 10 * 3
    states = list(ortona.record("tactician", "greedy", game).states())
    assert states[0] == game.new_state()
    assert states[-1].is_over
    assert pickle.loads(pickle.dumps(game)).new_state() == game.new_state()


def test_one_built_in_python_plays_on(skirmish):
    state = skirmish.position(DUEL, turn=6, others="lost")
    assert (state.choice, state.bag) == ("begin", (1, 1))
    assert skirmish.state_from_json(state.to_json()) == state
    assert play_out(state).turn in {6, 7}


def test_a_squad_too_big_for_its_room_spills_over_or_is_placed_by_hand():
    game = ortona.load("village")
    inn = {"blue:1st Squad": {"at": "Church/1a"}, "red:1st Gruppe": {"at": (3, 45)}}
    spilled = units_of(game.position(inn, others="lost"))["blue:1st Squad"]
    assert spilled.places == (("Church/1a", 10),)
    inn["blue:1st Squad"] = {"at": "Bakery/1", "detached": [{"at": (30, 20.75), "figures": 3}]}
    assert units_of(game.position(inn, others="lost"))["blue:1st Squad"].places == (
        ("Bakery/1", 7),
        ("30,20.75", 3),
    )
    town = {"blue:Assault pioneers": {"at": "Cavour 1/1a"}, "red:Pioneers": {"at": (25, 39)}}
    town["blue:1 Section"] = {"at": "Cavour 1/1a", "figures": 3}
    shared = units_of(ortona.load("ortona").position(town, others="lost"))
    assert shared["blue:1 Section"].places == (("Cavour 1/1a", 3),)
    assert shared["blue:Assault pioneers"].places[0] == ("Cavour 1/1a", 5)


def test_terrain_tokens_and_passengers():
    game = ortona.load("barrage")
    units = {
        "blue:Field battery": {"at": (35, 5), "aim": 2, "indirect": True},
        "red:1st Gruppe": {"at": (31, 19)},
    }
    state = game.position(
        units,
        others="lost",
        to_move="blue",
        ruined=["Cottage"],
        worn=[{"building": "Mill", "level": 1}, {"feature": 2, "level": 0}],
        tokens=[{"type": "blast", "at": (31, 19), "unit": "blue:Field battery"}],
    )
    stored = json.loads(state.to_json())
    assert (stored["ruined"], len(stored["worn"])) == (["Cottage"], 2)
    events = []
    for action in ["blue:Field battery", "fire", "shell", "no"]:
        state.step(action, ortona.Dice(seed=1), events=events)
    assert [event["spot"] for event in events if event["event"] == "gun"] == ["31,19"]

    riding = {"blue:Truck": {"at": (35, 9)}, "blue:SMG squad": {}, "red:Tiger": {"at": (39, 41)}}
    state = ortona.load("armour").position(riding, others="lost")
    assert units_of(state)["blue:SMG squad"].aboard == "blue:Truck"
    assert play_out(state).is_over


@pytest.mark.parametrize(
    ("squad", "keys", "cause"),
    [
        ({"at": (17, 25)}, {}, "are both at 17,25"),
        ({"at": (99, 1)}, {}, "off the table"),
        ({"at": "Farmhous/1"}, {}, 'did you mean "Farmhouse/1"'),
        ({"at": (13, 11), "storey": 3}, {}, "from 1 to 2"),
        ({"at": "Stable/1"}, {"burning": ["Stable"]}, "cannot stand at Stable/1"),
        ({"at": (1, 1), "figures": 40}, {}, "from 1 to 9"),
        ({"at": (1, 1), "pins": 9}, {}, "from 0 to 8"),
        ({"at": (1, 1), "dead": ["officer"]}, {}, "cannot lose this figure"),
        ({"at": (1, 1), "pin": 1}, {}, 'did you mean "pins"'),
        ({"at": (1, 1), "detached": [{"at": (9, 1), "figures": 2}]}, {}, "out of formation"),
        ({"aboard": "red:1st Gruppe"}, {}, "cannot carry"),
        ({"status": "exited"}, {}, "only the attacker in an envelopment"),
        ({"status": "lost"}, {}, "blue has no units left"),
        ({}, {}, "has no place"),
        ({"at": (1, 1)}, {"turn": 8}, "from 1 to 7"),
        ({"at": (1, 1)}, {"bag": [2, 1]}, "make a bag of [1, 1]"),
        ({"at": (1, 1), "order": "run"}, {"to_move": "blue"}, "no die to draw"),
        ({"at": (1, 1)}, {"breaches": ["Stable/1 north door"]}, "only a wall"),
        ({"at": (1, 1)}, {"barricades": ["Stable/1 north wall"]}, "is whole"),
        (
            {"at": (1, 1)},
            {"tokens": [{"type": "blast", "at": (5, 5), "unit": "blue:1st Squad"}]},
            "has no ordnance",
        ),
    ],
)
def test_what_the_rules_could_not_lead_to_is_refused(skirmish, squad, keys, cause):
    with pytest.raises(ortona.InputError, match=re.escape(cause)):
        skirmish.position(DUEL | {"blue:1st Squad": squad}, others="lost", **keys)


def test_a_mistake_in_a_file_has_its_line(data, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text((data / "position.toml").read_text().replace("[7, 21]", "[23, 17]"))
    with pytest.raises(ortona.InputError, match=r"mine\.toml:12: .*are both at 23,17"):
        ortona.load(path)
