"""The missions of the later editions, as a user meets them."""

import itertools
import json

import pytest

import ortona
from ortona import _core
from ortona._base.arguments import CONFIGS

MISSIONS = _core.shipped(CONFIGS, "mission")
RELEASED = {"attrition", "objectives", "point_defence", "envelopment"}
LATER = sorted(set(MISSIONS) - RELEASED)
RIFLES = {"figures": [{"count": 5, "weapon": "rifle"}]}
FIELD = {"width": 48, "depth": 48}


def on_a_field(mission, rules="second_edition", table=FIELD):
    army = {"units": [RIFLES | {"name": "A"}, RIFLES | {"name": "B"}]}
    return ortona.load({"map": table, "armies": [army, army], "rules": rules, "mission": mission})


def played(game, seed=1, agent="tactician"):
    """Each state of a game, and the events that led to it."""
    state, dice, player = game.new_state(), ortona.Dice(seed), ortona.agent(agent, seed=seed)
    while not state.is_over:
        events = []
        state.step(player.act(state), dice, events=events)
        yield state, events


@pytest.mark.parametrize("mission", LATER)
def test_each_mission_plays_is_told_and_is_stored_at_every_decision(mission):
    rules = "third_edition" if mission in {"seek_and_destroy", "breakthrough"} else "second_edition"
    game = ortona.load("skirmish", rules=rules, mission={"extend": mission, "attacker": "red"})
    lines = []
    for state, events in played(game):
        assert game.state_from_json(state.to_json()) == state
        lines += ortona.commentary(events)
    assert "Turn 1" in lines
    assert not any("{" in line for line in lines)


@pytest.mark.parametrize("table", _core.shipped(CONFIGS, "map"))
def test_each_mission_loads_on_each_map(table):
    for mission in LATER:
        assert ortona.load("skirmish", map=table, mission=mission).new_state().choice == "begin"


@pytest.mark.parametrize(
    ("zones", "deployment"), [("long_edges", "fog_of_war"), ("quarters", "prepared_positions")]
)
def test_a_third_edition_battle_is_named_on_the_command_line(cli, zones, deployment):
    chosen = ("--mission", "key_positions", "--zones", zones, "--deployment", deployment)
    arguments = ("--scenario", "skirmish", "--rules", "third_edition", "--games", "2", "--json")
    report = cli("match", "random", "greedy", *arguments, *chosen)
    battle = {"victory": "key_positions", "zones": zones, "deployment": deployment, "turns": 6}
    assert (
        report["setup_hash"]
        == ortona.load(
            "skirmish", rules="third_edition", mission={"extend": "key_positions", **battle}
        ).setup_hash
    )


def test_a_mission_of_the_users_own_is_played_from_its_file(tmp_path):
    path = tmp_path / "raid.toml"
    path.write_text("""
        kind = "mission"
        version = 1
        name = "raid"
        attacker = "red"
        objectives = [{ name = "Well", at = ["25%", "50% + 6"] }]

        [victory]
        aim = "Raid: blow up the depot."
        attacker = { base = 5, objective = 1 }
        defender = { kill = 1, objective = 1 }

        [zones]
        attacker = { edge = "west", points = [[0, 0], [12, 0], [0, "100%"]] }
        defender = { edge = "east", rect = ["100% - 16", 0, 16, "100%"] }

        [deployment]
        attacker = { reserves = [50, 50] }
    """)
    game = on_a_field(path)
    assert [(it.name, it.position) for it in game.new_state().objectives] == [("Well", (12, 30))]
    events = [event for _, happened in played(game) for event in happened]
    places = {
        it["unit"]: tuple(map(float, it["spot"].split(",")))
        for it in events
        if it["event"] == "deploy"
    }
    assert [it["side"] for it in events if it["event"] == "base_placed"] == ["blue"]
    assert len(places) == 3
    for unit, (x, y) in places.items():  # For red as the attacker, the zones are turned round.
        assert x <= 16 if unit.startswith("blue") else (48 - x) / 12 + (48 - y) / 48 <= 1


