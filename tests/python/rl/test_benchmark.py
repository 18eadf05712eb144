import numpy as np
import pytest

import ortona
from ortona.rl import BENCHMARKS, TEST_SEEDS, TRAINING_SEEDS, evaluate, gym_env
from ortona.rl._benchmark import signature_of


def first_legal(_observations, masks):
    return masks.argmax(axis=1)


@pytest.mark.parametrize("benchmark", BENCHMARKS)
def test_each_id_still_plays_as_published(benchmark):
    assert signature_of(benchmark) == BENCHMARKS[benchmark]


def test_training_never_meets_a_test_board():
    assert TRAINING_SEEDS.stop <= TEST_SEEDS.start
    env = gym_env("generated", opponent="random", pool_size=1)

    def board(seed):
        env.reset(seed=seed)
        return env.game_state().game.setup_hash

    assert board(TEST_SEEDS[0]) == ortona.load(f"generated:{TEST_SEEDS[0]}").setup_hash
    assert len({board(seed) for seed in (0, 1, TEST_SEEDS[0], TEST_SEEDS[1])}) == 4


def test_the_score_is_that_of_each_test_seed_from_both_sides():
    result = evaluate(first_legal, "ortona/SkirmishShortlist-v2", games=12, opponent="greedy")
    env, outcomes = gym_env("skirmish", opponent="greedy", shortlist=8), []
    for seed in TEST_SEEDS[:6]:
        for side in ("blue", "red"):
            env.reset(seed=seed, options={"side": side})
            is_over = False
            while not is_over:
                _, reward, is_over, _, _ = env.step(0)
            outcomes.append(reward)
    assert [result.wins, result.draws, result.losses] == [outcomes.count(x) for x in (1, 0, -1)]
    assert result.interval[0] < result.score < result.interval[1]
    assert result.score == pytest.approx((np.mean(outcomes) + 1) / 2)
    assert f"SkirmishShortlist-v2 ({result.signature}) against greedy" in str(result)


def test_a_policy_that_ignores_the_masks_forfeits():
    result = evaluate(lambda _, masks: masks.argmin(axis=1), "ortona/Skirmish-v1", games=4)
    assert (result.forfeits, result.score) == (4, 0)


def test_misuse_is_named():
    with pytest.raises(ortona.InputError, match="pairs"):
        evaluate(first_legal, games=3)
    with pytest.raises(ortona.InputError, match="Village-v1"):
        evaluate(first_legal, "ortona/Village-v3")
