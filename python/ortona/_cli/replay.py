"""`ortona replay`."""

from pathlib import Path
from typing import Annotated

import typer

import ortona
from ortona._cli import options
from ortona._cli.output import say, say_json


def replay(
    file: Annotated[Path, typer.Argument(help="A game saved by `ortona match --replays`.")],
    as_json: options.AsJson = False,
) -> None:
    """Tell the story of a saved game."""
    game = ortona.Replay.load(file)
    if as_json:
        say_json(
            {
                "players": game.players,
                "unmodelled": game._unmodelled,
                "commentary": game.commentary(),
                "events": game.events,
            }
        )
    else:
        say(*game.commentary())
