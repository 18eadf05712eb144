"""The files that the page keeps."""

import base64
import json
import os

import pytest
from playwright.sync_api import expect

import ortona
from ortona._web.make import library

HEADER = "kind = 'scenario'\nversion = 1\nextend = 'skirmish'\n"
MEDIC = b"Unit\nMedic\n"


def names(client):
    return sorted(it["name"] for it in client.get("/api/library").json()["files"])


def exported(client, name, folder):
    answer = client.get("/api/library/export", params={"name": name})
    assert answer.status_code == 200, answer.text
    (folder / "exported.toml").write_bytes(answer.content)
    return folder / "exported.toml"


def end_of(game):
    state, dice, agent = game.new_state(), ortona.Dice(seed=1), ortona.agent("greedy")
    while not state.is_over:
        state.step(agent.act(state), dice)
    return state.to_json()


def test_two_files_of_one_name_are_two_armies(table_with, tmp_path):
    table, _ = table_with()
    page = table.page
    page.goto(table.url)
    expect(page.locator("#about h2")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.dismiss())
    for title, value in (("Ours", "army.csv"), ("Theirs", "army 2.csv")):
        (tmp_path / "army.csv").write_text(f"{title}\nUnit\nRifle squad\n")
        page.set_input_files("#files", tmp_path / "army.csv")
        expect(page.locator("#setup [name=blue]")).to_have_value(value)
    page.select_option("#setup [name=red]", "army.csv")
    expect(page.locator("#about p b")).to_contain_text(["Theirs", "Ours"])


def test_a_file_is_replaced_only_when_that_is_asked_for(client, keep):
    keep("army.csv", MEDIC)
    assert keep("army.csv", MEDIC).json()["name"] == "army.csv"
    assert keep("ARMY.csv", b"Unit\nJeep\n").status_code == 409
    assert keep("army.csv", b"Unit\nJeep\n", clash="replace").json()["name"] == "army.csv"
    assert names(client) == ["army.csv"]


def test_two_paths_never_stand_for_one_file(client, keep):
    keep("game.toml", HEADER + "armies = ['ours/army.csv', 'theirs/army.csv']")
    keep("army.csv", MEDIC)
    answer = client.post("/api/preview", json={"scenario": "game.toml"}).json()
    assert "are both called army.csv" in answer["error"]


def test_a_scenario_is_exported_with_the_files_that_it_names(client, keep, tmp_path):
    rules = "rules = { fubar = false, to_hit = { down = -2 } }"
    keep("game.toml", HEADER + f"armies = ['lists/ours.toml', 'base.csv']\n{rules}")
    keep("ours.toml", "kind = 'army'\nversion = 1\nextend = '../base.csv'")
    keep("base.csv", "Первый стрелковый взвод\nUnit\nMedic\n".encode("cp1251"))
    answer = client.post("/api/preview", json={"scenario": "game.toml"}).json()
    assert answer["armies"] == ["Первый стрелковый взвод"] * 2
    file = exported(client, "game.toml", tmp_path)
    same = ortona.load(
        "skirmish",
        armies=[tmp_path / "games" / "library" / "base.csv"] * 2,
        rules={"fubar": False, "to_hit.down": -2},
    )
    assert ortona.load(file).setup_hash == same.setup_hash
    assert len(file.read_text()) < 2500


@pytest.mark.parametrize("scenario", [*ortona.scenarios(), "generated:3"])
def test_any_set_up_is_kept_as_a_scenario_that_plays_the_same(client, scenario, tmp_path):
    asked = {"name": "Club night", "setting": {"scenario": scenario, "rules": {"fubar": "false"}}}
    name = client.post("/api/scenario/save", json=asked).json()["name"]
    kept = ortona.load(tmp_path / "games" / "library" / name)
    usual = ortona.load(scenario, rules={"fubar": False})
    assert kept.name == "Club night"
    assert end_of(kept) == end_of(usual)


def test_a_position_is_exported_whole(client, keep, data, tmp_path):
    keep("door.toml", (data / "position.toml").read_bytes())
    state = ortona.load(exported(client, "door.toml", tmp_path)).new_state()
    assert state.to_json() == ortona.load(data / "position.toml").new_state().to_json()