def test_a_users_victory_takes_nothing_from_a_shipped_one_of_its_name():
    own = {"victory": {"breakthrough": {"aim": "Mine.", "attacker": {"kill": 2}}}}
    game = on_a_field({"victory": "breakthrough"}, rules=own)
    units = {"blue:A": {"at": (5, 45)}, "red:A": {"at": (41, 3)}}
    assert game.position(units, others="lost").victory_points == (2, 0)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"zones": "quartres"}, 'did you mean "quarters"'),
        ({"deployment": "fog"}, "unknown deployment"),
        ({"deployment": {"both": {"reserves": [60, 50]}}}, "reserves"),
        ({"zones": {"both": {"edge": "south"}}}, "exactly one of rect, points and radius"),
        ({"zones": {"both": {"edge": "south", "rect": [0, 0, "half", 12]}}}, "a share of the"),
        ({"zones": {"both": {"edge": "south", "rect": [0, 0, "nan%", 12]}}}, "a share of the"),
        ({"zones": {"both": {"edge": "south", "rect": [60, 0, 5, 5]}}}, "none of the table"),
        ({"zones": {"attacker": {"edge": "south", "radius": 5}}}, "defender"),
        ({"objectives": [{"at": [60, 6]}]}, "off the table"),
        ({"objectives": "scattered"}, "their count"),
        ({"turns": 29, "extra_turns": 2}, "turns"),
        ({"victory": {"aim": "a", "both": {"kill": 1}, "objectives": "scattered", "count": "2D6"}},
         "1 to 7 objectives"),
    ],
)  # fmt: skip
def test_a_mistake_in_a_mission_is_named(changes, message):
    with pytest.raises(ortona.InputError, match=message):
        on_a_field({"victory": "attrition"} | changes)


def test_a_manhunt_needs_somebody_to_hunt():
    tanks = {"units": [{"type": "tracked", "armour": 8}]}
    with pytest.raises(ortona.InputError, match="has no infantry"):
        ortona.load("skirmish", armies=[{"units": [RIFLES]}, tanks], mission="manhunt")


def test_a_position_gives_the_marker_its_place_or_its_carrier():
    game = on_a_field("top_secret")
    units = {"blue:A": {"at": (11, 11)}, "red:A": {"at": (41, 41)}}

    def markers(state):
        return [it["at"] for it in json.loads(state.to_json())["tokens"]]

    assert markers(game.position(units, others="lost")) == [[24, 24]]
    moved = [{"type": "marker", "at": [9, 31]}]
    assert markers(game.position(units, others="lost", tokens=moved)) == [[9, 31]]
    units["blue:A"]["statuses"] = ["carries_marker"]
    state = game.position(units, others="lost", to_move="blue")
    assert markers(state) == []
    for action in ("blue:A", "run", "exit"):
        state.step(action, ortona.Dice(1))
    assert state.returns == (1, -1)
    units["red:A"]["statuses"] = ["carries_marker"]
    with pytest.raises(ortona.InputError, match="cannot have the marker"):
        game.position(units, others="lost")


def test_a_position_says_which_key_positions_are_in_play_and_taken():
    game = on_a_field("key_positions", "third_edition")
    progress = {"removed": ["Objective 1"], "red": {"taken": ["Objective 2", "Objective 3"]}}
    units = {"blue:A": {"at": (1, 1)}, "red:A": {"at": (47, 47)}}
    state = game.position(units, others="lost", progress=progress)
    assert state.victory_points == (0, 2)
    assert [it.name for it in state.objectives] == [f"Objective {n}" for n in range(2, 8)]


def test_the_tactician_brings_about_every_event_of_the_missions():
    wanted = {
        "demolition": {"base_placed", "demolition", "arrival", "outflank"},
        "top_secret": {"marker_taken", "marker_dropped", "marker_carried_off"},
        "manhunt": {"capture"},
        "key_positions": {"objectives_rolled", "objective_taken"},
        "seek_and_destroy": {"hide", "found", "bombardment", "under_bombardment"},
    }
    for mission, missing in wanted.items():
        game = ortona.load("village", rules="third_edition", mission=mission)
        for seed in itertools.takewhile(lambda _, left=missing: left, range(40)):
            missing -= {event["event"] for _, events in played(game, seed) for event in events}
        assert not missing
