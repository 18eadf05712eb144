import itertools
import re
from xml.etree import ElementTree as ET

import pytest

import ortona

SVG = "{http://www.w3.org/2000/svg}"
ARMY = {
    "name": "Company",
    "units": [
        {"from": "rifle_squad", "name": "Squad", "count": 2},
        {"from": "mmg_team", "name": "MMG"},
        {"from": "medium_howitzer", "name": "Gun"},
        {"from": "observer", "name": "Observer"},
        {"from": "truck", "name": "Truck"},
    ],
}
ENEMY = {"name": "Enemy", "units": [{"from": "rifle_squad", "name": "Foe"}]}


def words(state):
    return {element.text for element in ET.fromstring(state.to_svg()).iter()}


def place_of(state, tooltip):
    """Where the counter is whose tooltip starts so, in inches east and north."""
    (group,) = (
        group
        for group in ET.fromstring(state.to_svg()).iter(f"{SVG}g")
        if group.findtext(f"{SVG}title", "").startswith(tooltip)
    )
    x, y = re.match(r"translate\((\S+) (\S+?)\)", group.get("transform")).groups()
    return float(x), -float(y)


def position(units=None, *, mission=None, **keys):
    rules = {"artillery": "tokens"}
    game = ortona.load("village", armies=(ARMY, ENEMY), rules=rules, mission=mission)
    placed = {"blue:Gun": {"at": (31, 5)}, "red:Foe": {"at": (35, 45)}} | (units or {})
    return game.position(placed, others="lost", **keys)


def town():
    """25 terraced houses of 2 to 4 storeys."""
    houses = [
        {"rect": [6 + 4 * house, 2 + 9 * row, 4, 6], "storeys": 2 + (row + house) % 3}
        for row, house in itertools.product(range(5), range(5))
    ]
    table = {"extend": "village", "buildings": houses, "terrain": []}
    return ortona.load("village", map=table, armies=(ARMY, ENEMY))


def test_a_new_game_shows_every_room_the_zones_and_the_waiting_units():
    shown = words(ortona.load("village").new_state())
    assert {"Inn/1a", "Inn/2b", "Church/2a", "Storey 2", "door", "window", "stairs"} <= shown
    assert {"blue's zone", "red's zone", "1st Squad"} <= shown
    assert "Drift (D10)" not in shown


def test_only_an_envelopment_shows_a_zone_during_play():
    zones = {"blue's zone", "red's zone"}
    assert not zones & words(position())
    assert zones & words(position(mission="envelopment")) == {"red's zone"}


def test_what_has_happened_to_the_terrain_is_shown():
    state = position(
        breaches=["Inn/2a east wall"],
        barricades=["Inn/1a north door"],
        burning=["Barn"],
        ruined=["Church"],
        worn=[
            {"building": "Granary", "level": 0},
            {"building": "Millhouse", "level": 1},
            {"feature": 3, "level": 0},
            {"feature": 13, "level": 1},
        ],
    )
    assert {
        "Inn/2a east wall: breached",
        "Inn/1a north door: barricaded",
        "Barn: timber, storeys: 1, burning",
        "ruins of Church",
        "ruins of Granary, blown away",
        "Millhouse: stone, storeys: 1, worn to cover 1",
        "woods, blown away",
        "wall, worn to cover 1",
    } <= words(state)
    assert not {"Church/1a", "Church/2a"} & words(state)


def test_tokens_and_the_compass_are_shown():
    tokens = [
        {"type": kind, "at": (21, 21), "unit": "blue:Gun"} for kind in ("blast", "smoke", "gas")
    ] + [{"type": "barrage", "at": (50, 30), "unit": "blue:Observer"}]
    state = position({"blue:Gun": {"at": (31, 5), "aim": 2}}, tokens=tokens)
    assert {'blast token of Gun, 2" in radius', "smoke", "gas", "barrage"} <= words(state)
    assert {"aim tokens: 2", "Drift (D10)", "north, for drift"} <= words(state)


def test_each_part_of_a_unit_is_in_its_own_room():
    detached = [{"at": "Inn/1b", "figures": 1}, {"at": "Inn/2a", "figures": 2}]
    state = position({"blue:Squad": {"at": "Inn/1a", "detached": detached}})
    assert place_of(state, "Squad: regular") == pytest.approx((40, 17), abs=0.5)
    assert place_of(state, "Squad: 1 at Inn/1b") == pytest.approx((44, 17), abs=0.5)
    assert place_of(state, "Squad: 2 at Inn/2a")[1] < 0
    assert {"7", "Squad (10)", "blue has men on storey 2 of Inn"} <= words(state)


