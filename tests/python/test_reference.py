"""docs/reference.md names what the product has, in the product's order."""

import re
from pathlib import Path

import numpy as np
import pytest

import ortona
import ortona.rl

PAGE = (Path(__file__).parents[2] / "docs" / "reference.md").read_text()
FEATURES = ortona.load("skirmish").feature_names
LATER_ARRAYS = ["statuses", "token_kinds", "hazards"]


def table_under(heading):
    """The cells of each row of the section's table, without its header."""
    section = PAGE.split(f"# {heading}\n")[1].split("\n#")[0]
    return [line[2:-2].split(" | ") for line in section.splitlines() if line.startswith("| ")][1:]


def quoted(text):
    return re.findall(r"`(\w+)`", text)


def names_under(heading):
    return [name for row in table_under(heading) for name in quoted(row[0])]


@pytest.mark.parametrize("array", FEATURES)
def test_the_page_has_each_feature_in_its_column_and_no_other(array):
    listed = names_under("Action rows" if array == "actions" else f"`{array}`")
    if array == "global":
        listed += [f"choice_{choice}" for choice in names_under("Choices")]
    assert listed == FEATURES[array]


def test_the_page_has_each_array_with_its_number_of_features():
    rows = [row for row in table_under("Observations") if quoted(row[0])[0] not in LATER_ARRAYS]
    assert [quoted(row[0])[0] for row in rows] == list(FEATURES)
    for (_, shape, _), (array, names) in zip(rows, FEATURES.items(), strict=True):
        assert int(shape.split(", ")[0 if array == "planes" else -1]) == len(names)


def test_the_page_has_each_later_choice_and_feature_in_order():
    choices = names_under("Choices") + names_under("Later choices")
    assert choices == list(ortona._core.choice_texts())
    scenario = {"extend": "generated", "rules": "third_edition"}
    arrays, _ = ortona.rl.gym_env(scenario, observation="units").reset(seed=1)
    names = ortona.load(
        "village", rules="third_edition", map="river", mission="top_secret"
    ).feature_names
    for array in LATER_ARRAYS:
        listed = names_under(f"`{array}`")
        assert len(listed) == arrays[array].shape[1]
        assert [name for name in listed if name in names[array]] == names[array]


def test_the_page_has_each_word_with_its_id(skirmish):
    state, listed = skirmish.new_state(), {}
    for ids, words in table_under("Words"):
        bounds = [int(number) for number in ids.split(" to ")]
        listed |= dict(zip(range(bounds[0], bounds[-1] + 1), quoted(words), strict=True))
    assert listed == {action: state.action_name(action) for action in range(len(listed))}
    with pytest.raises(ortona.IllegalActionError):
        state.action_name(len(listed))


def test_the_flat_layout_is_the_arrays_end_to_end():
    env = ortona.rl.gym_env("village")
    flat, _ = env.reset(seed=1)
    arrays = env.game_state().observe()
    assert list(arrays) == names_under("Observations")[: len(arrays)]
    assert np.array_equal(flat, np.concatenate([array.ravel() for array in arrays.values()]))


def test_generated_scenarios_are_padded_as_the_page_says():
    bounds = re.search(r"pads with rows of zeros to (.*)", PAGE)[1]
    units, *others = map(int, re.findall(r"\d+", bounds))
    arrays, _ = ortona.rl.gym_env("generated", observation="units").reset(seed=1)
    parts = ("units", "markers", "tokens", "rooms", "openings", "terrain")
    assert [len(arrays[part]) for part in parts] == [2 * units, *others]


def test_the_shaped_reward_follows_the_pages_formula():
    def worth(state, unit):
        if unit.position is None:
            return unit.figures / unit.starting_figures
        gap = min(np.hypot(*np.subtract(unit.position, it.position)) for it in state.objectives)
        return unit.figures / unit.starting_figures + 0.5 * max(0, 1 - gap / 24)

    def potential(state):
        blue, red = (
            0.25 * state.victory_points[side]
            + np.mean([worth(state, unit) for unit in state.units if unit.side == side])
            for side in (0, 1)
        )
        return 0 if state.is_over else blue - red

    env = ortona.rl.gym_env("skirmish", opponent="greedy", side="blue", reward="shaped")
    env.reset(seed=1)
    agent = ortona.agent("tactician")
    while not (before := env.game_state()).is_over:
        reward = env.step(agent.act(before))[1]
        after = env.game_state()
        expected = after.returns[0] + potential(after) - potential(before)
        assert reward == pytest.approx(expected, abs=2e-3)
