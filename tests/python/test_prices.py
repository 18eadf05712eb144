"""Rule 12.3: what the catalogue's units cost, and that nothing which improves one is free."""

import json
import tomllib
from pathlib import Path

import pytest

import ortona
from ortona._base.arguments import CONFIGS
from ortona._model.game import restore

RAY_GUN = {"weapon": {"ray_gun": {"range": 30, "pen": 3}}}
KEEN = {"trait": {"keen": {"roll": "hit", "modifier": 1}}}


def shipped(sort):
    """In first edition. tests/env/io/later_lists_test.cc has the others."""
    files = [it for it in sorted(Path(CONFIGS).glob(f"{sort}s/*.toml")) if "edition" not in it.name]
    return [name for file in files for name in tomllib.loads(file.read_text()).get(sort, {})]


def game_of(*units, rules=None, **army):
    armies = [{"units": list(units), **army}, {"units": [{"from": "medic"}]}]
    table = {"map": {"width": 24, "depth": 24}, "armies": armies, "mission": "attrition"}
    return ortona.load(table, rules=rules)


def unit_of(entry, **army):
    return game_of(entry, **army).new_state().units[0]


def price(kind, army=None, **changes):
    unit = unit_of({"from": kind, **changes}, **army or {})
    assert unit.unpriced == ()
    return unit.points


def mounts(*weapons):
    return [{"weapon": weapon} for weapon in weapons]


# fmt: off
LISTED = {
    "second_lieutenant": 60, "first_lieutenant": 85, "captain": 120, "major": 160, "medic": 23,
    "observer": 100, "rifle_squad": 100, "cavalry_troop": 96, "cossack_troop": 96,
    "british_section": 123, "commando_section": 107, "assault_pioneer_section": 108,
    "grenadier_squad": 118, "pioneer_squad": 129, "paratrooper_squad": 119,
    "soviet_rifle_squad": 133, "smg_squad": 120, "us_rifle_squad": 108, "us_engineer_squad": 104,
    "mmg_team": 50, "hmg_team": 70, "light_mortar": 35, "medium_mortar": 50, "heavy_mortar": 65,
    "sniper_team": 50, "flamethrower_team": 50, "at_rifle_team": 30, "piat_team": 40,
    "bazooka_team": 60, "panzerschreck_team": 80,
    "light_howitzer": 50, "medium_howitzer": 75, "heavy_howitzer": 115,
    "light_at_gun": 50, "medium_at_gun": 75, "heavy_at_gun": 110,
    "jeep": 21, "truck": 39, "half_track": 89, "universal_carrier": 60, "armoured_car": 95,
    "ba64": 65, "su76": 115, "stuart": 115, "sherman": 195, "cromwell": 205, "churchill": 265,
    "t34": 195, "panzer_iv": 235, "tiger": 395, "tiger_ii": 555,
}
# fmt: on


def test_every_catalogue_unit_costs_what_the_lists_say():
    assert {kind: price(kind) for kind in shipped("unit")} == LISTED


@pytest.mark.parametrize(
    ("kind", "changes", "points"),
    [
        ("commando_section", {"men": 10}, 149),
        ("cavalry_troop", {"quality": "veteran"}, 120),
        ("observer", {"men": 3}, 120),
        ("observer", {"quality": "veteran"}, 115),
        ("medic", {"quality": "veteran"}, 30),
        ("medium_mortar", {"spotter": True}, 60),
        ("medium_mortar", {"spotter": False}, 50),
        ("rifle_squad", {"swap": mounts("flamethrower")}, 120),
        ("rifle_squad", {"men": 7, "quality": "veteran", "traits": ["stubborn"]}, 98),
        ("rifle_squad", {"men": 7, "quality": "veteran", "points_per_man": 2}, 105),
        ("medium_howitzer", {"guns": 3, "crew": 12}, 225),
        ("tiger", {"armour": 11}, 555),
        ("sherman", {"quality": "veteran"}, 234),
    ],
)
def test_a_change_costs_what_the_lists_say(kind, changes, points):
    assert price(kind, **changes) == points


@pytest.mark.parametrize("weapon", [it for it in shipped("weapon") if it != "unarmed"])
def test_no_weapon_is_free(weapon):
    assert price("mmg_team", weapon=weapon, guns=2) > price("mmg_team", weapon=weapon)
    assert price("truck", weapons=mounts(weapon)) > price("truck")
    in_squad = price("rifle_squad", swap=mounts(weapon)) - price("rifle_squad")
    assert (in_squad > 0) == (weapon not in {"rifle", "pistol"})


