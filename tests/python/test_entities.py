"""Entities hold all that a player may know: change one thing, and they change too."""

import copy
import json
import re
from pathlib import Path

import numpy as np
import pytest

import ortona
from ortona._model.game import restore

NAMES = ortona.ENTITY_FEATURES
POINTER = {"observation": "entities", "actions": True}


def seen(state, side=0):
    arrays = state.observe(observation="entities", side=side)
    return [(array.shape, array.tobytes()) for array in arrays.values()]


def column(arrays, array, name):
    return arrays[array][..., NAMES[array].index(name)]


def leaves(tree, path=()):
    """The path to each number and flag, and to each list that is not empty."""
    if isinstance(tree, dict | list):
        if isinstance(tree, list) and tree:
            yield path
        for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from leaves(value, (*path, key))
    elif isinstance(tree, int | float):
        yield path


def variants(document, path):
    """Copies of it that differ a little at that path."""
    key, *rest = path
    value = document[key]
    if rest:
        values = variants(value, rest)
    elif isinstance(value, list):
        values = [value[:-1]]
    else:
        values = [not value] if isinstance(value, bool) else [value + 1, value - 1]
    for other in values:
        changed = copy.copy(document)
        changed[key] = other
        yield changed


def first_that_loads(load, documents):
    for document in documents:
        try:
            return load(json.dumps(document))
        except ortona.InputError:
            continue
    return None


def dotted(path):
    return ".".join("*" if isinstance(key, int) else key for key in path)


# Prices, catalogues and other missions; and what shows only on the terrain or units that have it.
NOT_IN_FORCE = re.compile(
    r"points|kit|unit|weapon|shell|ability|traits?|victory|zones|deployment|unmodelled"
    r"|mission\.(attrition_lead|envelopment)|table\.(building_)?cover|to_hit\.sniper"
    r"|movement\.(?!infantry)"
)


def test_every_key_of_the_rules_shows():
    document = json.loads(ortona.load("skirmish", rules="third_edition")._native.expanded)
    before = seen(restore(json.dumps(document)).new_state())
    paths = [it for it in leaves(document["rules"]) if not NOT_IN_FORCE.match(dotted(it))]
    games = {it: first_that_loads(restore, variants(document, ("rules", *it))) for it in paths}
    changed = {path: game for path, game in games.items() if game is not None}
    assert len(changed) > 220
    assert [dotted(it) for it, game in changed.items() if seen(game.new_state()) == before] == []


def scenario(map=None, unit=None, weapon=None, rules=None, mission=None):  # noqa: A002
    squad = {"name": "Squad", "figures": [{"weapon": "gun", "count": 5}], "at": [5, 5]}
    gun = {"range": 24, "shots": 1} | (weapon or {})
    table = {
        "width": 36,
        "depth": 24,
        "objectives": [{"name": "A", "at": [18, 12]}],
        "terrain": [{"type": "woods", "points": [[14, 8], [22, 8], [22, 14]]}],
        "buildings": [{"name": "Inn", "rect": [26, 4, 8, 8]}],
    }
    other = {"name": "Foe", "figures": [{"weapon": "rifle", "count": 5}], "at": [31, 21]}
    return {
        "rules": {"extend": "first_edition", "weapon": {"gun": gun}} | (rules or {}),
        "map": table | (map or {}),
        "armies": [{"units": [squad | (unit or {})]}, {"units": [other]}],
        "mission": {"victory": "objectives"} | (mission or {}),
    }


def inn(**changes):
    return {"map": {"buildings": [{"name": "Inn", "rect": [26, 4, 8, 8]} | changes]}}


def wood(points, kind="woods", **more):
    return {"map": {"terrain": [{"type": kind, "points": points, **more}]}}


def trait(**effect):
    return {"rules": {"trait": {"own": effect}}, "unit": {"traits": ["own"]}}


