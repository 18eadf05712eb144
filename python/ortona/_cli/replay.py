"""`ortona replay`."""

from pathlib import Path
from typing import Annotated

import typer

import ortona
from ortona._base.outputs import PAGE
from ortona._cli import options
from ortona._cli.output import say, say_json


def replay(
    file: Annotated[
        Path, typer.Argument(help="A game from `ortona match --replays`, or from the browser.")
    ],
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a page that shows it.")
    ] = None,
    adviser: options.Adviser = None,
    as_json: options.AsJson = False,
) -> None:
    """Tell the story of a saved game, or make a page of it with winning chances."""
    game = ortona.Replay.load(file)
    if html is not None:
        PAGE.write(html, game.to_html(adviser=adviser), source=file)
    if as_json:
        say_json(
            {
                "players": game.players,
                "unmodelled": game._unmodelled,
                "commentary": game.commentary(),
                "events": game.events,
            }
        )
    elif html is not None:
        say(f"Open {html} in a browser.")
    else:
        say(*game.commentary())
