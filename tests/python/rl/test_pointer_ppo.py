"""The example of PPO with a pointer network."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import torch

import ortona
import ortona.rl

EXAMPLE = Path(__file__).parents[3] / "examples" / "pointer_ppo.py"


@pytest.fixture(scope="module")
def example():
    return runpy.run_path(EXAMPLE)


def test_states_are_scored_together_as_they_are_alone(example):
    env = ortona.rl.vector_env("generated_small", 6, **example["LAYOUT"])
    seen, _ = env.reset(seed=1)
    for _ in range(45):
        seen, *_ = env.step(env.sample_actions())
    masks, network = env.action_masks(), example["Pointer"]()
    batch = example["Batch"].of(seen, masks)
    chances, values = network(batch)
    split = chances.split(batch.action_counts.tolist())
    assert [it.exp().sum().item() for it in split] == pytest.approx([1] * 6, abs=1e-5)
    some = network(batch.take(torch.tensor([4, 1])))
    torch.testing.assert_close(some, (torch.cat([split[4], split[1]]), values[[4, 1]]))
    best = example["ids_of"](example["best_rows"](chances, batch.action_counts), masks)
    assert [
        np.flatnonzero(mask).tolist().index(it) for mask, it in zip(masks, best, strict=True)
    ] == [np.flatnonzero(it == it.max())[-1] for it in split]


def test_a_run_leaves_a_curve_and_weights_that_play(example, tmp_path):
    trained = example["as_agent"](example["train"]("skirmish", 0.001, tmp_path, 1, 1))
    players = trained, example["load"](tmp_path)
    assert len({ortona.match(it, "random", "village", games=2).signature for it in players}) == 1
    assert "against greedy" in (tmp_path / "curve.svg").read_text()