@pytest.mark.parametrize("kind", ["rifle_squad", "mmg_team", "light_howitzer", "t34"])
@pytest.mark.parametrize("trait", shipped("trait"))
def test_no_trait_is_free(kind, trait):
    assert price(kind, traits=[trait]) > price(kind)


@pytest.mark.parametrize("quality", ["inexperienced", "regular", "veteran"])
@pytest.mark.parametrize("kind", ["jeep", "stuart", "churchill"])
def test_each_step_of_armour_costs_more(kind, quality):
    prices = [price(kind, armour=armour, quality=quality) for armour in range(1, 21)]
    assert prices == sorted(set(prices))


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("mmg_team", {"crew": 4}),
        ("mmg_team", {"weapon": "hmg"}),
        ("mmg_team", {"type": "cavalry"}),
        ("mmg_team", {"anti_tank_grenades": True}),
        ("light_at_gun", {"crew": 4}),
        ("light_at_gun", {"weapon": "medium_at_gun"}),
        ("heavy_at_gun", {"can_move": True}),
        ("rifle_squad", {"type": "cavalry"}),
        ("rifle_squad", {"radio": True}),
        ("rifle_squad", {"observer": True}),
        ("captain", {"figures": [{"role": "officer", "weapon": "lmg"}, {"weapon": "rifle"}]}),
        ("truck", {"capacity": 13}),
        ("truck", {"recce": True}),
        ("truck", {"type": "tracked"}),
        ("jeep", {"weapons": mounts("lmg")}),
        ("half_track", {"open_topped": False}),
        ("half_track", {"weapons": mounts("mmg")}),
        ("ba64", {"weapons": mounts("mmg")}),
        ("churchill", {"slow": False}),
        ("t34", {"observer": True}),
        ("su76", {"weapons": [{"weapon": "light_howitzer", "arc": "front", "he": "2D6"}]}),
        ("t34", {"weapons": [*mounts("medium_at_gun", "mmg"), {"weapon": "mmg", "arc": "front"}]}),
    ],
)
def test_no_other_upgrade_is_free_wherever_it_is_written(kind, changes):
    assert price(kind, **changes) > price(kind)
    assert price(kind, {"unit": {kind: changes}}) > price(kind)
    own = {"unit": {"own": {"from": kind, "base_points": 40}}}
    assert price("own", own, **changes) > price("own", own)


def test_a_shield_is_not_free():
    assert price("light_howitzer", shield=False) == 45


def test_an_army_has_one_national_trait_for_nothing():
    assert price("rifle_squad", {"traits": ["no_step_back"]}) == 100
    assert price("rifle_squad", {"traits": ["no_step_back"]}, traits=["no_step_back"]) == 100
    assert price("rifle_squad", {"traits": ["no_step_back", "house_clearers"]}) == 110
    assert price("rifle_squad", {"traits": ["stubborn"]}) == 110
    assert price("t34", {"traits": ["house_clearers", "steady_under_fire"]}) == 195


def test_a_given_price_is_for_the_unit_as_it_is_given():
    assert price("sherman", armour=11, base_points=200, quality="veteran") == 240
    assert price("medium_mortar", spotter=True, crew=6, points=7) == 7
    assert price("commando_section", base_points=10) == 91 + 9 + 13
    assert price("mmg_team", RAY_GUN, weapon="ray_gun", base_points=80) == 80
    assert price("rifle_squad", KEEN, traits=["keen"], base_points=15) == 115


def test_changes_come_on_top_of_a_given_price():
    own = {"unit": {"a": {"from": "t34", "base_points": 150}, "b": {"from": "a", "armour": 10}}}
    assert [price("a", own), price("b", own), price("b", own, armour=8)] == [150, 250, 150]
    assert price("a", own, quality="veteran") == 180
    assert price("b", own, base_points=160) == 160


def test_a_catalogue_entry_may_be_only_a_part_of_a_unit():
    own = {"unit": {"team": {"crew": 2, "base_points": 45}}}
    assert price("team", own, weapon="hmg") == 45


def test_a_final_price_does_not_cover_later_upgrades():
    own = {"unit": {"own": {"from": "t34", "points": 150}}}
    assert price("own", own, name="Ours", armour=8) == 150
    better = unit_of({"from": "own", "armour": 10}, **own)
    assert (better.points, better.unpriced) == (150, ("changes to T-34",))


