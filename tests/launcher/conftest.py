import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.launcher import ManagedServer
from claimgraph.settings import Settings


class Notes(Reporter):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)


@pytest.fixture(scope="session")
def download_cache():
    """The user's own cache, so that Neo4j is downloaded once for all runs."""
    return Settings().cache


@pytest.fixture
def reporter():
    return Notes()


@pytest.fixture
def managed(tmp_path, download_cache, reporter):
    """A server that has never been started."""
    server = ManagedServer(tmp_path / "neo4j", download_cache, Downloader(reporter))
    yield server
    server.stop()


@pytest.fixture
def web():
    """A loopback server for `web.files`, which lists the paths it was asked for."""
    site = SimpleNamespace(files={}, requests=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.requests.append(self.path)
            body = site.files.get(self.path, b"")
            self.send_response(200 if self.path in site.files else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield site
        server.shutdown()