CHANGES = [
    {},
    wood([[2, 16], [10, 16], [10, 22]]),
    wood([[14, 8], [22, 8], [14, 14]]),  # Within the same bounds.
    wood([[14, 8], [22, 8], [22, 14]], "rough"),
    wood([[14, 8], [22, 8], [22, 14]], "hedge"),
    wood([[14, 8], [22, 8], [22, 14]], "road"),
    wood([[14, 8], [22, 8], [22, 14]], "road", width=2),
    {"map": {"width": 38}},
    {"map": {"spacing": 1}},
    {"map": {"objectives": [{"name": "A", "at": [18, 14]}]}},
    *(inn(rect=[26, 6, 8, 8]), inn(storeys=2), inn(material="timber"), inn(door="west")),
    inn(style="barn"),
    {"rules": {"table": {"cover": {"woods": 3}}}},
    {"rules": {"table": {"building_cover": {"stone": 1}}}},
    {"rules": {"morale": "tenths"}},
    {"rules": {"artillery": "tokens"}},
    *({"unit": {"at": [7, 5]}}, {"unit": {"quality": "veteran"}}),
    {"unit": {"figures": [{"weapon": "gun", "count": 6}]}},
    {"unit": {"figures": [{"weapon": "gun", "count": 4}, {"weapon": "gun", "role": "nco"}]}},
    *({"weapon": it} for it in ({"range": 30}, {"shots": 2}, {"pen": 1}, {"assault": True})),
    trait(roll="hit", modifier=1),
    trait(roll="hit", modifier=-1),
    trait(roll="hit", reroll=True),
    trait(roll="morale_test", modifier=1),
    trait(roll="morale_test", modifier=1, when={"pinned": True}),
    trait(roll="morale_test", modifier=1, when={"pinned": False}),
    *(trait(perk="no_rout"), trait(perk="banzai")),
    *({"mission": it} for it in ({"turns": 4}, {"extra_turn": False}, {"victory": "attrition"})),
    {"mission": {"victory": "envelopment", "attacker": "blue"}},
    {"mission": {"victory": "envelopment", "attacker": "red"}},
]


def test_each_change_to_a_scenario_looks_different():
    states = [ortona.load(scenario(**change)).new_state() for change in CHANGES]
    looks = list(map(seen, states))
    assert [it for it, look in zip(CHANGES, looks, strict=True) if looks.count(look) > 1] == []
    games = [state.game for state in states]
    flat = {state.observe(observation="flat", pad_to=games).tobytes() for state in states[:4]}
    assert len(flat) == 4


def test_on_a_generator_the_default_vector_tells_where_a_wood_is():
    between, aside = (ortona.load(scenario(**change)).new_state() for change in CHANGES[:2])
    for complete, differs in ((None, True), (False, False)):
        one, other = (it.observe(pad_to="generated", complete=complete) for it in (between, aside))
        assert np.array_equal(one, other) != differs


# Counts of dice, which say nothing of what they will show; and what follows from the rest.
UNSEEN = re.compile(
    r"(units\.\*\.)?rolls|activations|version|move\.(route|passers|ends)"
    r"|shooting\.(exposed|nearest)\.\*"
)


@pytest.mark.parametrize("name", ["barrage", "ortona", "zoo_third_edition.toml"])
def test_each_change_to_a_state_shows(name, data, random_states):
    game = ortona.load(data / name if "." in name else name)
    tried, unseen = set(), set()
    for state in random_states(game, 3):
        if state.is_over or state.choice in tried:
            continue
        tried.add(state.choice)
        document, before = json.loads(state.to_json()), [seen(state, side) for side in (0, 1)]
        paths = [it for it in leaves(document) if is_live(document, it)]
        for kind, path in {dotted(it): it for it in reversed(paths)}.items():
            other = first_that_loads(game.state_from_json, variants(document, path))
            if other not in (None, state) and not UNSEEN.match(kind):
                tried.add(kind)
                unseen |= {kind} if before == [seen(other, side) for side in (0, 1)] else set()
    assert {"turn", "units.*.pins", "units.*.figures", "pending.*.amount"} <= tried
    assert unseen == set()


def is_live(document, path):
    """Whether the rules can still read it. Which of a squad's like figures is left is no matter."""
    if path == ("move", "step"):
        return document["move"]["unit"] is not None
    if path[0] != "units" or len(path) < 3:
        return True
    unit = document["units"][path[1]]
    return bool(unit["figures"]) and len(path) == 3 and (path[2] != "ranging" or unit["ranged_on"])


def test_a_flank_is_shown_only_to_its_own_side():
    armies = [{"extend": "us_patrol"}, {"extend": "german_patrol"}]
    game = ortona.load("skirmish", rules="third_edition", armies=armies, mission="seek_and_destroy")
    state, dice = game.new_state(), ortona.Dice(1)
    while state.choice != "flank":
        names = list(map(state.action_name, state.legal_actions()))
        state.step("outflank" if "outflank" in names else names[0], dice)
    owner, left, right = state.to_move, state.copy(), state.copy()
    left.step("left", dice)
    right.step("right", dice)
    assert seen(left, owner) != seen(right, owner)
    assert seen(left, 1 - owner) == seen(right, 1 - owner)


