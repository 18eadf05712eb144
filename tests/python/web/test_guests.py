"""Players of a user's own, in Chromium."""

import pytest
from playwright.sync_api import expect

PLAYERS = """
from pathlib import Path


def first(observations, masks, games):
    with Path(__file__).with_name("games.txt").open("a") as file:
        print(*games, file=file)
    return masks.argmax(axis=1)


class Broken:
    def act(self, state):
        return 1 / 0
"""


@pytest.fixture
def players(tmp_path):
    (tmp_path / "mine.py").write_text(PLAYERS)
    return tmp_path / "mine.py"


def test_a_policy_plays_a_whole_game_as_one_game_and_its_name_stays_text(table_with, players):
    name = "<b>Mine"
    table, server = table_with("--agent", f"{name}={players}:first")
    table.start("skirmish", mode="watch", opponent=name, watched="greedy")
    expect(table.page.locator("#log")).to_contain_text("Turn 6")
    assert len(set((players.parent / "games.txt").read_text().split())) == 1
    server.restart()
    table.page.goto(server.url)
    expect(table.page.locator("[name=opponent]")).to_have_value(name)
    expect(table.page.get_by_text(f"greedy against {name}")).to_be_visible()


def test_a_players_error_is_shown(table_with, players):
    table, server = table_with("--agent", f"Mine={players}:Broken")
    table.page.goto(server.url)
    expect(table.page.locator("#about h2")).to_be_visible()
    table.page.locator("label:has([name=mode][value=watch])").click()
    table.page.click("#start")
    expect(table.page.get_by_text("Mine has failed: ZeroDivisionError")).to_be_visible()


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("greedy", "--agent takes a name"),
        ("zero:sims=4", "--agent takes a name"),
        ("Best=greedy", "already a player called Best"),
        ("Mine=zero:weights=missing.safetensors", "missing.safetensors"),
    ],
)
def test_a_wrong_option_is_refused_before_the_server_starts(option, message, cli, tmp_path):
    assert message in cli("play", "--no-browser", "--games", tmp_path, "--agent", option, code=2)
