"""Keeps other sites, and requests that are too large, away from the server."""

from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_MEGABYTES = 16

_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; form-action 'self'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


class Guard:
    """`hosts` are the names by which it may be reached, each with its port."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := self._refusal(scope)):
            app = JSONResponse({"error": refusal[1]}, refusal[0])
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return 403, "this server does not answer to that host name"
        is_foreign = headers.get("sec-fetch-site") in {"cross-site", "same-site"}
        if headers.get("origin", f"http://{host}") != f"http://{host}" or (
            is_foreign and scope["path"].startswith("/api")
        ):
            return 403, "only Ortona's own page may use this server"
        if "transfer-encoding" in headers:
            return 411, "a request must state its length"
        # The HTTP server reads no further than this.
        if int(headers.get("content-length", 0)) > MOST_MEGABYTES << 20:
            return 413, f"it is larger than the limit of {MOST_MEGABYTES} MB"
        if scope["method"] == "POST" and not headers.get("content-type", "").startswith(
            "application/json"
        ):
            return 415, "a request must be JSON"
        return None
