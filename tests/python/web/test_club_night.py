"""A club player's evening, in Chromium against a real server."""

import io
import itertools
import json
import random
import re
import tomllib

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import ortona
from ortona._web.play import saved, shortcuts

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def squad(name, points, *men):
    items = [{"ItemName": what, "ItemQuantity": count, "ItemNotes": ""} for what, count in men]
    facts = {"UnitSkill": "Regular", "Source": "Armies of Germany (v3)"}
    return facts | {"UnitName": name, "UnitPoints": str(points), "UnitItems": items}


GRENADIERS = squad("Grenadier Squad", 70, ("NCO with Rifle", 1), ("Infantry with Rifle", 6))
EASY_ARMY = {
    "OrderDice": 3,
    "TotalPoints": 170,
    "Platoons": [
        {
            "PlatoonName": "Rifle Platoon",
            "PlatoonSubName": "Kampfgruppe",
            "Units": [squad("Platoon Commander", 30, ("Officer with Rifle", 1)), *[GRENADIERS] * 2],
        }
    ],
    "PickList": [{"Country": "Germany", "Item": "Anything", "Quantity": 1}],
}


def idle(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def go(page, screen):
    page.click(f'#masthead a[href="#{screen}"]')
    expect(page.locator(f"#{screen.replace('table', 'editor') or 'lobby'}")).to_be_visible()
    if screen in {"army", "table"}:
        expect(
            page.locator("#stock button" if screen == "army" else "#canvas .outline").first
        ).to_be_attached()
    idle(page)


def opened(table, screen):
    table.page.goto(table.url)
    go(table.page, screen)
    return table.page


def drag(table, start, end):
    table.drag(
        *(
            table.point(*it, "#canvas") if isinstance(it, tuple) else table.middle(it)
            for it in (start, end)
        )
    )
    idle(table.page)


def add(table, name, at):
    table.page.click(f"[data-make={name}]")
    idle(table.page)
    drag(table, ".outline.chosen", at)


def build_an_army(page):
    page.fill("#army-head [name=title]", "Baker Company")
    page.select_option("#army-head [name=nation]", "us")
    page.fill("#search", "commander")
    page.click("[data-add=platoon_commander]")
    page.fill("#search", "rifle squad")
    page.click("[data-add=us_rifle_squad]")
    expect(page.locator("#faults")).to_contain_text("lacks a squad")
    page.locator("#roster > li > button").nth(1).click()
    page.get_by_label("Fewer: Men").dblclick()
    expect(page.locator("#roster")).to_contain_text("8 men")
    page.get_by_label("Quality", exact=True).select_option("veteran")
    expect(page.locator("#roster")).to_contain_text("Veteran; 8 men")
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#totals")).to_contain_text("3 order diceLegal")
    page.click("#army-save")
    expect(page.locator("#notice")).to_contain_text("Baker Company.toml")
    return int(page.locator("#totals b").first.inner_text())


def draw_a_table(table):
    page = table.page
    page.click("#editor-tabs [value=sheet]")
    for name, value in {"title": "Our farm", "width": "36", "depth": "36"}.items():
        page.fill(f"#measures [name={name}]", value)
        page.keyboard.press("Tab")
        idle(page)
    page.click("#editor-tabs [value=terrain]")
    idle(page)
    add(table, "woods", (8, 18))
    add(table, "objective", (18, 13))
    add(table, "building", (28, 18))
    drag(table, ".handle.turn", (35, 18))
    drag(table, (30, 22), (32, 24))
    add(table, "building", (28, 16))
    expect(page.locator("#mistakes")).to_contain_text("overlaps")
    expect(page.locator(".outline.mistaken")).to_have_attribute("data-thing", "buildings 1")
    for _ in range(2):
        page.keyboard.press("Control+z")
    expect(page.locator("#mistakes")).to_be_empty()
    drag(table, (10, 9), (10, 9))
    drag(table, (36, 9), (30, 7))
    page.click("#ruler")
    drag(table, (3, 20), (9, 28))
    expect(page.locator("#canvas .caption")).to_have_text('10.0"')
    page.click("#table-play")


def test_build_import_draw_play_review_and_find_it_all_after_a_restart(table_with, tmp_path, cli):
    table, server = table_with()
    page = opened(table, "army")
    points = build_an_army(page)
    (tmp_path / "theirs.json").write_text(json.dumps(EASY_ARMY))
    page.set_input_files("#army-file", tmp_path / "theirs.json")
    expect(page.locator("#totals")).to_contain_text("170 points3 order diceLegal")
    go(page, "table")
    draw_a_table(table)

    expect(page.locator("#setup [name=map]")).to_have_value("Our farm.toml")
    chosen = {"blue": "Baker Company.toml", "red": "theirs.json", "ruleset": "third_edition"}
    for name, value in chosen.items():
        page.select_option(f"#setup [name={name}]", value)
    expect(page.locator("#about")).to_contain_text(f"Baker Company: {points} points")
    table.begin(seed=1, opponent="hard")
    table.press("Deploy the rest for me")
    chooser = random.Random(1)
    while table.asked() != "over":
        table.choose_anything(chooser)
    expect(page.locator("#debrief .figures")).to_contain_text("Rifle squad 2")

    page.get_by_role("button", name="Review the game").click()
    page.locator("#review li > button").first.click()
    expect(page.locator("#board .over .played")).to_be_attached()
    ended = page.url
    page.locator("#review .open").get_by_role("button", name="Play on from here").click()
    expect(table.prompt).to_have_attribute("data-kind", "choice")
    assert page.url != ended

    server.restart()
    page.goto(ended)
    page.reload()
    expect(table.prompt).to_have_attribute("data-kind", "over")
    opened(table, "")
    expect(page.locator("#games li")).to_have_count(2)
    go(page, "library")
    expect(page.locator("#shelves li b")).to_contain_text(
        ["theirs.json", "Baker Company", "Our farm"]
    )
    for title in ("Baker Company", "theirs", "Our farm"):
        with page.expect_download() as download:
            page.locator("#shelves li", has_text=title).get_by_role("button", name="Export").click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    assert f"{points} points" in cli("check", tmp_path / "Baker Company.toml")
    assert "170 points" in cli("check", tmp_path / "theirs.toml")
    drawn = tomllib.loads((tmp_path / "Our farm.toml").read_text())
    assert drawn["buildings"] == [{"rect": [26, 14, 6, 10], "storeys": 2, "door": "west"}]
    assert drawn["zones"][0]["rect"] == [0, 0, 30, 7]
    assert ortona.load("skirmish", map=tmp_path / "Our farm.toml").new_state().objectives[
        0
    ].position == (18, 13)


def test_a_list_is_compared_with_progress_and_can_be_stopped(table):
    page = opened(table, "army")
    page.select_option("#army-head [name=open]", "us_patrol")
    expect(page.locator("#totals")).to_contain_text("306")
    page.select_option("[name=against]", "german_patrol")
    page.fill("[name=minutes]", "20")
    page.get_by_role("button", name="Improve").click()
    expect(page.get_by_label("Progress")).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#answer")).to_have_text("Stopped.")
    page.fill("[name=minutes]", "0.1")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#answer")).to_contain_text(
        "Head to head, US patrol scores", timeout=120_000
    )


