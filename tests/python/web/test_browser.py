"""The page in Chromium, against a real server."""

import random

from playwright.sync_api import expect

HOUSE = """
kind = "position"
version = 1
scenario = "skirmish"
turn = 4
to_move = "blue"
others = "lost"
units = [
  { name = "blue:1st Squad", at = [23, 17] },
  { name = "red:1st Gruppe", at = "Farmhouse/2", figures = 2 },
  { name = "red:2nd Gruppe", at = [3, 33] },
]
"""


def written(folder, text, name="position.toml"):
    (folder / name).write_text(text)
    return folder / name


def play_until(table, is_done, chooser):
    while not is_done():
        table.choose_anything(chooser)


def test_a_whole_game_by_clicks(table):
    table.start("skirmish", opponent="tactician")
    play_until(table, lambda: table.asked() == "over", random.Random(1))
    expect(table.page.locator("#debrief")).to_contain_text("Men killed")
    assert "Turn 3" in table.log()
    assert table.page.locator("#log .die").count() > 20


def test_a_fight_through_a_house(table, tmp_path):
    table.start(written(tmp_path, HOUSE), mode="friend")
    table.click("blue:1st Squad")
    table.answer("run")
    table.click("Farmhouse/1")
    while "ssault" not in table.log():
        open_now = table.buttons()
        wanted = ["red:1st Gruppe"] * (table.asked() == "destination")
        wanted += ["run"] * ("1st Squad" in table.prompt.locator("h2").inner_text())
        table.answer(next(it for it in [*wanted, "down", "no", *open_now] if it in open_now))
    assert "Farmhouse" in table.log()


def test_a_blast_token_is_placed_by_a_click(table):
    table.start("barrage", opponent="greedy")
    chooser = random.Random(1)
    play_until(table, lambda: table.asked().startswith("deploy"), chooser)
    table.press("Deploy the rest for me")
    while table.asked() == "laying":
        table.answer("indirect")
    assert table.asked() == "place_token"
    before = table.page.locator("#board [data-token]").count()
    table.click(chooser.choice(table.lit()))
    assert table.page.locator("#board [data-token]").count() > before
    assert "token" in table.log()


def test_real_dice_are_entered_and_a_unit_is_corrected(table, data):
    page = table.page
    table.start(data / "position.toml", mode="dice", opponent="tactician")
    table.answer("blue:1st Squad")
    table.answer("fire")
    expect(table.prompt).to_contain_text("Roll 2D6 for")
    table.prompt.get_by_label("The dice").fill("1 9")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("each die shows 1 to 6")
    table.wait()
    table.prompt.get_by_label("The dice").fill("1 2")
    table.doing(lambda: page.keyboard.press("Enter"))
    assert table.asked() == "target"
    table.answer(table.buttons()[0])
    while table.asked() == "roll":
        count = table.prompt.locator("h2").inner_text().split()[1].partition("D")[0]
        table.prompt.get_by_label("The dice").fill("1" * int(count.replace("a", "1")))
        table.doing(lambda: page.keyboard.press("Enter"))
    assert table.asked() == "draw"
    table.press("Red")

    page.click("#tabs [value=forces]")
    page.get_by_label("Correct blue:1st Squad").click()
    page.fill("#correction [name=figures]", "5")
    page.fill("#correction [name=east]", "19")
    table.press("Apply")
    expect(page.locator("#forces li", has_text="1st Squad")).to_contain_text("5 of 9 men, at (19")
    table.press("Continue")
    assert table.asked() != "unit"


def test_neither_a_reload_nor_a_restart_loses_the_game(table, server):
    table.start("skirmish", opponent="greedy")
    table.press("Deploy the rest for me")
    chooser = random.Random(2)
    play_until(table, lambda: "Gruppe:" in table.log() and table.asked() == "destination", chooser)

    def shown():
        table.page.locator(
            "#board .storeys [value='1']"
        ).click()  # The view is not part of the game.
        return table.revision(), table.log(), table.lit(), table.prompt.text_content()

    before = shown()
    for interrupt in (lambda: None, server.restart):
        interrupt()
        table.page.reload()
        table.wait()
        assert shown() == before


def test_an_order_that_needed_no_test_can_be_taken_back_after_a_restart(table, server, data):
    table.start(data / "position.toml", opponent="greedy")
    table.answer("blue:2nd Squad")
    table.answer("run")
    server.restart()
    table.page.reload()
    table.wait()
    assert table.asked() == "destination"
    table.press("Take back")
    assert table.asked() == "order"


def test_a_saved_game_loads_again(table, data, tmp_path):
    table.start(data / "position.toml", opponent="greedy")
    table.answer("blue:2nd Squad")
    with table.page.expect_download() as download:
        table.page.click("#save")
    download.value.save_as(tmp_path / "saved.json")
    table.page.goto(table.url)
    table.page.set_input_files("#load", tmp_path / "saved.json")
    table.wait()
    expect(table.prompt).to_contain_text("What is the order for 2nd Squad?")


def test_odds_reasons_hints_and_undo(table, data):
    page = table.page
    table.start(data / "position.toml", opponent="greedy", seed=3)
    page.click("#hint")
    expect(page.locator("#hints button")).to_have_count(3)
    table.answer("blue:2nd Squad")
    expect(table.prompt.locator("[data-action=rally]")).to_contain_text("It has no pins to shed.")
    table.answer("fire")
    target = table.buttons()[0]
    # It is upstairs, and pointing at its button turns to that storey.
    table.prompt.locator(f'[data-action="{target}"]').hover()
    page.mouse.move(*table.centre(target))
    expect(page.locator("#card")).to_contain_text("destroys")
    table.click(target)
    table.press("Undo")
    assert table.asked() in {"unit", "ambush", "go_down"}


def test_a_move_by_keyboard_alone(table, data):
    keys = table.page.keyboard
    table.start(data / "position.toml", mode="friend")
    table.prompt.focus()
    keys.press("Tab")
    keys.press("Tab")
    table.doing(lambda: keys.press("Enter"))
    table.doing(lambda: keys.press("r"))
    keys.press("ArrowDown")
    table.doing(lambda: keys.press("Enter"))
    assert "2nd Squad" in table.log()
    assert table.asked() != "destination"


def test_on_a_tablet_one_tap_looks_and_a_second_chooses(open_table, data):
    table = open_table(viewport={"width": 820, "height": 1180}, has_touch=True)
    table.start(data / "position.toml", mode="friend")
    place = table.centre("blue:1st Squad")
    table.page.touchscreen.tap(*place)
    expect(table.page.locator("#card")).to_contain_text("7 of 9 men")
    assert table.asked() == "unit"
    table.doing(lambda: table.page.touchscreen.tap(*place))
    assert table.asked() == "order"
    assert table.page.evaluate("document.documentElement.scrollWidth") <= 820


def test_two_agents_can_be_watched(table):
    table.start("skirmish", mode="watch", watched="greedy", opponent="random")
    assert table.asked() == "over"


def test_names_stay_text(table, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    army = f"kind = 'army'\nversion = 1\nname = '{name}'\n"
    army += f"units = [{{ from = 'rifle_squad', name = '{name}' }}]"
    page = table.page
    page.goto(table.url)
    expect(page.locator("#about h2")).to_be_visible()
    page.set_input_files("#files", written(tmp_path, army, "mine.toml"))
    expect(page.locator("#about")).to_contain_text(name)
    page.click("#start")
    table.wait()
    expect(page.locator("#forces")).to_contain_text(name)
    assert page.locator("img").count() == 0
