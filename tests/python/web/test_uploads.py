"""Files that are added to the page."""

import base64
import json

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from ortona._web.app import make_app

HEADER = "kind = 'scenario'\nversion = 1\nextend = 'skirmish'\n"


@pytest.fixture
def client(tmp_path):
    return TestClient(make_app(tmp_path, {"testserver"}))


def preview(client, files, **setting):
    sent = {name: base64.b64encode(content).decode() for name, content in files.items()}
    return client.post("/api/preview", json={"files": sent} | setting).json()


def test_two_files_of_one_name_are_two_armies(table, tmp_path):
    page = table.page
    page.goto(table.url)
    expect(page.locator("#about h2")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.dismiss())
    for title, value in (("Ours", "army.csv"), ("Theirs", "2/army.csv")):
        (tmp_path / "army.csv").write_text(f"{title}\nUnit\nRifle squad\n")
        page.set_input_files("#files", tmp_path / "army.csv")
        expect(page.locator("[name=blue]")).to_have_value(value)
    page.select_option("[name=red]", "army.csv")
    expect(page.locator("#about p b")).to_contain_text(["Theirs", "Ours"])


def test_two_paths_never_stand_for_one_file(client):
    scenario = (HEADER + "armies = ['ours/army.csv', 'theirs/army.csv']").encode()
    files = {"game.toml": scenario, "army.csv": b"Unit\nMedic\n"}
    assert "are both called army.csv" in preview(client, files, scenario="game.toml")["error"]
    files["2/army.csv"] = b"Unit\nJeep\n"
    assert "several files are called" in preview(client, files, scenario="game.toml")["error"]


def test_one_file_may_be_reached_by_two_ways(client):
    files = {
        "game.toml": (HEADER + "armies = ['lists/ours.toml', 'base.csv']").encode(),
        "ours.toml": b"kind = 'army'\nversion = 1\nextend = '../base.csv'",
        "base.csv": "Первый стрелковый взвод\nUnit\nMedic\n".encode("cp1251"),
    }
    assert preview(client, files, scenario="game.toml")["armies"] == ["Первый стрелковый взвод"] * 2


def test_a_saved_game_in_utf_16(client, data):
    text = json.dumps(json.loads((data / "formats" / "saved_game.json").read_bytes()))
    upload = {"name": "game.json", "content": base64.b64encode(text.encode("utf-16")).decode()}
    client.post("/api/load", json=upload)
    assert [game["name"] for game in client.get("/api/games").json()] == ["The lodge"]