def test_a_photograph_is_squared_up_and_units_make_a_position(table_with, tmp_path):
    # A table in perspective, whose north-west quarter is red. Its diagonals cross at the middle.
    corners = {"NW": (300, 100), "NE": (500, 100), "SE": (700, 500), "SW": (100, 500)}
    photo = Image.new("RGB", (800, 600), "black")
    ImageDraw.Draw(photo).polygon(list(corners.values()), "lime")
    ImageDraw.Draw(photo).polygon([(300, 100), (400, 100), (400, 200), (250, 200)], "red")
    photo.save(tmp_path / "photo.png")
    table, server = table_with()
    page = opened(table, "table")
    page.click("#editor-tabs [value=sheet]")
    page.set_input_files("#photo-file", tmp_path / "photo.png")
    expect(page.locator("#squaring")).to_be_visible()
    box = page.locator("#corners canvas").bounding_box()
    for name, (x, y) in corners.items():
        end = box["x"] + box["width"] * x / 800, box["y"] + box["height"] * y / 600
        table.drag(table.middle(f"[aria-label='The {name} corner']"), end)
    page.get_by_role("button", name="Square it up").click()
    expect(page.locator("#canvas image")).to_be_attached()

    page.click("#editor-tabs [value=units]")
    for unit, at in (("blue:1st Squad", (31, 21)), ("red:MMG team", (41, 33))):
        page.click(f'[data-place="{unit}"]')
        idle(page)
        drag(table, ".outline.chosen", at)
    page.locator("#inspector").get_by_label("Pins").fill("2")
    page.keyboard.press("Tab")
    idle(page)
    page.reload()  # The browser keeps a draft that has not been saved.
    page.click("#table-save")
    expect(page.locator("#notice")).to_contain_text("My table.toml")
    state = ortona.load(server.games / "library" / "My table.toml").new_state()
    placed = {it.id: (it.position, it.pins) for it in state.units if it.figures}
    assert placed == {"blue:1st Squad": ((31, 21), 0), "red:MMG team": ((41, 33), 2)}
    kept = page.request.get(f"{table.url}api/library/photo?name=My table.toml").body()
    square = Image.open(io.BytesIO(kept)).resize((12, 8), Image.Resampling.BOX)
    red = {at for at in itertools.product(range(12), range(8)) if square.getpixel(at)[0] > 128}
    assert red == set(itertools.product(range(6), range(4)))


