"""What observations add for the later editions, and what they leave as it was."""

import numpy as np
import pytest

import ortona
import ortona.rl

BASE = ["units", "markers", "tokens", "rooms", "openings", "terrain", "global"]
FIRST_EDITION = ["armour", "barrage", "bocage", "mollwitz", "ortona", "skirmish", "village"]
PAIR = {"blue:1st Squad": {"at": (11, 11)}, "red:1st Gruppe": {"at": (31, 45)}}


def held(state, array, row, **options):
    """The features of a row that are not 0."""
    values = state.observe(**options)[array][row]
    names = state.game.feature_names[array]
    return {name: float(value) for name, value in zip(names, values, strict=True) if value}


def row_of(state, unit):
    """For its own side."""
    return [it.id for it in state.units if it.side == state.unit(unit).side].index(unit)


@pytest.mark.parametrize("scenario", [*FIRST_EDITION, *(f"generated:{n}" for n in range(8))])
def test_first_edition_has_only_the_base_layout(scenario):
    arrays = ortona.load(scenario).new_state().observe()
    assert list(arrays) == BASE
    assert arrays["global"].shape == (69,)


def test_a_status_is_seen_by_both_sides_unless_it_is_secret():
    game = ortona.load("village", rules="third_edition", mission="seek_and_destroy")
    outflanker = {"blue:2nd Squad": {"statuses": ["in_reserve", "outflanking", "left_flank"]}}
    state = game.position(PAIR | outflanker, others="lost")
    row = row_of(state, "blue:2nd Squad")
    half = len(state.observe()["statuses"]) // 2
    assert set(held(state, "statuses", row, side=0)) == {"in_reserve", "outflanking", "left_flank"}
    assert set(held(state, "statuses", half + row, side=1)) == {"in_reserve", "outflanking"}
    assert "left flank" not in state.to_svg()


def test_a_hazard_has_a_row_until_it_is_gone():
    game = ortona.load("village", map="river")
    mines = [piece.type for piece in game.terrain].index("mines")
    laid = game.position(PAIR, others="lost")
    bounds = {"west": 20 / 48, "south": 16 / 48, "east": 26 / 48, "north": 20 / 48}
    assert held(laid, "hazards", mines) == pytest.approx({"is_mines": 1} | bounds)
    plane = game.feature_names["planes"].index("my_tokens")
    assert laid.observe(planes=True)["planes"][plane, 8, 10] == 1
    cleared = game.position(PAIR, others="lost", worn=[{"feature": mines + 1, "level": 0}])
    assert held(cleared, "hazards", mines) == {}
    assert cleared.observe(planes=True)["planes"][plane, 8, 10] == 0


def test_the_marker_is_a_token_of_neither_side():
    state = ortona.load("village", mission="top_secret").new_state()
    assert held(state, "token_kinds", 0) == {"is_marker": 1}
    for side in (0, 1):
        assert set(held(state, "tokens", 0, side=side)) == {"x", "y", "radius"}


def test_a_wreck_keeps_its_place_in_its_row():
    wreck = {"blue:Sherman": {"status": "wreck", "at": (13, 5)}}
    state = ortona.load("village").position(PAIR | wreck, others="lost")
    row = held(state, "units", row_of(state, "blue:Sherman"), side=0)
    assert row == pytest.approx({"x": 13 / 48, "y": 5 / 48, "immobilised": 1})


def test_objectives_that_the_roll_leaves_out_are_nowhere():
    state = ortona.load("village", rules="third_edition", mission="key_positions").new_state()
    laid_out = {objective.name for objective in state.objectives}
    state.step("begin", ortona.Dice(rolls=[1] * 4))
    kept = {objective.name for objective in state.objectives}
    assert (len(laid_out), len(kept)) == (7, 5)
    assert state.observe()["markers"][:, 0].sum() == 5
    assert {name for name in laid_out if f">{name}<" in state.to_svg()} == kept


@pytest.mark.parametrize("edition", ["second_edition", "third_edition"])
def test_generated_games_of_a_later_edition_share_one_layout(edition):
    scenario = {"extend": "generated", "rules": edition}
    env = ortona.rl.gym_env(scenario, opponent="random", observation="units")
    for seed in range(6):
        arrays, _ = env.reset(seed=seed)
        for _ in range(30):
            arrays = env.step(np.flatnonzero(env.action_masks())[-1])[0]
        assert env.observation_space.contains(arrays)
        state = env.game_state()
        assert arrays["statuses"].sum() == state.observe()["statuses"].sum()
