"""Legality, `convert` and `catalogue`."""

import json
from pathlib import Path

import pytest

import ortona
from ortona import _core
from ortona._lists.writing import write_toml

SHIPPED = sorted(it.stem for it in (Path(__file__).parents[2] / "configs/armies").iterdir())
CORE = ["second_lieutenant", "rifle_squad", "rifle_squad"]
LEADER = {"from": "t34", "traits": ["command_vehicle"]}


def army(edition, *units, **more):
    entries = [{"from": it} if isinstance(it, str) else it for it in units]
    return {"edition": edition, "units": entries, **more}


@pytest.mark.parametrize(
    "listed",
    [
        army(1, *CORE, "major", "light_mortar", "tiger", "truck"),
        army(2, *CORE, *CORE, "tiger", "tiger"),
        army(2, LEADER, "t34", "ba64", "rifle_squad", "truck"),
        army(3, *CORE, "company_commander", LEADER, "ba64"),
        army(3, *CORE, "platoon_commander", *["mmg_team"] * 5),
        army(3, *CORE, "platoon_commander", "pioneer_squad", "pioneer_squad", "flamethrower_team"),
        army(3, *CORE, "platoon_commander", "rifle_squad", "truck"),
        army(3, *CORE, "light_mortar", "light_mortar", nation="soviet"),
        *(it for it in SHIPPED if it.endswith("edition")),
        *(
            json.loads(_core.generated_army(2 + seed % 2, 1000, seed)) | {"edition": 2 + seed % 2}
            for seed in range(8)
        ),
    ],
)
def test_legal_lists(listed):
    assert ortona.why_illegal(listed) == []


@pytest.mark.parametrize(
    ("listed", "fault"),
    [
        (army(1, "second_lieutenant", "rifle_squad"), "its reinforced platoon lacks a squad"),
        (army(2, *CORE, "tiger", "tiger"), "no platoon has a place for Tiger 2"),
        (army(2, *CORE, {"from": "rifle_squad", "men": 3}), "Rifle squad 3 has fewer than 5 men"),
        (
            army(2, *CORE, {"from": "us_rifle_squad", "men": 13}),
            "Rifle squad 3 has 13 men, and may have 12",
        ),
        (army(2, *CORE, *["truck"] * 4), "it has 4 transports for 3 units of troops"),
        (army(3, *CORE, "t34"), "no platoon has a place for T-34"),
        (
            army(3, *CORE, "mmg_team", "mmg_team"),
            "its heavy weapons platoon lacks a lieutenant or platoon commander",
        ),
        (
            army(3, *CORE, "light_mortar", "light_mortar"),
            "no platoon has a place for Light mortar 2",
        ),
        (army(3, *CORE, "captain", "major"), "no platoon has a place for Major"),
    ],
)
def test_an_illegal_list_is_told_why_and_still_plays(listed, fault):
    assert ortona.why_illegal(listed) == [fault]
    assert ortona.load(armies=[listed, "german"]).new_state().legal_actions()


def test_check_says_whether_a_list_is_legal(cli):
    assert "It is legal in third edition." in cli("check", "us_third_edition")
    report = cli("check", "german", "--json")
    assert (report["legal"], report["why_illegal"]) == (
        False,
        ["no platoon has a place for Medium mortar"],
    )


@pytest.mark.parametrize("name", SHIPPED)
def test_a_converted_army_is_the_same_army(name, tmp_path):
    write_toml({"kind": "army", "version": 1} | ortona.read_army(name), tmp_path / "new.toml")
    before, after = (ortona.load(armies=[it, it]) for it in (name, tmp_path / "new.toml"))
    assert after.setup_hash == before.setup_hash


def test_convert_keeps_definitions_and_text_and_never_replaces_a_users_work(cli, tmp_path):
    source, out = tmp_path / "old.toml", tmp_path / "new.toml"
    source.write_text(
        "kind = 'army'\nversion = 1\nname = 'A \"б\" # \\'\nunits = [{ from = 'mob', count = 2 }]\n"
        "weapon.club = { range = 1, points = 0 }\n"
        "unit.mob.figures = [{ weapon = 'club', count = 6 }]\n"
    )
    for _ in range(2):
        cli("convert", source, "--out", out)
    assert ortona.read_army(out) == ortona.read_army(source)
    assert "this is the input" in cli("convert", out, "--out", out, code=2)
    out.write_text(edited := out.read_text() + "# Mine.\n")
    assert "left alone" in cli("convert", source, "--out", out, code=2)
    assert out.read_text() == edited


def test_convert_prints_utf_8_in_any_locale(cli, data, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert 'name = "Patrouille Müller"' in cli("convert", data / "formats" / "army.csv")


def test_the_catalogue_lists_and_searches(cli):
    tanks = ortona.catalogue("heavy-at tank", rules="third_edition", nation="US")
    assert [it.id for it in tanks] == ["hellcat", "sherman_76"]
    (squad,) = (it for it in ortona.catalogue() if it.id == "rifle_squad")
    assert (squad.nation, squad.role, squad.figures, squad.points) == (None, "squad", 10, 100)
    found = cli("catalogue", "stubborn", "--rules", "second_edition", "--json")
    assert "us_paratrooper_squad" in [it["id"] for it in found["units"]]
    assert [(it["id"], it["price"]) for it in found["abilities"]] == [("stubborn", "1 a man")]
    assert "battalion" in cli("catalogue", "musket", "--rules", "horse_and_musket")
    assert "nation must be one of" in cli("catalogue", "--nation", "atlantis", code=2)


def test_lists_that_builders_have_had_trouble_with_can_be_written_and_played():
    sides = [{"weapon": "mmg", "arc": "left"}, {"weapon": "mmg", "arc": "right"}]
    figures = [{"weapon": "rifle", "count": 6}, {"weapon": "automatic_rifle"}]
    paratroops = {"from": "us_paratrooper_squad", "figures": figures, "men": 7}
    listed = army(
        2,
        LEADER,
        {"from": "heavy_howitzer", "aboard": "Tractor"},
        "tractor",
        {"name": "Limber", "type": "wheeled", "armour": 3, "tow": "light"},
        {"from": "universal_carrier", "weapons": sides},
        "commissar",
        {"name": "Partisans", "figures": [{"weapon": "shotgun", "count": 6}]},
        paratroops | {"anti_tank_grenades": True},
        {"from": "medic", "figures": [{"weapon": "unarmed"}]},
    )
    game = ortona.load(armies=[listed, "german"])
    units = {it.name: it for it in game.new_state().units if it.side == 0}
    assert units["Heavy howitzer"].aboard == "blue:Tractor"
    assert units["Paratroopers"].points == 117
    assert (units["Partisans"].weapons, units["Medic"].weapons) == ((("shotgun", 6),), ())
    assert not game.unmodelled
    assert ortona.match("tactician", "greedy", game, games=2).games == 2
