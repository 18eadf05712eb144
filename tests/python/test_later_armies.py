"""Armies under second and third edition, as their authors meet them."""

import json
import subprocess
import sys

import pytest

import ortona

SHEET = """My company
Nation,us
Traits,fire and manoeuvre; modern communications

Unit,Count,Men,Swap,Traits,Spotter
Platoon commander
US rifle squad,2,9
Rifle squad,1,6,2 unarmed,green
Medium mortar,,,,,yes
Sherman,,,,command vehicle
"""


def check(*arguments):
    command = [sys.executable, "-m", "ortona", "check", *arguments, "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def blue_points(game):
    return [unit.points for unit in game.new_state().units if unit.side == 0 and unit.has_die]


def test_a_spreadsheet_is_priced_by_its_edition(tmp_path):
    (sheet := tmp_path / "company.csv").write_text(SHEET)
    game = ortona.load("village", rules="third_edition", armies=(sheet, "german_third_edition"))
    assert blue_points(game) == [44, 100, 100, 56, 55, 215]
    assert check(str(sheet), "--rules", "third_edition")["points"] == [570]


def test_check_sums_up_a_shipped_list_under_its_own_edition():
    assert check("us_third_edition")["points"] == [1100]


def test_check_names_the_edition_and_only_what_differs_from_it(tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        'kind = "scenario"\nversion = 1\nextend = "village"\n'
        'rules = { extend = "third_edition", fubar = false }\n'
    )
    assert check(str(file))["rules"] == {"extend": "third_edition", "fubar": False}


@pytest.mark.parametrize("rules", ["second_edition", "third_edition"])
@pytest.mark.parametrize("scenario", ["skirmish", "ortona", "barrage", "armour", "bocage"])
def test_the_armies_of_first_edition_play_under_the_later_ones(scenario, rules):
    game = ortona.load(scenario, rules=rules)
    assert not any(unit.unpriced for unit in game.new_state().units)
    assert ortona.match("random", "random", game, games=2).games == 2


@pytest.mark.parametrize("rules", ["second_edition", "third_edition"])
def test_generated_games_are_played_to_the_end(rules):
    scenario = {"extend": "generated", "rules": rules}
    events = ortona.match("random", "random", scenario, games=12).events
    assert events["end"] == 12
    assert events["arrival"] > 0


def test_replace_takes_nothing_from_the_earlier_definition():
    def unpriced(lmg):
        army = {"weapon": {"lmg": lmg}, "units": [{"weapon": "lmg", "crew": 2}]}
        unit = ortona.load("skirmish", armies=(army, "us_patrol")).new_state().units[0]
        return unit.unpriced

    assert unpriced({"range": 20}) == ()
    assert unpriced({"range": 20, "replace": True}) == ("lmg",)