def one_entry(table, session, chooser):
    """What a sensible player with fair dice would enter next. Returns the gestures that it took."""
    state, page = session.state, table.page
    further = shortcuts.past_the_usual(session)
    stage, within = session.stage, "#prompt >"
    if stage:
        (result,) = chooser.choices(stage.outcomes, [it.times for it in stage.outcomes])
    if further and (result.label == "Passed" if stage else chooser.random() < 0.8):
        stage, within = further[1].stage, ".further >"
        (result,) = chooser.choices(stage.outcomes, [it.times for it in stage.outcomes])
    if stage:
        usual = stage.matching(result.label, {}).details
        unusual = {
            k: it for k, it in result.details.items() if k in stage.details and usual[k] != it
        }
        for name, value in unusual.items():
            page.locator(f'{within} .details [name="{name}"][value="{value}"]').check()
        table.doing(page.locator(f'{within} .results [data-result="{result.label}"]').click)
        return 1 + len(unusual)
    if session.pending:
        table.prompt.get_by_label("The dice").fill("3 " * session.pause["together"])
        table.doing(lambda: page.keyboard.press("Enter"))
        return 1
    if state.choice in {"unit", "order"}:
        plan = ortona.advise(state, adviser="zero:v1", count=1, samples=2).options[0]
        place = plan.target if plan.order == "fire" else plan.destination
        start, end = state.unit(plan.unit), place and state._scene().locate(place)
        if end and not start.storey and (end[1] or 1) == 1:
            page.click("#board .storeys [value='1']")  # Only this test needs a known view.
            counter = table.middle(f'#board [data-unit="{plan.unit}"]')
            table.doing(lambda: table.drag(counter, table.point(*end[0])))
            return 1
    action = state.action_name(ortona.agent("tactician").act(state))
    table.answer(action) if action in table.buttons() else table.click(action)
    return 1


def test_a_quick_turn_of_village_takes_at_most_fifty_entries(table):
    table.start("village", mode="dice", rolling="results", opponent="tactician")
    table.press("Deploy the rest for me")
    address = table.page.url.replace("#", "api/games/") + "/save"
    chooser, entries = random.Random(1), {1: 0, 2: 0}
    while (session := saved.read(table.page.request.get(address).text(), "", {})).state.turn < 3:
        entries[session.state.turn] += one_entry(table, session, chooser)
    assert all(20 < count <= 50 for count in entries.values()), entries
    assert " dead." in table.log()


def test_a_unit_is_dragged_to_where_it_stands_and_a_shot_is_overruled(table, data):
    page = table.page
    table.start(data / "position.toml", mode="dice", rolling="results", opponent="tactician")
    enemy = '#board [data-unit="red:2nd Gruppe"]'
    table.doing(lambda: table.drag(table.middle(enemy), table.point(5, 19)))
    expect(page.locator("#forces li", has_text="2nd Gruppe")).to_contain_text("at (5, 19)")
    table.doing(
        lambda: table.drag(table.middle('[data-unit="blue:2nd Squad"]'), table.middle(enemy))
    )
    before = page.locator(".to-roll").first.inner_text()
    page.get_by_role("button", name="Overrule").click()
    page.select_option("#ruling [name=cover]", "none")
    page.fill("#ruling [name=range]", "3")
    table.doing(page.locator("#ruling .primary").click)
    assert page.locator(".to-roll").first.inner_text() != before
    page.get_by_text("other ways to enter it").click()
    table.prompt.get_by_label("What came of it").fill("3 hits, 2 dead")
    table.doing(lambda: page.keyboard.press("Enter"))
    assert "Red 2nd Gruppe loses 2 men" in table.log()