def test_turned_tables_look_the_same_from_either_side():
    squad = {"figures": [{"weapon": "rifle", "count": 5}]}
    mirrored = scenario(map={"terrain": [], "buildings": []})
    mirrored["armies"] = [{"units": [squad | {"at": at}]} for at in ([5, 3], [31, 21])]
    state = ortona.load(mirrored).new_state()
    blue, red = (state.observe(observation="entities", turned=True, side=it) for it in (0, 1))
    for array in ("units", "pairs", "zones", "objectives"):
        assert np.array_equal(blue[array], red[array]), array
    assert column(blue, "units", "y") * 48 == pytest.approx([-9, 9])
    plain = state.observe(observation="entities", side=1)
    assert column(plain, "units", "y") * 48 == pytest.approx([9, -9])


@pytest.mark.parametrize("name", ["village", "ortona"])
def test_rows_say_what_the_state_says(name, random_states):
    for number, state in enumerate(random_states(ortona.load(name), 1)):
        if number % 23 or state.is_over:
            continue
        arrays = state.observe(**POINTER)
        units = sorted(state.units, key=lambda it: it.side != state.to_move)
        middle = np.array(state.game.size) / 2
        assert column(arrays, "units", "figures") * 10 == pytest.approx(
            [it.figures for it in units]
        )
        assert np.flatnonzero(arrays["actions"].any(1)).tolist() == state.legal_actions()
        for action in map(state.decode, state.legal_actions()):
            word, unit, *_ = arrays["actions_links"][action.id]
            assert (word == action.id) == (action.kind == "word")
            assert (unit >= 0 and units[int(unit)].id == action.name) == (action.kind == "unit")
            if action.kind in ("spot", "opening"):
                place = [column(arrays, "actions", it)[action.id] * 48 for it in "xy"]
                assert place + middle == pytest.approx(action.position, abs=1e-3)
        placed = [(row, it) for row, it in enumerate(units) if it.position is not None]
        for (one, first), (other, second) in zip(placed, placed[::-1], strict=True):
            gap, sees = arrays["pairs"][one, other, :2]
            assert gap * 48 == pytest.approx(state.distance(first, second), abs=0.02)
            assert one == other or sees == state.can_see(first, second)


def test_a_shot_that_expects_more_kills_has_more_damage():
    foes = [
        {"name": name, "figures": [{"weapon": "rifle", "count": 5}], "at": at}
        for name, at in (("Near", [5, 15]), ("Far", [13, 21]))
    ]
    table = scenario()
    table["armies"][1] = {"units": foes}
    state = ortona.load(table).position(turn=1, to_move="blue")
    dice = ortona.Dice(1)
    while state.choice != "target":
        state.step("fire" if state.choice == "order" else "blue:Squad", dice)
    damage = column(state.observe(**POINTER), "actions", "damage")
    near, far = (damage[state.decode(f"red:{name}").id] for name in ("Near", "Far"))
    kills = [state.odds("blue:Squad", f"red:{name}").mean_kills for name in ("Near", "Far")]
    assert near / far == pytest.approx(kills[0] / kills[1], rel=0.25)
    assert near > far > 0


def test_the_page_has_each_array_with_its_size_and_each_column_of_an_action():
    page = (Path(__file__).parents[2] / "docs" / "entities.md").read_text()
    arrays = ortona.load("skirmish").new_state().observe(**POINTER, pad_to="generated")
    rows = {line.split("`")[1]: line for line in page.splitlines() if line.startswith("| `")}
    for name, array in arrays.items():
        if f"{name}_mask" in arrays:
            assert re.search(rf"\| {len(array)}\b[^|]*\|$", rows[name]), name
            assert all(f"`{link}`" in rows[name] for link in NAMES.get(f"{name}_links", ()))
        elif array.ndim == 1 and not name.endswith("_mask"):
            assert f"| {len(array)} |" in rows[name]
    assert [name for name in NAMES["actions"] if f"`{name}`" not in page] == []


def test_every_column_has_a_name_of_its_own(skirmish):
    arrays = skirmish.new_state().observe(**POINTER)
    for array, names in NAMES.items():
        assert arrays[array].shape[-1] == len(names) == len(set(names)), array


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"observation": "flat", "actions": True}, 'needs observation="entities"'),
        ({"turned": True}, 'needs observation="entities"'),
        (POINTER | {"shortlist": 4}, "its own rows"),
        ({"observation": "entities", "planes": True}, 'observation="planes"'),
        ({"pad_to": "skirmish"}, "pad_to"),
        ({"observations": "flat"}, "an option must be one of"),
    ],
)
def test_misuse_is_named(options, message):
    with pytest.raises(ortona.InputError, match=message):
        ortona.load("village").new_state().observe(**options)
