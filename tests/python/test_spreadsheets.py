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
        ("Version,1", "Version,2", ":2: version: .*upgrade it"),
        pytest.param("painted", "x\n" * 1000, "more than 500 rows", id="long"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(sheet, tmp_path, old, new, message):
    with pytest.raises(ortona.InputError, match=f"my army.csv.*{message}"):
        loaded(tmp_path, sheet.replace(old, new))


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
