"""A workbook's army, as the CSV that the engine reads."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator

from python_calamine import CalamineError, CalamineWorkbook

from ortona._lists.archives import unpacked
from ortona._lists.roster import ListError

MOST_SHEETS = 50
MOST_ROWS = 1000
MOST_COLUMNS = 100

_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_ODS_REPEATS = re.compile(rb"""^[^>]*?-repeated=["'](\d{1,12})""")
# The library reads a formula that failed, or was never worked out, as an empty cell.
_FAILURES = {
    re.compile(rb' t="e"'): rb' t="str"',
    re.compile(rb'<c (r="\w+")(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'): (
        rb'<c \1 t="str"><v>=\2</v></c>'
    ),
    re.compile(rb' office:string-value=""'): b"",
}


def as_csv(content: bytes) -> str:
    """Of the one sheet that has a `Unit` heading, or else of the first that has anything."""
    members = unpacked(content)
    _check_extent(members)
    try:
        book = CalamineWorkbook.from_filelike(_with_failures_as_text(members))
        if len(book.sheet_names) > MOST_SHEETS:
            raise ListError(f"it has more than {MOST_SHEETS} sheets")
        sheets = {
            name: [
                list(map(_text, row))
                for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            ]
            for name in book.sheet_names
        }
    except CalamineError as error:
        raise ListError(f"this is not a workbook that can be opened: {error}") from None
    armies = [
        name
        for name, rows in sheets.items()
        if any(cell.strip().lower() == "unit" for row in rows for cell in row)
    ]
    if len(armies) > 1:
        raise ListError(f"the sheets {' and '.join(map(repr, armies))} each have an army: keep one")
    out = io.StringIO()
    rows = sheets[armies[0]] if armies else next(filter(None, sheets.values()), [])
    # The last column makes the separator plain, even in a sheet that has only one.
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows([*row, ""] for row in rows)
    return out.getvalue()


def _with_failures_as_text(members: dict[str, bytes]) -> io.BytesIO:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            xml = content
            if name == "content.xml" or "/worksheets/" in name:
                for failure, text in _FAILURES.items():
                    xml = failure.sub(text, xml)
            archive.writestr(name, xml)
    packed.seek(0)
    return packed


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return f"{cell:.10g}" if isinstance(cell, float) else str(cell)


def _check_extent(members: dict[str, bytes]) -> None:
    """The library makes room for every cell up to the furthest, which a tiny file can put at the
    sheet's last."""
    for name, xml in members.items():
        for row, column in _ods_cells(xml) if name == "content.xml" else _xlsx_cells(xml):
            if row > MOST_ROWS or column > MOST_COLUMNS:
                raise ListError(
                    f"a sheet may fill at most {MOST_ROWS} rows and {MOST_COLUMNS} columns"
                )


def _xlsx_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    for found in _XLSX_CELL.finditer(xml):
        letters = found[1].upper()[::-1][:4]
        yield int(found[2][:12]), sum((it - 64) * 26**at for at, it in enumerate(letters))


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    def filled(parts: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
        end = 0
        for part in parts:
            repeats = _ODS_REPEATS.match(part)
            end += int(repeats[1]) if repeats else 1
            if b"office:value-type" in part:
                yield end, part

    for sheet in re.split(rb"<table:table\s", xml)[1:]:
        for row, cells in filled(re.split(rb"<table:table-row(?!-|s)", sheet)[1:]):
            for column, _ in filled(re.split(rb"<table:(?:covered-)?table-cell", cells)[1:]):
                yield row, column
