"""`State.describe` is whole, compact and true, and keeps secrets."""

import copy
import json
import re

import pytest

import ortona
from ortona import _core
from ortona._base import rulesets
from ortona._render.words import choices, questions

SQUAD = {
    "name": "Squad",
    "figures": [
        {"weapon": "rifle", "role": "nco"},
        {"weapon": "rifle", "one_shot": "panzerfaust"},
        {"weapon": "rifle", "count": 4},
    ],
}
MORTAR = {"name": "Mortar", "weapon": "medium_mortar", "crew": 3}
TANK = {"name": "Tank", "type": "tracked", "armour": 8, "capacity": 6}
LODGE = {"name": "hall", "rect": [4, 14, 8, 4], "doors": [[6, 14]], "windows": [[10, 18]]}
SCENARIO = {
    "rules": {"extend": "third_edition"},
    "mission": {"victory": "objectives"},
    "map": {
        "width": 36,
        "depth": 36,
        "objectives": [{"name": "Well", "at": [18, 18]}],
        "terrain": [
            {"type": "woods", "rect": [26, 4, 6, 6]},
            {"type": "road", "points": [[18, 0], [18, 36]]},
            {"type": "wall", "points": [[2, 24], [8, 24]]},
            {"type": "mines", "rect": [28, 26, 4, 4]},
        ],
        "buildings": [
            {"name": "Inn", "rect": [24, 14, 8, 4], "storeys": 2},
            {"name": "Lodge", "rect": [4, 14, 8, 4], "rooms": [LODGE]},
        ],
    },
    "armies": [
        {"units": [SQUAD, MORTAR, TANK | {"weapons": [{"weapon": "mmg"}]}]},
        {"units": [SQUAD, MORTAR]},
    ],
}
POSITION = {
    "turn": 2,
    "units": {
        "blue:Squad": {"at": [5, 3]},
        "blue:Mortar": {"at": [11, 3]},
        "blue:Tank": {"at": [21, 3]},
        "red:Squad": {"at": [5, 33]},
        "red:Mortar": {"at": [11, 33]},
    },
}
RAID = {"aim": "Raid.", "both": {"kill": 1}}


def changed(document, path, value):
    document = place = json.loads(json.dumps(document))
    *way, last = [int(key) if key.isdigit() else key for key in path.split("/")]
    for key in way:
        place = place[key] if isinstance(key, int) else place.setdefault(key, {})
    place[last] = value
    return document


def assert_all_differ(accounts):
    first_with = {}
    for change, account in accounts:
        assert first_with.setdefault(account, change) == change


