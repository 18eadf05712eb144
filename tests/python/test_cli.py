from xml.etree import ElementTree as ET

import pytest


def write(folder, kind, text, encoding="utf-8"):
    path = folder / f"my {kind}.toml"
    path.write_text(f'kind = "{kind}"\nversion = 1\n{text}', encoding)
    return path


def words_in(picture):
    return {element.text for element in ET.parse(picture).iter()}


@pytest.mark.parametrize("command", ["match", "odds", "check", "replay", "bench", "train"])
def test_every_command_has_help(cli, command):
    assert "--json" in cli(command, "--help")


def test_match_takes_rules_armies_a_map_and_a_mission(cli, data):
    plain = ("match", "greedy", "random", "--scenario", "skirmish", "--games", 4, "--json")
    changes = [
        (),
        ("--rule", "to_hit.down=-2", "--rule", "armour_pins=can_damage"),
        ("--rules", data / "house_rules.toml"),
        ("--armies", "german_patrol", "us_patrol"),
        ("--map", "village"),
        ("--mission", "envelopment"),
    ]
    reports = [cli(*plain, *change) for change in changes]
    assert len({report["setup_hash"] for report in reports}) == len(changes)
    assert {"wins", "draws", "losses", "score", "interval", "side_scores"} <= reports[0].keys()


def test_bench_counts_decisions_activations_and_games(cli):
    report = cli("bench", "--scenario", "skirmish", "--seconds", 0, "--json")
    assert report["steps_per_s"] > report["activations_per_s"] > report["games_per_s"] > 0
    assert report["copy_ns"] > 0


def test_reports_read_as_text(cli):
    assert "95% interval" in cli("match", "random", "random", "--games", 2)
    assert "lmg, smg, 7 rifle" in cli("check", "skirmish")
    assert "Mean kills  3.33" in cli("odds", "--weapon", "rifle", "--count", 10, "--range", 10)


def test_check_gives_rooms_the_attacker_and_changed_rules(cli, tmp_path):
    text = """extend = "village"
mission = { victory = "point_defence", attacker = "red" }
rules = { artillery = "tokens", fubar = true, drift = "D5", to_hit.down = -2 }"""
    path = write(tmp_path, "scenario", text)
    report = cli("check", path, "--json", "--svg", tmp_path / "table.svg")
    assert report["rules"] == {"artillery": "tokens", "to_hit.down": -2}
    assert report["attacker"] == "red"
    assert report["rooms"] > report["buildings"]
    assert "Inn/2b" in words_in(tmp_path / "table.svg")
    assert "point defence, red attacking" in cli("check", path)
    assert "  to_hit.down = -2" in cli("check", path)
    plain = cli("check", "village", "--json")
    assert (plain["kind"], plain["rules"], plain["attacker"]) == ("scenario", {}, None)


def test_check_sums_up_a_position(cli, tmp_path):
    text = """scenario = "village"
turn = 3
to_move = "red"
others = "lost"
barricades = ["Inn/2b north window"]
worn = [{ feature = 3, level = 0 }]
tokens = [{ type = "smoke", at = [9, 9], unit = "blue:Medium mortar" }]
units = [
  { name = "blue:1st Squad", at = "Inn/2b", figures = 4, pins = 2 },
  { name = "red:1st Gruppe", at = [35, 45] },
]"""
    path = write(tmp_path, "position", text)
    position = cli("check", path, "--json")["position"]
    assert (position["turn"], position["to_move"]) == (3, "red")
    in_play = [unit["places"] for unit in position["units"] if unit["status"] == "in_play"]
    assert [places[0][0] for places in in_play] == ["Inn/2b", "35,45"]
    report = cli("check", path)
    for part in ("turn 3, red to give", "4 of 10", "north window", "smoke at 9,9", "Lost: "):
        assert part in report


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_check_takes_a_map_alone(cli, tmp_path, encoding):
    text = 'name = "Croft"\nwidth = 20\ndepth = 20\nbuildings = [{ rect = [8, 8, 4, 4] }]'
    path = write(tmp_path, "map", text, encoding)
    report = cli("check", path, "--json", "--svg", tmp_path / "map.svg")
    assert (report["kind"], report["name"], report["rooms"]) == ("map", "Croft", 1)
    assert "armies" not in report
    assert {"Croft", "House/1"} <= words_in(tmp_path / "map.svg")


