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
        for seed in range(4)
        for event in ortona.record("tactician", "tactician", game, seed=seed).events
        if event["event"] == "salvo" and event["weapon"] == "mmg"
    }
    assert salvos == {("blue", 4), ("red", 5)}


def test_a_shot_that_cannot_be_made_has_no_dice():
    assert ortona.odds("rifle", range=25).dice == 0
    assert ortona.odds("rifle", range=10, armour=8).p_pin == 0
    assert ortona.odds("mmg", range=10, moved=True).dice == 0
    assert ortona.odds("mmg", range=10, moved=True, mounted=True).mean_hits == pytest.approx(2)
    assert ortona.odds("medium_mortar", range=30, cover="hard").mean_hits == pytest.approx(1 / 6)


def test_a_building_is_hard_cover_and_needs_sixes_to_damage():
    inside = ortona.odds("rifle", count=6, range=12, inside=True)
    assert (inside.needed, inside.mean_kills) == (5, pytest.approx(6 / 3 / 6))


def test_an_order_test_is_two_dice_against_morale(cli):
    report = cli("odds", "--order-test", "--pins", 3, "--modifier", 1, "--json")
    assert (report["needed"], report["p_order"]) == (7, pytest.approx(21 / 36))
    assert ortona.order_odds(0).p_order == 1


def test_an_assault_of_one_man_on_one(cli):
    # Each kills on a 4, and the attacker's first blow alone goes unanswered.
    report = cli("odds", "--assault", "--count", 1, "--figures", 1, "--json")
    assert report["p_defenders_lost"] == pytest.approx(1 / 2 + 1 / 4 * 2 / 3, abs=1e-4)
    level = ortona.assault_odds(first="both")
    assert level.p_defenders_lost == pytest.approx(level.p_attackers_lost)
    assert ortona.assault_odds("smg").p_defenders_lost > ortona.assault_odds().p_defenders_lost


def test_a_plot_shows_the_odds_at_each_range(cli, tmp_path):
    hits = ortona.plot_odds("rifle", count=6).axes[0].patches[0].get_data().values
    assert list(hits[[5, 11, 23, 24]]) == pytest.approx([5, 4, 3, 0])
    cli("odds", "--weapon", "lmg", "--plot", tmp_path / "lmg.svg")
    assert "Range, in inches" in (tmp_path / "lmg.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--assault", "--cover", "hard"], "--cover has no bearing on an assault"),
        (["--weapon", "rifle"], "need --range"),
        (["--order-test"], "need --pins"),
    ],
)
def test_options_that_do_not_fit_are_refused(cli, arguments, message):
    assert message in cli("odds", *arguments, code=2)
