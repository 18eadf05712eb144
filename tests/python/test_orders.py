"""The later editions' orders, as users and the tactician meet them."""

import pytest

import ortona

UP_AGAIN = """
kind = "ruleset"
version = 1
name = "House rules"
extend = "first_edition"
traits = ["up_again"]

# Once a game, a squad that is Down may Advance.
[trait.up_again]
on = "turn_end"
when = { down = true, type = "infantry" }
choice = "extra_order"
orders = ["advance"]
uses = 1
"""


def test_a_users_ability_lets_a_squad_that_is_down_advance_once(tmp_path):
    (tmp_path / "house.toml").write_text(UP_AGAIN)
    game = ortona.load("skirmish", rules=tmp_path / "house.toml")
    lines = []
    for seed in range(10):
        events = ortona.record("tactician", "tactician", game, seed=seed).events
        orders, users = {}, []
        for event in events:
            if event["event"] == "extra_order":
                assert orders[event["unit"]] == "down"
                users.append(event["unit"])
            if event["event"] == "order":
                assert event["reason"] != "ability" or event["order"] == "advance"
                orders[event["unit"]] = event["order"]
        assert len(users) == len(set(users))
        lines += ortona.commentary(events)
    assert any("A special rule lets" in line for line in lines)


def _kinds(event):
    kind = event["event"]
    yield kind
    if kind == "board":
        yield f"board {event['target']}"
    yield from (f"{kind} {event[key]}" for key in ("reason", "fate") if key in event)


@pytest.mark.parametrize(
    ("edition", "more"), [("second_edition", set()), ("third_edition", {"order escape"})]
)
def test_tacticians_bring_about_each_kind_of_event(data, tmp_path, edition, more):
    path = tmp_path / "orders.toml"
    path.write_text((data / "orders.toml").read_text().replace("second_edition", edition))
    game = ortona.load(path)
    unseen = more | {
        *("snap", "order resumed", "extra_order", "late_fire", "charge", "steadied", "commissar"),
        *("new_leader", "green", "on_foot", "ram", "destroyed cut_off"),
        *("board blue:Tractor", "board blue:Heavy tank"),
    }
    for seed in range(200):
        events = ortona.record("tactician", "tactician", game, seed=seed).events
        assert ortona.commentary(events)
        unseen -= {kind for event in events for kind in _kinds(event)}
        if not unseen:
            break
    assert not unseen


def test_the_odds_of_an_assault_follow_the_editions_sequence():
    second = ortona.assault_odds(rules="second_edition")
    third = ortona.assault_odds(rules="third_edition")
    assert second.p_defenders_lost > 0.8
    assert third.p_defenders_lost == pytest.approx(third.p_attackers_lost)


def test_the_odds_of_an_order_count_a_whole_squads_second_roll():
    once = ortona.order_odds(2).p_order
    assert ortona.order_odds(2, rules="second_edition").p_order == pytest.approx(once * (2 - once))
