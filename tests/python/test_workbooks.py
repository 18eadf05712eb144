import re
import zipfile
from xml.sax.saxutils import escape

import pytest

import ortona

ROWS = [
    ["Zug; 1, für Ortona"],
    [],
    ["Unit", "Name", "Count", "Swap", "Spotter"],
    ["Grenadier squad", "Größe", 2.0, "2 smg; lmg", ""],
    ["Medium mortar", "", "", "", True],
]
CSV = (
    '"Zug; 1, für Ortona"\n\nUnit,Name,Count,Swap,Spotter\n'
    "Grenadier squad,Größe,2,2 smg; lmg,\nMedium mortar,,,,yes\n"
)
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def xlsx(sheets, first_row=1):
    def cell(value, at):
        if value == "#REF!":
            return f'<c r="{at}" t="e"><f>Gone!A1</f><v>{value}</v></c>'
        if value == "=1+1":
            return f'<c r="{at}"><f>1+1</f><v /></c>'
        if isinstance(value, str):
            return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' * bool(value)
        return f'<c r="{at}" t="{"b" if value is True else "n"}"><v>{value * 1}</v></c>'

    def relations(*pairs):
        each = (
            f'<Relationship Id="r{at}" Type="{RELATION}/{kind}" Target="{to}"/>'
            for at, (kind, to) in enumerate(pairs)
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    listed = "".join(f'<sheet name="{name}" r:id="r{at}"/>' for at, name in enumerate(sheets))
    members = {
        "_rels/.rels": relations(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns:r="{RELATION}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relations(
            *(("worksheet", f"worksheets/{it}.xml") for it in sheets)
        ),
    }
    for name, rows in sheets.items():
        lines = (
            f'<row r="{number}">'
            + "".join(cell(it, f"{'ABCDE'[at]}{number}") for at, it in enumerate(row))
            + "</row>"
            for number, row in enumerate(rows, first_row)
        )
        members[f"xl/worksheets/{name}.xml"] = (
            f"<worksheet><sheetData>{''.join(lines)}</sheetData></worksheet>"
        )
    return members


def ods(sheets, first_row=1):
    def cell(value):
        if value == "#REF!":
            text = f' office:value-type="string" office:string-value=""><text:p>{value}</text:p>'
        elif isinstance(value, str):
            text = f' office:value-type="string"><text:p>{escape(value)}</text:p>' if value else ">"
        elif value is True:
            text = ' office:value-type="boolean" office:boolean-value="true">'
        else:
            text = f' office:value-type="float" office:value="{value}">'
        return f"<table:table-cell{text}</table:table-cell>"

    def blank(count):
        cells = '<table:table-cell table:number-columns-repeated="1024"/>'
        return f'<table:table-row table:number-rows-repeated="{count}">{cells}</table:table-row>'

    def sheet(name, rows):
        lines = "".join(
            f"<table:table-row>{''.join(map(cell, row or ['']))}</table:table-row>" for row in rows
        )
        above = blank(first_row - 1) * (first_row > 1)
        return f'<table:table table:name="{name}">{above}{lines}{blank(1_000_000)}</table:table>'

    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<document>{''.join(sheet(*it) for it in sheets.items())}</document>",
    }


@pytest.fixture(params=[xlsx, ods])
def read(request, tmp_path):
    def from_workbook(sheets, first_row=1):
        path = tmp_path / f"army.{request.param.__name__}"
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in request.param(sheets, first_row).items():
                archive.writestr(name, content)
        return ortona.read_army(path)

    return from_workbook


def test_a_workbook_gives_the_army_that_its_csv_does(read, tmp_path):
    (tmp_path / "army.csv").write_text(CSV)
    army = ortona.read_army(tmp_path / "army.csv")
    assert army["name"] == ROWS[0][0]
    assert read({"Notes": [["Paint the tank"]], "Army": ROWS}, 3) == army
    assert read({"One": [["unit"], ["Medic"]]})["units"] == [{"from": "medic"}]


def test_a_mistake_has_its_row(read):
    with pytest.raises(ortona.InputError, match=r"army\.\w+:8: .*tiggr"):
        read({"Army": [*ROWS, ["tiggr"]]}, 3)


@pytest.mark.parametrize("failure", ["#REF!", "=1+1"])
def test_a_formula_without_a_value_is_not_an_empty_cell(read, failure):
    with pytest.raises(ortona.InputError, match=f':2: count: .*"{re.escape(failure)}"'):
        read({"Army": [["Unit", "Count"], ["Medic", failure]]})
    assert read({"Army": [["Unit", "Notes"], ["Medic", failure]]})["units"] == [{"from": "medic"}]


def test_two_armies_or_a_far_cell_are_refused(read):
    with pytest.raises(ortona.InputError, match="'A' and 'B' each have an army"):
        read({"A": ROWS, "B": ROWS})
    with pytest.raises(ortona.InputError, match="at most 1000 rows"):
        read({"A": ROWS}, 900_000)


def test_another_archive_is_no_workbook(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as archive:
        archive.writestr("a.txt", "")
    with pytest.raises(ortona.InputError, match="not a workbook"):
        ortona.read_army(tmp_path / "a.xlsx")
