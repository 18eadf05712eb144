"""`ortona convert`."""

from pathlib import Path
from typing import Annotated

import typer

import ortona
from ortona._cli import options
from ortona._cli.output import printable
from ortona._lists.writing import as_toml, write_toml


def convert(
    army: Annotated[str, typer.Argument(help="A shipped name, or any file that holds an army.")],
    out: Annotated[Path | None, typer.Option(help="By default, it is printed.")] = None,
    rules: options.Ruleset = None,
    nation: options.Nation = None,
) -> None:
    """Write any army as tidy TOML."""
    document = {"kind": "army", "version": 1} | ortona.read_army(army, rules=rules, nation=nation)
    if out is None:
        for line in as_toml(document).splitlines():
            typer.echo(printable(line).encode())  # TOML is UTF-8 in any locale.
    else:
        write_toml(document, out, source=army)
