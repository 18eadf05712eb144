"""Whatever lies in the folder of games, the page still works."""

import os
import shutil
import socket

import pytest
from fastapi.testclient import TestClient

from ortona._cli.play import _listening, _locked, _usual_folder
from ortona._web.app import make_app

NAME = "0123456789abcdef"
START = '{"kind":"game","version":1,"summary":'
NEW_GAME = {"scenario": "skirmish", "players": ["human", "human"]}


def huge(file):
    with file.open("wb") as stream:
        stream.truncate(1 << 30)


STRAYS = {
    "dangling link": (lambda file: file.symlink_to("gone"), "No such file"),
    "link to itself": (lambda file: file.symlink_to(file.name), "symbolic links"),
    "folder": (lambda file: file.mkdir(), "not a file"),
    "pipe": (os.mkfifo, "not a file"),
    "huge": (huge, "limit of 64 MB"),
    "deep": (lambda file: file.write_text(START + "[" * 4000), "not JSON"),
    "odd summary": (
        lambda file: file.write_text(START + '{"name":NaN,"status":1,"players":2}}'),
        "not JSON",
    ),
}


@pytest.mark.parametrize("stray", STRAYS)
def test_what_is_no_game_is_listed_and_says_what_is_wrong(tmp_path, stray):
    client = TestClient(make_app(tmp_path, ["testserver"]))
    good = client.post("/api/games", json=NEW_GAME).json()["id"]
    make, cause = STRAYS[stray]
    make(tmp_path / f"{NAME}.json")
    listed = {game["id"]: game["players"] for game in client.get("/api/games").json()}
    assert listed == {good: ["human", "human"], NAME: []}
    answer = client.get(f"/api/games/{NAME}")
    assert answer.status_code == 400
    assert cause in answer.json()["error"]
    assert client.delete(f"/api/games/{NAME}").status_code == (400 if stray == "folder" else 200)


def test_a_folder_that_has_gone_is_named(tmp_path):
    client = TestClient(make_app(tmp_path / "games", ["testserver"]))
    shutil.rmtree(tmp_path / "games")
    for answer in (client.get("/api/games"), client.post("/api/games", json=NEW_GAME)):
        assert answer.status_code == 400
        assert "games: cannot read it" in answer.json()["error"]


def test_a_lock_that_cannot_be_taken_is_named(cli, tmp_path):
    (tmp_path / ".lock").symlink_to("gone/away")
    message = cli("play", "--no-browser", "--port", 0, "--games", tmp_path, code=2)
    assert ".lock: cannot lock it" in message


def test_a_folder_serves_one_server_at_a_time(cli, tmp_path):
    with _locked(tmp_path):
        message = cli("play", "--no-browser", "--port", 0, "--games", tmp_path, code=2)
    assert "another `ortona play` has the games" in message


def test_games_are_kept_where_earlier_releases_kept_them(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", "")
    assert _usual_folder() == tmp_path / ".local/share/ortona/games"
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert _usual_folder() == tmp_path / "data/ortona/games"


def test_answers_are_sent_without_delay():
    with _listening("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
