"""An exported replay in Chromium, with no server and no network."""

import json

import pytest
from playwright.sync_api import expect

import ortona

NAME = "</script><img src=x> & <!-- head -->"


@pytest.fixture(scope="module")
def replay():
    return ortona.record("tactician", "greedy", {"extend": "skirmish", "name": NAME}, seed=2)


def offline(open_page, file):
    page, asked = open_page(offline=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator("#board [data-unit]").first).to_be_attached()
    assert [url for url in asked if not url.startswith("data:")] == [file.as_uri()]
    return page


def test_an_exported_replay_opens_offline(open_page, replay, cli, tmp_path):
    replay.save(tmp_path / "game.json")
    cli("replay", tmp_path / "game.json", "--html", tmp_path / "game.html")
    page = offline(open_page, tmp_path / "game.html")
    expect(page.locator("#name")).to_have_text(NAME)
    assert page.locator("img").count() == 0
    expect(page.locator("#chart")).to_be_visible()

    start = page.locator("#place").inner_text()
    page.click("#next")
    expect(page.locator("#place")).not_to_have_text(start)
    expect(page.locator("#swings button")).to_have_count(5)
    page.locator("#swings button").first.click()
    expect(page.locator("#options")).to_contain_text("Played.")
    expect(page.locator("#split")).to_contain_text("luck")

    page.locator("#scrubber").press("End")
    winner = replay.events[-1]["winner"]
    chance = {"blue": "100%", "red": "0%"}.get(winner, "50%")
    expect(page.locator("#chance")).to_have_text(f"Blue's winning chance: {chance}")


def test_a_replay_opens_after_the_rules_have_changed(open_page, replay, tmp_path):
    replay.save(tmp_path / "game.json")
    stored = json.loads((tmp_path / "game.json").read_text())
    stored["scenario"]["rules"]["a_rule_long_gone"] = True
    (tmp_path / "game.json").write_text(json.dumps(stored))
    (tmp_path / "game.html").write_text(ortona.Replay.load(tmp_path / "game.json").to_html())
    page = offline(open_page, tmp_path / "game.html")
    expect(page.locator("#chance")).to_contain_text("Today's rules would not play")
    page.locator("#scrubber").press("End")
    expect(page.locator("#log")).not_to_be_empty()


def test_a_notebook_shows_the_same_viewer(open_page, replay):
    page = open_page(offline=True)
    page.set_content(replay._repr_html_())
    expect(page.frame_locator("iframe").locator("#swings button")).to_have_count(5)