@pytest.mark.parametrize(
    ("entry", "army", "points", "unpriced"),
    [
        ({"from": "rifle_squad", "swap": mounts("ray_gun", "ray_gun")}, RAY_GUN, 100, "ray_gun"),
        ({"from": "mmg_team", "weapon": "ray_gun"}, RAY_GUN, 30, "ray_gun"),
        ({"from": "truck", "weapons": mounts("ray_gun")}, RAY_GUN, 44, "ray_gun"),
        ({"from": "t34", "traits": ["keen"]}, KEEN, 195, "keen"),
        ({"from": "t34"}, KEEN | {"traits": ["keen"]}, 195, "keen"),
    ],
)
def test_what_has_no_price_is_named(entry, army, points, unpriced):
    unit = unit_of(entry, **army)
    assert (unit.points, unit.unpriced) == (points, (unpriced,))


@pytest.mark.parametrize("scenario", [*ortona.scenarios(), "generated:1", "generated_city:2"])
def test_all_that_is_shipped_has_a_price(scenario):
    assert not any(unit.unpriced for unit in ortona.load(scenario).new_state().units)


def test_check_says_at_least(cli, data):
    scenario = data / "formats" / "scenario.toml"
    text, report = cli("check", scenario), cli("check", scenario, "--json")
    assert "Gamekeepers, at least 135 points" in text
    assert "at least 70" in text
    assert "No price is given for: stalkers" in text
    assert "Müller, 229 points" in text
    assert (report["points_at_least"], report["unpriced"]) == ([True, False], [["stalkers"], []])


def test_a_game_that_was_stored_before_kit_had_prices_keeps_its_points(data):
    stored = json.loads((data / "formats" / "replay.json").read_text())
    scenario = stored["scenario"]
    then = [unit["points"] for unit in stored["scene"]["units"]]
    mortar = {"weapon": "medium_mortar", "crew": 3, "base_points": 50, "spotter": True}
    swap = mounts("flamethrower", "panzerfaust")
    squad = {"figures": [{"weapon": "smg", "count": 4}], "swap": swap, "traits": ["stubborn"]}
    scenario["armies"][1]["units"] += [mortar, squad]
    units = restore(json.dumps(scenario)).new_state().units
    assert [unit.points for unit in units] == [*then, 50, 0, 40 + 2 * 3 + 5]
    assert not any(unit.unpriced for unit in units)


@pytest.mark.parametrize(("kind", "kept"), [("rifle_squad", "rifle"), ("smg_squad", "smg")])
def test_a_man_who_is_given_a_one_shot_weapon_keeps_his_own(kind, kept):
    plain = unit_of({"from": kind})
    armed = unit_of({"from": kind, "swap": [{"weapon": "panzerfaust", "count": 2}]})
    assert armed.weapons == (("panzerfaust", 1), ("panzerfaust", 1), (kept, plain.figures))
    assert armed.points == plain.points + 10


def test_a_jeep_with_a_gun_has_no_seats_unless_it_is_given_some():
    jeep, rider = {"from": "jeep", "weapons": mounts("hmg")}, {"from": "medic", "aboard": "Jeep"}
    with pytest.raises(ortona.InputError, match="Jeep carries 0 men"):
        game_of(jeep, rider)
    assert game_of(jeep | {"capacity": 1}, rider).new_state().units[1].aboard == "blue:Jeep"


@pytest.mark.parametrize(
    ("mount", "cause"),
    [({"coaxial": True}, "after the main gun"), ({"he": "D6"}, "mmg fires no shells")],
)
def test_a_mount_that_makes_no_sense_is_refused(mount, cause):
    with pytest.raises(ortona.InputError, match=cause):
        game_of({"from": "truck", "weapons": [{"weapon": "mmg"} | mount]})


def test_a_study_says_at_least(data, tmp_path):
    design = {"scenario": str(data / "formats" / "scenario.toml"), "agents": ["greedy"], "games": 4}
    result = ortona.study(design, tmp_path / "out")
    unpriced = result.units[result.units["points_at_least"]]
    assert list(unpriced["unit"]) == ["Keepers"]
    assert unpriced["value_for_points"].isna().all()
    assert "<td>at least 70</td>" in result.report.read_text()
