"""compare, improve, price and balance. Their budgets are in games, so that they repeat exactly."""

import dataclasses
import json
import random
from statistics import fmean, stdev

import numpy as np
import pytest
from scipy import stats

import ortona
from ortona._arena.entrants import entrant
from ortona._arena.statistics import students_t
from ortona._lists.muster import expanded
from ortona._research.questions import jobs
from ortona._research.questions.balance import even_size
from ortona._research.questions.contests import Ground
from ortona._research.questions.improve import equilibrium
from ortona._research.questions.ladders import ladders_of
from ortona._research.questions.price import FairPrice, break_even
from ortona._research.questions.variants import Breeder, Limits

QUICK = {"agent": "greedy", "scenario": "generated_small"}
OFFICER, SQUAD = {"from": "second_lieutenant"}, {"from": "rifle_squad"}
STRONG = {"name": "<b>Strong</b>", "units": [OFFICER, SQUAD | {"count": 4}]}
WEAK = {"name": "Weak", "units": [OFFICER, SQUAD | {"count": 2, "men": 5}]}
# Most of its points are in what cannot fight.
POOR = {
    "nation": "us",
    "units": [
        *WEAK["units"],
        {"from": "major", "quality": "veteran"},
        {"from": "truck", "count": 3},
    ],
}


def timeless(answer):
    return dataclasses.replace(answer, seconds=0, report=None)


def test_taking_out_luck_adds_no_bias_and_narrows_the_interval():
    """The judge has never met `greedy`, so its values are wrong for these games."""
    scenario = {
        "extend": "generated_small",
        "armies": [STRONG, POOR | {"units": STRONG["units"][:1] + [SQUAD] * 3}],
    }
    job = jobs.Job(json.dumps(scenario), 1, range(200))
    games = jobs.play(job, entrant("greedy"), luck_judge=jobs.judge(), threads=2)
    luck = [it["luck"] for it in games]
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    assert stdev(it["outcome"] - it["luck"] for it in games) < 0.9 * stdev(
        it["outcome"] for it in games
    )


def test_a_steady_match_or_study_plays_the_same_games(cli):
    plain, steady = (
        ortona.match("tactician", "greedy", "skirmish", games=40, steady=it) for it in (False, True)
    )
    assert (steady.signature, steady.wins) == (plain.signature, plain.wins)
    assert steady.score != plain.score
    assert steady.interval[0] < plain.interval[1]
    assert plain.interval[0] < steady.interval[1]
    assert "from 20" in cli("match", "greedy", "greedy", "--steady", "--games", 4, code=2)

    design = {
        "name": "Luck",
        "scenario": "skirmish",
        "agents": ["greedy"],
        "games": 20,
        "vary": [{"key": "rules.fubar", "values": [True, False]}],
    }
    plain, steady = (ortona.study(design, steady=it) for it in (False, True))
    assert list(steady.games["margin"]) == list(plain.games["margin"])
    assert list(steady.arms["drawn"]) == list(plain.arms["drawn"])
    assert (steady.arms["score"] != plain.arms["score"]).all()


@pytest.mark.parametrize(("freedom", "among"), [(6, 1), (7, 10), (30, 100), (500, 1)])
def test_students_t(freedom, among):
    assert students_t(freedom, among) == pytest.approx(
        stats.t.ppf(1 - 0.025 / among, freedom), rel=0.01
    )


def test_compare_finds_the_better_list_and_reports_it_as_text(tmp_path):
    found = ortona.compare(STRONG, WEAK, games=64, folder=tmp_path, **QUICK)
    assert found.points == (460, 160)
    assert 0.7 < found.interval[0] <= found.score <= found.interval[1]
    assert found.field_gain.interval[0] > 0
    assert {"Side: blue", "Side: red"} <= found.where.keys()
    earned = {
        name: sum(it.points_destroyed for it in found.units if it.army == name)
        for name in found.names
    }
    assert 160 >= earned[STRONG["name"]] > earned["Weak"]
    assert "it has 160 points" not in str(found), "greedy has no network to adapt"
    page = found.report.read_text()
    assert "&lt;b&gt;Strong" in page
    assert "<b>" not in page
    assert "<img" in page
    replay = ortona.Replay.load(tmp_path / "replays/example-1.json")
    assert list(replay.states())[-1].returns[0] == 1


