import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.documents.catalogues.addresses import Address, address_of, pages_owner
from claimgraph.documents.fetch import Fetched, has_credentials, is_public_host
from claimgraph.domain.errors import UnreadableSource
from claimgraph.platform.sources import Source
from claimgraph.settings import Settings, load_settings
from claimgraph.web import Web
from tests.catalogues.replies import (
    claims,
    coin,
    comment,
    fixture,
    gist,
    item,
    labelled,
    read,
    repository,
    statement,
)
from tests.support.web_server import Page, redirect


def fetch(url):
    settings = load_settings()
    web = Web(settings.home / "lookups", None, settings.offline)
    try:
        return asyncio.run(Source(url).read(settings, web))
    finally:
        web.close()


@pytest.mark.parametrize(
    ("url", "kind", "id_"),
    [
        ("https://www.wikidata.org/wiki/Q42#P31", "WIKIDATA_API", "Q42"),
        ("https://www.wikidata.org/wiki/Special:EntityData/Q42.json", "WIKIDATA_API", "Q42"),
        ("https://en.numista.com/catalogue/pieces1492.html", "NUMISTA_API_COIN", "1492"),
        ("https://fr.numista.com/1492", "NUMISTA_API_COIN", "1492"),
        ("https://en.numista.com/catalogue/ddr-1.html", "NUMISTA_API_ISSUER", "ddr"),
        ("https://en.numista.com/catalogue/index.php?e=ddr&p=2", "NUMISTA_API_ISSUER", "ddr"),
        ("http://nomisma.org/id/denarius", "NOMISMA_API", "denarius"),
        ("https://github.com/Harbour/tides.git", "GITHUB_REPO", "harbour/tides"),
        ("https://gist.github.com/harbour/abc123#gistcomment-1", "GITHUB_GIST", "abc123"),
    ],
)
def test_a_page_names_its_record(url, kind, id_):
    assert address_of(url, Settings()) == Address(kind, id_)


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com/harbour",
        "https://github.com/harbour/tides/issues/1",
        "https://github.com/topics/tides",
        "https://www.wikidata.org/wiki/Help:Ranking",
        "https://wikidata.org.example.org/wiki/Q42",
        "https://doi.org/10.1000/182",
        "https://harbour.github.io/tides/",
    ],
)
def test_other_pages_are_ordinary(url):
    assert address_of(url, Settings()) is None


def test_ones_own_servers_pages_are_recognised():
    own = Settings(
        wikidata_url="https://base.example/w/api.php", github_url="https://git.example/api/v3"
    )
    assert address_of("https://base.example/wiki/Item:Q7", own).id == "Q7"
    assert address_of("https://git.example/harbour/tides", own).id == "harbour/tides"


@given(st.text())
def test_no_other_site_is_taken_for_a_catalogue(rest):
    assert address_of(f"https://example.org/{rest}", Settings()) is None


def test_a_pages_site_names_its_owner():
    assert pages_owner("https://Harbour.github.io/tides/") == "harbour"
    assert pages_owner("https://harbour.github.io.example.org/") is None


def test_a_pages_site_is_a_page_by_its_owner(catalogues, monkeypatch):
    url = "https://harbour.github.io/tides/"

    async def canned(_, seen):
        return Fetched(b"<p>Text.</p>", url, "text/html", None, None, route=(url,))

    monkeypatch.setattr("claimgraph.platform.sources.fetch", canned)
    monkeypatch.setattr("claimgraph.platform.sources.is_public_host", lambda _: True)
    raw = fetch(url)
    assert (raw.source_type, raw.author, raw.public) == ("GITHUB_PAGES", "github:harbour", True)


def test_labels_are_fetched_in_batches_and_kept_with_the_item(catalogues):
    twins = {f"Q{n}": labelled(f"Q{n}", f"Town {n}") for n in range(1, 61)}
    catalogues.entities = twins | {"Q100": item(P190=[statement(id_) for id_ in twins])}
    raw = fetch("https://www.wikidata.org/wiki/Q100")
    assert claims(raw.data)[-1].content == "Harbour Town is twinned with Town 60."
    assert len(catalogues.requests) == 3

    assert fetch("https://www.wikidata.org/entity/Q100") == raw
    catalogues.entities["Q60"] = labelled("Q60", "Renamed")
    assert fetch("https://www.wikidata.org/wiki/Q100").data != raw.data


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("https://www.wikidata.org/wiki/Q404", "no entity Q404"),
        ("https://en.numista.com/1492", "CLAIMGRAPH_NUMISTA_API_KEY"),
        ("http://nomisma.org/id/nowhere", "no such record"),
        ("https://github.com/harbour/private", "CLAIMGRAPH_GITHUB_TOKEN"),
        ("https://github.com/harbour/broken", "not JSON"),
    ],
)
def test_a_failure_names_its_cause(catalogues, url, message):
    catalogues.pages["/repos/harbour/broken"] = Page("<html>")
    with pytest.raises(UnreadableSource, match=message):
        fetch(url)


