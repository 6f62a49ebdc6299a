"""Inputs that have broken other products of this kind, each with the right result."""

import io
import json
import threading

import pypdfium2
import pytest

from tests.support.model_server import (
    claim,
    claims,
    cut_off,
    echo_sentences,
    rate_limited,
    refusal,
)
from tests.support.surfaces import said, start

EVERYTHING = "MATCH (n) RETURN count(n), sum(COUNT { (n)-->() })"
CLAIM = "(p:Particle {particle_type: 'CLAIM'})"
CONTENTS = f"MATCH {CLAIM} RETURN p.content ORDER BY p.content"
STATUSES = "MATCH (s:Snapshot) RETURN s.extraction_status"
both_providers = pytest.mark.parametrize("model", ["claude", "openai"], indirect=True)


def write_towns(notes, how_many):
    for number in range(how_many):
        notes(f"town {number}.md", f"Harbour Town has {number + 2} piers.")


def test_adding_a_folder_twice_adds_nothing_and_calls_no_model(cli, db, notes, model):
    write_towns(notes, 3)
    assert cli("add", notes.folder)["extract"]["stored"] == 3
    before, calls = db(EVERYTHING), len(model.calls)

    again = cli("add", notes.folder)

    assert again["deposit"]["counts"]["unchanged"] == 3
    assert (db(EVERYTHING), len(model.calls)) == (before, calls)


def test_sixteen_processes_at_once(cli, db, notes):
    same = notes("same.md", "The lighthouse at Skerry Point is 31 metres tall.")
    pairs = [("Alder Works", "Birch Foundry"), ("Birch Foundry", "Alder Works")]
    crossed = [
        notes(f"{n}.md", "[[{}]] sold {n} engines to [[{}]].".format(*pairs[n % 2], n=n + 2))
        for n in range(8)
    ]

    processes = [start("add", path) for path in [same] * 8 + crossed]
    outputs = [process.communicate() for process in processes]

    assert [process.returncode for process in processes] == [0] * 16, outputs
    assert db("MATCH (e:CorpusEntry) WHERE e.uri ENDS WITH 'same.md' RETURN count(e)") == [1]
    assert db("MATCH (p:Particle)-[:EXTRACTED_FROM]->() RETURN count(*)") == [9]
    assert db(
        """MATCH (p:Particle)-[:ABOUT]->(s) WHERE p.content CONTAINS 'engines'
        WITH s, count(p) AS claims RETURN s.canonical_name, claims ORDER BY s.canonical_name"""
    ) == [("Alder Works", 8), ("Birch Foundry", 8)]
    events = db("MATCH (e:Event) RETURN e.seq ORDER BY e.at")
    assert events == list(range(1, len(events) + 1))


def test_a_killed_worker_loses_nothing(cli, db, notes, model, monkeypatch):
    monkeypatch.setenv("CLAIMGRAPH_LLM_CONCURRENCY", "1")
    write_towns(notes, 5)
    cli("deposit", notes.folder)
    reached, killed = threading.Event(), threading.Event()

    def hang_on_the_second(call):
        if call.number == 2:
            reached.set()
            killed.wait(60)
        return echo_sentences(call)

    model.script = hang_on_the_second
    with start("extract", "--all-pending") as worker:
        assert reached.wait(60)
        worker.kill()
    killed.set()
    assert "IN_PROGRESS" in db(STATUSES)

    cli("extract", "--all-pending")

    assert db(STATUSES) == ["COMPLETE"] * 5
    assert db(f"MATCH {CLAIM} RETURN COUNT {{ (p)-[:EXTRACTED_FROM]->() }}") == [1] * 5


@both_providers
def test_a_reply_that_is_cut_off_is_retried_smaller(cli, db, notes, model):
    path = notes("a.md", "Harbour Town has two piers.\n\nHarbour Town has one lighthouse.")
    model.script = lambda call: cut_off() if call.number == 1 else echo_sentences(call)

    report = cli("add", path)["extract"]

    assert (report["stored"], report["usage"]["calls"]) == (2, 3)
    assert db(STATUSES) == ["COMPLETE"]


