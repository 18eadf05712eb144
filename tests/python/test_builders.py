"""Army builders' lists. Each here is made up, in the shape that its builder writes."""

import io
import json
import zipfile
from xml.sax.saxutils import quoteattr

import pytest

import ortona


def item(name, quantity=None, notes="", **more):
    return {"ItemName": name, "ItemNotes": notes, "ItemROF": "9", **more} | (
        {"ItemQuantity": quantity} if quantity else {}
    )


def gun(name, notes=""):
    return item(name, notes=notes, IsGun="true")


def unit(name, points, *items, skill="Regular"):
    source = "Armies of the Soviet Union (v3)"
    facts = {"UnitName": name, "UnitPoints": str(points), "UnitSkill": skill, "Source": source}
    return facts | {"UnitItems": list(items)}


def hull(name, mobility="Tracked", damage="9+", seats="-", notes=""):
    facts = {"ItemMobility": mobility, "ItemDamageValue": damage, "ItemTransport": seats}
    return item(name, 1, notes, IsVehicle="true", **facts)


def easy_army(*units):
    return {
        "OrderDice": sum(bool(it["UnitSkill"]) for it in units),
        "TotalPoints": sum(int(it["UnitPoints"]) for it in units),
        "Platoons": [
            {"PlatoonName": "Rifle Platoon", "PlatoonSubName": "On+to+Kursk", "Units": list(units)}
        ],
        "PickList": [{"Country": "Soviet Union", "Item": "Anything", "Quantity": 1}],
    }


SQUAD = unit(
    "Guards Squad",
    131,
    item("Infantry with Rifle", 6),
    item("Entire squad equipped with anti-tank grenades", notes="Tank hunters"),
    item("NCO with submachine GUN", 1, "Assault "),
    item("Infantry with Light Machine gun (requires loader)", 1),
    item("men have Panzerfaust in addition to other weapons", 2, "One shot, Shaped Charge"),
    skill="Veteran",
)
TANK = unit(
    "KV-85",
    301,
    hull("KV-85", damage="10+", notes="Slow, Unreliable"),
    gun("Co-axial MMG"),
    gun("Turret-mounted heavy anti-tank gun", '(85mm) HE (3")'),
    gun("Turret-mounted rear-facing MMG", "Rear arc"),
    gun("Pintle-mounted HMG", "360 degree arc, Flak"),
)
LIST = easy_army(
    unit("Platoon Commander", 34, item("Officer with SMG", 1)),
    SQUAD,
    unit(
        "Heavy Mortar Team",
        70,
        item("Heavy Mortar team", 1, "Team (5 men), Fixed, Indirect fire"),
        item("Spotter", notes="Spotter"),
    ),
    TANK,
    unit("Command Vehicle rule", 10, item("Command Vehicle special rule"), skill=""),
    unit("Lorry", 27, hull("Lorry", "Wheeled", "6+", "12 men")),
)


@pytest.fixture
def read(tmp_path):
    def from_file(content, name="list.json", **options):
        data = json.dumps(content).encode() if isinstance(content, dict) else content
        (tmp_path / name).write_bytes(data)
        return ortona.read_army(tmp_path / name, **options)

    return from_file


