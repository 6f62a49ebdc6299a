"""Merging exact duplicates loses nothing, and can be undone."""

from tests.support.surfaces import said

TEXT = "The harbour has a lighthouse."
EDGES = """MATCH (p:Particle)-[r]->(n) WHERE r.until IS NULL AND NOT n:Slot
RETURN p.id, p.status, p.retired_at, type(r), n.id, properties(r) ORDER BY p.id, type(r), n.id"""


def sources(cli, id_, *options):
    shown = cli("particle", "show", id_, *options)
    return sorted(cited["entry"]["uri"] for cited in shown["provenance"])


def test_a_merge_keeps_sources_and_subjects_and_is_undone_exactly(cli, db, state, now):
    (bare,) = state(said(TEXT, uri="a:bare"))
    (survivor,) = state(said(TEXT, "Harbour", "Pier", uri="a:first"))
    wider, premise, tagged, *_ = state(
        said(TEXT[:-1], "Harbour", "Lighthouse", uri="a:wider", confidence=0.9),
        said(TEXT, "Harbour", "Bay", uri="a:premise"),
        said(TEXT, "Harbour", "Cape", uri="a:tagged", tags=["sea"]),
        said(TEXT, "Harbour", visibility="team"),
        said(TEXT, "Harbour", validUntil="2999-01-01T00:00:00Z"),
        said("Paris lies in a valley.", ("Paris", "wikidata:Q90"), "Valley"),
        said("Paris lies in a valley.", ("Paris", "wikidata:Q830149"), "Valley"),
    )
    state(said("Ships can find the harbour.", premises=[premise]))
    edges, before = db(EDGES), now()

    plan = cli("links", "dedup", "--subject", "Lighthouse")
    (group,) = plan["groups"]
    assert (group["survivor_id"], group["copy_ids"]) == (survivor, [wider, bare])
    assert {each["id"] for each in group["skipped"]} == {premise, tagged}
    assert "An inference rests on it" in cli.run("links", "dedup").stdout
    assert cli.error("links", "dedup", "--apply")["code"] == "NOT_ALLOWED"
    assert (cli("links", "dedup"), now()) == (plan, before)

    merged, during = cli("links", "dedup", "--apply", "--yes"), now()
    shown = cli("particle", "show", survivor)
    assert [each["canonical_name"] for each in shown["subjects"]] == [
        "Harbour",
        "Pier",
        "Lighthouse",
    ]
    assert shown["effective_confidence"] == 0.9
    assert sources(cli, survivor) == ["a:bare", "a:first", "a:wider"]
    assert cli("particle", "show", wider)["status_reason"] == "DUPLICATE_MERGED"
    assert "links unmerge" in cli.error("links", "remove", survivor, wider)["hint"]
    assert cli("links", "dedup", "--apply", "--yes")["run_id"] is None
    event = merged["groups"][0]["event_id"]
    assert len(cli("links", "unmerge", event, "--dry-run")["restored"]) == 2
    assert cli.error("links", "unmerge", event)["code"] == "NOT_ALLOWED"
    assert now() == during

    undo = "mutation ($run: ID!) { unmergeDuplicateClaims(runId: $run) { restored { id } } }"
    undone = cli.graphql(undo, run=merged["run_id"][:8])["unmergeDuplicateClaims"]
    assert {each["id"] for each in undone["restored"]} == {wider, bare}
    assert db(EDGES) == edges
    after = now()

    cli.graphql("mutation { mergeDuplicateClaims { runId } }")
    assert cli("links", "unmerge", event, "--yes")["restored"] == []
    for instant, status in ((before, "ACTIVE"), (during, "SUPERSEDED"), (after, "ACTIVE")):
        then = ("--as-of", instant)
        shown, is_merged = cli("particle", "show", wider, *then), status == "SUPERSEDED"
        assert (shown["status"], bool(shown["retired_at"])) == (status, is_merged)
        assert len(sources(cli, survivor, *then)) == (3 if is_merged else 1)
        assert cli("links", "dedup", *then)["copies"] == (0 if is_merged else 2)
        assert len(cli("links", "list", wider, *then)["relations"]) == is_merged