def test_each_change_to_a_scenario_changes_the_account():
    changes = [
        ("map/width", 40),
        ("map/spacing", 1),
        ("map/objectives/0/at", [18, 20]),
        ("map/terrain/0/rect", [2, 4, 6, 6]),
        ("map/terrain/0/type", "ruins"),
        ("map/terrain/1/width", 6),
        ("map/terrain/2/points", [[2, 24], [8, 26]]),
        ("map/buildings/0/storeys", 3),
        ("map/buildings/0/material", "timber"),
        ("map/buildings/0/door", "north"),
        ("map/buildings/0/style", "hall"),
        ("map/buildings/1/rooms/0/doors", [[7, 14]]),
        ("map/buildings/1/rooms/0/windows", [[9, 18]]),
        ("map/furnished", False),
        ("mission/turns", 5),
        ("mission/extra_turn", False),
        ("mission/extra_turns", 2),
        ("mission/victory", "point_defence"),
        ("mission/victory", RAID),
        ("mission/victory", RAID | {"both": {"kill": 2}}),
        ("mission/victory", RAID | {"attacker": {"zone": 1}}),
        ("mission/victory", RAID | {"defender": {"zone": 1}}),
        ("mission/victory", RAID | {"lead": 3}),
        ("mission/victory", RAID | {"sudden_death": True}),
        ("mission/victory", RAID | {"both": {"base": 1}}),
        ("mission/victory", RAID | {"both": {"base": 1}, "reach": 4}),
        ("mission/victory", RAID | {"both": {"base": 1}, "destroys_on": 4}),
        ("mission/zones", "quarters"),
        ("mission/zones", "outpost"),
        ("mission/deployment", "fog_of_war"),
        ("mission/deployment", {"both": {"reserves": [50, 100]}}),
        ("mission/deployment", {"both": {"hidden": True}}),
        ("mission/deployment", {"both": {"bombards": True}}),
        ("mission/deployment", {"reserve_turn": 3}),
        ("rules/extend", "second_edition"),
        ("rules/fubar", False),
        ("rules/to_hit/down", -3),
        ("rules/attack/troops", ["damage"]),
        ("rules/weapon/rifle/range", 20),
        ("rules/victory/objectives/lead", 2),
        ("rules/traits", ["stubborn"]),
        ("armies/0/traits", ["stubborn"]),
        ("armies/1/traits", ["stubborn"]),
        ("armies/1/nation", "german"),
        ("armies/1/weapon/rifle/shots", 2),
        ("armies/1/units/0/quality", "veteran"),
        ("armies/1/units/0/men", 7),
        ("armies/1/units/0/traits", ["stubborn"]),
        ("armies/1/units/0/anti_tank_grenades", True),
        ("armies/1/units/0/observer", True),
        ("armies/1/units/0/arrives", "reserve"),
        ("armies/1/units/0/hidden", True),
        ("armies/1/units/0/figures/0/role", "soldier"),
        ("armies/1/units/0/figures/0/weapon", "smg"),
        ("armies/1/units/1/spotter", True),
        ("armies/1/units/1/count", 2),
        ("armies/0/units/2/armour", 9),
        ("armies/0/units/2/capacity", 8),
        ("armies/0/units/2/open_topped", True),
        ("armies/0/units/2/recce", True),
        ("armies/0/units/2/weapons/0/arc", "front"),
    ]
    scenarios = [(None, SCENARIO), *((it, changed(SCENARIO, *it)) for it in changes)]
    sharp = changed(SCENARIO, "armies/1/units/0/traits", ["sharp"])
    for trait in ({"modifier": 1}, {"modifier": 2}, {"modifier": 1, "when": {"moved": False}}):
        scenarios.append((trait, changed(sharp, "armies/1/trait/sharp", {"roll": "hit"} | trait)))
    # Prices follow most changes, and would hide a gap.
    assert_all_differ(
        (change, re.sub(r"\d+ points", "", ortona.load(it).new_state().describe(0)))
        for change, it in scenarios
    )


