"""Retracting a source, keeping it out, and restoring it."""

from tests.corpus.support import FERRY, LAMP, PIERS, active, entry_of, latest, standing
from tests.support.surfaces import said

LIGHT, HEAVY = "The Velmark Penny weighs 2.4 g.", "The Velmark Penny weighs 3.1 g."


def contents(report, name):
    return [claim["content"] for claim in report[name]]


def test_the_dry_run_shows_all_that_then_falls(cli, db, notes):
    notes("a.md", f"{PIERS}\n\n{LIGHT}"), notes("b.md", f"{PIERS}\n\n{LAMP}")
    cli("add", notes.folder)
    premise = db("MATCH (p:Particle {content: $text}) RETURN p.id", text=LIGHT)
    cli.state(said(HEAVY, "Velmark Penny"), said("It is a small coin.", premises=premise))
    premise = db("MATCH (p:Particle {content: 'It is a small coin.'}) RETURN p.id")
    cli.state(said("It is easily lost.", premises=premise))
    entry, before, was = entry_of(cli, "a.md"), latest(db), standing(db)

    plan = cli("corpus", "retract", entry[:8], "--dry-run")
    assert "easily lost" in cli.run("corpus", "retract", entry, status=1).stdout
    assert (latest(db), standing(db)) == (before, was)
    assert contents(plan, "retracted") == [LIGHT]
    assert contents(plan, "inferences") == ["It is a small coin.", "It is easily lost."]
    assert (contents(plan, "released"), contents(plan, "surviving")) == ([HEAVY], [PIERS])
    (conflict,) = plan["conflicts_closed"]
    assert sorted(contents(conflict, "sides")) == [LIGHT, HEAVY]

    done = cli("corpus", "retract", entry, "--reason", "Forged.", "--yes")
    assert done == plan | {"dry_run": False}
    assert active(db) == [PIERS, LAMP, HEAVY]
    assert (LIGHT, "SOURCE_RETRACTED") in standing(db)
    (cited,) = cli("query", "piers")["hits"][0]["particle"]["provenance"]
    assert cited["entry"]["uri"].endswith("b.md")
    assert cli("events", "list")[0]["reason"] == "Forged."
    assert cli("corpus", "retract", entry, "--yes")["already_retracted"]

    now, then = (
        next(e for e in cli("corpus", "list", *view) if e["entry_id"] == entry)
        for view in ((), ("--as-of", before))
    )
    assert (bool(now["retracted_at"]), now["particle_count"]) == (True, 0)
    assert (then["retracted_at"], then["particle_count"]) == (None, 2)


def test_only_restoring_brings_a_retracted_source_back(cli, db, notes):
    cli("add", notes("a.md", PIERS))
    cli("deposit", notes("a.md", LAMP))
    entry = entry_of(cli, "a.md")
    retract = "mutation($id: ID!) { retractSource(id: $id) { retracted { content } } }"
    assert cli.graphql(retract, id=entry)["retractSource"]["retracted"] == [{"content": PIERS}]
    retracted = latest(db)

    notes("a.md", FERRY), notes("copy.md", LAMP), notes("old.md", PIERS)
    added = cli("add", notes.folder, "--force-refetch")["deposit"]["results"]
    assert [result["outcome"] for result in added] == ["skipped"] * 3
    assert "corpus restore" in added[0]["notes"][0]
    relabelled = cli("add", notes.folder, "--visibility", "team")["deposit"]
    assert relabelled["counts"]["skipped"] == 3
    cli("extract", "--all-pending"), cli("corpus", "refresh", entry, "--force")
    assert cli("reindex", "--entry-ids", entry)["skipped"]
    assert latest(db) == retracted

    # Another source may still say the same.
    cli("add", notes("b.md", f"---\nauthor: Port Office\n---\n{PIERS}"))
    restore = "mutation($id: ID!) { restoreSource(id: $id) { restored extract { stored } } }"
    restored = cli.graphql(restore, id=entry)["restoreSource"]
    assert restored == {"restored": True, "extract": {"stored": 1}}
    assert active(db) == [PIERS, LAMP]
    listing = """query($at: DateTime) {
      sources(view: {asOf: $at}) { totalCount nodes { id retractedAt mutability } } }"""
    now, then = (cli.graphql(listing, at=at)["sources"] for at in (None, retracted))
    assert [node["retractedAt"] for node in now["nodes"]] == [None, None]
    assert (then["totalCount"], bool(then["nodes"][0]["retractedAt"])) == (1, True)


def test_a_retracted_source_cannot_be_cited_by_an_assertion(cli, db):
    uri = said(PIERS)["source"]["uri"]
    cli.state(said(PIERS), said(FERRY, source={"uri": uri, "excerpt": "Four ferries."}))
    (sibling,) = cli("corpus", "retract", entry_of(cli, "source"), "--dry-run")["disclosures"]
    assert f"corpus retract {uri}" in sibling
    assert contents(cli("corpus", "retract", uri, "--yes"), "retracted") == [PIERS, FERRY]
    assert cli.error("corpus", "retract", f"{uri}s", "--yes")["code"] == "NOT_FOUND"

    report = cli.state(said(PIERS), said(LAMP, uri="https://example.org/other"), status=1)
    assert (report["stored"], report["errors"][0]["code"]) == (1, "NOT_ALLOWED")

    assert cli("corpus", "restore", uri)["disclosures"]
    assert cli.state(said(PIERS))["stored"] == 1
