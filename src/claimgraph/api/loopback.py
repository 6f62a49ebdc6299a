"""Keeping other sites' pages away from a server that has no tokens."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


class LoopbackOnly:
    """Refuses a host name that has been pointed at this machine, and any other origin."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_local(Headers(scope=scope)):
            await self._app(scope, receive, send)
        else:
            message = "This server answers only at a loopback address, and to no other origin.\n"
            await PlainTextResponse(message, 403)(scope, receive, send)


def _is_local(headers: Headers) -> bool:
    own_origin = f"http://{headers.get('host', '')}"
    try:
        host = urlsplit(own_origin).hostname
    except ValueError:
        return False
    return is_loopback(host) and headers.get("origin", own_origin) == own_origin
