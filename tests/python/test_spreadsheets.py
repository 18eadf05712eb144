"""Armies as spreadsheets, and files as editors save them."""

import csv
import io

import pytest

import ortona


@pytest.fixture(scope="module")
def sheet(data):
    return (data / "formats" / "army.csv").read_text(encoding="utf-8")


def loaded(folder, content, name="my army.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return ortona.load("skirmish", armies=("us_patrol", folder / name))


def resaved(text, **dialect):
    out = io.StringIO()
    rows = [[*row, *[""] * (14 - len(row))] for row in csv.reader(io.StringIO(text))]
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def test_it_is_the_same_army_as_in_toml(sheet, tmp_path):
    squad = {"from": "grenadier_squad", "name": 'Gruppe "Weiß"', "quality": "veteran", "men": 7}
    squad |= {"swap": [{"weapon": "smg", "count": 2}], "anti_tank_grenades": True, "at": [5, 27]}
    army = {"name": "Patrouille Müller", "nation": "german", "traits": ["fast_machine_guns"]}
    army["units"] = [squad, {"from": "sniper_team", "count": 2, "points": 45}]
    written = ortona.load("skirmish", armies=("us_patrol", army))
    assert loaded(tmp_path, sheet).setup_hash == written.setup_hash


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: resaved(text, delimiter=";"),
        lambda text: resaved(text, delimiter="\t", quoting=csv.QUOTE_ALL),
        lambda text: "sep=;\n" + resaved(text, delimiter=";").replace(";45;", ";45,0;"),
        lambda text: text.replace("\n", "\r").replace("Unit,Name", " UNIT , name"),
        lambda text: "\n,,,\n" + text.replace(",7,", ",7.0,") + ",,\nTotal,,,,,,,,,229\n",
    ],
)
def test_however_it_is_saved(sheet, tmp_path, change, encoding):
    expected = loaded(tmp_path, sheet).setup_hash
    assert loaded(tmp_path, change(sheet).encode(encoding), "Armée.CSV").setup_hash == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Quality", "Qualty", ':6: unknown column "qualty"; did you mean "quality"'),
        ("Sniper team", "Snipr team", ':8: unit: unknown unit "snipr_team"; did you mean'),
        ("Nation", "Natoin", ':3: unknown setting "natoin"; did you mean "nation"'),
        (",7,", ",seven,", ':7: men: expected a number, found "seven"'),
        (",45,", ',"1,200",', ":8: points: 1,200 could be a decimal or thousands"),
        (",5,27,,", ",5,5,27,,", ":7: column 12 has no heading"),
        (",5,27,", ",5,,", ":7: a place needs both X and Y"),
        (",5,27,", ",5,77,", ":7: x: .*off the table"),
        ("yes", "perhaps", ':7: anti_tank_grenades: unknown answer "perhaps"'),
        ("painted", '"painted', ":7: a quote that opens in this row is never closed"),
        ("Notes", "Men", ":6: there are two columns Men"),
        (",45,", ",1.000,", ":8: points: 1.000 could be a decimal or thousands"),
        ("Nation,german", "Nation,german,us", ":3: nation: this setting takes one value"),
        ("Nation,german", "Quality,veteran", ":3: quality: this is set for each unit"),
        ("Notes", "Weapons", ':6: unknown column "weapons"'),
        ("Sniper team", "", ":8: this row has nothing in the column Unit"),
        ("Unit,Name", "Units,Count\nTiger,1\nUnit,Name", ':6: unknown column "units"'),
        ("Version,1", "Version,2", ":2: version: .*upgrade it"),
        pytest.param("painted", "x\n" * 1000, "more than 500 rows", id="long"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(sheet, tmp_path, old, new, message):
    with pytest.raises(ortona.InputError, match=f"my army.csv.*{message}"):
        loaded(tmp_path, sheet.replace(old, new))


def units_of(folder, text):
    return [unit for unit in loaded(folder, text).new_state().units if unit.side == 1]


@pytest.mark.parametrize(
    "text",
    [
        "Unit\nMedic\nUnit,Count,Name\nJeep,2,Jeep\n",
        "Unit,Count,Men\nMedic\n\nCount,Unit\n2,Jeep\n",
        "Unit,Count\nMedic,1\nSubtotal,1\nUnit,Count\nJeep,2\nGrand total:,3\n",
        "Unit,3rd Army\nNation,us\nUnit,Count\nMedic\nJeep,2\n",
        "#,Unit,Count,Bemerkung,My notes,Total\n1,Medic,1,a,b,9\n2,Jeep,2\n,,,unpainted\n",
        "Name;Unit;Count\n;Medic;1\n;Jeep;2\nИтого;;3\n",
        "Unit,Count\nMedic,1\n# Tiger,1\nJeep,2\n,4\n",
        "Unit,Count\nMedic,1\n# Tiger,1\nJeep,2\n,3\n",
        "Unit;Count;Men;Radio;Anti-tank grenades\nMedic;1;-;FAUX;no\nJeep;2,000;-;FALSCH;ЛОЖЬ\n",
    ],
)
def test_every_unit_is_read_and_nothing_else(tmp_path, text):
    assert [unit.name for unit in units_of(tmp_path, text)] == ["Medic", "Jeep", "Jeep 2"]


def test_a_unit_may_be_named_total_or_unit(tmp_path):
    text = "Name,Unit\nTotal,Medic\nUnit,Jeep\nTotal,\n"
    assert [unit.name for unit in units_of(tmp_path, text)] == ["Total", "Unit"]


@pytest.mark.parametrize("yes", ["WAHR", "Vrai", "VERDADERO", "PRAWDA", "ИСТИНА", "ja"])
def test_true_in_another_language(tmp_path, yes):
    text = "Unit;Anti-tank grenades\nRifle squad;{}\n"
    english = loaded(tmp_path, text.format("TRUE")).setup_hash
    assert loaded(tmp_path, text.format(yes)).setup_hash == english
    assert loaded(tmp_path, text.format("FALSE")).setup_hash != english


@pytest.mark.parametrize("points", ["1200", "1 200", "1\N{NO-BREAK SPACE}200", "1'200", "1.200,00"])
def test_thousands_that_can_mean_one_thing(tmp_path, points):
    assert units_of(tmp_path, f"Unit;Points\nTiger;{points}\n")[0].points == 1200


@pytest.mark.parametrize(
    "above",
    [
        "Mine\nUnmodelled,Dogs,Flares\nNation,us",
        "Unmodelled,Dogs\nUnmodelled:,Flares\nName,Mine,,Nation,us",
        'Mine,,Nation,us\nDate,1944\nUnmodelled,"Dogs, Flares"',
        "Mine\nNation: US\nTraits\nUnmodelled: Dogs,Flares",
    ],
)
def test_every_setting_above_the_header_counts(tmp_path, above):
    army = {"name": "Mine", "nation": "us", "unmodelled": ["Dogs", "Flares"]}
    army["units"] = [{"from": "tiger"}]
    written = ortona.load("skirmish", armies=("us_patrol", army))
    assert loaded(tmp_path, f"{above}\nUnit\nTiger\n").setup_hash == written.setup_hash


@pytest.mark.parametrize(
    ("content", "message"), [(b"", "found no header"), (b"PK\3\4\0\0", "this is not text")]
)
def test_what_is_no_army_is_refused(tmp_path, content, message):
    with pytest.raises(ortona.InputError, match=message):
        loaded(tmp_path, content)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("weapon.rifle.range = 24,5", "decimals take a full stop, not a comma"),
        (
            "name = \N{LEFT DOUBLE QUOTATION MARK}A\N{RIGHT DOUBLE QUOTATION MARK}",
            "straight quotes",
        ),
        ('extend = "lists\\mine.toml"', "write a path with /"),
    ],
)
def test_a_slip_in_toml_gets_a_hint(tmp_path, line, hint):
    with pytest.raises(ortona.InputError, match=f"mine.toml:3: .*{hint}"):
        loaded(tmp_path, f'kind = "army"\nversion = 1\n{line}\n', "mine.toml")