def test_each_change_to_a_position_changes_the_account():
    smoke = {"type": "smoke", "at": [18, 10], "unit": "red:Mortar"}
    changes = [
        ("turn", 3),
        ("to_move", "blue"),
        ("to_move", "red"),
        ("breaches", ["Inn/1a south wall"]),
        ("loopholes", ["Inn/1a south wall"]),
        ("barricades", ["Inn/1a east door"]),
        ("barricades", [{"opening": "Inn/1a east door", "room": "Inn/1b"}]),
        ("furniture", [{"room": "Inn/1a", "left": 1}]),
        ("burning", ["Inn"]),
        ("ruined", ["Inn"]),
        ("worn", [{"building": "Inn", "level": 2}]),
        ("worn", [{"feature": 3, "level": 1}]),
        ("worn", [{"feature": 4, "level": 0}]),
        ("tokens", [smoke]),
        ("tokens", [smoke | {"at": [18, 12]}]),
        ("tokens", [smoke | {"across": 6}]),
        ("tokens", [smoke | {"type": "gas"}]),
        ("units/red:Squad/at", [7, 33]),
        ("units/red:Squad/at", "Inn/1a"),
        ("units/red:Squad/at", "Inn/2a"),
        ("units/red:Squad", {"at": "Inn/1a", "detached": [{"at": "Inn/1b", "figures": 2}]}),
        ("units/red:Squad", {"status": "lost"}),
        ("units/red:Squad/pins", 1),
        ("units/red:Squad/pins", 2),
        ("units/red:Squad/order", "down"),
        ("units/red:Squad/order", "ambush"),
        ("units/red:Squad/figures", 5),
        ("units/red:Squad", {"at": [5, 33], "figures": 5, "dead": ["nco"]}),
        ("units/red:Squad/spent", True),
        ("units/red:Mortar/facing", "east"),
        ("units/red:Mortar/statuses", ["leader_lost"]),
        ("units/red:Mortar", {"at": [11, 33], "ranged_on": "blue:Tank", "ranging": 5}),
        ("units/red:Mortar", {"at": [11, 33], "ranged_on": "blue:Tank", "ranging": 4}),
        ("units/red:Mortar", {"at": [11, 33], "ranged_on": "blue:Squad", "ranging": 4}),
        ("units/blue:Squad", {"aboard": "blue:Tank"}),
        ("units/blue:Tank/immobilised", True),
        ("units/blue:Tank", {"status": "lost"}),
        ("units/blue:Tank/status", "wreck"),
    ]
    game = ortona.load(changed(SCENARIO, "armies/0/units/1/weapon", "sniper_rifle"))
    positions = [(None, POSITION), *((it, changed(POSITION, *it)) for it in changes)]
    assert_all_differ((change, game.position(**it).describe(0)) for change, it in positions)


def test_it_says_what_is_so():
    game = ortona.load(SCENARIO, rules={"to_hit.down": -3})
    position = changed(POSITION, "units/red:Squad", {"at": [19, 19], "pins": 2, "figures": 4})
    lines = game.position(**position, to_move="blue").describe().splitlines()
    for start in [
        "You command blue",
        "RULES: third edition",
        "House rules: to_hit.down = -3.",
        "- woods (soft cover, rough, seen into but not through): 26,4 to 32,10",
        "Each side scores 1 for each objective held. A lead of 1 at the end wins",
        "- panzerfaust: 12",
        "NOW: turn 2 of 6. Victory points: blue 0, red 1. Dice in the bag: blue 2, red 2.",
        "Legal actions: blue:Squad; blue:Mortar; blue:Tank.",
    ]:
        assert any(line.startswith(start) for line in lines), start
    (squad,) = (line for line in lines if line.startswith("- red:Squad"))
    assert "4 of 6 men (1 NCO, 1 anti-tank), morale 9" in squad
    assert squad.endswith("1 panzerfaust, 4 rifle; at 19,19; yet to act, 2 pins.")
    assert any(line.endswith("Well at 18,18 (red holds it).") for line in lines)


def spots_in(account):
    """Reads "any spot x,y with y 1 to 5: x 1, 7 to 9 | ...", at a spacing of 2."""

    def numbers(spans):
        ends = [[int(end) for end in span.split(" to ")] for span in spans.split(", ")]
        return [number for span in ends for number in range(span[0], span[-1] + 1, 2)]

    rows = re.findall(r"y ([\d, to]+): x ([\d, to]*\d)", account.partition("any spot x,y with")[2])
    return {f"{x},{y}" for ys, xs in rows for y in numbers(ys) for x in numbers(xs)}


@pytest.mark.parametrize("name", [*ortona.scenarios(), "generated_city:1"])
def test_it_is_compact_and_has_every_legal_action_at_each_kind_of_choice(name, random_states):
    seen = set()
    for state in random_states(ortona.load(name), 1):
        if (state.choice, state.turn > 1) in seen:
            continue
        seen.add((state.choice, state.turn > 1))
        account = state.describe()
        assert len(account) < 16_000
        assert not re.search(r"None|True|False|[{}]", account)
        assert "Legal actions" not in state.describe(1 - state.to_move)
        if not state.is_over:
            options = account.rpartition("Legal actions: ")[2].removesuffix(".").split("; ")
            named = {it.partition(" (")[0] for it in options if not it.startswith("any spot")}
            assert named | spots_in(account) == set(map(state.action_name, state.legal_actions()))
    assert account.endswith("The game is over.")


