import json

import pytest

from claimgraph.domain.errors import AuthorityUnavailable
from claimgraph.resolvers.wikidata import Wikidata, candidates_from, entity_from
from claimgraph.settings import Settings
from tests.support.authority_server import json_page, statement
from tests.support.shared import shared_path
from tests.support.web_server import WebServer


def recorded(name):
    return json.loads(shared_path(f"data/api-wikidata/{name}.json").read_bytes())


@pytest.fixture
def wikidata(authorities):
    return authorities["wikidata"]


def test_an_item_labelled_only_in_mul_has_its_name():
    entity = entity_from(recorded("entitydata/Q42")["entities"]["Q42"])
    assert (entity.label, entity.subject_class) == ("Douglas Adams", "wd:Q5")
    assert entity.description and entity.aliases and entity.prominence > 100


def test_every_recorded_entity_is_read():
    folder = shared_path("data/api-wikidata")
    records = [json.loads(path.read_bytes()) for path in folder.glob("entities/*.json")]
    for path in folder.glob("entitydata/*.json"):
        records += json.loads(path.read_bytes())["entities"].values()
    assert [entity_from(r).key for r in records] == [f"wikidata:{r['id']}" for r in records]
    assert len(records) > 30


def test_recorded_absence_and_redirect():
    assert entity_from(recorded("replies/wbgetentities-Q6-Q42-P31")["entities"]["Q6"]) is None
    (record,) = recorded("replies/wbgetentities-redirect-Q53265341.trimmed")["entities"].values()
    assert entity_from(record).key == "wikidata:Q11036"


@pytest.mark.parametrize("known", [None, {"missing": ""}, {"labels": [], "claims": []}])
def test_a_search_stands_when_the_fetch_knows_less(known):
    hits = recorded("replies/wbsearchentities-abc")["search"]
    found = candidates_from(hits, {hit["id"]: known | {"id": hit["id"]} for hit in hits if known})
    assert (found[0].label, found[0].aliases) == ("American Broadcasting Company", ("ABC",))
    assert found[0].description == "American broadcast television network"
    assert "wikidata:Q286874" not in [entity.key for entity in found]


def test_a_search_costs_two_calls_and_drops_disambiguation_pages(server, wikidata):
    server.add_item("Q1", "Mercury", instance_of="Q4167410")
    server.add_item("Q308", "Mercury", "planet", ["Sol I"], "Q634")
    server.add_item("Q925", "mercury", "chemical element")
    planet, metal = wikidata.search("Mercury")
    assert (planet.subject_class, planet.aliases) == ("wd:Q634", ("Sol I",))
    assert metal.key == "wikidata:Q925"
    assert len(server.requests) == 2
    assert wikidata.search("Mercury (planet)") == [planet, metal]


def test_fetch_batches_and_follows_redirects(server, wikidata):
    server.add_item("Q90", "Paris")
    server.add_redirect("Q7", "Q90")
    found = wikidata.fetch([f"wikidata:Q{number}" for number in range(1, 101)])
    assert {key: entity.key for key, entity in found.items() if entity} == {
        "wikidata:Q7": "wikidata:Q90",
        "wikidata:Q90": "wikidata:Q90",
    }
    assert (len(found), len(server.requests)) == (100, 2)


def test_ranks_decide_class_and_cross_ids(server, wikidata):
    server.add_item(
        "Q1",
        "A coin",
        P31=[statement("Q2"), statement("Q3", "preferred")],
        P10205=[statement("1", "deprecated"), "1492"],
        P2950=["one", "two"],
        P212="978-0-306-40615-8",
        P356={"rank": "normal", "mainsnak": {"snaktype": "somevalue"}},
        P2037="a-company",
        P1324="https://github.com/a/b/tree/main/part",
    )
    server.add_item("Q4", "A library", P1324="https://github.com/PSF/requests")
    coin, library = wikidata.fetch(["wikidata:Q1", "wikidata:Q4"]).values()
    assert (coin.subject_class, coin.same_as) == ("wd:Q3", ("numista:1492",))
    assert library.same_as == ("github:psf/requests",)


@pytest.mark.parametrize("path", ["", "/", "/w", "/w/api.php"])
def test_the_url_may_stop_short_of_the_api(server, web, path):
    server.add_item("Q90", "Paris")
    assert Wikidata(Settings(wikidata_url=server.url + path), web).search("Paris")


def test_an_id_never_issued_does_not_fail_its_batch(web):
    refusal = json_page(recorded("replies/wbgetentities-bogus"))
    answer = json_page(recorded("replies/wbgetentities-Q6-Q42-P31"))
    with WebServer({"/w/api.php": lambda r: refusal if "Q999" in r.path else answer}) as site:
        wikidata = Wikidata(Settings(wikidata_url=site.url), web)
        found = wikidata.fetch(["wikidata:Q999", "wikidata:Q42"])
    assert (found["wikidata:Q999"], found["wikidata:Q42"].label) == (None, "Douglas Adams")


def test_only_an_empty_list_is_no_match(web):
    with WebServer() as site:
        wikidata = Wikidata(Settings(wikidata_url=site.url), web)
        for page in (recorded("replies/error-maxlag-full"), {"batchcomplete": ""}, []):
            site.pages["/w/api.php"] = json_page(page)
            with pytest.raises(AuthorityUnavailable):
                wikidata.search(f"name {len(site.requests)}")
        site.pages["/w/api.php"] = json_page(recorded("replies/wbsearchentities-empty"))
        assert wikidata.search("nothing") == []
        site.pages.clear()
        with pytest.raises(AuthorityUnavailable, match="CLAIMGRAPH_WIKIDATA_URL"):
            wikidata.fetch(["wikidata:Q90"])