def test_a_question_is_the_same_on_any_threads_and_after_a_kill(tmp_path, monkeypatch):
    def ask(**options):
        return timeless(ortona.compare(STRONG, POOR, field=[], games=64, **QUICK, **options))

    def kill(_, spent):
        if spent > 0.5:
            raise KeyboardInterrupt

    whole = ask(threads=1)
    with pytest.raises(KeyboardInterrupt):
        ask(folder=tmp_path, progress=kill)
    played, play = [], jobs.done
    monkeypatch.setattr(jobs, "done", lambda *it: played.append(it) or play(*it))
    assert ask(folder=tmp_path, threads=2) == whole
    assert len(played) == 15


def test_a_list_outside_the_networks_training_is_named_and_can_be_adapted_to():
    odd = WEAK | {"weapon": {"rifle": {"range": 30}}}
    found = ortona.compare(odd, WEAK, field=[], games=1, scenario="generated_small")
    assert found.names == ("Weak (A)", "Weak (B)")
    assert "Weak (A): it defines rifle" in found.untrained
    adapted = ortona.compare(odd, WEAK, field=[], games=1, scenario="generated_small", adapt=2)
    assert adapted.untrained == ()
    assert adapted.score != found.score


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"minutes": 0}, "minutes must be"),
        ({"minutes": float("nan")}, "minutes must be"),
        ({"agent": "nobody"}, "nobody"),
        ({"agent": "greedy", "adapt": 1}, "adapt fine-tunes"),
        ({"field": ["nothing.toml"]}, "no file nothing.toml"),
        ({"field": "us"}, "a list of"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(ortona.InputError, match=cause):
        ortona.compare(STRONG, WEAK, **options)


def test_a_report_of_the_users_own_is_left_alone(tmp_path):
    (tmp_path / "report.html").write_text("Mine")
    with pytest.raises(ortona.InputError, match="would replace"):
        ortona.compare(STRONG, WEAK, folder=tmp_path, **QUICK)


def test_improve_mends_a_poor_list(tmp_path):
    found = ortona.improve(POOR, tmp_path / "new.toml", games=300, **QUICK)
    assert ortona.read_army(tmp_path / "new.toml") == found.army
    assert ortona.why_illegal(found.army) == []
    assert found.points == Ground.for_lists("generated", None, []).points_of(found.army) <= 455
    assert found.interval[0] > 0.6
    assert found.gain.mean > 0.1
    assert all(it.removed or it.added for it in found.changes)


def descendants(listed, count=25, **limits):
    ground = Ground.for_lists("generated", None, [listed])
    if "owned" in limits:
        limits["owned"] = ground.read(limits["owned"])
    breeder, chance = Breeder(ground.read(listed), ground, Limits(**limits)), random.Random(1)
    variant = breeder.start
    for _ in range(count):
        variant = breeder.child_of(variant, chance) or variant
        army = breeder.workshop.army_of(variant.picks)
        assert ortona.why_illegal(army) == []
        assert ground.points_of(army) <= breeder.points
        yield variant, breeder.start
    assert len(variant.lineage()) > count / 2


def test_new_lists_keep_to_their_limits():
    for variant, start in descendants(
        "us_third_edition", 12, keep=["sherman", "3rd Squad"], most_changes=3
    ):
        lost, gained = variant.changes_from(start)
        assert max(len(lost), len(gained)) <= 3
        assert not {"Sherman", "3rd Squad"} & {it.name for it in lost}
    owned = {"units": [OFFICER, SQUAD | {"count": 3}, {"from": "mmg_team"}]}
    for variant, _ in descendants(POOR, owned=owned):
        kinds = [it.entry["from"] for it in variant.picks]
        assert set(kinds) <= {"second_lieutenant", "rifle_squad", "major", "truck", "mmg_team"}
        assert kinds.count("rifle_squad") <= 3
        assert kinds.count("mmg_team") <= 1
        assert sum(it.men for it in variant.picks if it.sizes) <= 30


def test_a_lists_own_price_moves_with_what_is_changed():
    priced = {"units": [OFFICER, SQUAD | {"count": 2, "points": 90}]}
    for variant, _ in descendants(priced, 10, owned=priced):
        for it in (it for it in variant.picks if it.sizes):
            each = {"inexperienced": 7, "regular": 10, "veteran": 13}[it.recruit.unit.quality]
            assert it.points == each * it.men - 10


def test_the_mix_of_a_circle_is_even_and_leaves_out_a_loser():
    circle = np.array([[0, 1, -1, 1], [-1, 0, 1, 1], [1, -1, 0, 1], [-1, -1, -1, 0]]) / 10
    assert equilibrium(circle) == pytest.approx([1 / 3] * 3 + [0], abs=0.02)


def test_meta_reports_a_mix():
    found = ortona.improve(WEAK, meta=True, points=200, games=1, **QUICK)
    assert sum(it.share for it in found.mix) == pytest.approx(1, abs=0.01)
    assert found.army == found.mix[0].army


def test_the_interval_of_a_break_even_point_covers_it():
    chance = np.random.default_rng(1)
    men = np.tile([18, 40, 28, 30], 10)
    found = [
        break_even(
            men, 0.5 - 0.01 * (men - 31) + 0.0002 * (men - 31) ** 2 + chance.normal(0, 0.15, 40)
        )
        for _ in range(400)
    ]
    assert fmean(low <= 31 <= high for _, (low, high) in found) > 0.93
    assert np.median([best for best, _ in found]) == pytest.approx(31, abs=1)


@pytest.mark.parametrize(
    ("listed", "interval", "verdict"),
    [
        (100, (60, 99), "dear"),
        (100, (101, 900), "cheap"),
        (100, (80, 130), "about right"),
        (5, (-10, 20), "about right"),
        (100, (80, 151), "unclear"),
        (205, (-1500, 1500), "unclear"),
    ],
)
def test_a_price_is_not_called_right_for_want_of_games(listed, interval, verdict):
    assert FairPrice("unit", listed, sum(interval) / 2, interval).verdict == verdict


def test_price_finds_what_riflemen_cost_whatever_the_list_says(cli, tmp_path):
    quick = ("--agent", "greedy", "--scenario", "generated_small", "--folder", tmp_path, "--json")
    found = cli("price", "rifle_squad", "--set", "points=200", "--games", 400, *quick)
    assert (found["listed_points"], found["verdict"]) == (200, "dear")
    assert 60 < found["interval"][0] < 100 < found["interval"][1] < 140


def test_price_takes_an_upgrade_and_a_catalogue():
    found = ortona.price("rifle_squad", upgrade={"quality": "inexperienced"}, games=200, **QUICK)
    assert found.listed_points == -30
    assert found.interval[1] < 0
    rules = {
        "extend": "first_edition",
        "unit": {
            name: {"points": 0}
            for name in [it.id for it in ortona.catalogue()]
            if name not in {"tiger", "medic"}
        },
    }
    every = ortona.price_all(rules=rules, games=1, **QUICK)
    assert {it.unit for it in every.prices} == {"tiger", "medic"}


def test_balance_adds_points_in_steps_too_short_to_pass_over_the_even_point():
    (rungs,) = ladders_of(expanded("scenario", "village"), 1, ("points",))
    steps = np.diff([0, *(it.size for it in rungs)])
    assert len(rungs) > 50
    assert steps.min() > 0
    assert steps.max() < 0.02  # The least squad costs four times that.


def test_balance_finds_the_even_point_from_all_its_games_and_not_the_last_few():
    played = {0: (0.83, 130), 138: (0.63, 24), 176: (0.53, 170), 186: (0.48, 300), 462: (0.12, 32)}
    scores = {size: [mean] * tables for size, (mean, tables) in played.items()}
    assert 176 < even_size(scores | {166: [0.45] * 8, 196: [0.52] * 8}) < 190


def test_a_lopsided_score_does_not_draw_the_even_point_away():
    scores = {0: [0.9] * 200, 90: [0.53] * 100, 110: [0.47] * 100, 400: [0.1] * 50}
    assert even_size(scores) == pytest.approx(100, abs=1)


def test_balance_evens_a_scenario_and_writes_one_that_loads_from_anywhere(tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "old.toml").write_text(
        "kind = 'scenario'\nversion = 1\nextend = 'skirmish'\narmies = [\n"
        "{ units = [{ from = 'rifle_squad', count = 4 }] },\n"
        "{ units = [{ from = 'rifle_squad', count = 3, men = 8 }] }]\n"
    )
    out = tmp_path / "new/even.toml"
    found = ortona.balance(tmp_path / "old.toml", out, by=["points"], agent="greedy", games=1000)
    assert found.before.mean > 0.7
    assert found.change.startswith("Red has")
    assert abs(found.score - 0.5) < 0.08
    assert ortona.load(out).setup_hash == ortona.load(found.scenario).setup_hash
    assert 'extend = "./../old.toml"' in out.read_text()
