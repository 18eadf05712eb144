"""`ortona study`."""

import dataclasses
import json
import sys
import textwrap
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import ortona
from ortona._cli import options
from ortona._cli.output import printable, progress_bar, say, say_json, say_table, say_unmodelled


def study(
    file: Annotated[Path, Argument(help="A study file.")],
    out: Annotated[Path | None, Option(help="By default, FILE's name with -results.")] = None,
    games: Annotated[int | None, Option(help="For each arm, in place of the file's.")] = None,
    seed: Annotated[int | None, Option(help="In place of the file's.")] = None,
    tables: Annotated[str, Option(metavar="csv|parquet", help="How to save the tables.")] = "csv",
    allow_code: Annotated[
        bool, Option("--allow-code", help="Run the Python of the bots that FILE names.")
    ] = False,
    steady: options.Steady = False,
    threads: options.Threads = None,
    ray: options.Ray = None,
    as_json: options.AsJson = False,
) -> None:
    """Vary rules, armies, maps or agents, and measure what each change does.

    After a kill, the same command goes on from where it was.
    """
    with progress_bar() as bar:
        task = bar.add_task("starting", total=None)
        last = ""

        def show(stage: str, done: int, total: int) -> None:
            nonlocal last
            bar.update(task, completed=done, total=total, description=printable(stage))
            if bar.disable and (now := f"{printable(stage)}: {10 * done // total}0%") != last:
                print((last := now).replace(" 00%", " 0%"), file=sys.stderr)

        result = ortona.study(
            file,
            out or Path(f"{file.stem}-results"),
            games=games,
            seed=seed,
            tables=tables,
            allow_code=allow_code,
            steady=steady,
            threads=threads,
            ray=ray or False,
            progress=show,
        )
    if as_json:
        verdicts = [
            dataclasses.asdict(it) | {"examples": list(map(str, it.examples))}
            for it in result.verdicts
        ]
        rows = {
            name: json.loads(table.to_json(orient="records"))
            for name, table in (("effects", result.effects), ("arms", result.arms))
        }
        about = {"name": result.name, "report": str(result.report), "unmodelled": result.unmodelled}
        say_json(about | {"verdicts": verdicts} | rows)
        return
    say(result.name)
    say_table(
        (it["arm"], it["agent"], f"blue {it['score']:.1%} ({it['low']:.1%} to {it['high']:.1%})")
        for it in result.arms.to_dict("records")
    )
    for it in result.verdicts:
        lines = textwrap.wrap(it.text, 96, initial_indent="  ", subsequent_indent="  ")
        say("", f"{it.variable}: {it.value}, against {it.baseline}", *lines)
    say("", f"Report: {result.report}")
    say_unmodelled(result.unmodelled)