def test_easy_army_gives_each_unit_as_the_list_has_it(read):
    army = read(LIST)
    assert (army["name"], army["nation"], army["edition"]) == ("On to Kursk", "soviet", 3)
    assert "for_the_motherland" in army["traits"]
    officer, squad, mortar, tank, lorry = army["units"]
    assert officer["figures"] == [{"role": "officer", "weapon": "smg"}]
    assert squad == {
        "name": "Guards Squad",
        "quality": "veteran",
        "figures": [
            {"role": "nco", "weapon": "smg"},
            {"weapon": "lmg"},
            {"weapon": "rifle", "one_shot": "panzerfaust", "count": 2},
            {"weapon": "rifle", "count": 4},
        ],
        "traits": ["tank_hunters"],
        "points": 131,
    }
    assert (mortar["from"], mortar["crew"], mortar["spotter"]) == ("heavy_mortar", 5, True)
    assert (tank["armour"], tank["slow"], tank["points"]) == (10, True, 311)
    assert tank["traits"] == ["unreliable", "command_vehicle"]
    assert tank["weapons"] == [
        {"weapon": "heavy_at_gun", "he": "3"},
        {"weapon": "mmg", "coaxial": True},
        {"weapon": "mmg", "arc": "rear"},
        {"weapon": "hmg", "pintle": True, "flak": True},
    ]
    assert lorry == {
        "name": "Lorry",
        "quality": "regular",
        "type": "wheeled",
        "capacity": 12,
        "points": 27,
    }


def test_a_list_goes_wherever_an_army_does_and_brings_its_edition(read, tmp_path, cli):
    read(LIST)
    file = tmp_path / "list.json"
    report = cli("check", file, "--json")
    assert (report["points"], report["dice"], report["unmodelled"]) == ([573], [5], [])
    for scenario in ("village", "generated:3"):
        brought = ortona.load(scenario, armies=[file, "german"])
        named = ortona.load(scenario, armies=[file, "german"], rules="third_edition")
        assert brought.setup_hash == named.setup_hash
    played = ortona.match(
        "greedy", "greedy", {"extend": "generated", "blue": file}, games=4, threads=2
    )
    assert played.armies[0] == "On to Kursk"


def test_other_rules_or_another_nation_can_be_asked_for(read, tmp_path):
    first = read(LIST, rules="first_edition", nation="German")
    assert first["traits"] == ["fast_machine_guns", "initiative_training"]
    assert first["units"][3]["weapons"][0] == {"weapon": "heavy_at_gun", "he": "2D6"}
    game = ortona.load(armies=[tmp_path / "list.json", "german"], rules="second_edition")
    assert json.loads(game._native.expanded)["armies"][0]["edition"] == 2