@pytest.mark.parametrize("reply", [cut_off, refusal])
def test_a_passage_that_never_succeeds_is_failed_and_can_be_retried(cli, db, notes, model, reply):
    path = notes("a.md", "Harbour Town has two piers.")
    model.script = lambda call: reply()

    report = cli("add", path, status=1)["extract"]

    assert (report["failed"], report["complete"], db(STATUSES)) == (1, 0, ["FAILED"])
    assert report["failures"][0]["source"] == "a.md"
    assert any("not yet fully extracted" in note for note in cli("query", "piers")["disclosures"])
    model.script = echo_sentences
    assert cli("extract", "--all-pending")["stored"] == 1


def test_one_invalid_claim_of_three_is_reported(cli, db, notes, model):
    text = ["Harbour Town has two piers.", "The piers are iron.", "The piers date from 1880."]
    model.script = lambda call: claims(claim(text[0]), claim(text[1], confidence=7), claim(text[2]))

    report = cli("add", notes("a.md", " ".join(text)))["extract"]

    assert (report["stored"], report["rejected"]) == (2, 1)
    assert report["rejections"][0]["content"] == text[1]


def test_a_claim_whose_quote_is_not_in_the_source_is_not_stored(cli, db, notes, model):
    model.script = lambda call: claims(
        claim("Harbour Town has two piers.", quote="Harbour  Town has two piers"),
        claim("Harbour Town has a zoo.", quote="The zoo opened in 1990."),
    )

    report = cli("add", notes("a.md", "Harbour Town has\n**two** piers."))["extract"]

    assert db(CONTENTS) == ["Harbour Town has two piers."]
    assert db("MATCH ()-[e:EXTRACTED_FROM]->() RETURN e.quote, e.extractor, e.model") == [
        ("Harbour Town has\n**two** piers", "general-extractor", report["model"])
    ]
    assert "quote is not in the source" in report["rejections"][0]["reason"]


@both_providers
def test_every_third_call_is_rate_limited(cli, db, notes, model, monkeypatch):
    monkeypatch.setenv("CLAIMGRAPH_LLM_CONCURRENCY", "1")
    write_towns(notes, 5)
    model.script = lambda call: rate_limited(1) if call.number % 3 == 0 else echo_sentences(call)

    report = cli("add", notes.folder)["extract"]

    assert (report["complete"], report["stored"]) == (5, 5)
    assert model.calls[3].at - model.calls[2].at >= 1
    assert report["usage"]["input_tokens"] > 0 < report["usage"]["output_tokens"]


@pytest.mark.parametrize("with_model", [False, True])
def test_the_only_fact_is_in_the_last_sentence(cli, notes, request, with_model):
    fact = "The lighthouse at Skerry Point is 31 metres tall."
    filler = "".join(f"Why ask question {number}? " for number in range(11_000))
    assert len(filler) > 250_000
    if with_model:
        request.getfixturevalue("model").script = lambda call: claims(
            *([claim(fact)] if fact in (call.passage or "") else [])
        )

    cli("add", notes("long.txt", filler + fact), "--yes")

    (hit,) = cli("query", "How tall is the lighthouse?")["hits"]
    assert (hit["particle"]["content"], hit["particle"]["provenance"][0]["start"]) == (
        fact,
        len(filler),
    )


