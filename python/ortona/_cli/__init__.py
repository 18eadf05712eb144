"""The `ortona` command."""

import sys

import typer

from ortona._cli import advise, bench, check, match, odds, play, replay, study, tournament, train
from ortona._cli.options import with_ray_address
from ortona._cli.output import printable
from ortona._errors import InputError
from ortona._extras import MissingExtraError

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
    odds.odds,
    advise.advise,
    check.check,
    replay.replay,
    bench.bench,
    train.train,
):
    app.command()(command)


def main() -> None:
    """Bad input exits with 2."""
    try:
        app(with_ray_address(sys.argv[1:]), prog_name="ortona")
    except (InputError, OSError, MissingExtraError) as error:
        print(f"ortona: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
