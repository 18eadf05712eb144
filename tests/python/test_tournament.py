import numpy as np
import pytest

import ortona
from ortona._arena.ratings import elo, score_bounds


def test_a_round_robin_ranks_the_agents_and_agrees_with_a_match(cli):
    report = cli(
        *("tournament", "greedy", "random", "tactician"),
        *("--scenario", "skirmish", "--games", 60, "--seed", 3, "--json"),
    )
    assert [it["player"] for it in report["standings"]] == ["tactician", "greedy", "random"]
    assert report["standings"][1]["elo"] == 0
    assert report["standings"][2]["interval"][1] < -200
    alone = ortona.match("greedy", "tactician", "skirmish", games=60, seed=3)
    assert report["meetings"][1]["score"] == alone.score


def test_a_gauntlet_stops_each_match_once_it_is_clear():
    players = ["greedy", "random", "greedy"]
    result = ortona.tournament(players, "skirmish", games=4000, gauntlet=True, sequential=True)
    assert [(it.b, it.verdict) for it in result.meetings] == [
        ("random", "stronger"),
        ("greedy (2)", "level"),
    ]
    assert result.meetings[0].games < result.meetings[1].games < 2000


def test_looking_after_every_few_pairs_seldom_excludes_the_truth():
    random = np.random.default_rng(1)
    missed = 0
    for _ in range(100):
        pairs = random.choice([0, 0.5, 1], 200, p=[0.2, 0.5, 0.3])
        bounds = [score_bounds(pairs[:count], 0.05) for count in range(10, 201, 10)]
        missed += not all(low <= 0.55 <= high for low, high in bounds)
    assert missed <= 5


def test_elo_intervals_cover_the_true_ratings():
    random, truth = np.random.default_rng(1), [0, 100, -200]
    covered = []
    for _ in range(60):
        pairs = {
            (a, b): random.binomial(2, 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)), 50) / 2
            for a, b in [(0, 1), (0, 2), (1, 2)]
        }
        covered += [
            low <= it <= high for it, (_, (low, high)) in zip(truth, elo(3, pairs), strict=True)
        ][1:]
    assert 0.89 <= np.mean(covered) <= 0.99


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["greedy"], "2 to 16 players"), (["greedy", "random", "--games", 3], "must be even")],
)
def test_bad_arguments_are_refused(cli, arguments, message):
    assert message in cli("tournament", *arguments, code=2)
