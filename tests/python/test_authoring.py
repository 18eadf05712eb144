import re

import pytest

import ortona

SQUAD = {"from": "rifle_squad"}


def table(*buildings, blue=(SQUAD,), **keys):
    scenario = {
        "map": {"width": 36, "depth": 36, "buildings": buildings},
        "armies": [{"units": blue}, {"units": [SQUAD]}],
        "mission": "attrition",
    }
    return ortona.load(scenario | keys)


def places(game):
    """The names of the rooms and openings, without those of wall points."""
    state = game.new_state()
    names = [state.action_name(action) for action in range(128, game.num_actions)]
    return [name.removeprefix("House/") for name in names if "/" in name and "wall" not in name]


def rooms(game):
    return [name for name in places(game) if " " not in name]


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("house", ["1a", "1b", "1c", "1d"]),
        ("terrace", ["1a", "1b", "1c", "1d"]),
        ("block", ["1a", "1b", "1c", "1d", "1e"]),
        ("hall", ["1"]),
        ("barn", ["1"]),
    ],
)
def test_rooms_follow_from_the_style(style, expected):
    assert rooms(table({"rect": [10, 14, 8, 8], "style": style})) == expected


def test_openings_and_stairs_follow_too():
    terrace = table({"rect": [10, 14, 4, 8], "storeys": 2, "style": "terrace"})
    assert set(places(terrace)) - set(rooms(terrace)) == {
        *("1a south door", "1a north door", "1b north door", "1a stairs"),
        *("2a south window", "2a north door", "2b north window"),
    }
    assert "1 ladder" in places(table({"rect": [10, 14, 4, 8], "storeys": 2, "style": "barn"}))


def test_under_storeys_each_is_one_room_with_the_same_outer_openings():
    game = table({"rect": [10, 14, 8, 4], "storeys": 2}, rules={"buildings": "storeys"})
    assert rooms(game) == ["1", "2"]
    assert sum(name.startswith("2 ") for name in places(game)) == 6


HALL = {"name": "hall", "rect": [10, 14, 4, 4], "doors": [[12, 14], [14, 16]], "stairs": [11, 17]}
SNUG = {"name": "snug", "rect": [14, 14, 4, 4], "doors": [[14, 16]], "furniture": 1}
LOFT = {"name": "loft", "storey": 2, "rect": [10, 14, 8, 4], "windows": [[18, 16]]}


def drawn(*plan, **keys):
    return table({"rect": [10, 14, 8, 4], "storeys": 2, "rooms": plan}, **keys)


def test_a_building_drawn_room_by_room():
    assert places(drawn(HALL, SNUG, LOFT)) == [
        *("1 hall", "1 snug", "2 loft"),
        *("1 hall south door", "1 hall east door", "1 hall stairs", "2 loft east window"),
    ]


def test_rooms_drawn_without_openings_get_the_usual_ones():
    bare = [{"rect": room["rect"], "storey": room.get("storey", 1)} for room in (HALL, SNUG, LOFT)]
    assert {"1a south door", "1a east door", "1a stairs"} <= set(places(drawn(*bare)))


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ([HALL, SNUG | {"rect": [13, 14, 5, 4]}, LOFT], "overlaps another"),
        ([HALL, SNUG | {"rect": [0, 0, 4, 4]}, LOFT], "reaches outside House"),
        ([HALL, SNUG | {"doors": [[16, 16]]}, LOFT], "lies on a wall of its room"),
        ([HALL, SNUG], "storey 2 of House has no rooms"),
        ([HALL | {"stairs": [15, 15]}, SNUG, LOFT], "must be in the room"),
        (
            [HALL | {"doors": [[12, 14]]}, SNUG | {"doors": []}, LOFT],
            "nobody can get to House/1 snug",
        ),
    ],
)
def test_a_plan_that_cannot_be_built_is_refused(plan, cause):
    with pytest.raises(ortona.InputError, match=cause):
        drawn(*plan)


def test_a_unit_that_its_building_cannot_hold_is_refused():
    with pytest.raises(ortona.InputError, match="no space for Rifle squad"):
        table({"rect": [10, 14, 4, 4]}, blue=[SQUAD | {"at": [12, 16]}])


def test_a_catalogue_unit_with_changes():
    changes = {"men": 7, "swap": [{"weapon": "lmg"}], "anti_tank_grenades": True}
    blue = [SQUAD | changes, SQUAD | {"men": 12, "quality": "veteran"}, SQUAD | {"points": 77}]
    changed, bigger, priced = table(blue=blue).new_state().units[:3]
    assert (dict(changed.weapons), changed.points) == ({"lmg": 1, "rifle": 6}, 70 + 20 + 14)
    assert (bigger.figures, bigger.points) == (12, 156)
    assert priced.points == 77


@pytest.mark.parametrize(
    ("blue", "cause"),
    [
        ([SQUAD | {"men": 2, "swap": [{"weapon": "smg", "count": 2}]}], "only 1 plain men"),
        ([SQUAD | {"aboard": "Jeep"}, {"from": "jeep"}], "Jeep carries 3 men, not 10"),
        ([SQUAD | {"aboard": "Truk"}, {"from": "truck"}], 'did you mean "Truck"'),
        ([{"from": "jeep", "aboard": "Truck"}, {"from": "truck"}], "only infantry"),
    ],
)
def test_changes_that_cannot_be_made_are_refused(blue, cause):
    with pytest.raises(ortona.InputError, match=re.escape(cause)):
        table(blue=blue)


def test_unmodelled_rules_are_gathered_from_every_part():
    game = table(
        blue=[SQUAD | {"unmodelled": ["Skis"], "count": 2}],
        unmodelled=["Night"],
        rules={"unmodelled": ["Mud"]},
    )
    assert game.unmodelled == ("Night", "Mud", "Blue, Rifle squad: Skis")
    assert ortona.match("random", "random", game, games=2).unmodelled == game.unmodelled
