"""Every mistake is reported, once, and all of them together."""

import re

import pytest

import ortona

SCENARIO = """kind = "scenario"
version = 1
extend = "skirmish"
nmae = "Raid"
mission.turns = 50
[rules]
to_hit.down = "two"
to_hit.moved = 99
pins.per_atack = 1
weapon.rifle.shots = 0
weapon.smg.rnage = 9
[map]
terrain = [{ type = "swamp", rect = [2, 2, 4, 4] },
  { type = "woods", rect = [2, 2, 400, 4] }]
buildings = [{ rect = [8, 8, 4, 4], material = "straw" },
  { rect = [20, 8, 4, 4], style = "igloo" }]
[blue]
units = [{ from = "shermann" },
  { from = "rifle_squad", aboard = "Sherman" },
  { from = "medic", at = [3, 3], facing = "north", quality = "elite" }]
[red]
units = [{ type = "hovercraft", armour = 7, open_topped = true },
  { figures = [{ weapon = "rifel" }], men = 4 }]
"""


def faults(*arguments, **parts):
    with pytest.raises(ortona.InputError) as refusal:
        ortona.load(*arguments, **parts)
    return str(refusal.value).split("\n")


def places(lines):
    return sorted(re.search(r"(\w+)\.\w+:(\d+): ", line).expand(r"\1 \2") for line in lines)


def test_all_of_a_scenario_and_none_that_follow_from_another(tmp_path):
    (tmp_path / "raid.toml").write_text(SCENARIO)
    wrong = (4, 5, 7, 8, 9, 10, 11, 13, 14, 15, 16, 18, 20, 22, 23)
    assert places(faults(tmp_path / "raid.toml")) == sorted(f"raid {line}" for line in wrong)


def test_all_of_a_sheet_and_of_the_files_beside_it(tmp_path):
    (tmp_path / "list.csv").write_text(
        "Natoin,us\nUnit,Men,Qualty,Quality,Points,X,Y\nRifle squad,ten,,elite,1.000\n"
        "Tigre\nMedic,,,,,five,5\nMedic,,,heroic,-4\n"
    )
    (tmp_path / "table.toml").write_text('kind = "map"\nversion = 1\nwidth =\n')
    lines = faults(
        "skirmish",
        armies=(tmp_path / "list.csv", "german_patrol"),
        map=tmp_path / "table.toml",
    )
    assert places(lines) == [*(f"list {line}" for line in (1, 2, 3, 3, 3, 4, 5, 6, 6)), "table 3"]


def test_all_of_a_position(skirmish):
    first, second = (unit.id for unit in skirmish.new_state().units[:2])
    units = {first: {"pins": -1, "order": "dance"}, second: {"at": (500, 1)}, "blue:Nobody": {}}
    with pytest.raises(ortona.InputError) as refusal:
        skirmish.position(units, turn=99, trun=2)
    keys = [line.split(":")[0] for line in str(refusal.value).split("\n")]
    assert keys == ["turn", "units.pins", "units.order", "units.at", "units.name", "trun"]


def test_the_command_gives_each_a_line_and_stops_at_thirty(tmp_path, cli):
    (tmp_path / "list.csv").write_text("Unit,Men\n" + "Medic,many\n" * 400)
    lines = cli("check", tmp_path / "list.csv", code=2).splitlines()
    assert sum("expected a number" in line for line in lines) == 30
    assert lines[30] == "ortona: stopped after 30 mistakes"


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("weapon.rifel.range", 30, 'did you mean "rifle"'),
        ("weapon.rifel.shots", 2, 'did you mean "rifle"'),
        ("weapon.rifles", {"range": 30, "shots": 2, "pen": 1}, 'did you mean "rifle"'),
        ("weapon.lgm.range", 30, 'did you mean "lmg"'),
        ("weapon.light-mortar.range", 30, 'did you mean "light_mortar"'),
        ("weapon.panzershrek.range", 30, 'did you mean "panzerschreck"'),
        ("trait.stuborn", {"roll": "hit", "modifier": 1}, 'did you mean "stubborn"'),
        ("unit.shermann.armour", 10, 'did you mean "sherman"'),
        ("unit.landship.armour", 10, 'unknown unit "landship"'),
        ("unit.tiger.armuor", 9, 'did you mean "armour"'),
        ("unit.tiger.armour", 99, "from 1 to 20"),
        ("unit.tiger.traits", ["scary"], 'unknown trait "scary"'),
        ("unit.king", {"from": "tigre"}, 'did you mean "tiger"'),
        ("unit.king", {"from": "king"}, "made from each other"),
        ("unit.tiger", 9, "expected a table"),
    ],
)
@pytest.mark.parametrize("part", ["rules", "blue"])
def test_a_change_that_would_do_nothing(part, key, value, cause):
    for name in reversed(key.split(".")):
        value = {name: value}
    (line,) = faults({"extend": "skirmish", part: value})
    assert cause in line


@pytest.mark.parametrize(
    "rules",
    [
        {"weapon.musket.range": 12},
        {"weapon.rifle2.range": 30},
        {"weapon.gpmg": {"range": 36, "shots": 4}},
        {"weapon.light_aa_gun": {"range": 48, "shots": 2, "pen": 2}},
        {"weapon.rifel.range": 30, "unit.jaeger.figures": [{"weapon": "rifel"}]},
        {"unit.tiger_ii": {"from": "tiger", "armour": 11}},
        {"unit.elite.quality": "veteran", "unit.guard": {"from": "elite", "type": "tracked"}},
    ],
)
def test_new_definitions_need_not_be_used(skirmish, rules):
    assert ortona.load("skirmish", rules=rules).new_state().units == skirmish.new_state().units


def test_a_key_in_two_letter_cases():
    assert "given twice" in faults("skirmish", rules={"Fubar": True, "fubar": False})[0]
