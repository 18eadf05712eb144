"""What the routes send back."""

import json
from urllib.parse import quote

from starlette.responses import Response


def as_json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(data), status, media_type="application/json")


def download(content: str | bytes, name: str, kind: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=kind, headers={"content-disposition": disposition})