def test_offline_nothing_is_asked(catalogues, monkeypatch):
    monkeypatch.setenv("CLAIMGRAPH_OFFLINE", "1")
    with pytest.raises(UnreadableSource, match="CLAIMGRAPH_OFFLINE"):
        fetch("https://www.wikidata.org/wiki/Q100")
    assert not catalogues.requests


def test_an_issuers_pages_are_joined(catalogues, monkeypatch):
    monkeypatch.setenv("CLAIMGRAPH_NUMISTA_API_KEY", "the-key")
    types = [coin(n, "Danzig", 1923) for n in range(1, 71)]
    catalogues.answer(
        "/types", lambda query: {"count": 70, "types": types[(int(query["page"]) - 1) * 50 :][:50]}
    )
    raw = fetch("https://en.numista.com/catalogue/danzig-1.html")
    assert len({claim.mentions[0].topic for claim in claims(raw.data)}) == 70
    assert [each.headers["Numista-API-Key"] for each in catalogues.requests] == ["the-key"] * 2
    assert b"the-key" not in raw.data


def test_a_concept_is_asked_for_as_json_ld(catalogues):
    data = fixture("nomisma-concept-001").read_bytes()
    catalogues.pages["/id/berlin.jsonld"] = Page(data, "application/ld+json")
    assert claims(fetch("http://nomisma.org/id/berlin").data) == claims(data)


def test_all_of_a_gists_comments_are_fetched(catalogues):
    comments = [comment("pilot", f"Remark {n}.") for n in range(130)]
    catalogues.answer("/gists/abc123", gist(130))
    catalogues.answer(
        "/gists/abc123/comments", lambda query: comments[(int(query["page"]) - 1) * 100 :][:100]
    )
    document = read(fetch("https://gist.github.com/abc123").data)
    assert "Remark 129." in document.text
    assert not document.warnings


def test_what_is_private_is_not_marked_as_openly_fetched(catalogues):
    catalogues.answer("/repos/harbour/open", repository("harbour/open"))
    catalogues.answer("/repos/harbour/tides", repository(private=True, temp_clone_token="secret"))
    catalogues.answer("/gists/abc123", gist(public=False))
    private = fetch("https://github.com/harbour/tides")
    assert b"secret" not in private.data
    assert not private.fetched
    assert not fetch("https://gist.github.com/abc123").fetched
    assert fetch("https://github.com/harbour/open").fetched


def test_a_page_on_loopback_is_fetched_but_not_public(catalogues):
    catalogues.pages |= {"/page": "<p>Text.</p>", "/signed": redirect("/page?X-Amz-Signature=1")}
    raw = fetch(f"{catalogues.url}/page?id=3")
    assert (raw.fetched, raw.public) == (True, False)
    assert not fetch(f"{catalogues.url}/signed").fetched
    assert not fetch(f"{catalogues.url}/page".replace("//", "//user:word@")).fetched


@pytest.mark.parametrize(
    ("addresses", "expected"),
    [
        (["93.184.216.34"], True),
        (["93.184.216.34", "10.0.0.1"], False),
        (["::ffff:10.0.0.1"], False),
    ],
)
def test_a_host_is_public_only_if_all_its_addresses_are(monkeypatch, addresses, expected):
    found = [(0, 0, 0, "", (address, 0)) for address in addresses]
    monkeypatch.setattr("socket.getaddrinfo", lambda *_, **__: found)
    assert is_public_host("https://example.org/") is expected


def test_a_token_in_the_query_counts_as_a_credential():
    assert has_credentials("https://example.org/a?b=1&access_token=x")
    assert not has_credentials("https://example.org/@name?keyword=x")