def sticks_out(page):
    script = """() => [...document.querySelectorAll("button, a, input, select, .side, .die, h2")]
        .filter((it) => it.checkVisibility())
        .map((it) => [it.getBoundingClientRect(), it.outerHTML.slice(0, 80)])
        .filter(([box]) => box.right > innerWidth + 0.5 || box.left < -0.5)
        .map(([, markup]) => markup)"""
    wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return page.evaluate(script) + ["the page"] * wide


def test_on_a_phone_nothing_scrolls_sideways_and_places_suit_a_finger(open_table):
    table = open_table(**PHONE)
    page = opened(table, "")
    for screen in ("army", "table", "library", ""):
        go(page, screen)
        assert sticks_out(page) == []
    table.start("village", opponent="tactician")
    table.press("Deploy the rest for me")
    chooser, widths = random.Random(3), []
    while "Turn 2" not in table.log():
        assert sticks_out(page) == []
        if table.asked() != "destination":
            table.choose_anything(chooser)
            continue
        board = page.locator("#board").bounding_box()
        middle = board["x"] + board["width"] / 2, board["y"] + board["height"] / 2
        boxes = [it.bounding_box() for it in page.locator("#board circle.legal.spot").all()]
        box = min(boxes, key=lambda it: abs(it["x"] - middle[0]) + abs(it["y"] - middle[1] + 60))
        widths.append(box["width"])
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        table.doing(page.locator("#card").get_by_role("button", name="Choose").tap)
    assert min(widths) >= 14
    for tab in page.locator("#tabs button").all():
        tab.tap()
        assert sticks_out(page) == []
        assert tab.bounding_box()["height"] < 50


@pytest.mark.parametrize("scenario", ["ortona", "village"])
def test_no_name_covers_another_or_a_counter_and_the_units_stay_on_screen(
    table, scenario, tmp_path
):
    game = ortona.load(scenario, rules={"footprints": scenario == "ortona"})
    session = saved.begun(game, ["tactician", "tactician"], 1, {}, real_dice=False)
    while session.state.turn < 3 or session.state.choice != "unit":
        session = session.advance()
    session.header["players"] = ["human", "human"]
    (tmp_path / "game.json").write_text(saved.written(session))
    page = opened(table, "")
    page.set_input_files("#load", tmp_path / "game.json")
    table.wait()
    assert any(unit.storey for unit in session.state.units) or scenario == "village"
    assert sticks_out(page) == []
    script = """(selector) => [...document.querySelectorAll(selector)]
        .filter((it) => it.checkVisibility())
        .map((it) => [it.getBoundingClientRect().toJSON(), it.textContent])"""
    for storey in page.locator("#board .storeys button").all():
        storey.click()
        boxes = page.evaluate(script, "#board :is([data-unit], [data-shows=label])")
        assert len(boxes) > 20
        for (a, one), (b, other) in itertools.combinations(boxes, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            # A text's box is its font's whole line, of which the letters take the middle.
            assert min(across, down) < 3, (one, other)


def test_a_first_game_is_guided_and_animations_can_be_turned_off(table_with, open_page):
    table, _ = table_with()
    table.page = page = open_page(reduced_motion="no-preference")
    page.goto(table.url)
    page.get_by_role("button", name="Play a guided game").click()
    expect(page.locator("#tip")).to_contain_text("First put your units on the table")
    page.click("#hint")
    expect(page.locator("#hints button").first).to_contain_text("deploys")
    page.get_by_role("button", name="Deploy the rest for me").click()
    expect(page.locator("#tip")).to_contain_text(re.compile("Each unit has a die|Going Down"))
    page.get_by_role("button", name="No more tips").click()
    table.prompt = page.locator("#prompt")
    table.answer(table.buttons()[0])
    expect(page.locator("#tip")).to_be_hidden()

    counter = page.locator("#board [data-unit]").first
    expect(counter).to_have_css("transition-duration", "0.5s")
    page.click("#tabs [value=settings]")
    page.uncheck("#animates")
    page.reload()
    expect(counter).to_have_css("transition-duration", "0s")