def test_subjects_keep_the_claim_whichever_merge_is_undone_first(cli, db, state):
    (first,) = state(said(TEXT, "Harbour", uri="a:first"))
    (second,) = state(said(TEXT, "Haven", uri="a:second"))
    assert cli("links", "dedup")["groups"] == []
    cli("subjects", "merge", "Harbour", "Haven", "--force")
    cli("links", "dedup", "--apply", "--yes")
    about = "MATCH (p {status: 'ACTIVE'})-[:ABOUT]->(s) RETURN p.id, s.canonical_name"
    assert db(about) == [(first, "Haven")]

    cli("subjects", "unmerge", db("MATCH (s)-[:MERGED_INTO]->() RETURN s.id")[0])
    assert set(db(about)) == {(first, "Harbour"), (first, "Haven")}
    cli("subjects", "merge", "Harbour", "Haven", "--force")
    cli("links", "unmerge", "--since", "2020-01-01", "--yes")
    assert set(db(about)) == {(first, "Haven"), (second, "Haven")}


def test_the_survivor_follows_its_copys_source(cli, db, state, notes):
    text = "Harbour Town has a lighthouse."
    (survivor,) = state(said(text, "Port", uri="a:first"))
    cli("add", notes("a.md", f"# Harbour Town\n\n{text}\n"))
    cli("subjects", "merge", "Port", "Harbour Town", "--force")
    (group,) = cli("links", "dedup", "--apply", "--yes")["groups"]
    (copy,) = group["copy_ids"]

    cli("add", notes("a.md", f"---\ntags: [sea]\n---\n# Harbour Town\n\n{text}\n"))
    assert len(sources(cli, survivor)) == 2
    cli("links", "unmerge", group["event_id"], "--yes")
    assert sources(cli, survivor) == ["a:first"]
    (cited,) = cli("particle", "show", copy)["provenance"]
    assert (cited["quote"], cited["withdrawn_at"]) == (text, None)

    (group,) = cli("links", "dedup", "--apply", "--yes")["groups"]
    cli("add", notes("a.md", "# Harbour Town\n\nHarbour Town has two piers.\n"))
    assert sources(cli, survivor) == ["a:first"]
    (skipped,) = cli("links", "unmerge", group["event_id"], "--yes")["skipped"]
    assert "withdrawn" in skipped["why"]


def test_merges_of_merges_unwind_and_outlive_the_survivors_source(cli, state):
    (first,) = state(said(TEXT, "Port", uri="a:first"))
    (second,) = state(said(TEXT, "Haven", uri="a:second"))
    (third,) = state(said(TEXT, "Haven", "Pier", uri="a:third"))
    (inner,) = cli("links", "dedup", "--apply", "--yes")["groups"]
    cli("subjects", "merge", "Haven", "Port", "--force")
    cli("links", "dedup", "--apply", "--yes")
    assert len(sources(cli, first)) == 3
    (skipped,) = cli("links", "unmerge", inner["event_id"], "--yes")["skipped"]
    assert "Undo that merge first" in skipped["why"]

    undone = cli("links", "unmerge", "--since", "2020-01-01", "--yes")

    assert [each["id"] for each in undone["restored"]] == [second, third]
    assert [sources(cli, id_) for id_ in (first, second)] == [["a:first"], ["a:second"]]
    entry = cli("particle", "show", first)["provenance"][0]["entry"]["id"]
    run = cli("links", "dedup", "--apply", "--yes")["run_id"]
    cli("corpus", "retract", entry, "--reason", "Wrong.", "--yes")
    assert cli("links", "unmerge", "--run", run, "--yes")["restored"] == []
    assert (cli.found("lighthouse"), sources(cli, first)) == ([TEXT], ["a:second", "a:third"])
