import json
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

import ortona
from ortona._research.study import report

SHIPPED = sorted((Path(__file__).parents[2] / "experiments" / "studies").glob("*.toml"))
GRID = """kind = "study"
version = 1
scenario = "skirmish"
games = 120
agents = ["greedy", "tactician:fast"]
watch = ["assault"]

[[vary]]
key = "blue.weapon.rifle.shots"
values = [1, 3]

[[vary]]
key = "rules.drift"
values = ["d5", "ordnance"]
"""


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("a study") / "grid.toml"
    path.write_text(GRID)
    return path


@pytest.fixture(scope="module")
def grid(file):
    return ortona.study(file, file.parent / "out")


@pytest.fixture
def without_report(monkeypatch):
    monkeypatch.setattr(report, "page", lambda *_: "")


def test_a_change_that_matters_is_clear_and_one_that_never_applies_says_so(grid):
    shots, drift = grid.verdicts
    scores = grid.effects.query("measure == 'score'").set_index("variable")
    assert (scores.loc["blue.weapon.rifle.shots", "low"] > 0).all()
    assert (shots.agreement, shots.diverged > 0.9) == ("agree", True)
    assert (scores.loc["rules.drift", "effect"] == 0).all()
    assert (drift.diverged, drift.examples) == (0, ())
    assert "never came into play" in drift.text
    assert "agree" not in drift.text


def test_agents_agree_only_if_two_different_ones_played(without_report):
    blue, red = ({"key": key, "values": ["random", "greedy"]} for key in ("agent", "opponent"))
    study = {"scenario": "skirmish", "games": 8}
    idle = ortona.study(study | {"agents": ["tactician", "mcts"], "vary": [blue, red]})
    twins = ortona.study(study | {"agents": ["greedy", "Greedy"], "vary": [blue]})
    for verdict in (*idle.verdicts, *twins.verdicts):
        assert verdict.agreement == "alone"
        assert not any(word in verdict.text for word in ("agree", "tactician", "mcts"))
    assert len(idle.games) == 4 * 8


def test_an_effect_is_the_mean_difference_of_the_games(grid):
    games = grid.games.query("agent == 'greedy'")
    means = games.groupby("blue.weapon.rifle.shots")[["score", "n_assault"]].mean()
    effects = grid.effects.query("agent == 'greedy' and value == '3'").set_index("measure")
    assert list(effects.loc[["score", "assault"], "effect"]) == pytest.approx(
        list(means.loc["3"] - means.loc["1"])
    )


def test_the_examples_are_the_games_that_were_counted(grid):
    winners = []
    for page in grid.verdicts[0].examples:
        assert f'href="replays/{page.name}"' in grid.report.read_text()
        winners.append(ortona.Replay.load(page.with_suffix(".json")).events[-1]["winner"])
    assert winners == ["red", "blue"]


def test_the_statistics_of_units_and_places_match_a_games_events():
    study = {"scenario": "armour", "games": 4, "vary": [{"key": "seed", "values": [1, 2]}]}
    result = ortona.study(study)
    units = result.units.groupby(["arm", "side"]).sum(numeric_only=True).loc["seed: 1"]
    games = result.games.query("arm == 'seed: 1'")
    lost = games["red_losses"].mean() * units.loc["red", "points"]
    assert 0.8 * lost < units.loc["blue", "points_destroyed"] <= lost + 1
    assert 0 < units.loc["blue", "kills"] <= units.loc["red", "figures_lost"]
    assert 0 < units.loc["blue", "pins_given"] <= units.loc["red", "pins_taken"]
    assert units[["fire", "advance", "run"]].to_numpy().sum() <= games["n_order"].mean()
    heat = result.heat.query("arm == 'seed: 1'")
    assert heat["moves"].sum() == pytest.approx(games["n_move"].mean())
    assert heat["losses"].sum() == pytest.approx(units["figures_lost"].sum())


def test_two_identical_arms_show_an_effect_about_one_time_in_twenty(without_report):
    study = {"scenario": "skirmish", "games": 40, "agents": ["greedy"]}
    study["vary"] = [{"key": "seed", "values": [1, 2]}]
    effects = pd.concat(ortona.study(study, seed=seed).effects for seed in range(150))
    misses = (effects["low"] > 0) | (effects["high"] < 0)
    assert 0.015 <= misses[effects["measure"] == "score"].mean() <= 0.09
    assert 0.025 <= misses.mean() <= 0.075


