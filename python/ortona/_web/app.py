"""The routes. Each that changes a game names the revision that it saw, and gets the new view."""

import json
import secrets
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import Field

from ortona._errors import InputError
from ortona._render import panels
from ortona._research.replay import Replay
from ortona._web import odds, saved, setup, view
from ortona._web.guards import Guard
from ortona._web.guests import Guests
from ortona._web.session import Session
from ortona._web.setup import Strict
from ortona._web.store import NoSuchGameError, StaleError, Store

_STATUSES: dict[type[Exception], int] = {NoSuchGameError: 404, StaleError: 409}


class NewGame(setup.Setting):
    players: tuple[str, str]
    real_dice: bool = False
    seed: int | None = None


class Upload(Strict):
    name: str = Field(max_length=200)
    content: str  # In base 64.


class Change(Strict):
    revision: int


class Act(Change):
    action: str = Field(max_length=400)


class Roll(Change):
    dice: list[int] = Field(max_length=400)


class Standing(Change):
    side: Literal[0, 1]
    choice: str
    answer: str


class Correction(Change):
    unit: str
    at: tuple[float, float] | None = None
    storey: int | None = None
    facing: str | None = None
    figures: int | None = None
    pins: int | None = None


def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


Games = Annotated[Store, Depends(_store)]
Inches = Annotated[float, Query(ge=0, le=200)]
api = APIRouter(prefix="/api")


def make_app(folder: Path, hosts: Collection[str], guests: Guests | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.store = Store(folder, guests or {})
    app.include_router(api)
    app.mount("/", StaticFiles(directory=panels.FILES, html=True))
    app.add_middleware(Guard, hosts=hosts)
    for kind in (InputError, RequestValidationError, UnicodeError):
        app.add_exception_handler(kind, _refuse)
    return app


def _refuse(_: Request, error: Exception) -> Response:
    message = str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        message = f"{'.'.join(map(str, first['loc'][1:])) or 'the request'}: {first['msg']}"
    return _json({"error": message}, _STATUSES.get(type(error), 400))


def _json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(data), status, media_type="application/json")


def _download(text: str, name: str, kind: str) -> Response:
    return Response(
        text, media_type=kind, headers={"content-disposition": f'attachment; filename="{name}"'}
    )


def _unsealed(games: Store, game: str) -> Session:
    session = games.session(game)
    if session.has_secrets:
        raise InputError(view.SEALED)
    return session


def _change(games: Store, game: str, asked: Change, how: Callable[[Session], Session]) -> Response:
    return _json(games.change(game, asked.revision, how))


@api.get("/choices")
def choices(games: Games) -> Response:
    opponents = [*((name, name) for name in games.guests), *setup.opponents()]
    return _json(setup.choices() | {"opponents": opponents, "guests": list(games.guests)})


@api.post("/kinds")
def kinds(asked: setup.Files) -> Response:
    return _json(asked.kinds())


@api.post("/preview")
def preview(asked: setup.Setting) -> Response:
    return _json(setup.preview(asked.game()))


@api.get("/games")
def listed(games: Games) -> Response:
    return _json(games.listed())


@api.post("/games")
def begin(games: Games, asked: NewGame) -> Response:
    seed = secrets.randbits(64) if asked.seed is None else asked.seed
    session = saved.begun(
        asked.game(), list(asked.players), seed, games.guests, real_dice=asked.real_dice
    )
    return _json({"id": games.add(session)})


@api.post("/load")
def load(games: Games, asked: Upload) -> Response:
    content = setup.from_base64(asked.content, asked.name)
    return _json({"id": games.add(saved.read(content, asked.name, games.guests))})


@api.get("/games/{game}")
def show(games: Games, game: str) -> Response:
    return _json(games.view(game))


@api.delete("/games/{game}")
def delete(games: Games, game: str) -> Response:
    games.delete(game)
    return _json({})


@api.get("/games/{game}/save")
def save(games: Games, game: str) -> Response:
    return _download(saved.written(_unsealed(games, game)), "ortona-game.json", "application/json")


@api.get("/games/{game}/replay")
def replay(games: Games, game: str) -> Response:
    played = Replay(json.dumps(saved.replay_of(_unsealed(games, game))), "this game")
    return _download(played.to_html(), "ortona-replay.html", "text/html")


@api.get("/games/{game}/look")
def look(games: Games, game: str, x: Inches, y: Inches, storey: int | None = None) -> Response:
    return _json(odds.look(games.session(game).seen, x, y, storey))


@api.post("/games/{game}/hint")
def hint(games: Games, game: str, asked: Change) -> Response:
    return _json(view.hint(games.at(game, asked.revision)))


@api.post("/games/{game}/act")
def act(games: Games, game: str, asked: Act) -> Response:
    return _change(games, game, asked, lambda session: session.act(asked.action))


@api.post("/games/{game}/advance")
def advance(games: Games, game: str, asked: Change) -> Response:
    return _change(games, game, asked, Session.advance)


@api.post("/games/{game}/roll")
def roll(games: Games, game: str, asked: Roll) -> Response:
    return _change(games, game, asked, lambda session: session.roll(asked.dice))


@api.post("/games/{game}/back")
def back(games: Games, game: str, asked: Change) -> Response:
    return _change(games, game, asked, Session.back)


@api.post("/games/{game}/undo")
def undo(games: Games, game: str, asked: Change) -> Response:
    return _change(games, game, asked, Session.undo)


@api.post("/games/{game}/standing")
def standing(games: Games, game: str, asked: Standing) -> Response:
    return _change(games, game, asked, lambda it: it.stand(asked.side, asked.choice, asked.answer))


@api.post("/games/{game}/correct")
def correct(games: Games, game: str, asked: Correction) -> Response:
    correction = asked.model_dump(exclude={"revision"}, exclude_none=True)
    return _change(games, game, asked, lambda session: session.correct(correction))
