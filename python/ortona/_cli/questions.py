"""`ortona compare`, `improve`, `price` and `balance`."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import ortona
from ortona._cli import options
from ortona._cli.output import printable, progress_bar, say, say_json
from ortona._errors import InputError
from ortona._research.questions.answers import Answer
from ortona._research.questions.inquiry import Options
from ortona._research.questions.ladders import KINDS

_List = Annotated[str, Argument(help="A shipped army, or any file that holds one.")]
_Agent = Annotated[str, Option("--agent", help="Who plays both sides.")]
_Minutes = Annotated[float | None, Option("--minutes", help="How long it may take.")]
_Games = Annotated[int | None, Option("--games", help="About how many it may play.")]
_Adapt = Annotated[int, Option("--adapt", metavar="ROUNDS", help="Fine-tune the agent first.")]
_Folder = Annotated[
    Path | None, Option("--folder", help="For the report, and the games to go on from.")
]
_Tables = Annotated[str, Option("--scenario", help="Where they play. Its armies are replaced.")]


@contextlib.contextmanager
def _asking(context: Context, *names: str) -> Iterator[Options]:
    """Reads the options that all four have, and adds a progress bar. `names` name the folder."""
    given = context.params
    named = "-".join(re.sub(r"\W+", "_", Path(it).stem)[:40] for it in names)
    with progress_bar() as bar:
        task = bar.add_task("starting", total=1)
        yield {
            "agent": given["agent"],
            "minutes": given["minutes"],
            "games": given["games"],
            "adapt": given["adapt"],
            "seed": given["seed"],
            "threads": given["threads"],
            "ray": given["ray"] or False,
            "folder": given["folder"] or named,
            "progress": lambda stage, done: bar.update(
                task, completed=done, description=printable(stage)
            ),
        }


def _tell(answer: Answer, as_json: bool) -> None:
    if as_json:
        say_json(answer._as_json())
    else:
        say(*str(answer).split("\n"))


def compare(
    context: Context,
    a: _List,
    b: _List,
    field: Annotated[
        list[str] | None, Option(metavar="LIST", help="One of their other opponents.")
    ] = None,
    no_field: Annotated[bool, Option("--no-field", help="Play only head to head.")] = False,
    scenario: _Tables = "generated",
    rules: options.Ruleset = None,
    rule: options.Rules = None,
    agent: _Agent = "policy",
    minutes: _Minutes = None,
    games: _Games = None,
    adapt: _Adapt = 0,
    seed: options.Seed = 0,
    folder: _Folder = None,
    threads: options.Threads = None,
    ray: options.Ray = None,
    as_json: options.AsJson = False,
) -> None:
    """Find which of two lists is better, where, and which units earn their points."""
    with _asking(context, "compare", a, b) as asked:
        answer = ortona.compare(
            a,
            b,
            field=[] if no_field else field or None,
            scenario=scenario,
            rules=options.rule_changes(rules, rule),
            **asked,
        )
    _tell(answer, as_json)


def improve(
    context: Context,
    army: _List,
    out: Annotated[Path | None, Option(metavar="NEW", help="A TOML file for the new list.")] = None,
    against: Annotated[
        list[str] | None, Option(metavar="LIST", help="An opponent to aim at.")
    ] = None,
    keep: Annotated[list[str] | None, Option(metavar="UNIT", help="A unit that must stay.")] = None,
    most_changes: Annotated[int | None, Option(help="The most units that may change.")] = None,
    owned: Annotated[str | None, Option(metavar="LIST", help="Use only these models.")] = None,
    points: Annotated[int | None, Option(help="By default, those of the old list.")] = None,
    meta: Annotated[bool, Option("--meta", help="Go on answering its own best lists.")] = False,
    scenario: _Tables = "generated",
    rules: options.Ruleset = None,
    rule: options.Rules = None,
    agent: _Agent = "policy",
    minutes: _Minutes = None,
    games: _Games = None,
    adapt: _Adapt = 0,
    seed: options.Seed = 0,
    folder: _Folder = None,
    threads: options.Threads = None,
    ray: options.Ray = None,
    as_json: options.AsJson = False,
) -> None:
    """Search for a better legal list of the same points."""
    with _asking(context, "improve", army) as asked:
        answer = ortona.improve(
            army,
            out,
            against=against or None,
            keep=keep or (),
            most_changes=most_changes,
            owned=owned,
            points=points,
            meta=meta,
            scenario=scenario,
            rules=options.rule_changes(rules, rule),
            **asked,
        )
    _tell(answer, as_json)


def price(
    context: Context,
    unit: Annotated[str | None, Argument(help="One of the catalogue, or of --army.")] = None,
    changes: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="Changes the unit, as quality=veteran."),
    ] = None,
    upgrade: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="Price this change, and not the unit.")
    ] = None,
    army: Annotated[
        str | None, Option(metavar="LIST", help="The list that the unit is from.")
    ] = None,
    every: Annotated[bool, Option("--all", help="Price the whole catalogue.")] = False,
    nation: options.Nation = None,
    scenario: _Tables = "generated",
    rules: options.Ruleset = None,
    rule: options.Rules = None,
    agent: _Agent = "policy",
    minutes: _Minutes = None,
    games: _Games = None,
    adapt: _Adapt = 0,
    seed: options.Seed = 0,
    folder: _Folder = None,
    threads: options.Threads = None,
    ray: options.Ray = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the points at which a unit or an upgrade breaks even against ordinary squads."""
    if every == (unit is not None) or (changes or upgrade or army if every else nation):
        raise InputError(
            "give a UNIT, with any of --set, --upgrade and --army; or --all, with any --nation"
        )
    with _asking(context, "price", unit or "all") as asked:
        if unit is None:
            answer: Answer = ortona.price_all(
                nation=nation, scenario=scenario, rules=options.rule_changes(rules, rule), **asked
            )
        else:
            answer = ortona.price(
                {"from": unit, **options.settings("--set", changes)},
                upgrade=options.settings("--upgrade", upgrade),
                army=army,
                scenario=scenario,
                rules=options.rule_changes(rules, rule),
                **asked,
            )
    _tell(answer, as_json)


def balance(
    context: Context,
    scenario: Annotated[str, Argument(help="A shipped name, a path, or generated:SEED.")],
    out: Annotated[
        Path | None, Option(metavar="NEW", help="A TOML file for the new scenario.")
    ] = None,
    by: Annotated[
        list[str] | None, Option(metavar="|".join(KINDS), help="What may change.")
    ] = None,
    rules: options.Ruleset = None,
    rule: options.Rules = None,
    agent: _Agent = "policy",
    minutes: _Minutes = None,
    games: _Games = None,
    adapt: _Adapt = 0,
    seed: options.Seed = 0,
    folder: _Folder = None,
    threads: options.Threads = None,
    ray: options.Ray = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the smallest change in points, turns or objectives that makes a scenario even."""
    with _asking(context, "balance", scenario) as asked:
        answer = ortona.balance(
            scenario, out, by=by or KINDS, rules=options.rule_changes(rules, rule), **asked
        )
    _tell(answer, as_json)
