"""Looking at files and URLs again."""

import os

from tests.catalogues.conftest import Catalogues
from tests.catalogues.replies import item, labelled, statement
from tests.corpus.support import FERRY, LAMP, PIERS, active, entry_of, latest, standing
from tests.support.web_server import Page, WebServer, redirect


def outcomes(report):
    return [result["outcome"] for result in report["results"]]


def test_files_are_checked_by_time_and_then_by_hash(cli, db, notes):
    edited, touched, gone = notes("a.md", PIERS), notes("b.md", LAMP), notes("c.md", FERRY)
    cli("add", notes.folder, "--visibility", "team")
    was = edited.stat()
    edited.write_text(PIERS.replace("two", "six"))
    os.utime(edited, ns=(was.st_atime_ns, was.st_mtime_ns))
    os.utime(touched, (0, 1_000_000))
    gone.unlink()

    assert outcomes(cli("corpus", "refresh")) == ["unchanged", "revisited", "missing"]
    before = latest(db)
    assert outcomes(cli("corpus", "refresh")) == ["unchanged", "unchanged", "missing"]
    assert outcomes(cli("corpus", "refresh", "--force", "--dry-run"))[0] == "changed"
    assert latest(db) == before

    assert cli("corpus", "refresh", "--force", "--no-extract")["extract"] is None
    assert active(db) == [PIERS, LAMP, FERRY]
    assert "1 retired" in cli.run("corpus", "refresh").stdout
    assert active(db) == [PIERS.replace("two", "six"), LAMP, FERRY]
    assert db("MATCH (e:CorpusEntry) RETURN e.visibility") == ["team"] * 3


def test_urls_are_fetched_when_asked_and_due(cli, db, monkeypatch):
    validators = {"ETag": '"1"', "Last-Modified": "Wed, 12 Jun 2019 08:00:00 GMT"}

    def page(request):
        if request.headers["If-None-Match"] == '"1"':
            return Page(status=304)
        return Page(PIERS, "text/plain", headers=validators)

    with WebServer({"/port": page, "/inner": Page(FERRY, "text/plain")}) as web:
        inner = f"{web.url}/inner".replace("//", "//me:secret@")
        cli("add", f"{web.url}/port", inner, "--no-link")
        entry, fetched = entry_of(cli, "/port"), len(web.requests)
        assert "--urls" in cli("corpus", "refresh")["disclosures"][0]
        login, early = cli("corpus", "refresh", "--urls")["results"]
        assert ("login" in login["notes"][0], "not due" in early["notes"][0]) == (True, True)
        assert len(web.requests) == fetched

        monkeypatch.setenv("CLAIMGRAPH_REFETCH_FLOORS", '{"LOCAL_FILE": 0, "WEB_PAGE": 0}')
        assert outcomes(cli("corpus", "refresh", entry)) == ["revisited"]
        assert web.requests[-1].headers["If-Modified-Since"] == validators["Last-Modified"]
        assert db("MATCH (r:Revisit)-[:REFERS_TO]->(:Snapshot) RETURN r.etag") == ['"1"']

        web.pages["/login"] = Page("Please sign in to continue.", "text/plain")
        for fault in (Page("Down", status=503), Page("", "text/plain"), redirect("/login")):
            web.pages["/port"] = fault
            assert outcomes(cli("corpus", "refresh", entry, status=1)) == ["failed"]
        cli("add", f"{web.url}/port", "--no-link", status=1)
        assert active(db) == [PIERS, FERRY]

        # A page that has moved is known by its text, and from then on by its new address.
        web.pages |= {"/port": redirect("/new"), "/new": Page(f"{PIERS} So?", "text/plain")}
        assert outcomes(cli("corpus", "refresh", entry)) == ["changed"]
        web.pages["/new"] = Page(LAMP, "text/plain")
        report = cli.graphql("mutation { refreshUrls { results { outcome } extract { retired } } }")
    assert report["refreshUrls"]["results"][1] == {"outcome": "CHANGED"}
    assert standing(db) == [(PIERS, "DOCUMENT_SUPERSEDED"), (LAMP, "ACTIVE"), (FERRY, "ACTIVE")]


def test_a_catalogues_record_is_refreshed_through_its_api(cli, db, monkeypatch):
    with Catalogues() as server:
        monkeypatch.setenv("CLAIMGRAPH_WIKIDATA_URL", f"{server.url}/w/api.php")
        server.entities = {"Q1": labelled("Q1", "Ardlow"), "Q100": item(P190=statement("Q1"))}
        cli("add", "https://www.wikidata.org/wiki/Q100", "--no-link")
        assert outcomes(cli("corpus", "refresh", "--urls", "--force")) == ["revisited"]

        server.entities["Q1"] = labelled("Q1", "Skerrow")
        assert outcomes(cli("corpus", "refresh", "--urls", "--force")) == ["changed"]
    assert active(db) == ["Harbour Town is twinned with Skerrow."]
