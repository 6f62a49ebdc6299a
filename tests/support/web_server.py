"""Loopback HTTP servers for tests."""

import socket
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    method: str
    path: str
    headers: Message
    body: bytes


@dataclass
class Page:
    """A response. A body that is an iterable of bytes is streamed, with no Content-Length."""

    body: str | bytes | Iterable[bytes] = b""
    media_type: str | None = "text/html; charset=utf-8"
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Wire:
    """Bytes sent just as they are, status line and headers included."""

    pieces: Iterable[bytes]


def redirect(location, status=302):
    return Page(status=status, headers={"Location": location})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        page = self.server.answer(Request(self.command, self.path, self.headers, body))
        with suppress(ConnectionError):  # Clients hang up on purpose in several tests.
            for piece in page.pieces if isinstance(page, Wire) else self._begin(page):
                self.wfile.write(piece)

    do_POST = do_GET

    def _begin(self, page):
        body = page.body.encode() if isinstance(page.body, str) else page.body
        headers = {"Content-Type": page.media_type} if page.media_type else {}
        if isinstance(body, bytes):
            headers["Content-Length"] = len(body)
            body = [body]
        self.send_response(page.status)
        for name, value in (headers | page.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        return body

    def log_message(self, *_):
        """Keep the access log out of the test output."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class LoopbackServer:
    """Answers with `respond(request)`, a thread per request, while its `with` block runs.

    An exception in `respond` is raised again when the block ends.
    """

    def __enter__(self):
        self._errors = []
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.answer = self._answer
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        if self._errors:
            raise self._errors[0]

    def _answer(self, request):
        try:
            return self.respond(request)
        except Exception as error:
            self._errors.append(error)
            return Page(f"The test's server failed: {error!r}", status=400)


class WebServer(LoopbackServer):
    """Serves `pages`, which maps a path to a `Page`, HTML, or a function of the request."""

    def __init__(self, pages=None):
        self.pages = dict(pages or {})
        self.requests = []

    def respond(self, request):
        self.requests.append(request)
        page = self.pages.get(request.path.partition("?")[0], Page("Not here", status=404))
        page = page(request) if callable(page) else page
        return Page(page) if isinstance(page, str | bytes) else page


def closed_url():
    """The address of a loopback port that was ours a moment ago, where nothing listens."""
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{listener.getsockname()[1]}"
