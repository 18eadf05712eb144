"""What users stored with a release must open, whole, in every later one."""

import json
import shutil

import pytest

import ortona
import ortona.nn


@pytest.fixture
def stored(data, tmp_path):
    return shutil.copytree(data / "formats", tmp_path / "formats")


def test_a_scenario_and_its_parts(stored):
    game = ortona.load(stored / "scenario.toml")
    assert [(it.id, it.figures, it.points) for it in game.new_state().units] == [
        ("blue:Keepers", 6, 70),
        ("blue:MMG team", 3, 65),
        ('red:Gruppe "Weiß"', 7, 139),
        ("red:Sniper team", 2, 45),
        ("red:Sniper team 2", 2, 45),
    ]
    assert game.buildings[0].rooms == ("Lodge/1 hall", "Lodge/1 snug", "Lodge/2 loft")
    assert game.unmodelled == ("Gamekeepers: Dogs",)
    rules = json.loads(game._native.expanded)["rules"]
    assert (rules["morale"], rules["to_hit"]["down"]) == ("tenths", -2)


def test_a_position_and_a_state(stored):
    game = ortona.load(stored / "position.toml")
    keepers = game.new_state().unit("blue:Keepers")
    assert (keepers.position, keepers.figures, keepers.pins) == ((15, 9), 4, 1)
    assert game.state_from_json((stored / "state.json").read_text()) == game.new_state()


def test_a_replay(stored):
    replay = ortona.Replay.load(stored / "replay.json")
    *_, last = replay.states()
    assert last.is_over
    assert replay.commentary()[-1].endswith(("wins.", "draw."))


def test_a_saved_game(stored):
    *_, last = ortona.Replay.load(stored / "saved_game.json").states()
    assert (last.actor.id, last.choice) == ("blue:Keepers", "destination")


def test_a_study_and_its_journal(stored, monkeypatch):
    monkeypatch.setattr(ortona, "__version__", "0.1.0")  # Another release plays the games again.
    journal = (stored / "study" / "journal.jsonl").read_text()
    result = ortona.study(stored / "study.toml", stored / "study")
    assert list(result.arms["games"]) == [4, 4]
    assert (stored / "study" / "journal.jsonl").read_text().startswith(journal)


def test_weights(stored):
    weights = stored / "run" / "latest.safetensors"
    assert ortona.match(f'zero:weights="{weights}"', "random", "skirmish", games=2).games == 2
    assert ortona.nn.Network.load(weights).state_dict()["unit_out.weight"].shape == (2, 2)


def test_a_recipe_and_a_checkpoint_with_its_samples(stored):
    samples = len(ortona.nn.load_samples(stored / "run")["value"])
    result = ortona.train(stored / "recipe.toml", stored / "run", rounds=3, resume=True)
    assert (result.rounds, result.games, result.steps) == (3, 3, 4)
    assert 0 < samples < len(ortona.nn.load_samples(stored / "run")["value"])
