import itertools

import pytest

import ortona
from ortona import _core
from ortona._render.commentary import _DESCRIPTIONS

SQUAD = "blue:1st Squad"
# The tests of each of these rules have the tactician bring its events about.
LATER = {
    *("snap", "late_fire", "new_leader", "green", "cover_saves", "smoke_barrage", "move_barrage"),
    *("air_strike", "aircraft", "hold_fire", "flak", "strafing", "arrival", "found", "bombardment"),
    *("marker_dropped", "demolition", "objective_taken", "objectives_rolled", "under_bombardment"),
    *("base_placed", "mines", "wire_cut", "mines_cleared"),
}


def told(kind, **fields):
    (line,) = ortona.commentary([{"event": kind, "unit": SQUAD, **fields}])
    return line.strip()


def test_every_kind_of_event_but_the_dice_has_words():
    unworded = {kind for kind, sentence in _core.event_sentences().items() if not sentence}
    assert unworded - set(_DESCRIPTIONS) <= {"roll", "draw"}


def test_tacticians_bring_about_the_events_of_third_editions_shooting(data, never_told):
    game = ortona.load(data / "zoo_third_edition.toml")
    assert not never_told(game, {"cover_saves", "splash", "turret_jam"})


def test_every_kind_of_first_editions_events_is_told_in_play(data):
    likelier = {"ranging.first": 2, "weapon.flamethrower.range": 24}
    others = {
        "artillery": "tokens",
        "morale": "sixths",
        "casualties": "volley",
        "tokens.bombard": 2,
    }
    games = [
        ortona.load(data / "zoo.toml", rules=likelier | {"morale": "tenths"}),
        ortona.load(data / "zoo.toml", rules=likelier | others),
        ortona.load("ortona", rules=likelier),
        ortona.load("generated:4", rules=others),
    ]
    unworded = {kind for kind, sentence in _core.event_sentences().items() if not sentence} - LATER
    for seed, game in itertools.product(range(150), games):
        replay = ortona.record("greedy", ("random", "tactician")[seed % 2], game, seed=seed)
        unworded -= {event["event"] for event in replay.events if ortona.commentary([event])}
        if seed >= 10 and unworded == {"roll", "draw"}:
            break
    assert unworded == {"roll", "draw"}


@pytest.mark.parametrize(
    ("kind", "key", "values", "fields"),
    [
        (
            "order",
            "reason",
            "given failed_test reaction ambush defensive_fire fubar kept fall_back halted"
            " resumed escape",
            {"order": "advance"},
        ),
        (
            "move",
            "manner",
            "advance run enter reverse flee halt close regroup evade board exit fall_back",
            {"from": "1,1", "to": "5,1"},
        ),
        (
            "destroyed",
            "fate",
            "killed broken routed knocked_out abandoned overwhelmed crushed buried"
            " withdrawn exited cut_off",
            {},
        ),
        ("green", "result", "fright no_change regular", {}),
        ("token", "token", "blast smoke gas barrage", {"x": 1, "y": 1}),
        ("barrage", "timing", "astray late on_time", {"x": 1, "y": 1}),
        ("room_assault", "first", "attackers both defenders", {"spot": "Inn/1a"}),
    ],
    ids=["reason", "manner", "fate", "blooding", "token", "timing", "initiative"],
)
def test_each_variety_of_an_event_reads_differently(kind, key, values, fields):
    lines = {told(kind, **fields, **{key: value}) for value in values.split()}
    assert len(lines) == len(values.split())


@pytest.mark.parametrize(
    ("spot", "words"),
    [
        ("13,7.25", "at (13, 7.25)"),
        ("Barn/1", "in Barn (ground floor)"),
        ("Inn/2b", "in Inn (storey 2, room b)"),
        ("Via Roma 3/5/1 back kitchen", "in Via Roma 3/5 (ground floor, back kitchen)"),
    ],
)
def test_places_are_put_in_words(spot, words):
    assert told("deploy", spot=spot) == f"Blue 1st Squad deploys {words}."


@pytest.mark.parametrize(
    ("opening", "words"),
    [
        ("Inn/2b north window", "the north window of Inn (storey 2, room b)"),
        ("Inn/2b north window 2", "the north window of Inn (storey 2, room b)"),
        ("Inn/1 west hall stairs", "the stairs of Inn (ground floor, west hall)"),
    ],
)
def test_openings_are_put_in_words(opening, words):
    assert told("barricade", opening=opening) == f"Blue 1st Squad barricades {words}."


def test_a_strung_out_unit_takes_one_line():
    places = {"Inn/1b": 4, "Inn/1a": 2, "40,20.75": 1}
    events = [
        {"event": "group", "unit": SQUAD, "spot": spot, "figures": figures}
        for spot, figures in places.items()
    ]
    assert [line.strip() for line in ortona.commentary(events)] == [
        "It has 4 men in Inn (ground floor, room b), 2 in Inn (ground floor, room a)"
        " and 1 at (40, 20.75)."
    ]


def test_bombardment_tells_a_building_from_a_feature():
    assert told("bombard", terrain="wall", feature=3, level=1, left=0) == "The wall is blown away."
    assert told("bombard", terrain="Inn", level=3, left=2).endswith("down to medium cover.")
    assert told("bombard", terrain="Inn", level=3, left=3) == "Inn stands up to the shelling."
