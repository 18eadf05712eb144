"""Second and third edition in Chromium, against a real server."""

import random

import pytest
from playwright.sync_api import expect

POSITION = """
kind = "position"
version = 1
scenario = {{ extend = "village", rules = "third_edition", map = "river" }}
turn = 2
to_move = "blue"
others = "lost"
units = [{}]
"""
AT_THE_MINES = """
  { name = "blue:1st Squad", at = [23, 23] },
  { name = "blue:2nd Squad", at = [17, 25] },
  { name = "red:1st Gruppe", at = [29, 39] },
  { name = "red:2nd Gruppe", at = [21, 41] },
"""


def start_at(table, folder, units, mode):
    (folder / "position.toml").write_text(POSITION.format(units))
    table.start(folder / "position.toml", mode=mode)


def roll(table, dice):
    table.prompt.get_by_label("The dice").fill(dice)
    table.doing(lambda: table.page.keyboard.press("Enter"))


def point_between(table, one, other, share):
    (x, y), (to_x, to_y) = table.centre(one), table.centre(other)
    table.page.mouse.move(x + share * (to_x - x), y + share * (to_y - y))


def test_a_crowded_place_says_why_and_a_mined_route_warns(table, tmp_path):
    card = table.page.locator("#card")
    start_at(table, tmp_path, AT_THE_MINES, "dice")
    table.answer("blue:1st Squad")
    table.answer("advance")
    assert "19,25" not in table.lit()
    point_between(table, "25,25", "23,25", 3)
    expect(card).to_contain_text("its circle would overlap that of 2nd Squad")
    expect(table.page.locator("#board .footprint.refused")).to_have_count(1)

    assert "23,19" in table.lit("risky")
    assert "25,25" not in table.lit("risky")
    table.page.mouse.move(*table.centre("23,19"))
    expect(card).to_contain_text("A mine goes off on the way 67%")
    table.click("23,19")
    expect(table.prompt).to_contain_text("One goes off on 3+")
    roll(table, "2")
    assert "gets through the minefield" in table.log()


def test_cover_saves_are_rolled_in_a_handful(table, tmp_path):
    start_at(table, tmp_path, AT_THE_MINES, "dice")
    table.answer("blue:2nd Squad")
    table.answer("fire")

    table.page.mouse.move(*table.centre("red:1st Gruppe"))
    expect(table.page.locator("#card")).to_contain_text("Cover saves on 5+")
    table.click("red:1st Gruppe")
    hits = 0
    while "hits" in (question := table.prompt.locator("h2").inner_text()):
        count = int(question.split()[1].partition("D")[0].replace("a", "1"))
        roll(table, "6" * count)
        hits += count
    expect(table.prompt).to_contain_text(f"Roll {hits}D6 for Red 1st Gruppe: cover saves")
    expect(table.prompt).to_contain_text("Each needs 5+")
    roll(table, "5" * hits)
    assert f"Cover saves {hits} of {hits} hits" in table.log()


@pytest.mark.parametrize(
    ("ruleset", "mission"), [("second_edition", "demolition"), ("third_edition", "top_secret")]
)
def test_three_turns_by_clicks(table, ruleset, mission):
    table.start("skirmish", opponent="greedy", ruleset=ruleset, mission=mission)
    chooser = random.Random(1)
    while table.asked() != "over" and "Turn 4" not in table.log():
        table.choose_anything(chooser)
    assert "Turn 3" in table.log()


def test_a_game_cannot_be_downloaded_while_the_other_player_has_a_secret(table):
    table.start("skirmish", mode="friend", ruleset="third_edition", mission="seek_and_destroy")
    table.answer("outflank")
    table.answer("left")
    table.page.click("#save", force=True)
    expect(table.page.locator("#notice")).to_contain_text("still secret")
    assert "left" not in table.log()
