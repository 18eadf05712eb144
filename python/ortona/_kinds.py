"""A guess at what a user's file holds. The engine reads it properly, and finds its faults."""

import codecs
import re

BYTES_SEARCHED = 1 << 16

_KIND = re.compile(r"""^[ \t]*["']?kind["']?\s*=\s*["']+(\w+)""", re.IGNORECASE | re.MULTILINE)


def kind_of(name: str, content: bytes) -> str:
    if name.lower().endswith((".csv", ".tsv")):
        return "army"
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    start = content[:BYTES_SEARCHED].decode("utf-16" if is_wide else "utf-8-sig", "replace")
    found = _KIND.search(start)
    return found[1].lower() if found else "scenario"