def test_a_study_that_is_killed_goes_on_to_the_same_result(cli, file, grid, tmp_path):
    arguments = ["study", file, "--out", tmp_path, "--threads", "1"]
    journal = tmp_path / "journal.jsonl"
    with subprocess.Popen([sys.executable, "-m", "ortona", *arguments]) as process:
        while process.poll() is None and not (journal.exists() and journal.stat().st_size > 30_000):
            time.sleep(0.01)
        process.kill()
    kept = journal.read_bytes()
    journal.write_bytes(kept + b'{"key": "cut sho')
    assert len(cli(*arguments, "--json")["verdicts"]) == 2
    assert journal.read_bytes() == (grid.report.parent / "journal.jsonl").read_bytes()
    assert (tmp_path / "effects.csv").read_text() == (
        grid.report.parent / "effects.csv"
    ).read_text()
    assert json.loads((tmp_path / "method.json").read_text())["command"].endswith("120 --seed 1")


def test_names_stay_text_and_parquet_keeps_them_as_they_are(tmp_path):
    names = ["=1+1", "<script>$x^$</script>"]
    vary = {"key": "opponent", "name": "@agent", "values": ["random", "greedy"], "labels": names}
    study = {"name": names[1], "scenario": "skirmish", "games": 4, "vary": [vary]}
    assert "<script>" not in ortona.study(study, tmp_path).report.read_text()
    arms = pd.read_csv(tmp_path / "arms.csv")
    assert list(arms["'@agent"]) == ["'=1+1", names[1]]
    ortona.study(study, tmp_path, tables="parquet")
    assert list(pd.read_parquet(tmp_path / "arms.parquet")["@agent"]) == names


def test_a_position_a_map_and_an_army_can_be_varied(data, without_report):
    vary = [{"key": "scenario", "values": ["skirmish", data / "position.toml"]}]
    assert ortona.study({"games": 4, "vary": vary}).verdicts[0].diverged == 1
    vary = [
        {"key": "map", "values": ["generated:1", "valley"]},
        {"key": "red", "values": ["german_patrol", "us_patrol"]},
    ]
    units = ortona.study({"scenario": "skirmish", "games": 4, "vary": vary}).units
    assert set(units.query("unit == '1st Gruppe'")["red"]) == {"german_patrol"}


def test_adapting_trains_a_network_for_each_arm(tmp_path, without_report):
    study = {"scenario": "skirmish", "games": 8, "agents": ["policy"]}
    study["vary"] = [{"key": "rules.fubar", "values": [True, False]}]
    plain = ortona.study(study)
    adapted = ortona.study(study | {"adapt": 2}, tmp_path)
    assert len({it.read_bytes() for it in tmp_path.glob("networks/*/latest.safetensors")}) == 2
    assert not adapted.games.equals(plain.games)
    assert ortona.study(study | {"adapt": 2}, tmp_path).games.equals(adapted.games)


@pytest.mark.parametrize(
    "path", [it for it in SHIPPED if '"study"' in it.read_text()], ids=lambda it: it.stem
)
def test_each_shipped_study_runs_and_its_changes_come_into_play(path, without_report):
    result = ortona.study({"extend": path, "agents": ["tactician"]}, games=8)
    assert all(it.diverged > 0 for it in result.verdicts)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("games", "gmes", ':4: gmes: unknown key "gmes"; did you mean "games"'),
        ('"greedy"', '"gredy"', ':5: agents: unknown agent "gredy"; did you mean "greedy"'),
        ("assault", "asault", ':6: watch: unknown event "asault"; did you mean "assault"'),
        ("rules.drift", "rule.drift", ':13: vary.key: unknown thing to vary "rule"; did you mean'),
        ("rules.drift", "rules.drfit", ':14: rules.drfit: unknown key "drfit"; did you mean'),
        ('"ordnance"', '"ordinance"', ':14: rules.drift: unknown value "ordinance"; did you mean'),
        ("[1, 3]", "[1]", ":10: vary.values: expected at least 2 entries"),
        ('"rules.drift"', '"blue.weapon.rifle.shots"\nname = "Again"', "shots is varied twice"),
        ("games = 120", "adapt = 5", "needs an agent such as policy"),
    ],
)
def test_a_mistake_is_refused_before_any_game(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(GRID.replace(old, new))
    with pytest.raises(ortona.InputError, match=message):
        ortona.study(tmp_path / "mine.toml", tmp_path / "out")
    assert not (tmp_path / "out").exists()
