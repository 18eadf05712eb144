"""Bridges, fords, crops, trenches, bunkers, wire and mines, in files and in play."""

import pytest

import ortona

WIRE = {"type": "wire", "points": [[2, 14], [20, 14]]}
MINES = {"type": "mines", "rect": [22, 14, 6, 4]}


def game_on(*terrain):
    table = {"name": "Field", "width": 48, "depth": 36, "terrain": list(terrain)}
    return ortona.load("skirmish", map=table, mission="attrition")


def position(game, at, **keys):
    units = {"blue:1st Squad": {"at": at}, "red:1st Gruppe": {"at": (45, 33)}}
    return game.position(units, to_move="blue", others="lost", **keys)


@pytest.mark.parametrize(
    ("piece", "complaint"),
    [
        ({"type": "bridge", "rect": [2, 2, 4, 4]}, "points"),
        ({"type": "bridge", "points": [[2, 2], [2, 8]], "width": 30}, "width"),
        ({"type": "ford", "points": [[2, 2], [2, 8]]}, "points"),
        ({"type": "wire", "points": [[2, 2]]}, "points"),
        ({"type": "mines", "rect": [2, 2, 4, 4], "width": 2}, "width"),
        ({"type": "mine", "rect": [2, 2, 4, 4]}, "mines"),
    ],
)
def test_a_bad_piece_is_refused_by_its_key(piece, complaint):
    with pytest.raises(ortona.InputError, match=complaint):
        game_on(piece)


def test_too_much_wire_is_refused():
    lines = [{"type": "wire", "points": [[0, y], [48, y]]} for y in range(1, 35)]
    with pytest.raises(ortona.InputError, match="each 6 inches of wire is one"):
        game_on(*lines)


def test_further_sections_of_wire_follow_the_list():
    pieces = game_on(WIRE, MINES).terrain
    assert [piece.type for piece in pieces] == ["wire", "mines", "wire", "wire"]
    assert [pieces[index].points[0] for index in (0, 2, 3)] == [(2, 14), (8, 14), (14, 14)]


def test_a_position_removes_wire_and_a_stored_state_keeps_that():
    def runs_over(state):
        for action in ("blue:1st Squad", "run"):
            state.step(action, ortona.Dice(1))
        return "5,23" in map(state.action_name, state.legal_actions())

    game = game_on(WIRE)
    cut = position(game, (5, 13), worn=[{"feature": 1, "level": 0}])
    assert runs_over(game.state_from_json(cut.to_json()))
    assert not runs_over(position(game, (5, 13)))


def test_tacticians_meet_mines_and_their_engineers_clear_a_way(never_told):
    belts = [
        {"type": "wire", "points": [[0, 18], [48, 18]]},
        *({"type": "mines", "rect": [x, 22, 6, 4]} for x in range(0, 48, 6)),
    ]
    army = {"units": [{"from": "rifle_squad", "traits": ["engineers"], "count": 3}]}
    game = ortona.load(
        {
            "rules": "third_edition",
            "map": {"width": 48, "depth": 48, "terrain": belts},
            "mission": "breakthrough",
            "armies": [army, army],
        }
    )
    assert not never_told(game, {"mines", "wire_cut", "mines_cleared"})