def test_odd_properties_and_predicates_read_back_equal(cli, db):
    properties = {"a": {"b": [1, "two", None, {"c": 2.5}]}, "big": 2**70, "由": [], "": False}
    predicates = ["co-owner", "由...组成", "`]->(x) DETACH DELETE x //"]
    cli.state(said("Warm-up.", "Harbour Town"))
    kinds = (
        "CALL db.labels() YIELD label RETURN label UNION MATCH ()-[r]->() RETURN type(r) AS label"
    )
    before = db(kinds)

    for predicate in predicates:
        triple = {"predicate": predicate, "objectText": "x"}
        cli.state(said(predicate, "Harbour Town", properties=properties, triple=triple))

    listing = cli.graphql(
        "{ particles(first: 3) { nodes { id properties triple { predicate } } } }"
    )
    nodes = listing["particles"]["nodes"]
    assert [node["triple"]["predicate"] for node in nodes] == predicates[::-1]
    assert [node["properties"] for node in nodes] == [properties] * 3
    assert cli("particle", "show", nodes[0]["id"])["properties"] == properties
    assert set(db(kinds)) <= {*before, "Slot", "FILLS"}


def test_a_folder_of_files_as_people_really_save_them(cli, db, notes):
    def sentence(number):
        return f"Café Zürich’s terrace seats {number} guests for €5 each."

    blank, pdf = pypdfium2.PdfDocument.new(), io.BytesIO()
    blank.new_page(200, 200)
    blank.save(pdf)
    notes("utf16.txt", sentence(10).encode("utf-16"))
    notes("windows.txt", sentence(20).encode("cp1252"))
    notes("crlf.md", f"# Seats\r\n\r\n{sentence(30)}\r\n".encode())
    notes("nul.txt", f"{sentence(40)}\0\n")
    notes("front matter.md", f"---\ntitle: [unclosed\n---\n{sentence(50)}\n")
    notes("empty.md", "")
    notes("scan.pdf", pdf.getvalue())

    report = cli("add", notes.folder, status=1)

    results = {r["source"].rpartition("notes")[2][1:]: r for r in report["deposit"]["results"]}
    assert {name: result["outcome"] for name, result in results.items()} == {
        **dict.fromkeys(
            ["utf16.txt", "windows.txt", "crlf.md", "nul.txt", "front matter.md"], "added"
        ),
        "empty.md": "skipped",
        "scan.pdf": "failed",
    }
    assert "no text" in results["scan.pdf"]["notes"][0]
    assert "front matter" in results["front matter.md"]["notes"][0].lower()
    assert db(CONTENTS) == [sentence(number) for number in (10, 20, 30, 40, 50)]


def test_oversized_and_broken_items_are_stored_or_refused_alone(cli, db):
    long_url = "https://example.org/" + "x" * 9_000

    report = cli.state(
        said("A claim from a long address.", uri=long_url),
        said("A claim with a long name.", "名" * 3_000),
        said("A claim with half a pair \ud83d."),
        said("An ordinary claim."),
        status=1,
    )

    assert (report["stored"], [error["line"] for error in report["errors"]]) == (2, [2, 3])
    assert "500 characters" in report["errors"][0]["message"]
    assert "unicode" in report["errors"][1]["message"].lower()
    assert long_url in db("MATCH (e:CorpusEntry) RETURN e.uri")


def test_yesterday_is_the_day_before_the_source_without_a_model(cli, db, notes):
    cli("add", notes("a.md", "2019-06-12\n\nThe Skerry Point museum opened yesterday."))

    (content,) = db(CONTENTS)
    assert "2019-06-11" in content
    assert "yesterday" not in content


def test_a_model_is_given_the_date_of_the_source(cli, notes, model):
    cli("add", notes("a.md", "The museum opened yesterday."), "--date", "2019-06-12")

    assert "2019-06-12" in model.calls[0].data


def test_a_stream_of_assertions_can_be_replayed(cli, db, tmp_path):
    path = tmp_path / "claims.jsonl"
    lines = [json.dumps(said(f"Pier {n} is {n} metres long.", f"Pier {n % 7}")) for n in range(600)]
    path.write_bytes(b"\xef\xbb\xbf" + "\r\n\r\n".join(lines).encode())
    assert cli("assert", path)["stored"] == 600
    before = db(EVERYTHING)

    assert cli("assert", path)["unchanged"] == 600
    assert db(EVERYTHING) == before
    assert db("MATCH (s:Subject) RETURN count(s)") == [7]