def test_a_rule_that_is_not_played_is_listed(read):
    skiers = unit(
        "Skiers", 50, item("Infantry with Rifle", 5, "Winter camouflage"), item("Ski troops")
    )
    army = read(easy_army(skiers) | {"PickList": [{"Country": "Finland"}]})
    assert army["units"][0]["unmodelled"] == ["Winter camouflage", "Ski troops"]
    assert army["unmodelled"] == ["the national rules of Finland"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            easy_army(unit("Odd", 9, item("Infantry with Plasma rifle", 5))),
            "Odd: 'Infantry with Plasma rifle'",
        ),
        (
            easy_army(unit("Odd", 9, hull("Odd"), gun("Recoilless rifle"))),
            "Odd: 'Recoilless rifle' is not a weapon",
        ),
        (easy_army(unit("Odd", 9, item("War dogs", 3))), "Odd: 'War dogs'"),
        (easy_army(unit("Odd", 9, hull("Odd", "Walker"))), "no vehicle that is 'Walker'"),
        (easy_army(unit("Odd", 9, skill="Elite")), "Odd: 'Elite' is not"),
        (easy_army(unit("Odd", 9)), "Odd: Ortona does not know this unit"),
        (easy_army(unit("Horde", 9, item("Infantry with Rifle", 40))), "more than 32 men"),
        (easy_army(unit("Rule", 9, skill="")), "follows no vehicle"),
        (LIST | {"TotalPoints": 574}, "add up to 573 points, and its TotalPoints is 574"),
        (LIST | {"OrderDice": 6}, "add up to 5 order dice"),
        (LIST | {"Platoons": "none"}, "Platoons are not a list"),
        (json.dumps(LIST).replace(" (v3)", "").encode(), "which edition"),
        ({"units": []}, "not a list from Easy Army or New Recruit"),
        (b"{", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_what_cannot_be_understood_is_an_error_that_names_it(read, content, cause):
    with pytest.raises(ortona.InputError, match=f"list.json: .*{cause}"):
        read(content)


def pick(name, *below, number=1, cost=0, profile=None, rules=(), kind="upgrade"):
    found = {"name": name, "number": number, "type": kind, "selections": list(below)}
    found |= {"costs": [{"name": "pts", "value": cost}], "rules": [{"name": it} for it in rules]}
    facts = [{"name": key, "$text": it} for key, it in (profile or {}).items()]
    return found | {"profiles": [{"characteristics": facts}] * bool(facts)}


def cost_of(selection):
    return selection["costs"][0]["value"] + sum(map(cost_of, selection["selections"]))


def roster(system, *selections, total=None):
    force = {"catalogueName": "Armies of Germany", "selections": list(selections)}
    total = sum(map(cost_of, selections)) if total is None else total
    return {
        "name": "Kampfgruppe",
        "gameSystemName": system,
        "costs": [{"name": "pts", "value": total}],
        "forces": [force],
    }


def as_xml(tree, tag="roster"):
    plain = " ".join(
        f"{key}={quoteattr(str(it))}"
        for key, it in tree.items()
        if not isinstance(it, list) and key != "$text"
    )
    lists = (
        f"<{key}>{''.join(as_xml(it, key[:-1]) for it in its)}</{key}>"
        for key, its in tree.items()
        if isinstance(its, list)
    )
    space = ' xmlns="http://www.battlescribe.net/schema/rosterSchema"' * (tag == "roster")
    return f"<{tag}{space} {plain}>{tree.get('$text', '')}{''.join(lists)}</{tag}>"


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(f"{name}.ros", content)
    return data.getvalue()


SECOND = roster(
    "Bolt Action 2.0",
    pick("Theatre", pick("Normandy")),
    pick(
        "Officer",
        pick("First Lieutenant", pick("Veteran"), pick("SMG"), cost=90),
        pick("Additional Men", number=2, cost=26),
    ),
    pick(
        "Heer Grenadier Squad",
        pick("Regular NCO", pick("Rifle"), cost=10, kind="model"),
        pick("Regular Soldier", pick("Rifle", number=7), number=7, cost=70),
        pick("LMG", number=2, cost=40, rules=["Loader"]),
        pick("NCO SMG", cost=3),
        kind="unit",
    ),
    pick(
        "Mortar Team",
        pick("Medium Mortar", pick("Inexperienced"), cost=35, rules=["Crew", "Fixed"]),
    ),
    pick(
        "Marder",
        pick("Experienced", cost=160),
        pick(
            "Casement mounted heavy anti-tank gun",
            profile={"Range": "72", "Shots": "1", "Special Rules": 'Front arc, HE (2")'},
        ),
        pick("Hull Mouted MMG"),
        pick("Shurzen", cost=10),
        profile={
            "Type": "Tracked",
            "Damage Value": "Armoured Car 7+",
            "Transport": "-",
            "Tow": "-",
        },
        rules=["Open-topped"],
        kind="unit",
    ),
)


def test_a_roster_is_the_same_in_xml_in_an_archive_and_in_json(read):
    army = read({"roster": SECOND})
    assert read(as_xml(SECOND).encode("utf-16"), "list.ROS") == army
    assert read(zipped(list=as_xml(SECOND)), "list.rosz") == army
    assert (army["edition"], army["nation"], army["unmodelled"]) == (2, "german", ["Normandy"])
    officer, squad, mortar, marder = army["units"]
    assert [it["points"] for it in army["units"]] == [116, 123, 35, 170]
    assert [it["quality"] for it in army["units"]] == [
        "veteran",
        "regular",
        "inexperienced",
        "regular",
    ]
    assert not any("unmodelled" in it for it in army["units"])
    assert officer["from"] == "first_lieutenant"
    assert officer["figures"] == [
        {"role": "officer", "weapon": "smg"},
        {"weapon": "rifle", "count": 2},
    ]
    assert squad["figures"] == [
        {"role": "nco", "weapon": "smg"},
        {"weapon": "lmg", "count": 2},
        {"weapon": "rifle", "count": 5},
    ]
    assert mortar["from"] == "medium_mortar"
    assert (marder["armour"], marder["open_topped"], marder["traits"]) == (7, True, ["skirts"])
    assert marder["weapons"] == [
        {"weapon": "heavy_at_gun", "arc": "front"},
        {"weapon": "mmg", "arc": "front"},
    ]


def test_first_edition_hangs_weapons_on_men_and_has_crews_as_rules(read):
    squad = pick(
        "Squad",
        pick("Veteran NCO", cost=13),
        pick("Veteran Soldier with LMG", cost=33),
        pick("Veteran Soldier", number=3, cost=39),
    )
    gun = pick(
        "PaK 40",
        pick("Regular"),
        pick("Heavy anti-tank gun", rules=["Crew (5)", "Gun shield"]),
        cost=110,
    )
    army = read({"roster": roster("Bolt Action", squad, gun)})
    assert army["edition"] == 1
    assert [it.get("count", 1) for it in army["units"][0]["figures"]] == [1, 1, 3]
    assert [army["units"][1][key] for key in ("from", "crew", "shield")] == [
        "heavy_at_gun",
        5,
        True,
    ]


def test_men_may_be_only_in_a_sentence_and_totals_only_on_the_parents(read):
    squad = pick(
        "Pioneer Squad",
        pick("Regular"),
        pick("Add up to 5 men with rifles", number=3, cost=30),
        pick("NCO may replace rifle with submachine gun", cost=4),
        profile={"Composition": "NCO and 4 men"},
        cost=84,
    )
    tank = pick("Tiger II", pick("Porsche turret"), pick("Veteran"), cost=500)
    army = read({"roster": roster("Bolt Action 3ed", squad, tank, total=584)})
    assert army["units"][0]["figures"] == [
        {"role": "nco", "weapon": "smg"},
        {"weapon": "rifle", "count": 7},
    ]
    assert [it["points"] for it in army["units"]] == [84, 500]
    assert army["units"][1]["from"] == "tiger_ii"
    assert army["units"][1]["unmodelled"] == ["Porsche turret"]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (
            {"roster": SECOND | {"gameSystemName": "Space Knights"}},
            "a.json",
            "another game: Space Knights",
        ),
        (
            {"roster": SECOND | {"costs": [{"name": "pts", "value": 1}]}},
            "a.json",
            "add up to 444 points",
        ),
        (
            {"roster": roster("Bolt Action", pick("Squad", pick("NCO"), pick("Ray gun"), cost=1))},
            "a.json",
            "'Ray gun'",
        ),
        (
            {
                "roster": roster(
                    "Bolt Action",
                    pick("Mixed", pick("Veteran NCO"), pick("Regular Soldier"), cost=1),
                )
            },
            "a.json",
            "both regular and veteran",
        ),
        (b"<roster", "a.ros", "not valid XML"),
        (b"<catalogue/>", "a.ros", "not a roster"),
        (b'<!DOCTYPE r [<!ENTITY a "b">]><roster name="&a;"/>', "a.ros", "DTD"),
        (
            b"<roster>" + b"<forces><force>" * 50 + b"</force></forces>" * 50 + b"</roster>",
            "a.ros",
            "more than 40 deep",
        ),
        (b"PK", "a.rosz", "not a zip archive"),
        (zipped(a="", b=""), "a.rosz", "2 .ros files"),
        (zipped(a=" " * (17 << 20)), "a.rosz", "more than 16 MB"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_bad_roster_gets_its_cause(read, content, name, cause):
    with pytest.raises(ortona.InputError, match=f"{name}: .*{cause}"):
        read(content, name)
