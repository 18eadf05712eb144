"""The `ortona` command."""

import io
import sys

import typer

from ortona._base.extras import MissingExtraError
from ortona._cli import (
    advise,
    bench,
    catalogue,
    check,
    convert,
    dataset,
    exploit,
    match,
    odds,
    play,
    questions,
    replay,
    study,
    tournament,
    train,
)
from ortona._cli.options import with_ray_address
from ortona._cli.output import printable
from ortona._errors import InputError

app = typer.Typer(
    help="An AI opponent and reinforcement-learning environment for platoon-level wargames.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    play.play,
    match.match,
    tournament.tournament,
    study.study,
    questions.compare,
    questions.improve,
    questions.price,
    questions.balance,
    odds.odds,
    advise.advise,
    check.check,
    convert.convert,
    catalogue.catalogue,
    replay.replay,
    bench.bench,
    train.train,
    exploit.exploit,
    dataset.dataset,
):
    app.command()(command)


def main() -> None:
    """Bad input exits with 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may lack a name's letters.
    try:
        app(with_ray_address(sys.argv[1:]), prog_name="ortona")
    except (InputError, OSError, MissingExtraError) as error:
        for line in str(error).split("\n"):
            print(f"ortona: {printable(line)}", file=sys.stderr)
        sys.exit(2)
