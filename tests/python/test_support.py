"""Aircraft, flak, smoke, barrages, charges and loopholes, in positions and in whole games."""

import pytest

import ortona

KINDS = {
    "smoke_round",
    "stray_smoke",
    "smoke_barrage",
    "move_barrage",
    "air_strike",
    "retarget",
    "aircraft",
    "hold_fire",
    "flak",
    "driven_off",
    "strafing",
    "loopholes",
    "part_collapse",
    "proof",
}
TOWN = {
    "name": "Town",
    "width": 48,
    "depth": 36,
    "objectives": [{"at": [13, 17]}, {"at": [35, 19]}],
    "buildings": [
        {"name": "Barracks", "rect": [4, 6, 16, 4], "style": "terrace"},
        {"name": "School", "rect": [28, 26, 16, 4], "style": "terrace"},
        {"name": "South bunker", "rect": [32, 7, 4, 4], "style": "bunker"},
        {"name": "North bunker", "rect": [12, 25, 4, 4], "style": "bunker"},
    ],
}
SQUAD = {"figures": [{"role": "nco", "weapon": "smg"}, {"count": 6, "weapon": "rifle"}]}
SAPPERS = SQUAD | {"name": "Sappers", "count": 2, "traits": ["demolition_charge"]}


def army(house, bunker):
    return {
        "units": [
            {"from": "observer", "men": 2},
            {"from": "air_observer", "traits": ["air_superiority"]},
            {"from": "light_aa_gun", "count": 2},
            {"from": "light_mortar"},
            {"from": "heavy_howitzer"},
            SAPPERS,
            SQUAD | {"name": "Garrison", "at": house},
            {"from": "mmg_team", "at": bunker},
        ]
    }


def town(**rules):
    armies = [army("Barracks/1d", "South bunker/1"), army("School/1a", "North bunker/1")]
    rules = {"extend": "third_edition", **rules}
    return ortona.load(
        {"name": "Town", "map": TOWN, "mission": "objectives", "rules": rules, "armies": armies}
    )


@pytest.fixture(scope="module")
def game():
    return town()


def strongpoint():
    bunker = {"name": "Bunker", "rect": [10, 12, 4, 4], "style": "bunker"}
    table = {"width": 24, "depth": 24, "objectives": [{"at": [12, 14]}], "buildings": [bunker]}
    armies = [{"units": [SAPPERS]}, {"units": [SQUAD | {"name": "Garrison", "at": "Bunker/1"}]}]
    return ortona.load(
        {"map": table, "mission": "objectives", "rules": "third_edition", "armies": armies}
    )


@pytest.mark.parametrize(("scenario", "kinds"), [(town, KINDS), (strongpoint, {"detonation"})])
def test_tacticians_bring_about_every_event_and_each_has_words(scenario, kinds, never_told):
    assert not never_told(scenario(), kinds)


@pytest.mark.parametrize(
    "rules", [{}, {"artillery": "tokens"}, {"barrage": {"scatter": 0}, "footprints": False}]
)
def test_the_states_of_a_random_game_are_stored_whole(rules):
    game = town(**rules)
    for seed in range(3):
        state, dice = game.new_state(), ortona.Dice(seed)
        for step in range(100_000):
            if state.is_over:
                break
            legal = state.legal_actions()
            state.step(legal[(7919 * step + seed) % len(legal)], dice)
            if state.choice not in {"unit", "order", "destination", "target"}:
                assert game.state_from_json(state.to_json()) == state


def placed(game, token):
    units = {"blue:Air observer": {"at": (25, 3)}, "red:Sappers": {"at": (25, 21)}}
    return game.position(units, to_move="blue", others="lost", tokens=[{"at": [25, 21], **token}])


def test_a_position_may_have_an_air_strike_on_its_way(game):
    token = {"type": "air_strike", "unit": "blue:Air observer", "target": "red:Sappers"}
    state = placed(game, token)
    events = []
    while not any(event["event"] == "air_strike" for event in events):
        legal = [state.action_name(action) for action in state.legal_actions()]
        state.step("down" if "down" in legal else legal[0], ortona.Dice(1), events=events)
    assert state.turn == 2
    assert "called on Red Sappers" in " ".join(ortona.commentary(events))


@pytest.mark.parametrize(
    ("token", "complaint"),
    [
        ({"type": "air_strike", "unit": "blue:Air observer"}, "target"),
        ({"type": "air_strike", "unit": "red:Sappers", "target": "red:Sappers"}, "air observer"),
        ({"type": "charge", "unit": "blue:Air observer"}, "no demolition charge"),
        ({"type": "smoke_barrage", "unit": "blue:Air observer"}, "artillery observer"),
    ],
)
def test_a_token_that_its_unit_could_not_have_placed_is_refused(game, token, complaint):
    with pytest.raises(ortona.InputError, match=complaint):
        placed(game, token)