@pytest.mark.parametrize(
    "name", ["../up.csv", "/top.csv", "a\\b.csv", ".csv", "\0.csv", "é" * 190 + ".csv"]
)
def test_a_name_is_never_a_path(client, keep, name, tmp_path):
    kept = keep(name, MEDIC).json()["name"]
    assert [it.relative_to(tmp_path).parts for it in tmp_path.rglob("*.csv")] == [
        ("games", "library", kept)
    ]
    assert names(client) == [kept]


def test_no_document_reads_a_file_outside_the_library(client, keep, tmp_path):
    secret = tmp_path / "secret.toml"
    secret.write_text("kind = 'army'\nversion = 1\nname = 'Hush'\nunits = [{ from = 'medic' }]")
    keep("army.csv", MEDIC)
    for path in (str(secret), "../../secret.toml"):
        table = {"width": 24, "depth": 24}
        answers = [
            client.get("/api/library/export", params={"name": path}),
            client.get("/api/library/photo", params={"name": path}),
            client.delete("/api/library", params={"name": path}),
            client.get("/api/table", params={"name": path}),
            client.post("/api/army", json={"army": path}),
            client.post("/api/army", json={"army": {"extend": path}}),
            client.post("/api/army", json={"army": {"include": [path], "units": []}}),
            client.post("/api/army/save", json={"army": {"extend": path}}),
            client.post("/api/table", json={"map": {"extend": path}}),
            client.post(
                "/api/table/save",
                json={"draft": {"map": table, "game": {"armies": [path] * 2}, "has_units": True}},
            ),
            client.post(
                "/api/job", json={"question": "improve", "army": {"extend": path}, "minutes": 1}
            ),
        ]
        assert [it.status_code for it in answers] == [400] * len(answers)
        assert not any("Hush" in it.text for it in answers)
    assert secret.exists()


def test_the_library_has_limits(client, keep, monkeypatch):
    assert "files that end in" in keep("run.sh", b"").json()["error"]
    assert "limit of 4 MB" in keep("big.csv", b" " * (5 << 20)).json()["error"]
    monkeypatch.setattr(library, "MOST_MEGABYTES", 1)
    assert "may hold 1 MB" in keep("big.csv", b" " * (2 << 20)).json()["error"]
    monkeypatch.setattr(library, "MOST_FILES", 1)
    keep("one.csv", MEDIC)
    assert "delete one first" in keep("two.csv", MEDIC).json()["error"]
    assert names(client) == ["one.csv"]


def test_what_cannot_be_read_is_listed_and_stops_nothing(client, keep, tmp_path):
    keep("army.csv", MEDIC)
    os.mkfifo(tmp_path / "games" / "library" / "pipe.toml")
    kinds = {it["name"]: it["kind"] for it in client.get("/api/library").json()["files"]}
    assert kinds == {"army.csv": "army", "pipe.toml": "unreadable"}
    asked = {"scenario": "skirmish", "armies": ["army.csv", None]}
    assert client.post("/api/preview", json=asked).status_code == 200


def test_saving_never_replaces_what_a_person_wrote(client, tmp_path):
    def saved(unit, opened_from):
        asked = {"army": {"name": "Mine", "units": [{"from": unit}]}, "opened_from": opened_from}
        return client.post("/api/army/save", json=asked).json()["name"]

    assert [saved("medic", None), saved("jeep", "Mine.toml")] == ["Mine.toml"] * 2
    file = tmp_path / "games" / "library" / "Mine.toml"
    file.write_text(edited := file.read_text() + "# Painted.\n")
    assert saved("truck", "Mine.toml") == "Mine 2.toml"
    assert saved("medic", None) == "Mine 3.toml"
    assert file.read_text() == edited


def test_a_saved_game_in_utf_16(client, data):
    text = json.dumps(json.loads((data / "formats" / "saved_game.json").read_bytes()))
    upload = {"name": "game.json", "content": base64.b64encode(text.encode("utf-16")).decode()}
    client.post("/api/load", json=upload)
    assert [game["name"] for game in client.get("/api/games").json()] == ["The lodge"]
