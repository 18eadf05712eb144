"""Quick entry, rulings and gestures, without a browser."""

import json
import random

import pytest

import ortona
from ortona._web.play import hints, saved, shortcuts, undoing
from ortona._web.play.gestures import Drop
from ortona._web.play.view import View

RIFLES = {"figures": [{"weapon": "rifle", "role": "nco"}, {"weapon": "rifle", "count": 9}]}
FIELD = {
    "map": {"width": 48, "depth": 48, "buildings": [{"name": "Barn", "rect": [28, 18, 8, 4]}]},
    "mission": "attrition",
    "armies": [
        {"units": [RIFLES | {"name": name, "at": [x, y]} for name, x in names.items()]}
        for names, y in (({"Able": 11, "Baker": 31}, 11), ({"West": 11, "East": 31}, 29))
    ],
}


def at_the_table(to_move="blue", red="human", page_rolls=(), **units):
    listed = [{"name": f"blue:{name}", **keys} for name, keys in units.items()]
    game = ortona.load(FIELD | {"position": {"turn": 1, "to_move": to_move, "units": listed}})
    session = saved.begun(game, ["human", red], 1, {}, real_dice=True)
    session = session.quicken(is_quick=True, page_rolls=page_rolls)
    return session.stand(1, "go_down", "never") if red == "human" else session


def shooting(session, firer="blue:Able", target="red:West"):
    return session.drag(firer, Drop(session.state.unit(target).position, onto=target))


def shown(session, unit):
    return next(it for it in View().of(session)["units"] if it["id"] == unit)


def log_of(session):
    return " ".join(line["text"] for lines in View().of(session)["log"] for line in lines)


@pytest.mark.parametrize(
    ("words", "figures", "pins"),
    [
        ("3 hits, 2 dead", 8, 1),
        ("2 HITS", 10, 1),
        ("0 hits", 10, 0),
        ("miss", 10, 0),
        ("4 dead", 6, 1),
    ],
)
def test_a_result_is_entered_in_the_players_words(words, figures, pins):
    session = shooting(at_the_table()).report(words, {})
    assert session.pause["purpose"] == "bag"
    assert [shown(session, "red:West")[key] for key in ("figures", "pins")] == [figures, pins]


def test_every_number_of_dead_can_be_entered_and_no_more():
    session = shooting(at_the_table())
    assert session.stage.dice == ["Rifle: 10 × 4+, damage 4+"]
    dead = [f"{number} dead" for number in range(1, 10)]
    assert session.stage.labels == ["Missed", "Hit, none lost", *dead, "Destroyed"]
    assert shown(session.report("10 dead", {}), "red:West")["figures"] == 0
    for words in ("11 dead", "passed", "", "2 dead, 3 pins"):
        with pytest.raises(ortona.InputError, match="cannot come of this roll"):
            session.report(words, {})


def test_heavy_losses_ask_for_the_test_and_exceptional_damage_for_the_man():
    session = shooting(at_the_table())
    tested = session.report("5 dead", {})
    assert tested.stage.title == "Morale test of Red West"
    assert shown(tested.report("failed", {}), "red:West")["figures"] == 0
    assert shown(tested.report("passed", {}), "red:West")["figures"] == 5
    assert session.report("2 dead", {"Exceptional": "1"}).state.choice == "casualty"


def test_the_record_has_the_words_and_no_made_up_dice_and_plays_again(tmp_path):
    session = shooting(at_the_table(page_rolls=["bag"])).report("2 dead", {})
    (tmp_path / "game.json").write_text(saved.written(session))
    replay = ortona.Replay.load(tmp_path / "game.json")
    assert "Blue Able shoots at Red West: 2 dead." in " ".join(replay.commentary())
    assert {it["purpose"] for it in replay.events if it["event"] == "roll"} == {"bag"}
    assert "salvo" not in {it["event"] for it in replay.events}
    assert list(replay.states())[-1] == session.state


def test_undo_takes_back_one_entry_at_a_time():
    start = at_the_table()
    shot = shooting(start)
    tested = shot.report("5 dead", {})
    assert undoing.undo(tested.report("failed", {})).stage.title == tested.stage.title
    assert undoing.undo(tested).pending == shot.pending
    assert undoing.undo(shot).state == start.state


def test_a_test_and_the_shot_after_it_are_one_entry():
    session = shooting(at_the_table(Able={"pins": 2}))
    assert session.stage.dice == ["2D6 for 7 or less"]
    assert shown(session.report("failed", {}), "blue:Able")["order"] == "down"
    condition, then = shortcuts.past_the_usual(session)
    assert (condition, then.stage.title) == ("If it passes", "Blue Able shoots at Red West")


def test_the_page_rolls_for_the_ai_and_never_for_the_player():
    session, asked = at_the_table(red="greedy", page_rolls=["bag", "ai"]), set()
    session = session.stand(0, "go_down", "never")
    while not session.state.is_over:
        if session.machine:
            session = session.advance()
        elif session.pending:
            asked.add(session.pause["unit"].partition(":")[0])
            session = session.let_roll()
        else:
            session = session.act(
                session.state.action_name(ortona.agent("greedy").act(session.state))
            )
    assert asked == {"blue"}
    assert "shoots at Blue" in log_of(session)


