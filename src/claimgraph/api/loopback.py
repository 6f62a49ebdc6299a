"""Keeping other sites' pages away from a server that has no tokens."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


class LoopbackOnly:
    """Refuses a host name that has been pointed at this machine, and any other origin.

    Under `shared_path` alone, a page from another loopback origin may call the server too.
    """

    def __init__(self, app: ASGIApp, shared_path: str) -> None:
        self._app = app
        self._shared_path = shared_path
        # Only loopback origins get as far as this.
        self._shared = CORSMiddleware(
            app, allow_origin_regex=".+", allow_methods=("GET", "POST"), allow_headers=("*",)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app if scope["type"] == "lifespan" else self._admitting(scope)
        await app(scope, receive, send)

    def _admitting(self, scope: Scope) -> ASGIApp:
        headers = Headers(scope=scope)
        own_origin = f"http://{headers.get('host', '')}"
        origin = headers.get("origin", own_origin)
        if _is_local(own_origin):
            if f"{scope['path']}/".startswith(f"{self._shared_path}/") and _is_local(origin):
                return self._shared
            if origin == own_origin:
                return self._app
        message = "This server answers only at a loopback address, and to no other origin.\n"
        return PlainTextResponse(message, 403)


def _is_local(origin: str) -> bool:
    try:
        return is_loopback(urlsplit(origin).hostname)
    except ValueError:
        return False