@pytest.mark.parametrize("place", ["", ", at = [91, 61]"])
def test_check_takes_an_army_alone(cli, tmp_path, place):
    path = write(tmp_path, "army", f'name = "Cats"\nunits = [{{ from = "tiger"{place} }}]')
    report = cli("check", path, "--json", "--svg", tmp_path / "army.svg")
    assert (report["kind"], report["name"], report["points"]) == ("army", "Cats", [395])
    assert {"Cats", "Tiger"} <= words_in(tmp_path / "army.svg")


def test_check_finds_the_fault_in_a_map_or_army(cli, tmp_path):
    table = write(tmp_path, "map", "width = 98\ndepth = 20")
    assert f"{table}:3: " in cli("check", table, code=2)
    army = write(tmp_path, "army", 'units = [{ from = "tigre" }]')
    assert f"{army}:3: " in cli("check", army, code=2)


def test_every_report_says_what_is_not_modelled(cli, tmp_path):
    army = write(tmp_path, "army", 'extend = "us_patrol"\nname = "Ours"\nunmodelled = ["Air"]')
    rules = write(tmp_path, "ruleset", 'extend = "first_edition"\nunmodelled = ["Night"]')
    parts = f'rules = "{rules.name}"\narmies = ["{army.name}", "german_patrol"]'
    scenario = write(tmp_path, "scenario", f'extend = "skirmish"\n{parts}')
    commands = [
        ("check", scenario),
        ("match", "random", "random", "--scenario", scenario, "--games", 1, "--replays", tmp_path),
        ("replay", tmp_path / "game-0001.json"),
        ("bench", "--scenario", scenario, "--seconds", 0),
        ("odds", "--weapon", "rifle", "--range", 10, "--army", army, "--rules", rules),
        ("odds", "--weapon", "rifle", "--range", 99, "--army", army, "--rules", rules),
    ]
    for command in commands:
        assert "Not modelled: Night\nNot modelled: Ours: Air\n" in cli(*command)
        assert cli(*command, "--json")["unmodelled"] == ["Night", "Ours: Air"]
    assert "Not modelled" not in cli("check", "skirmish")


def test_a_files_text_cannot_act_on_the_terminal(cli, tmp_path):
    path = tmp_path / "mine.toml"
    text = 'extend = "skirmish"\nname = "[red]Ours"\ndescription = "\\u001b[2J"'
    path.write_text(f'kind = "scenario"\nversion = 1\n{text}')
    report = cli("check", path)
    assert "[red]Ours" in report
    assert "\x1b" not in report


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check nowhere.toml", "there is no file nowhere.toml"),
        ("replay nowhere.json", "nowhere.json: cannot read it"),
        ("match random nobody", 'unknown agent "nobody"'),
        ("match random random --games 0", "games must be a whole number from 1"),
        ("match random random --seed -1", "seed must be"),
        ("match random random --rule fubar", "KEY=VALUE"),
        ("match random random --rule fubar=maybe", "expected true or false"),
        ("match random random --map vilage", 'did you mean "village"'),
        ("match random random --mission conquest", 'unknown mission "conquest"'),
        ("check skirmish --svg nowhere/table.svg", "cannot write it"),
        ("bench --scenario town", 'unknown scenario "town"'),
        ("check generated", "expected generated:SEED"),
        ("odds --weapon riffle --range 5", 'did you mean "rifle"'),
        ("odds --weapon rifle --range -5", "range: expected from 0"),
        ("odds --weapon rifle --range 5 --cover thick", 'unknown value "thick"'),
        ("odds --weapon rifle --range 5 --figures 3 --armour 8", "not both"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(cli, arguments, cause):
    assert cause in cli(*arguments.split(), code=2)
