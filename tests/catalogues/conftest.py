import json
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.web_server import Page, WebServer


class Catalogues(WebServer):
    """Every catalogue's API. `entities` is what Wikidata has."""

    def __init__(self):
        super().__init__()
        self.entities = {}
        self.answer("/w/api.php", self._entities)

    def answer(self, path, reply):
        """`reply` is JSON, or a function from the query's parameters to JSON."""

        def page(request):
            query = {key: each[0] for key, each in parse_qs(urlsplit(request.path).query).items()}
            return Page(json.dumps(reply(query) if callable(reply) else reply), "application/json")

        self.pages[path] = page

    def _entities(self, query):
        if query["action"] == "wbsearchentities":
            return {"search": []}
        ids = query["ids"].split("|")
        assert len(ids) <= 50
        return {
            "entities": {id_: self.entities.get(id_, {"id": id_, "missing": ""}) for id_ in ids}
        }


@pytest.fixture
def catalogues(monkeypatch, tmp_path):
    with Catalogues() as server:
        monkeypatch.setenv("CLAIMGRAPH_HOME", str(tmp_path / "home"))
        monkeypatch.setenv("CLAIMGRAPH_WIKIDATA_URL", f"{server.url}/w/api.php")
        for name in ("NUMISTA", "NOMISMA", "GITHUB"):
            monkeypatch.setenv(f"CLAIMGRAPH_{name}_URL", server.url)
        yield server
