"""The routes of the library, the army builder and the table editor."""

from pathlib import PurePath
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response

from ortona._errors import InputError
from ortona._lists.muster import mustered
from ortona._lists.writing import marked_toml
from ortona._web.answers import as_json, download
from ortona._web.make import army_builder, setting, table_editor
from ortona._web.make.documents import Reader, as_stored, stamped
from ortona._web.make.jobs import Asked, Jobs
from ortona._web.make.library import Library, checked_photo
from ortona._web.strict import Strict, Upload


class Addition(Upload):
    clash: Literal["refuse", "replace", "keep"] = "refuse"


class ArmyToSave(Strict):
    army: dict[str, Any]
    opened_from: str | None = None


class TableToSave(Strict):
    draft: table_editor.Draft
    opened_from: str | None = None
    photo: Upload | None = None


class ScenarioToSave(Strict):
    name: str
    setting: setting.Setting


def _library(request: Request) -> Library:
    library: Library = request.app.state.library
    return library


def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


Kept = Annotated[Library, Depends(_library)]
Running = Annotated[Jobs, Depends(_jobs)]
routes = APIRouter(prefix="/api")


@routes.get("/library")
def listed(library: Kept) -> Response:
    return as_json({"folder": str(library.folder), "files": library.listed()})


@routes.post("/library")
def add(library: Kept, asked: Addition) -> Response:
    name = library.add(asked.name, asked.decoded(), asked.clash)
    return as_json({"name": name, "kind": library.kind(name)})


@routes.delete("/library")
def delete(library: Kept, name: str) -> Response:
    library.delete(name)
    return as_json({})


@routes.get("/library/export")
def export(library: Kept, name: str) -> Response:
    content = marked_toml(Reader(library).exported(name))
    return download(content, f"{PurePath(name).stem}.toml", "application/toml")


@routes.get("/library/photo")
def photo(library: Kept, name: str) -> Response:
    content = library.photo(name)
    return Response(content, 200 if content else 204, media_type="image/jpeg")


@routes.post("/preview")
def preview(library: Kept, asked: setting.Setting) -> Response:
    return as_json(setting.preview(asked.game(Reader(library))))


@routes.post("/scenario/save")
def save_scenario(library: Kept, asked: ScenarioToSave) -> Response:
    reader = Reader(library)
    scenario = reader.scenario({"extend": asked.setting.document(reader), "name": asked.name})
    return as_json({"name": library.save(as_stored(scenario))})


@routes.get("/catalogue")
def stock(edition: Annotated[int, Query(ge=1, le=3)], nation: str | None = None) -> Response:
    return as_json(army_builder.stock(edition, nation))


@routes.post("/army")
def edit_army(library: Kept, asked: army_builder.Edit) -> Response:
    return as_json(army_builder.edited(asked, Reader(library)))


@routes.post("/army/save")
def save_army(library: Kept, asked: ArmyToSave) -> Response:
    army = Reader(library).expanded("army", asked.army)
    if not army.get("units"):
        raise InputError("add a unit first")
    mustered(army)
    return as_json({"name": library.save(stamped("army", army), asked.opened_from)})


@routes.get("/table")
def open_table(library: Kept, name: str) -> Response:
    return as_json(table_editor.opened(name, library.kind(name), Reader(library)).model_dump())


@routes.post("/table")
def draw_table(library: Kept, asked: table_editor.Draft) -> Response:
    return as_json(table_editor.drawn(asked, Reader(library)))


@routes.post("/table/save")
def save_table(library: Kept, asked: TableToSave) -> Response:
    picture = checked_photo(asked.photo.decoded()) if asked.photo else None
    document = table_editor.document_of(asked.draft, Reader(library))
    name = library.save(document, asked.opened_from)
    library.set_photo(name, picture)
    return as_json({"name": name, "kind": document["kind"]})


@routes.get("/job")
def job(jobs: Running) -> Response:
    return as_json(jobs.status)


@routes.post("/job")
def start(jobs: Running, asked: Asked) -> Response:
    jobs.start(asked)
    return as_json(jobs.status)


@routes.delete("/job")
def stop(jobs: Running) -> Response:
    jobs.stop()
    return as_json(jobs.status)
