"""The options that several commands share."""

import re
import tomllib
from typing import Annotated, Any

import typer

from ortona._errors import InputError

Scenario = Annotated[
    str, typer.Option("--scenario", help="A shipped name, a path, or generated:SEED.")
]
Seed = Annotated[int, typer.Option("--seed", help="Decides every roll.")]
Threads = Annotated[int | None, typer.Option("--threads", help="By default, one for each core.")]
Device = Annotated[str | None, typer.Option("--device", help="Where it learns, such as cuda.")]
Steady = Annotated[
    bool, typer.Option("--steady", help="Take the luck of the dice out of the scores.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Report as JSON.")]
Ruleset = Annotated[
    str | None, typer.Option("--rules", metavar="FILE", help="A ruleset to use instead.")
]
Nation = Annotated[
    str | None, typer.Option("--nation", help="german, us, british, canadian, soviet or japanese.")
]
Rules = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="KEY=VALUE", help="Sets one rule, such as to_hit.down=-2."),
]
Mission = Annotated[
    str | None, typer.Option("--mission", help="Another mission: a name or a path.")
]
Zones = Annotated[str | None, typer.Option("--zones", help="Other zones, such as quarters.")]
Deployment = Annotated[
    str | None, typer.Option("--deployment", help="Another deployment, such as fog_of_war.")
]
Attacker = Annotated[
    str | None, typer.Option("--attacker", help="blue or red, if the mission has one.")
]
Adviser = Annotated[
    str | None,
    typer.Option("--adviser", help="An agent that searches. By default zero, or else mcts."),
]
Ray = Annotated[
    str | None,
    typer.Option("--ray", metavar="[ADDRESS]", help="Play on Ray: here, or on a cluster."),
]

_RAY_ADDRESS = re.compile(r"auto|local|ray://.+|[^=]+:\d+")


def with_ray_address(arguments: list[str]) -> list[str]:
    """Typer has no options whose value may be left out."""
    return [
        "--ray=local" if word == "--ray" and not _RAY_ADDRESS.fullmatch(following) else word
        for word, following in zip(arguments, [*arguments[1:], ""], strict=False)
    ]


def rule_changes(ruleset: str | None, given: list[str] | None) -> dict[str, Any] | None:
    return ({} if ruleset is None else {"extend": ruleset}) | settings("--rule", given) or None


def settings(option: str, given: list[str] | None) -> dict[str, Any]:
    """Reads each value as TOML where it is that, and else as text."""
    changes: dict[str, Any] = {}
    for setting in given or []:
        key, equals, text = (part.strip() for part in setting.partition("="))
        if not key or not equals:
            raise InputError(f"{option} takes KEY=VALUE, not {setting!r}")
        try:
            changes[key] = tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            changes[key] = {"true": True, "false": False}.get(text.lower(), text)
    return changes
