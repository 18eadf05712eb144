"""`ortona play`."""

import contextlib
import errno
import ipaddress
import os
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from ortona._base.extras import needing
from ortona._cli.output import say
from ortona._errors import InputError

_USUAL_PORT = 8943


def play(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"By default {_USUAL_PORT}, or any free one."),
    ] = None,
    host: Annotated[
        str,
        typer.Option(help="This machine's IPv4 address on your network, to play from a tablet."),
    ] = "127.0.0.1",
    games: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Where games and the library are kept, if not ~/.local/share/ortona/games.",
        ),
    ] = None,
    agent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=SPEC",
            help="Adds an opponent: any player that match takes. It may be given more than once.",
        ),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Whether to open the page.")] = True,
) -> None:
    """Play in a browser: against the AI, against a friend, or with real dice and miniatures."""
    with needing("play"):
        import uvicorn

        from ortona._web.app import make_app
        from ortona._web.play.guests import invited

    address = _checked(host)
    sys.path.append("")  # For a player's module in the current folder.
    guests = invited(agent or [])
    folder = games or _usual_folder()
    with _listening(host, port) as listener:
        port = listener.getsockname()[1]
        names = [host, "localhost"] if address.is_loopback else [host]
        app = make_app(folder, [name if port == 80 else f"{name}:{port}" for name in names], guests)
        with _locked(folder):
            url = f"http://{host}:{port}/"
            say(
                f"The table is at {url}",
                f"Your games and library are in {folder}. Ctrl-C stops the server.",
            )
            if not address.is_loopback:
                say("There is no password: anyone on this network can play, and delete files.")
            print(end="", flush=True)
            if browser:
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            with contextlib.suppress(KeyboardInterrupt):
                uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none")).run([listener])


def _usual_folder() -> Path:
    import platformdirs  # No other command needs it.

    return platformdirs.user_data_path("ortona", appauthor=False) / "games"


def _locked(folder: Path) -> contextlib.AbstractContextManager[object]:
    import filelock  # It brings in asyncio, which would slow every command's start.

    try:
        return filelock.FileLock(folder / ".lock").acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(
            f"another `ortona play` has the games in {folder}: use it, or give --games"
        ) from None
    except OSError as error:
        raise InputError(f"{folder / '.lock'}: cannot lock it: {error.strerror}") from None


def _checked(host: str) -> ipaddress.IPv4Address:
    with contextlib.suppress(ValueError):
        if not (address := ipaddress.IPv4Address(host)).is_unspecified:
            return address
    raise InputError(
        f"--host takes one address of this machine, such as 192.168.1.20, not {host!r}"
    )


def _listening(host: str, port: int | None) -> socket.socket:
    listener = _bound(host, port)
    # Connections inherit it. Without it, the body of each answer waits for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _bound(host: str, port: int | None) -> socket.socket:
    try:
        return socket.create_server((host, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return socket.create_server((host, 0))
        raise InputError(
            f"cannot listen on {host}:{port or _USUAL_PORT}: {os.strerror(error.errno or 0)}"
        ) from None
