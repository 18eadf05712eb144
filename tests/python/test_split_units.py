"""Splitting a unit never shields its men in the open, nor exposes its men indoors."""

import functools

from hypothesis import given, settings
from hypothesis import strategies as st

import ortona

DOORSTEP = (22, 19.25)
# West of the house, from where the doorstep can be seen, and the hall through its door.
IN_THE_STREET = (13, 19)
HOUSE = {
    "name": "House",
    "rect": [20, 20, 8, 4],
    "storeys": 2,
    "rooms": [
        {"name": "hall", "rect": [20, 20, 4, 4], "doors": [[22, 20], [24, 22]], "stairs": [21, 23]},
        {"name": "back", "rect": [24, 20, 4, 4]},
        {"name": "loft", "storey": 2, "rect": [20, 20, 8, 4]},
    ],
}
ROOMS = ("House/1 hall", "House/1 back", "House/2 loft")
TEN_RIFLES = {"figures": [{"weapon": "rifle", "count": 10}]}
ATTACKS = {
    "rifles": (TEN_RIFLES, ["fire"]),
    "sniper": ({"from": "sniper_team"}, ["fire"]),
    "shell": ({"from": "light_howitzer"}, ["fire", "red:Target"]),
    "bayonets": (TEN_RIFLES, ["run", "red:Target"]),
    "sabres": ({"from": "cavalry_troop"}, ["run", "red:Target"]),
    "tracks": ({"from": "sherman"}, ["run", "red:Target"]),
    "ambush": (TEN_RIFLES, []),
}


@functools.cache
def game_of(attack, men):
    spare = {"from": "medic", "name": "Spare"}
    target = {"name": "Target", "figures": [{"weapon": "rifle", "count": men}]}
    units = [ATTACKS[attack][0] | {"name": "Attacker"}, target]
    return ortona.load(
        {
            "map": {"name": "Street", "width": 48, "depth": 48, "buildings": [HOUSE]},
            "armies": [{"units": [unit, spare]} for unit in units],
            "mission": "attrition",
            # Nobody runs away, so that only blows take men off the table.
            "rules": {"tests": {"losses_percent": 100}, "to_hit": {"small_target": 0}},
        }
    )


def attacked(attack, outside, inside, room, seed):
    """The events of one attack, and how many of the target are left."""
    target = {"at": DOORSTEP}
    if inside:
        target = {"at": room, "detached": [{"at": DOORSTEP, "figures": outside}]}
    attacker = {"at": IN_THE_STREET, "facing": "east"}
    is_ambush = attack == "ambush"
    state = game_of(attack, outside + inside).position(
        {
            "blue:Attacker": attacker | ({"order": "ambush"} if is_ambush else {}),
            "red:Target": target | ({} if is_ambush else {"order": "fire"}),
            "blue:Spare": {"at": (47, 1)},
            "red:Spare": {"at": (47, 47)},
        },
        turn=2,
        to_move="red" if is_ambush else "blue",
    )
    script = (
        ["red:Target", "run", ROOMS[1], "yes"]
        if is_ambush
        else ["blue:Attacker", *ATTACKS[attack][1]]
    )
    events, dice = [], ortona.Dice(seed)
    for action in script:
        state.step(action, dice, events=events)
    if state.choice == "aim_at":
        state.step("{},{}".format(*DOORSTEP), dice, events=events)
    return events, state.unit("red:Target").figures


def first(events, kind, key):
    return next((event[key] for event in events if event["event"] == kind), None)


@settings(max_examples=300)
@given(
    attack=st.sampled_from(sorted(ATTACKS)),
    outside=st.integers(1, 4),
    inside=st.integers(1, 4),
    seed=st.integers(0, 2**32),
)
def test_the_men_outside_fare_as_if_alone_and_those_inside_are_safe(attack, outside, inside, seed):
    alone, left_alone = attacked(attack, outside, 0, None, seed)
    split, left_split = attacked(attack, outside, inside, ROOMS[0], seed)
    assert left_split >= inside
    assert first(split, "salvo", "hits") == first(alone, "salvo", "hits")
    assert left_split - inside == left_alone
