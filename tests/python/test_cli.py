import pytest


@pytest.mark.parametrize("command", ["match", "odds", "check", "replay", "bench", "train"])
def test_every_command_has_help(cli, command):
    assert "--json" in cli(command, "--help")


def test_match_takes_rules_and_armies(cli, data):
    plain = ("match", "greedy", "random", "--scenario", "skirmish", "--games", 4, "--json")
    changes = [
        (),
        ("--rule", "to_hit.down=-2", "--rule", "armour_pins=can_damage"),
        ("--rules", data / "house_rules.toml"),
        ("--armies", "german_patrol", "us_patrol"),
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
