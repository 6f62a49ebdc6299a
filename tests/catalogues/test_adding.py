import json

from tests.catalogues.replies import (
    coin,
    comment,
    fixture,
    gist,
    item,
    labelled,
    readme,
    repository,
    statement,
)
from tests.support.web_server import redirect

ACTIVE = "MATCH (p:Particle {status: 'ACTIVE'}) RETURN p.content"
PINNED = "MATCH (s:Subject)-[:IDENTIFIED_BY]->(:ExternalId {key: $key}) RETURN s.canonical_name"
EVIDENCE = "MATCH (p:Particle {content: $content})-[e:EXTRACTED_FROM]->() RETURN "
GIST = "https://gist.github.com/harbour/abc123"


def outcomes(report):
    return [result["outcome"] for result in report["deposit"]["results"]]


def test_the_standards_fixtures_need_no_model(cli, db, model, catalogues):
    names = (
        "wikidata-entity",
        "numista-coin",
        "numista-issuer",
        "numista-listing",
        "nomisma-concept",
    )
    report = cli("add", *(fixture(f"{name}-001") for name in names))
    assert outcomes(report) == ["added"] * 5
    assert (report["extract"]["usage"]["calls"], report["extract"]["rejected"]) == (0, 0)
    assert db(PINNED, key="numista:3022") == ["5 Pfennigs"]
    assert db(PINNED, key="wikidata:Q64") == db(PINNED, key="nomisma:berlin") == ["Berlin"]
    weight = "The 5 Pfennigs (German Democratic Republic, 1948–1950, N# 3022) weighs 1.1 g."
    assert sorted(db(EVIDENCE + "e.extractor, e.quote, p.object_number", content=weight)) == [
        (f"numista-{kind}-extractor", "weight: 1.1 g", 1.1)
        for kind in ("coin", "issuer", "listing")
    ]
    assert (
        cli.found("When was Douglas Adams born?")[0] == "Douglas Adams was born on 11 March 1952."
    )


def test_replies_are_found_in_a_folder_and_on_standard_input(cli, db, notes, catalogues):
    notes("coin.json", json.dumps(coin(1, "Danzig", 1923)))
    notes("package.json", '{"name": "tides"}')
    notes("torn.json", '{"name": ')
    assert outcomes(cli("add", notes.folder)) == ["added", "skipped", "skipped"]
    cli("add", "-", stdin=json.dumps(coin(2, "Saxony", 1862)))
    assert db("MATCH (e:CorpusEntry) RETURN e.source_type") == ["NUMISTA_API_COIN"] * 2
    described = db("MATCH (s:Subject {canonical_name: '5 Pfennigs'}) RETURN s.description")
    assert sorted(described) == ["Danzig, 1923, N# 1", "Saxony, 1862, N# 2"]


def test_an_item_is_followed_through_edits_and_a_redirect(cli, db, catalogues):
    url = "https://www.wikidata.org/wiki/Q100"
    catalogues.entities = {"Q100": item(P17=statement("Q7")), "Q7": labelled("Q7", "Westland")}
    assert outcomes(cli("add", url)) == ["added"]
    assert outcomes(cli("add", url)) == ["unchanged"]
    assert db(ACTIVE) == ["Harbour Town is in the country Westland."]
    assert db("MATCH (s:Snapshot) RETURN s.fetched, s.public") == [(True, False)]

    merged = item("Q200", P281=statement("1234"))
    catalogues.entities = {"Q100": merged | {"redirects": {"from": "Q100"}}, "Q200": merged}
    assert outcomes(cli("add", url)) == ["updated"]
    cli("add", "https://www.wikidata.org/wiki/Q200")
    assert db("MATCH (e:CorpusEntry) RETURN count(e)") == [1]
    assert db(ACTIVE) == ["The postal code of Harbour Town is 1234."]
    assert db("MATCH (s:Subject {canonical_name: 'Harbour Town'}) RETURN count(s)") == [1]
    assert db("MATCH ({canonical_name: 'Harbour Town'})-[:IDENTIFIED_BY]->(x) RETURN x.id") == [
        "Q200"
    ]


def test_a_renamed_repository_keeps_its_entry_and_subject(cli, db, catalogues):
    catalogues.answer("/repos/harbour/tides", repository())
    catalogues.answer("/repos/harbour/tides/readme", readme("The Severn has a large tidal range."))
    cli("add", "https://github.com/harbour/tides")
    assert "The Severn has a large tidal range." in db(ACTIVE)

    catalogues.answer("/repos/harbour/ebb", repository("harbour/ebb"))
    catalogues.pages["/repos/harbour/tides"] = redirect("/repos/harbour/ebb", 301)
    assert outcomes(cli("add", "https://github.com/harbour/ebb")) == ["updated"]
    assert outcomes(cli("add", "https://github.com/harbour/tides")) == ["unchanged"]
    assert db("MATCH (e:CorpusEntry) RETURN e.uri") == ["https://github.com/harbour/ebb"]
    about = db("MATCH (p)-[:ABOUT {role: 'subject'}]->(s) WHERE p.predicate <> '' RETURN s.id")
    assert len(set(about)) == 1
    assert all("harbour/ebb" in content for content in db(ACTIVE))


def test_each_comment_keeps_its_author_and_date(cli, db, catalogues):
    said = "The Bay of Fundy has the highest tides."
    catalogues.answer("/gists/abc123", gist(1))
    catalogues.answer("/gists/abc123/comments", [comment("pilot", said)])
    cli("add", GIST)
    evidence = "e.author_id, toString(date(e.published_at)), e.extractor, e.start, e.end"
    ((*source, start, end),) = db(EVIDENCE + evidence, content=said)
    assert source == ["github:pilot", "2024-02-03", "verbatim"]
    (entry_id,) = db("MATCH (e:CorpusEntry) RETURN e.id")
    assert cli.run("corpus", "cat", entry_id).stdout[start:end] == said


def test_only_new_prose_costs_a_model_call(cli, db, model, catalogues):
    comments = [comment("pilot", "The Bay of Fundy has the highest tides.")]
    catalogues.answer("/gists/abc123", gist(1))
    catalogues.answer("/gists/abc123/comments", comments)
    first = cli("add", GIST)["extract"]
    assert (first["estimate"]["usage"]["calls"], first["usage"]["calls"]) == (2, 2)

    comments.append(comment("keeper", "The Baltic Sea has almost no tides."))
    assert cli("add", GIST)["extract"]["usage"]["calls"] == 1
    by_model = "MATCH ()-[e:EXTRACTED_FROM]->() WHERE e.model <> '' RETURN e.extractor, e.author_id"
    assert set(db(by_model)) == {
        ("github-gist-extractor", f"github:{login}") for login in ("harbour", "pilot", "keeper")
    }