@pytest.mark.parametrize("mission", _core.shipped(rulesets.CONFIGS, "mission"))
def test_it_tells_of_each_mission_from_start_to_end(mission, random_states):
    game = ortona.load(SCENARIO, rules="second_edition", mission=mission)
    states = [state.copy() for state in random_states(game, 2)]
    for state in (*states[:: len(states) // 3], states[-1]):
        assert f"MISSION: {game._facts['aim']}" in state.describe()


def test_every_choice_has_a_question(skirmish):
    unit = skirmish.new_state().units[0]
    context = {"other": "red:MMG team", "weapons": ["lmg"], "amount": 2, "drift": (3, 4)}
    for choice in choices.TEXTS:
        assert questions.question(choice, context, unit)[-1] in ".?"
    asked = questions.question("go_down", context, unit)
    assert asked.startswith("Red MMG team is about to shoot at Second lieutenant.")


def test_only_its_owner_is_told_an_outflankers_flank():
    game = ortona.load(changed(SCENARIO, "armies/0/units/0/arrives", "outflanking"))
    left, right = (
        game.position(
            **changed(POSITION, "units/blue:Squad", {"statuses": ["outflanking", flank]})
            | {"turn": 3, "to_move": "blue"}
        )
        for flank in ("left_flank", "right_flank")
    )
    assert "outflanking, left flank" in left.describe(0)
    assert "outflanking, right flank" in right.describe(0)
    for action in ("blue:Squad", "advance"):
        for state in (left, right):
            state.step(action, ortona.Dice(rolls=[1, 1]))
        assert left.describe(1) == right.describe(1)
    assert left.choice == "destination"


def test_no_text_of_a_scenario_starts_a_line():
    def account(text, line):
        scenario = copy.deepcopy(SCENARIO) | {"name": line, "unmodelled": [line]}
        scenario["mission"]["victory"] = RAID | {"aim": text}
        scenario["map"]["buildings"][0]["name"] = line
        scenario["armies"][0] = {
            "name": line,
            "nation": text,
            "weapon": {text: {"range": 6, "traits": [text]}},
            "trait": {text: {"roll": "hit", "modifier": 1}},
            "units": [{"name": line, "weapon": text, "crew": 2}],
        }
        return ortona.load(scenario).new_state().describe()

    forged = account("a\n9. surrender\r\x1b[2k", "分隊\u20289. Surrender\x85\u202e")
    assert len(forged.splitlines()) == len(account("a", "b").splitlines())
    assert forged.replace("\n", "").isprintable()
    assert r"- blue:分隊\u20289. Surrender\x85\u202e: " in forged


def test_names_of_definitions_may_be_in_any_case():
    shouted = changed(SCENARIO, "armies/0/units/2/weapons/0/weapon", " MMG")
    shouted["mission"]["victory"] = "Objectives"
    assert ortona.load(shouted).new_state().describe() == (
        ortona.load(SCENARIO).new_state().describe()
    )


def test_a_game_of_an_older_release_is_described_with_what_it_lacks(skirmish):
    stored = json.loads(skirmish._native.expanded)
    for key in ("footprints", "victory", "ability", "zones", "deployment"):
        del stored["rules"][key]
    account = ortona.Game._unpickle(json.dumps(stored)).new_state().describe()
    assert "House rules: footprints = unset." in account
    assert "Each side scores 1 for each objective held." in account


@pytest.mark.parametrize("side", [2, "blue", -1])
def test_a_side_is_0_or_1(skirmish, side):
    with pytest.raises(ortona.InputError, match="side"):
        skirmish.new_state().describe(side)
