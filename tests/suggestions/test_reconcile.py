"""The reconciliation service, called as OpenRefine calls it."""

import json

import pytest
import requests

from tests.support.surfaces import said, serving

OPENREFINE = {"Origin": "http://127.0.0.1:3333"}
MARKUP = "<script>alert(1)</script>"


class Service:
    def __init__(self, address):
        self.address = address
        self.url = f"{address}/reconcile"

    def get(self, path="", headers=None, **parameters):
        return requests.get(self.url + path, parameters, headers=headers, timeout=60)

    def post(self, **fields):
        form = {name: json.dumps(value) for name, value in fields.items()}
        return requests.post(self.url, form, timeout=60)

    def ask(self, query=None, **more):
        response = self.post(queries={"q0": {"query": query, **more}})
        assert response.ok, response.text
        return response.json()["q0"]["result"]

    def matched(self, query=None, **more):
        return [each["id"] for each in self.ask(query, **more) if each["match"]]


@pytest.fixture
def service(cli):
    cli.state(
        said("Paris is the capital of France.", ("Paris", "wikidata:Q90")),
        said("Paris is a city in Texas.", ("Paris", "wikidata:Q830149")),
        said("Café Zürich opened in 1920.", ("Café Zürich", "shop:7")),
        said("Orla Venn rows.", "Orla Venn"),
        said("Orla T. Venn sings.", "Orla T. Venn"),
        said(f"{MARKUP} is markup.", MARKUP),
    )
    cli("subjects", "set-class", "wikidata:Q90", "capital", "--yes")
    with serving("serve", "--port", 0) as address:
        yield Service(address)


def test_matching(service, cli):
    paris, texas, cafe = (
        cli("subjects", "show", key)["id"] for key in ("wikidata:Q90", "wikidata:Q830149", "shop:7")
    )

    namesakes = service.ask("Paris")
    assert [each["match"] for each in namesakes] == [False, False]
    assert len({each["description"] for each in namesakes}) == 2
    assert [each["match"] for each in service.ask("Paris", limit=1)] == [False]
    assert service.ask("Paris", properties=[{"pid": "description", "v": "Texas"}])[0]["id"] == texas

    assert service.matched("Paris", type="Capital") == [paris]
    assert service.ask("Paris", type="capital")[0]["type"] == [{"id": "capital", "name": "capital"}]
    assert len(service.ask("Paris", type="capital", type_strict="should")) == 2
    assert service.ask("Paris", type="planet") == []

    for reference in (paris, "wikidata:Q90", "https://www.wikidata.org/wiki/Q90"):
        assert service.matched(reference) == [paris]
    assert service.matched("Paris", properties=[{"pid": "wikidata", "v": "Q830149"}]) == [texas]
    assert service.matched(properties=[{"pid": "shop", "v": 7.0}]) == [cafe]
    assert service.ask("Paris", properties=[{"pid": "external_id", "v": "wikidata:Q1"}]) == []
    assert service.matched(properties=[{"pid": "wikidata", "v": ["Q90", {"id": "Q830149"}]}]) == []

    assert service.matched("CAFÉ ZÜRICH", type="Subject") == [cafe]
    assert service.matched("Café Zürich", properties=[{"pid": "wikidata", "v": "n/a"}]) == [cafe]
    assert [(each["id"], each["match"]) for each in service.ask("Cafe Zurch")] == [(cafe, False)]
    assert [service.ask(odd) for odd in ("", "*", "z" * 9_000)] == [[], [], []]

    batch = {"a": {"query": "Paris"}, "b": {"query": "Orla Venn"}}
    assert service.get(queries=json.dumps(batch)).json() == service.post(queries=batch).json()


def test_the_services_that_the_manifest_lists(service, cli):
    manifest = service.get().json()
    (paris,), (merged,), (markup,) = map(service.matched, ("wikidata:Q90", "Orla Venn", MARKUP))
    cli("subjects", "merge", merged, "shop:7", "--yes")

    def call(entry, **parameters):
        assert entry["service_url"] == service.url
        return service.get(entry["service_path"], **parameters).json()

    def suggested(kind, prefix, **more):
        found = call(manifest["suggest"][kind], prefix=prefix, **more)["result"]
        return [each["name"] for each in found]

    assert manifest["versions"] == ["0.2"]
    assert suggested("entity", "par") == ["Paris", "Paris"]
    assert suggested("entity", "par", cursor=1) == suggested("entity", paris) == ["Paris"]
    assert suggested("type", "cap") == ["capital"]
    assert suggested("property", "sho") == ["shop id"]

    proposed = call(manifest["extend"]["propose_properties"], type="capital")["properties"]
    rows = service.post(extend={"ids": [paris, merged, "x"], "properties": proposed}).json()["rows"]
    assert {pid: values for pid, values in rows[paris].items() if values} == {
        "wikidata": [{"str": "Q90"}],
        "external_id": [{"str": "wikidata:Q90"}],
        "class": [{"str": "capital"}],
    }
    assert rows[merged]["shop"] == [{"str": "7"}]
    assert not any(rows["x"].values())

    page = requests.get(manifest["preview"]["url"].replace("{{id}}", markup), timeout=60).text
    assert "&lt;script&gt;alert(1)&lt;/script&gt; is markup." in page
    assert "<script" not in page


def test_what_is_refused(service):
    too_many = {str(n): {"query": "Paris"} for n in range(service.get().json()["batchSize"] + 1)}
    misspelt = {"q": {"query": "Paris", "properties": [{"pid": "wikdata", "v": "Q90"}]}}
    for response, status, words in (
        (service.post(queries=too_many), 413, "at most 50"),
        (service.post(queries=misspelt), 400, "wikdata"),
        (service.post(queries={"q": {}}), 400, "needs `query`"),
        (service.post(queries={"q": {"query": "Paris", "limit": 0}}), 400, "q.limit"),
        (service.post(other=1), 400, "`queries`"),
        (service.get(queries="{"), 400, "JSON"),
        (service.get(callback="f"), 400, "JSONP"),
        (service.get("/suggest/entity", cursor="x"), 400, "cursor"),
        (service.get("/subjects/nobody"), 404, "nobody"),
    ):
        assert (response.status_code, words in response.json()["message"]) == (status, True), words

    allowed = service.get(headers=OPENREFINE).headers["access-control-allow-origin"]
    asking = {**OPENREFINE, "Access-Control-Request-Method": "POST"}
    assert allowed == OPENREFINE["Origin"]
    assert requests.options(service.url, headers=asking, timeout=60).ok
    for headers in ({"Origin": "https://example.org"}, {"Origin": "null"}, {"Host": "example.org"}):
        assert service.get(headers=headers).status_code == 403
    for path in ("/graphql", "/health", "/reconciled"):
        response = requests.get(service.address + path, headers=OPENREFINE, timeout=60)
        assert response.status_code == 403
