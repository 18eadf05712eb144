"""What users stored with a release must open, whole, in every later one."""

import hashlib
import json
import shutil

import pytest
import torch

import ortona
import ortona.nn
from ortona._research.journal import Journal
from ortona._research.questions import jobs
from ortona._research.review import ends_activation
from ortona._web.play import saved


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


@pytest.mark.parametrize("name", ["state_in_a_move.json", "state_in_a_move_v2.json"])
def test_a_state_in_which_a_split_unit_is_on_its_way(stored, name):
    state = ortona.load("generated_city:2").state_from_json((stored / name).read_text())
    assert state.choice == "ambush"
    state.step("no", ortona.Dice(1))
    assert state.unit("blue:Section").places == (("House 7/2b", 4), ("House 7/2a", 3))


def test_a_state_of_version_1_whose_observer_has_an_assistant():
    game = ortona.load("skirmish", armies=({"units": [{"from": "observer"}]}, "german_patrol"))
    state = json.loads(game.new_state().to_json()) | {"version": 1}
    del state["move"]["passers"], state["move"]["ends"]
    state["units"][0]["figures"] = [0, 1]
    assert game.state_from_json(json.dumps(state)) == game.new_state()


def test_a_seed_gives_the_armies_that_stored_positions_name():
    digest = hashlib.sha256()
    for generator in ("generated", "generated_small", "generated_city"):
        for seed in range(300):
            units = ortona.load(f"{generator}:{seed}").new_state().units
            digest.update(repr([(it.id, it.figures, it.quality) for it in units]).encode())
    assert digest.hexdigest()[:16] == "abf30c28c28c237a"


@pytest.mark.parametrize("share", [0.6, 1])
def test_a_replay_that_plays_differently_today_opens_at_its_end(share):
    stored = ortona.record("tactician", "tactician", "ortona", seed=1)._data
    draws = [n for n, step in enumerate(stored["steps"], 1) if ends_activation(step)]
    stored["steps"] = stored["steps"][: draws[int(share * len(draws)) - 1]]
    *_, last = ortona.Replay(json.dumps(stored), "replay").states()
    stored["steps"][5]["action"] = "rally"
    shown = saved.read(json.dumps(stored), "replay", {}).state
    assert (shown.turn, shown.returns) == (last.turn, last.returns)
    assert [(it.places, it.pins, it.order) for it in shown.units] == [
        (it.places, it.pins, it.order) for it in last.units
    ]


@pytest.mark.parametrize("name", ["replay.json", "replay_v2.json"])
def test_a_replay(stored, name):
    replay = ortona.Replay.load(stored / name)
    assert replay._data["facts"]["aim"].endswith(".")
    *_, last = replay.states()
    assert last.is_over
    assert replay.commentary()[-1].endswith(("wins.", "draw."))


def test_a_saved_game(stored):
    *_, last = ortona.Replay.load(stored / "saved_game.json").states()
    assert (last.actor.id, last.choice) == ("blue:Keepers", "destination")


def test_deployment_that_was_handed_over_stays_so(stored):
    game = json.loads((stored / "saved_game.json").read_text())
    game["standing"] = [{"deploy": "always"}, {}]
    assert saved.read(json.dumps(game), "game", {}).standing[0] == {"deploy": "ai"}


def test_a_quick_game_with_a_ruling_and_a_result_half_entered(stored):
    session = saved.read((stored / "saved_game_v2.json").read_bytes(), "game", {})
    assert (session.page_rolls, session.standing[0]) == (("bag",), {"facing": "ai"})
    assert session.stage.title.startswith("Morale test")
    assert json.loads(session.state.to_json())["rulings"][0]["cover"] == "soft"


def test_a_study_and_its_journal(stored):
    journal = (stored / "study" / "journal.jsonl").read_text()
    result = ortona.study(stored / "study.toml", stored / "study")
    assert list(result.arms["games"]) == [4, 4]
    assert (stored / "study" / "journal.jsonl").read_text().startswith(journal)


def test_a_questions_journal(stored):
    journal = (stored / "question" / "journal.jsonl").read_text()
    result = ortona.compare(
        "us_patrol", "german_patrol", agent="greedy", games=1, folder=stored / "question"
    )
    assert result.games > 0
    assert (stored / "question" / "journal.jsonl").read_text().startswith(journal)
    parts = Journal(stored / "question" / "journal.jsonl", "question", jobs.NAMES).parts
    assert parts["5f9bec1dcd783871"]["scores"] == [0.89815]


def test_the_record_of_a_studys_folder(stored):
    folder = stored / "study_folder"
    with pytest.raises(ortona.InputError, match='another study, "Shotguns"'):
        ortona.study({"name": "Rifles"}, folder)
    ortona.study(stored / "study.toml", folder)
    assert "shotgun" in (folder / "arms.csv").read_text()


def test_a_dataset(stored):
    data = ortona.Dataset.load(stored / "dataset")
    rows = data.read()
    assert (rows.sides.tolist(), rows.returns.tolist()) == ([0, 1, 1, 1, 1], [-1, 1, 1, 1, 1])
    assert rows.masks[range(len(rows)), rows.actions].all()
    pins = rows.observations["units"][0, 0, data.feature_names["units"].index("pins")]
    assert pins == pytest.approx(0.1)
    assert [game["players"] for game in data.games()] == [["tactician", "tactician"]]


@pytest.mark.parametrize(
    ("file", "layer"), [("run/latest", "unit_out"), ("run_v2/initial", "side_out")]
)
def test_weights(stored, file, layer):
    weights = stored / f"{file}.safetensors"
    assert ortona.match(f'zero:weights="{weights}"', "random", "skirmish", games=2).games == 2
    assert ortona.nn.Network.load(weights).state_dict()[f"{layer}.weight"].shape == (2, 2)


class Stored(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.score = torch.nn.Linear(59, 1)
        self.value = torch.nn.Linear(150, 1)

    def forward(self, batch):
        return self.score(batch["candidates"])[..., 0], self.value(batch["global"]).tanh()


def test_a_models_weights_checkpoint_and_samples(stored):
    folder = stored / "model_run"
    player = ortona.agent(f'zero:weights="{folder}/latest.safetensors"', model=Stored())
    assert ortona.match(player, "random", "skirmish", games=2).games == 2
    result = ortona.train(stored / "recipe.toml", folder, rounds=3, resume=True, model=Stored())
    assert (result.rounds, result.games, result.steps) == (3, 3, 4)


@pytest.mark.parametrize("run", ["run", "run_v2"])
def test_a_recipe_and_a_checkpoint_with_its_samples(stored, run):
    samples = len(ortona.nn.load_samples(stored / run)["value"])
    # Its one game is a single stretch of activations, which a lower share may pass over.
    recipe = {"extend": stored / "recipe.toml", "search": {"keep": 1}}
    result = ortona.train(recipe, stored / run, rounds=3, resume=True)
    assert (result.rounds, result.games, result.steps) == (3, 3, 4)
    assert 0 < samples < len(ortona.nn.load_samples(stored / run)["value"])