def test_units_that_share_a_room_stand_apart_inside_it():
    state = position({"blue:MMG": {"at": "Inn/1a"}, "blue:Observer": {"at": "Inn/1a"}})
    places = [place_of(state, name) for name in ("MMG:", "Observer:")]
    assert all(38 < x < 42 and 14 < y < 20 for x, y in places)
    assert abs(places[0][1] - places[1][1]) > 2


def test_passengers_are_shown_with_their_transport():
    state = position({"blue:Truck": {"at": (37, 9)}, "blue:Squad": {"aboard": "blue:Truck"}})
    assert {"Truck + Squad", "men aboard: 10"} <= words(state)


def test_a_town_is_small_and_shows_only_the_storeys_in_use_during_play():
    def upstairs(state):
        return {text for text in words(state) if re.fullmatch(r"House.*/[2-4]\w?", text or "")}

    game = town()
    assert len(upstairs(game.new_state())) >= 49
    assert len(game.new_state().to_svg()) < 120_000
    units = {"blue:MMG": {"at": (8, 4), "storey": 2}, "red:Foe": {"at": (61, 41)}}
    assert {name[:7] for name in upstairs(game.position(units, others="lost"))} == {"House/2"}


@pytest.mark.parametrize(
    "rules", [{"artillery": "tokens"}, {"buildings": "storeys"}], ids=["tokens", "storeys"]
)
def test_any_moment_of_a_game_can_be_drawn(data, random_states, rules):
    game = ortona.load(data / "zoo.toml", rules=rules, mission="envelopment")
    for state in itertools.islice(random_states(game, 1), 0, None, 5):
        picture = state.to_svg()
        assert all(unit.name in picture for unit in state.units)


def test_names_of_buildings_and_rules_stay_text():
    name = "<b>&amp;</b>"
    table = {"buildings": [{"name": name, "rect": [4, 4, 8, 6], "storeys": 2}]}
    game = ortona.load({"extend": "skirmish", "map": table, "unmodelled": [name]})
    assert {name, f"{name} (2)", f"Not modelled: {name}"} <= words(game.new_state())


def test_each_kind_of_unit_has_its_own_symbol():
    symbols = {
        "second_lieutenant": "officer",
        "sniper_team": "sniper",
        "bazooka_team": "anti_tank",
        "light_mortar": "mortar",
        "mmg_team": "machine_gun",
        "flamethrower_team": "flamethrower",
        "medic": "medic",
        "observer": "observer",
        "rifle_squad": "squad",
        "medium_at_gun": "gun",
        "medium_howitzer": "howitzer",
        "sherman": "tank",
        "truck": "transport",
    }
    army = {"units": [{"from": it} for it in symbols]}
    state = ortona.load("village", armies=(army, ENEMY)).new_state()
    assert [it.symbol for it in state.units[:-1]] == list(symbols.values())
    drawn = ET.fromstring(state.to_svg()).iterfind(f".//{SVG}g[@data-symbol]")
    signs = {tuple(it.get("d") for it in group) for group in drawn}
    assert len(signs) > len(symbols)  # The enemy's squad has another shape.


def circles(state, shows):
    found = ET.fromstring(state.to_svg()).iterfind(f".//{SVG}circle[@data-shows='{shows}']")
    return sorted(float(circle.get("r")) for circle in found)


def test_footprints_are_drawn_only_where_the_rules_have_them():
    # The least of them is in the key.
    assert circles(position(), "footprint") == [0.7, 1.5, 2]
    points = ortona.load("village", armies=(ARMY, ENEMY), rules={"footprints": False})
    units = {"blue:Gun": {"at": (31, 5)}, "red:Foe": {"at": (35, 45)}}
    assert circles(points.position(units, others="lost"), "footprint") == []


def test_wrecks_tows_statuses_and_loopholes_are_shown():
    wrecked = position({"blue:Truck": {"status": "wreck", "at": (21, 7)}})
    assert place_of(wrecked, "wreck of Truck") == (21, 7)
    train = [{"from": "tractor", "name": "Truck"}, {"from": "medium_howitzer", "name": "Gun"}]
    game = ortona.load("village", armies=({"units": train}, ENEMY), rules="third_edition")
    units = {
        "blue:Truck": {"at": (31, 7)},
        "blue:Gun": {"aboard": "blue:Truck"},
        "red:Foe": {"at": (35, 45), "statuses": ["leader_lost"]},
    }
    state = game.position(units, others="lost", loopholes=["Inn/1a west wall"])
    assert {"Truck towing Gun", "Foe [leader lost]", "loopholes"} <= words(state)


def test_the_later_missions_show_their_markers():
    def shown(mission):
        return words(ortona.load("village", mission=mission).new_state())

    assert "the marker" in shown("top_secret")
    assert "the borders of the quarters" in shown("sectors") - shown("top_secret")
