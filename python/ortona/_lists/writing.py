"""Armies and scenarios as tidy TOML."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from ortona._base.arguments import PathLike
from ortona._base.outputs import write_file
from ortona._errors import InputError
from ortona._lists.muster import Table

_FIRST_KEYS = (
    *("kind", "version", "extend", "from", "name", "description", "nation", "edition", "count"),
    *("quality", "type", "role", "weapon"),
)
_LONGEST_INLINE = 100
_LAST_KEYS = ("traits", "points", "unmodelled", "units")


def write_toml(document: Table, path: PathLike, *, source: PathLike = "") -> None:
    check_out(path, source=source)
    write_file(path, marked_toml(document))


def marked_toml(document: Table) -> bytes:
    text = as_toml(document).encode()
    return _mark(text) + text


def is_as_written(content: bytes) -> bool:
    """Whether it is still as `marked_toml` made it."""
    return content.startswith(_mark(content.partition(b"\n")[2]))


def check_out(path: PathLike, *, source: PathLike = "") -> None:
    """Only a file that is still as Ortona wrote it may be replaced, and never `source`."""
    file = Path(path)
    if file.suffix.lower() != ".toml":
        raise InputError(f"{path}: this will be TOML, so give it a name that ends in .toml")
    if not file.parent.is_dir() or file.is_dir():
        raise InputError(f"{path}: there is no such folder, or this is one")
    if not file.is_file() or not (content := file.read_bytes()):
        return
    if Path(source).is_file() and file.samefile(source):
        raise InputError(f"{path}: this is the input; choose another name for the output")
    if not is_as_written(content):
        raise InputError(
            f"{path}: this file has work of yours, so it is left alone;"
            " choose another name, or delete it"
        )


def _mark(text: bytes) -> bytes:
    return f"# Written by Ortona ({hashlib.sha256(text).hexdigest()[:8]}).\n".encode()


def as_toml(document: Table) -> str:
    """With one line for each unit, and for each item of any other list of tables."""
    out = tomlkit.document()
    for key, value in sorted(_in_order(document).items(), key=lambda it: _is_section(it[1])):
        out[key] = _block(value)
    return tomlkit.dumps(out)


def _is_section(value: object) -> bool:
    """TOML wants these after the plain keys."""
    return isinstance(value, Mapping) or (
        isinstance(value, list) and any(isinstance(it, Mapping) and "units" in it for it in value)
    )


def _is_long(value: object) -> bool:
    """A section within a section, such as the map of a position's scenario."""
    return _is_section(value) and len(str(value)) > _LONGEST_INLINE


def _block(value: Any) -> Any:  # noqa: ANN401
    if isinstance(value, Mapping):
        table = tomlkit.table()
        for key, item in sorted(_in_order(value).items(), key=lambda it: _is_long(it[1])):
            is_short = isinstance(item, Mapping) and not _is_long(item)
            table[key] = _inline(item) if is_short else _block(item)
        return table
    if _is_section(value):
        tables = tomlkit.aot()
        tables.extend(map(_block, value))
        return tables
    has_tables = isinstance(value, list) and any(isinstance(it, Mapping) for it in value)
    return _inline(value).multiline(multiline=True) if has_tables else value


def _inline(value: Any) -> Any:  # noqa: ANN401
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(it) for key, it in _in_order(value).items()})
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(map(_inline, value))
        return items
    return value


def _in_order(table: Table) -> dict[str, Any]:
    def rank(key: str) -> int:
        if key in _FIRST_KEYS:
            return _FIRST_KEYS.index(key) - len(_FIRST_KEYS)
        return 1 + _LAST_KEYS.index(key) if key in _LAST_KEYS else 0

    return {key: table[key] for key in sorted(table, key=rank)}
