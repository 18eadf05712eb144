"""The server, and the routes of its games."""

import json
import secrets
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import Field

from ortona._errors import InputError
from ortona._render import bundle
from ortona._research.replay import Replay
from ortona._web.answers import as_json, download
from ortona._web.guards import Guard
from ortona._web.make import setting
from ortona._web.make.documents import Reader
from ortona._web.make.jobs import Jobs
from ortona._web.make.library import Library, TakenError
from ortona._web.make.routes import Kept, routes
from ortona._web.play import commands, saved, view
from ortona._web.play.guests import OPPONENTS, Guests
from ortona._web.play.session import Session
from ortona._web.play.store import NoSuchGameError, StaleError, Store
from ortona._web.strict import Strict, Upload, first_fault

_STATUSES: dict[type[Exception], int] = {NoSuchGameError: 404, StaleError: 409, TakenError: 409}


class NewGame(setting.Setting):
    players: tuple[str, str]
    real_dice: bool = False
    is_quick: bool = False
    page_rolls: list[Literal["bag", "ai"]] = Field([])
    seed: int | None = None


class Branch(Strict):
    moment: int = Field(ge=0)


def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


Games = Annotated[Store, Depends(_store)]
api = APIRouter(prefix="/api")


def make_app(folder: Path, hosts: Collection[str], guests: Guests | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.store = Store(folder, guests or {})
    app.state.library = Library(folder / "library")
    app.state.jobs = Jobs(app.state.library)
    app.include_router(api)
    app.include_router(routes)
    app.mount("/", StaticFiles(directory=bundle.FILES, html=True))
    app.add_middleware(Guard, hosts=hosts)
    for kind in (InputError, RequestValidationError, UnicodeError):
        app.add_exception_handler(kind, _refuse)
    return app


def _refuse(_: Request, error: Exception) -> Response:
    message = str(error)
    if isinstance(error, RequestValidationError):
        message = first_fault(error.errors(), skipped=1)
    return as_json({"error": message}, _STATUSES.get(type(error), 400))


def _unsealed(games: Store, game: str) -> Session:
    session = games.session(game)
    if session.has_secrets:
        raise InputError(view.SEALED)
    return session


@api.get("/choices")
def choices(games: Games) -> Response:
    opponents = [*((name, name) for name in games.guests), *OPPONENTS.items()]
    return as_json(setting.choices() | {"opponents": opponents, "guests": list(games.guests)})


@api.get("/games")
def listed(games: Games) -> Response:
    return as_json(games.listed())


@api.post("/games")
def begin(games: Games, library: Kept, asked: NewGame) -> Response:
    seed = secrets.randbits(64) if asked.seed is None else asked.seed
    game, players = asked.game(Reader(library)), list(asked.players)
    session = saved.begun(game, players, seed, games.guests, real_dice=asked.real_dice)
    if asked.is_quick:
        session = session.quicken(is_quick=True, page_rolls=asked.page_rolls)
    return as_json({"id": games.add(session)})


@api.post("/load")
def load(games: Games, asked: Upload) -> Response:
    return as_json({"id": games.add(saved.read(asked.decoded(), asked.name, games.guests))})


@api.get("/games/{game}")
def show(games: Games, game: str) -> Response:
    return as_json(games.view(game))


@api.delete("/games/{game}")
def delete(games: Games, game: str) -> Response:
    games.delete(game)
    return as_json({})


@api.get("/games/{game}/save")
def save(games: Games, game: str) -> Response:
    return download(saved.written(_unsealed(games, game)), "ortona-game.json", "application/json")


@api.get("/games/{game}/replay")
def replay(games: Games, game: str) -> Response:
    played = Replay(json.dumps(saved.replay_of(_unsealed(games, game))), "this game")
    return download(played.to_html(), "ortona-replay.html", "text/html")


@api.post("/games/{game}/branch")
def branch(games: Games, game: str, asked: Branch) -> Response:
    return as_json({"id": games.add(saved.branch(games.session(game), asked.moment))})


@api.get("/games/{game}/{name}")
def ask(games: Games, game: str, name: str, request: Request) -> Response:
    session, shown = games.opened(game)
    return as_json(commands.question(name, dict(request.query_params)).answer(session, shown))


@api.post("/games/{game}/{name}")
def change(games: Games, game: str, name: str, body: dict[str, Any]) -> Response:
    return as_json(games.change(game, commands.change(name, body)))