@pytest.mark.parametrize(
    ("scenario", "rules"),
    [("armour", None), ("barrage", None), ("mollwitz", None), ("ortona", "third_edition")],
)
def test_any_result_that_is_offered_can_be_entered_and_saved(scenario, rules):
    game, chooser = ortona.load(scenario, rules=rules), random.Random(1)
    session = saved.begun(game, ["tactician", "tactician"], 1, {}, real_dice=True)
    session, reported = session.quicken(is_quick=True, page_rolls=["bag"]), 0
    while not session.state.is_over and reported < 25:
        if session.stage:
            reported += 1
            session = session.report(chooser.choice(session.stage.labels), {})
        else:
            session = session.let_roll() if session.pending else session.advance()
    assert reported > 10
    again = saved.read(saved.written(session), "game", {})
    assert json.dumps(View().of(again)) == json.dumps(View().of(session))


@pytest.mark.parametrize(
    ("ruling", "dice"),
    [
        ({"cover": "hard"}, "10 × 6+"),
        ({"range": 11}, "10 × 3+"),
        ({"range": 5, "cover": "soft"}, "10 × 3+"),
    ],
)
def test_cover_and_range_can_be_overruled_once_the_dice_are_asked_for(ruling, dice):
    pair = {"unit": "blue:Able", "target": "red:West", "sight": True}
    session = shooting(at_the_table()).overrule(pair | ruling)
    assert dice in session.stage.dice[0]
    assert dice in saved.read(saved.written(session), "game", {}).stage.dice[0]


def test_sight_can_be_granted_for_one_activation():
    session = at_the_table()
    with pytest.raises(ortona.InputError, match="cannot fire at East"):
        shooting(session, "blue:Baker", "red:East")
    session = session.overrule({"unit": "blue:Baker", "target": "red:East", "sight": True})
    session = shooting(session, "blue:Baker", "red:East").report("1 dead", {}).roll([1])
    assert session.state.unit("red:East").figures == 9
    assert session.state.odds("blue:Baker", "red:East").dice == 0


def test_an_ai_that_is_denied_sight_chooses_again():
    units = {"Baker": {"at": [17, 11]}}
    session = at_the_table("red", "greedy", **units).stand(0, "go_down", "never").advance()
    shot = View().of(session)["prompt"]["shot"]
    session = session.overrule({"unit": shot["unit"], "target": shot["target"], "sight": False})
    session = session.advance()
    again = View().of(session)["prompt"]["shot"]
    assert (again["unit"], again["target"] != shot["target"]) == (shot["unit"], True)


@pytest.mark.parametrize(
    ("unit", "at", "order", "place"),
    [
        ("blue:Able", (11.4, 15.3), "advance", "11,15"),
        ("blue:Able", (11, 21), "run", "11,21"),
        ("blue:Baker", (30, 20), "run", "Barn/1a"),
    ],
)
def test_a_drag_gives_the_order_that_gets_there(unit, at, order, place):
    after = shown(at_the_table().drag(unit, Drop(at)), unit)
    assert (after["order"], after["places"][0][0]) == (order, place)


def test_a_drag_out_of_reach_changes_nothing():
    with pytest.raises(ortona.InputError, match="cannot get there"):
        at_the_table().drag("blue:Able", Drop((45, 45)))


def first_turn_of_barrage(**settings):
    session = saved.begun(ortona.load("barrage"), ["human", "tactician"], 1, {}, real_dice=False)
    for kind in ("deploy", *settings):
        session = session.stand(0, kind, "ai")
    asked, player = [], ortona.agent("tactician")
    while session.state.turn < 2:
        if session.machine:
            session = session.advance()
        else:
            asked.append(session.state.choice)
            session = session.act(
                session.state.action_name(player.act(session.state)), repeats=True
            )
    return asked


def test_guns_take_few_prompts_and_can_be_left_to_the_ai():
    asked = first_turn_of_barrage()
    assert asked.count("laying") == 1
    assert asked.count("place_token") <= 2
    guns = {"laying", "place_token", "adjust", "adjust_to", "gun", "aim", "drift"}
    assert not guns & set(first_turn_of_barrage(tokens=True, gunnery=True))


def test_a_gun_that_is_dragged_onto_a_token_fires_at_it():
    tokens = [{"type": "blast", "at": [31, 37], "unit": "blue:Gun"}]
    guns = {"units": [{"from": "medium_mortar", "name": "Gun", "at": [31, 5], "facing": "north"}]}
    position = {"turn": 1, "to_move": "blue", "tokens": tokens}
    position["units"] = [{"name": "blue:Gun", "indirect": True}]
    scenario = FIELD | {"armies": [guns, FIELD["armies"][1]], "position": position}
    game = ortona.load(scenario, rules={"artillery": "tokens"})
    session = saved.begun(game, ["human", "human"], 1, {}, real_dice=False)
    events = [
        it
        for move in session.drag("blue:Gun", Drop((31.5, 37))).moves
        for it in move.step["events"]
    ]
    assert [it["spot"] for it in events if it["event"] == "gun"] == ["31,37"]


def test_every_hint_can_be_played_and_a_move_has_reasons_and_names_its_target():
    session = saved.begun(ortona.load("skirmish"), ["human", "human"], 2, {}, real_dice=False)
    choices = set()
    while session.state.turn < 3 and not session.state.is_over:
        state, given = session.state, hints.hints(session)
        choices.add(state.choice)
        for hint in given if state.choice in {"deploy_unit", "deploy_spot", "unit"} else ():
            assert hint["reasons"]
            enemies = [
                it for it in state.units if it.id in hint["actions"] and it.side != state.to_move
            ]
            assert all(it.name in hint["text"] for it in enemies)
        legal = set(map(state.action_name, state.legal_actions()))
        session = session.act(next(it for it in given[0]["actions"] if it in legal))
    assert {"deploy_unit", "deploy_spot", "unit", "order", "destination", "target"} <= choices
