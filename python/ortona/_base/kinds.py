"""A guess at what a user's file holds. The engine reads it properly, and finds its faults."""

import re

from ortona._text import decoded, is_sheet

MOST_FILE_BYTES = 4 << 20

_KIND = re.compile(
    r"""^[ \t]*["']?kind["']?[ \t]*=[ \t]*["']{1,3}\s*(\w+)""", re.IGNORECASE | re.MULTILINE
)


def is_builders_list(name: str) -> bool:
    return name.lower().endswith((".json", ".ros", ".rosz"))


def kind_of(name: str, content: bytes) -> str:
    if is_sheet(name) or is_builders_list(name) or name.lower().endswith((".xlsx", ".ods")):
        return "army"
    found = _KIND.search(decoded(content, name))
    return found[1].lower() if found else "scenario"
