import pytest

import ortona

# Without the shipped army's national rule, so that only the house rule adds dice.
PLAIN_GERMANS = {"nation": "german", "units": [{"from": "mmg_team", "count": 3}]}

WORKED_VALUES = [
    (
        "--weapon rifle --count 10 --range 10 --target regular --figures 10",
        {"mean_hits": 6.666667, "p_pin": 0.999983, "mean_kills": 3.333333},
    ),
    (
        "--weapon rifle --count 10 --range 20 --cover soft --target regular --figures 10",
        {"mean_hits": 3.333333, "p_pin": 0.982658, "mean_kills": 1.666667},
    ),
    (
        "--weapon rifle --count 10 --range 20 --moved --cover hard --target regular --figures 10",
        {"mean_hits": 0.277778, "p_pin": 0.245507, "mean_kills": 0.138889},
    ),
    (
        "--weapon smg --count 5 --range 5 --moved --target veteran --figures 4",
        {"mean_hits": 8.333333, "p_pin": 1.0, "mean_kills": 2.622385},
    ),
    (
        "--weapon hmg --count 1 --range 18 --pins 2 --target inexperienced --figures 10",
        {"mean_hits": 1.0, "p_pin": 0.703704, "mean_kills": 0.833333},
    ),
    ("--weapon heavy_at_gun --range 30 --armour 9 --facing front", {"p_destroyed": 0.229188}),
    ("--weapon bazooka --range 20 --armour 10 --facing rear", {"p_destroyed": 0.114594}),
    ("--weapon super_heavy_at_gun --range 50 --armour 8 --facing side", {"p_destroyed": 0.308497}),
]


@pytest.mark.parametrize(("arguments", "values"), WORKED_VALUES)
def test_worked_values(cli, arguments, values):
    report = cli("odds", *arguments.split(), "--json")
    assert {key: report[key] for key in values} == pytest.approx(values, abs=1e-6)
    assert sum(report["kills"]) == pytest.approx(1)


def test_house_rules_show_in_the_odds(data):
    def both(weapon, **question):
        return [
            ortona.odds(weapon, range=10, rules=rules, **question)
            for rules in (None, data / "house_rules.toml")
        ]

    assert [odds.needed for odds in both("rifle", down=True)] == [4, 5]
    obeys = [36 * odds.p_order for odds in both("rifle", quality="veteran", pins=3)]
    assert obeys == pytest.approx([21, 26])
    assert [36 * odds.p_order for odds in both("rifle", pins=3)] == pytest.approx([15, 15])
    assert [odds.dice for odds in both("lmg", count=2, army=PLAIN_GERMANS)] == [6, 8]
    assert [odds.dice for odds in both("lmg", count=2, army="german")] == [8, 10]
    assert [odds.dice for odds in both("lmg", count=2, army="us")] == [6, 6]


def test_one_armys_machine_guns_roll_an_extra_die_in_play(data):
    game = ortona.load("village", armies=("us", PLAIN_GERMANS), rules=data / "house_rules.toml")
    salvos = {
        (event["unit"].partition(":")[0], event["dice"])
        for event in ortona.record("tactician", "tactician", game).events
        if event["event"] == "salvo" and event["weapon"] == "mmg"
    }
    assert salvos == {("blue", 4), ("red", 5)}


def test_a_shot_that_cannot_be_made_has_no_dice():
    assert ortona.odds("rifle", range=25).dice == 0
    assert ortona.odds("rifle", range=10, armour=8).p_pin == 0
    assert ortona.odds("mmg", range=10, moved=True).dice == 0
    assert ortona.odds("mmg", range=10, moved=True, mounted=True).mean_hits == pytest.approx(2)
    assert ortona.odds("medium_mortar", range=30, cover="hard").mean_hits == pytest.approx(1 / 6)
