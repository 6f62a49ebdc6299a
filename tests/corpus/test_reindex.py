"""Extracting again, and finding triples afterwards."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain.documents import Chunk
from claimgraph.domain.reindexing import Quotation, succession
from claimgraph.domain.requoting import Echoes, Evidence, Trace
from tests.corpus.support import (
    FERRY,
    LAMP,
    PIERS,
    active,
    blob_files,
    entry_of,
    extractions,
    latest,
    standing,
)
from tests.ingest.test_extract import assert_quotes_are_in_their_sources, long_note
from tests.support.model_server import ModelServer, claim, claims, echo_sentences, refusal, text
from tests.support.surfaces import said

REWORDED = "There are two piers in Harbour Town."


@pytest.fixture
def set_model(monkeypatch):
    """Sets a model part of the way through a test."""
    with ModelServer() as server:

        def use(script, name="first"):
            server.script = script
            chosen = {"CLAIMGRAPH_LLM_MODEL": name, "CLAIMGRAPH_CONFLICT_JUDGE": "rules"}
            for variable, value in (server.env("openai") | chosen).items():
                monkeypatch.setenv(variable, value)
            return server

        yield use


def rewording(call):
    offered = {
        PIERS: claim(REWORDED, "has two piers", ["Harbour Town"]),
        LAMP: claim(LAMP, subjects=["Skerry Point"]),
    }
    return claims(*(each for words, each in offered.items() if words in (call.passage or "")))


def test_a_model_replaces_verbatim_claims_once_all_of_a_source_is_read(cli, db, notes, set_model):
    notes("a.md", long_note({"A": PIERS, "B": f"{LAMP} {FERRY}"})), notes("b.md", "| a | 1 |")
    cli("add", notes.folder)
    cli.state(said(FERRY, "Tern Line"))
    lamp = "MATCH (p:Particle {content: $text}) RETURN p.id"
    lamp_ids, (piers,), (ferry,) = (db(lamp, text=each) for each in (LAMP, PIERS, FERRY))
    cli("links", "add", piers, lamp_ids[0], "--type", "sequence-in")
    cli("particle", "tag", piers, "--tag", "port")
    stance = cli("links", "add", ferry, piers, "--type", "endorses")["relation"]
    assert stance["holder"] == "local:tester"
    stance = cli("links", "add", lamp_ids[0], piers, "--type", "disputes")["relation"]
    assert stance["holder"] == "Skerry Point"
    before = latest(db)
    assert cli("reindex")["entries"] == 0

    model = set_model(lambda call: refusal() if LAMP in call.passage else rewording(call))
    plan = json.loads(cli.run("reindex", "--dry-run", "--format", "json").stdout)
    assert [(s["why"], s["particles"]) for s in plan["snapshot_plans"]] == [
        ("verbatim", 3),
        ("verbatim", 0),
    ]
    assert (model.calls, latest(db)) == ([], before)

    assert "a.md" in cli.run("reindex", "--verbose", status=1).stderr
    assert active(db) == [PIERS, LAMP, FERRY, REWORDED]
    assert cli("reindex", "--no-failed")["entries"] == 0

    set_model(rewording).calls.clear()
    assert cli("reindex")["extract"]["superseded"] == 1
    assert not any(PIERS in passage for passage in extractions(model))
    assert (PIERS, "SUPERSEDED_BY_REINDEX") in standing(db)
    assert (active(db), db(lamp, text=LAMP)) == ([LAMP, FERRY, REWORDED], lamp_ids)
    assert db("MATCH (a)-[:SUPERSEDES]->(b) RETURN a.content, b.content") == [(REWORDED, PIERS)]
    assert db("MATCH ()-[e:EXTRACTED_FROM {extractor: 'verbatim'}]->() RETURN e") == []
    assert cli.found("piers", "--as-of", before)[0] == PIERS
    heir = cli("links", "list", db(lamp, text=REWORDED)[0])
    assert (heir["particle"]["tags"], len(heir["relations"])) == (["port"], 3)

    done = latest(db)
    assert (cli("reindex")["entries"], latest(db)) == (0, done)


def test_scopes_intersect_and_a_claim_that_is_passed_over_stays(
    cli, db, notes, set_model, monkeypatch, tmp_path
):
    set_model(echo_sentences, "first")
    cli("add", notes("a.md", f"{PIERS} {FERRY}"))
    set_model(echo_sentences, "first-mini")
    cli("add", notes("b.md", LAMP))
    both = ",".join(entry_of(cli, name)[:8] for name in ("a.md", "b.md"))
    (first,) = db("MATCH (p:Particle {content: $text}) RETURN p.provider_model", text=PIERS)
    set_model(rewording, "second")

    monkeypatch.setenv("CLAIMGRAPH_CONFIRM_CALLS", "0")
    before = latest(db)
    assert cli("reindex", "--source-type", "local_markdown", status=1)["entries"] == 2
    assert latest(db) == before
    report = cli("reindex", "--entry-ids", both, "--provider-model", first, "--yes")
    assert [each["source"] for each in report["skipped"]] == ["b.md"]
    assert (report["extract"]["superseded"], report["extract"]["kept"]) == (1, 1)
    assert active(db) == [LAMP, FERRY, REWORDED]
    assert cli("reindex", "--provider-model", first)["entries"] == 0
    assert "Held: LOCAL_MARKDOWN." in cli("reindex", "--source-type", "nope")["disclosures"][0]
    assert_quotes_are_in_their_sources(cli, db)

    db("MATCH ({content: $text})-[e:EXTRACTED_FROM]->() SET e.extractor_version = '0.9'", text=LAMP)
    planned = "mutation { reindex(dryRun: true) { snapshotPlans { why blobMissing } } }"
    next(path for path in blob_files(tmp_path) if path.read_text() == LAMP).unlink()
    assert cli.graphql(planned)["reindex"]["snapshotPlans"] == [
        {"why": "older extractor", "blobMissing": True}
    ]
    forced = cli("add", notes.folder / "b.md", "--force-refetch", "--yes")["extract"]
    assert (forced["usage"]["calls"], forced["retired"], cli("reindex")["entries"]) == (1, 0, 0)

    monkeypatch.setenv("CLAIMGRAPH_LLM_URL", "")
    assert len(cli("reindex", "--extractor-id", "general-extractor")["skipped"]) == 2


def test_rulings_and_a_models_claims_outlast_a_new_reading(cli, db, notes, set_model, monkeypatch):
    tall, short = "The Orla Tower is 330 m tall.", "The Orla Tower is 300 m tall."
    notes("a.md", tall), notes("b.md", f"{short} {PIERS} {LAMP} {FERRY}")
    cli("add", notes.folder)
    ids = dict(db("MATCH (p:Particle) RETURN p.content, p.id"))
    (conflict,) = db("MATCH (p:Particle {status: 'INCONSISTENCY'}) RETURN p.id")
    cli("review", conflict, "--prefer", ids[tall], "--yes")
    cli("particle", "retract", ids[FERRY], "--reason", "Wrong.", "--yes")
    cli.state(said("Ships can berth.", premises=[ids[PIERS]]))
    lit = "A lighthouse stands on Skerry Point."
    offered = (
        claim("The height of the Orla Tower is 300 m.", "is 300 m tall", ["Orla Tower"]),
        claim("Four ferries are run by Tern Line.", FERRY, ["Tern Line"]),
        claim(REWORDED, "has two piers", ["Harbour Town"]),
        claim(lit, "has one lighthouse", ["Skerry Point"]),
    )
    set_model(lambda call: claims(*offered))
    scope = ("reindex", "--entry-ids", entry_of(cli, "b.md"))

    assert cli(*scope, status=1)["inferences_at_risk"] == 1
    done = cli(*scope, "--yes")["extract"]
    assert (done["held_back"], done["superseded"], done["stale_inferences"]) == (2, 2, 1)
    assert active(db) == [lit, tall, REWORDED]

    monkeypatch.setenv("CLAIMGRAPH_LLM_URL", "")
    moved = "Gull Bay has one lighthouse."
    notes("b.md", f"{moved} {short} {PIERS} {FERRY}")
    assert "sentences are unchanged: 1." in cli.run("corpus", "refresh").stdout
    assert active(db) == [moved, tall, REWORDED]
    assert_quotes_are_in_their_sources(cli, db)

    fallen = cli("corpus", "retract", notes.folder / "a.md", "--yes")
    assert [each["content"] for each in fallen["restatable"]] == [short]
    assert f"reindex --entry-ids {scope[2][:8]}" in fallen["disclosures"][0]
    set_model(lambda call: claims(offered[0]))
    assert cli(*scope)["extract"]["stored"] == 1


@pytest.mark.parametrize(
    ("edited", "survives"),
    [
        ("New. The town\nhas two piers. So.", True),
        ("# Port\nThe town has two\npiers.", True),
        ("The bay has two piers. The town has two piers.", True),
        ("The bay has two piers.", False),
        ("The town has two piers no longer.", False),
    ],
)
def test_a_quote_survives_only_with_its_sentence(edited, survives):
    old, quote = "Old. The town has two piers. End.", "has two piers"
    at = old.index(quote)
    was = Evidence("p", "s", at, at + len(quote), quote, "hash", False, False, True)

    found = Echoes.of([Trace(was, old)], Chunk(0, edited)).found

    assert [start for _, (start, _) in found] == [edited.rindex("has two")] * survives


_SPANS = st.lists(st.tuples(st.integers(0, 40), st.integers(1, 15), st.booleans()), max_size=8)


@given(_SPANS, _SPANS)
def test_succession_pairs_exactly_the_quotes_that_share_a_character(old, new):
    old, new = (
        [Quotation("", f"{side}{n}", at, at + size, by) for n, (at, size, by) in enumerate(spans)]
        for side, spans in (("old", old), ("new", new))
    )
    found = succession(old, new)

    assert found.pairs == {
        (now.particle_id, was.particle_id)
        for was in old
        for now in new
        if set(range(was.start, was.end)) & set(range(now.start, now.end))
    }
    replaced = {was for _, was in found.pairs}
    assert found.kept == [was for was in old if was.by_model and was.particle_id not in replaced]


def test_structure_adds_triples_and_nothing_else(cli, db, set_model):
    cli.state(*(said(f"Pier {n} is {n + 10} m long.", f"Pier {n}") for n in range(43)), said("Hm."))
    stated = "MATCH (p:Particle) RETURN p.id, p.content, p.confidence, p.status ORDER BY p.id"
    was, before = db(stated), latest(db)
    assert cli.error("structure")["code"] == "MODEL_UNAVAILABLE"
    plan = cli("structure", "--dry-run", "--limit", 10)
    assert (plan["backlog"], plan["runs"], plan["coverage"]["without_subject"]) == (43, 5, 1)

    def answering(odd):
        def triple(row):
            length = {"predicate": "length", "object": "a length", "number": 1, "unit": "m"}
            return {"claim": row["claim"], "triple": odd.get(row["subject"], length)}

        return lambda call: text(json.dumps({"triples": [*map(triple, json.loads(call.data))]}))

    model = set_model(answering({"Pier 1": None, "Pier 2": {"predicate": ""}}))
    report = cli("structure", "--rate-limit-per-minute", 120, status=1)
    assert (report["structured"], report["skipped"], report["failed"]) == (41, 1, 1)
    assert len(model.calls) == 2

    set_model(answering({}))
    again = cli.graphql("mutation { structure { backlog coverage { withTriple } } }")["structure"]
    assert again == {"backlog": 1, "coverage": {"withTriple": 42}}
    width = {"predicate": "width", "object": "a width"}
    set_model(answering({"Pier 7": width}), "second")
    first = latest(db)
    anew = ("structure", "--structurizer-version", report["structurizer_version"])
    assert [cli(*anew)[name] for name in ("structured", "backlog")] == [2, 0]

    assert db(stated) == was
    (pier,) = db("MATCH (p:Particle) WHERE p.content STARTS WITH 'Pier 7 ' RETURN p.id")
    assert cli("particle", "show", pier)["triple"]["predicate"] == "width"
    assert cli("particle", "show", pier, "--as-of", first)["triple"]["predicate"] == "length"
    assert cli("particle", "show", pier, "--as-of", before)["triple"] is None
