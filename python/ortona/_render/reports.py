"""The pieces of a report that is one web page. Users' text stays text in them."""

import base64
from collections.abc import Iterable, Sequence
from html import escape

_STYLE = """
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #2b2a26; background: white;
  font: 15px/1.45 system-ui, sans-serif }
h1, h2 { font-family: Georgia, serif } h3 { margin: 0 } img { max-width: 100% }
article { margin: 0.8rem 0; padding: 0.7rem 1rem 0.1rem; background: #f6f2e8; border-radius: 8px }
.table { overflow-x: auto } summary { cursor: pointer; padding: 0.3rem 0; font-weight: 600 }
table { border-collapse: collapse; font-size: 0.85rem; font-variant-numeric: tabular-nums }
th, td { padding: 0.15rem 0.45rem; border-bottom: 1px solid #d8d0bb; text-align: right }
td { white-space: nowrap } code { overflow-wrap: anywhere }
"""


def whole_page(title: str, body: Iterable[str]) -> str:
    text = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style><h1>{escape(title)}</h1>"
        + "\n".join(body)
    )
    return text.encode(errors="replace").decode()


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def details(summary: str, content: str, is_open: bool = False) -> str:
    return f"<details{' open' * is_open}><summary>{escape(summary)}</summary>{content}</details>"


def picture(svg: bytes, title: str) -> str:
    data = base64.b64encode(svg).decode()
    return f'<img alt="{escape(title)}" src="data:image/svg+xml;base64,{data}">'


def table_of(rows: Sequence[Sequence[object]]) -> str:
    """The first row is the headings."""
    lines = (
        "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in row)
        for row, tag in zip(rows, ["th", *["td"] * len(rows)], strict=False)
    )
    return '<div class="table"><table>{}</table></div>'.format(
        "".join(f"<tr>{it}</tr>" for it in lines)
    )
