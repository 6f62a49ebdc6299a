"""Extraction over time: repeats, edits, costs and several workers."""

from tests.support.model_server import claim, claims, http_error, refusal
from tests.support.shared import REPOSITORY, shared_path
from tests.support.surfaces import start

PIERS = "Harbour Town has two piers."
LAMP = "Skerry Point has one lighthouse."
STANDING = "MATCH (p:Particle) RETURN p.content, p.status ORDER BY p.content, p.asserted_at"


def assert_quotes_are_in_their_sources(cli, db):
    cited = db(
        """MATCH ()-[e:EXTRACTED_FROM]->(s)
        RETURN s.id, collect([e.start, e.end, e.quote])"""
    )
    assert cited
    for snapshot_id, quotes in cited:
        text = cli("corpus", "cat", snapshot_id)["text"]
        assert [text[start:end] for start, end, _ in quotes] == [quote for *_, quote in quotes]


def long_note(sections):
    return "".join(
        f"# Part {name}\n\n{fact}\n\n" + f"Why ask about part {name}? " * 180 + "\n\n"
        for name, fact in sections.items()
    )


def test_the_examples_show_corroboration_and_namesakes(cli, db):
    report = cli("add", REPOSITORY / "examples" / "notes")

    best = report["learned"]["top_claims"][0]
    assert best["content"] == "The Peace dollar replaced the Morgan dollar in 1921."
    assert len({cited["entry"]["id"] for cited in best["provenance"]}) == 3
    namesakes = cli("subjects", "search", "mercury")
    assert sorted(s["external_ids"][0]["id"] for s in namesakes) == ["Q308", "Q925"]
    assert cli.error("subjects", "show", "Mercury")["code"] == "AMBIGUOUS"
    weights = cli.found("How much does the Morgan dollar weigh?", "--top-k", 2)
    assert sorted(weight.split()[-2] for weight in weights) == ["26.73", "27.2"]
    assert_quotes_are_in_their_sources(cli, db)
    assert "Try next" in cli.run("add", REPOSITORY / "examples" / "notes").stdout


def test_a_real_vault_and_real_pdfs(cli, db):
    vault, pdfs = shared_path("data/vault-obsidian-tasks/vault"), shared_path("data/pdfs")

    report = cli("add", vault, *sorted(pdfs.glob("*.pdf")))

    assert report["extract"]["complete"] == 120
    assert any("recurr" in found.lower() for found in cli.found("repeating tasks", "--top-k", 5))
    assert_quotes_are_in_their_sources(cli, db)


def test_a_repeat_is_more_evidence_and_outlives_either_source(cli, db, notes):
    first, second = notes("a.md", PIERS), notes("b.md", f"{LAMP}\n\nHarbour  Town has two piers")
    report = cli("add", notes.folder)["extract"]
    assert (report["stored"], report["folded"]) == (2, 1)

    first.write_text("")
    assert cli("add", notes.folder)["extract"]["retired"] == 0
    particle = cli("query", "piers")["hits"][0]["particle"]
    assert [cited["entry"]["uri"] for cited in particle["provenance"]] == [second.as_uri()]

    second.write_text(LAMP)
    assert cli("add", notes.folder)["extract"]["retired"] == 1
    assert db(STANDING) == [(PIERS, "PROVENANCE_STALE"), (LAMP, "ACTIVE")]
    (last,) = cli("particle", "show", particle["id"])["provenance"]
    assert last["withdrawn_at"]


def test_an_edit_costs_only_the_passages_that_changed(cli, db, notes, model):
    sections = {name: f"Pier {name} is made of iron." for name in "ABCDEF"}
    cli("add", notes("piers.md", long_note(sections)))
    before, first_run = cli("events", "list")[0]["at"], len(model.calls)

    sections["A"] = "Pier A is made of reinforced concrete."
    report = cli("add", notes("piers.md", long_note(sections)))["extract"]

    assert len(model.calls) - first_run == report["estimate"]["usage"]["calls"] < first_run / 2
    assert (report["stored"], report["retired"]) == (1, 1)
    assert cli.found("What is Pier A made of?")[0] == sections["A"]
    assert cli.found("What is Pier A made of?", "--as-of", before)[0] == "Pier A is made of iron."
    assert db("MATCH ()-[:EXTRACTED_FROM]->(s) RETURN count(DISTINCT s)") == [1]
    assert_quotes_are_in_their_sources(cli, db)


def test_going_back_to_an_earlier_version_brings_its_claims_back(cli, db, notes):
    for text in (PIERS, LAMP, PIERS):
        cli("add", notes("a.md", text))

    assert db(STANDING) == [
        (PIERS, "PROVENANCE_STALE"),
        (PIERS, "ACTIVE"),
        (LAMP, "PROVENANCE_STALE"),
    ]


def test_a_copy_keeps_its_claims_when_the_original_is_edited(cli, notes):
    notes("b.md", PIERS), notes("c.md", PIERS)
    cli("add", notes.folder)
    notes("a.md", PIERS), notes("b.md", LAMP)

    cli("add", notes.folder)

    assert sorted(cli.found("piers and lighthouses")) == [PIERS, LAMP]


def test_only_the_latest_version_is_extracted(cli, db, notes):
    cli("deposit", notes("a.md", PIERS))
    cli("deposit", notes("a.md", LAMP))

    cli("extract", "--all-pending")

    assert db(STANDING) == [(LAMP, "ACTIVE")]


def test_a_failed_refresh_retires_nothing(cli, db, notes, model):
    cli("add", notes("a.md", PIERS))
    model.script = lambda call: refusal()

    cli("add", notes("a.md", LAMP), status=1)

    assert db(STANDING) == [(PIERS, "ACTIVE")]


def test_an_edit_does_not_undo_a_retraction(cli, db, notes):
    particle = cli("add", notes("a.md", PIERS))["learned"]["top_claims"][0]
    cli("particle", "retract", particle["id"], "--reason", "Miscounted.", "--yes")

    cli("add", notes("a.md", f"{PIERS} {LAMP}"))

    assert db(STANDING) == [(PIERS, "RETRACTED"), (LAMP, "ACTIVE")]


def test_a_costly_run_waits_for_consent(cli, db, notes, model, monkeypatch):
    monkeypatch.setenv("CLAIMGRAPH_CONFIRM_CALLS", "1")
    monkeypatch.setenv("CLAIMGRAPH_LLM_INPUT_PRICE", "3")
    monkeypatch.setenv("CLAIMGRAPH_LLM_OUTPUT_PRICE", "15")
    notes("a.md", PIERS), notes("b.md", LAMP)

    refused = cli.run("add", notes.folder, status=1)
    estimate = cli("extract", "--all-pending", "--estimate")["estimate"]

    assert "--yes" in refused.stderr
    assert model.url.removeprefix("http://") in refused.stderr
    assert (model.calls, estimate["usage"]["calls"]) == ([], 2)
    assert estimate["dollars"] > 0
    assert cli("extract", "--all-pending", "--yes")["usage"]["calls"] == len(model.calls) == 2


def test_a_bad_key_stops_the_run_and_leaves_sources_pending(cli, db, notes, model):
    model.script = lambda call: http_error(401)

    report = cli("add", notes("a.md", PIERS), status=1)["extract"]

    assert report["stopped"]
    assert db("MATCH (s:Snapshot) RETURN s.extraction_status, s.lease_owner") == [("PENDING", None)]


def test_workers_share_the_work_and_repeat_none(cli, db, notes, model):
    for number in range(70):
        notes(f"{number}.md", f"Harbour Town has {number + 2} piers.")
    cli("deposit", notes.folder)

    workers = [start("extract", "--all-pending", "--yes") for _ in range(3)]
    outputs = [worker.communicate() for worker in workers]

    assert [worker.returncode for worker in workers] == [0, 0, 0], outputs
    assert sum(call.passage is not None for call in model.calls) == 70
    assert (
        db("MATCH (:Particle)-[:EXTRACTED_FROM]->(s) RETURN s.extraction_status")
        == ["COMPLETE"] * 70
    )


def test_the_expired_lease_of_another_machine_is_taken_over(cli, db, notes):
    cli("deposit", notes("a.md", PIERS))
    db(
        """MATCH (s:Snapshot) SET s.extraction_status = 'IN_PROGRESS',
        s.lease_owner = 'elsewhere 1 0 x', s.lease_until = datetime() + duration('PT2S')"""
    )

    result = cli.run("extract", "--all-pending")

    assert "1 stored" in result.stdout


def test_a_repeat_folds_though_its_notes_list_other_subjects_but_not_for_a_namesake(
    cli, db, notes, model
):
    sentence = "Mercury was studied by NASA."
    for name, pin in (("a", "Q308"), ("b", "Q308"), ("c", "Q925")):
        notes(f"{name}.md", f"---\ntitle: Mercury\nwikidata: {pin}\n---\n{sentence}\n\n{name}?")
    model.script = lambda call: claims(
        claim(
            sentence, subjects=["Mercury", "NASA", *(["Mariner"] if "b?" in call.passage else [])]
        )
    )

    cli("add", notes.folder)

    assert db(
        """MATCH (p:Particle)
        RETURN COUNT { (p)-[:EXTRACTED_FROM]->() } AS sources, COUNT { (p)-[:ABOUT]->() }
        ORDER BY sources"""
    ) == [(1, 2), (2, 3)]


def test_a_misquote_does_not_retire_a_claim_that_the_source_still_makes(cli, db, notes, model):
    cli("add", notes("a.md", PIERS))
    model.script = lambda call: claims(claim(PIERS, quote="It has a couple of piers."))

    report = cli("add", notes("a.md", f"\U0001f6a2 Ahoy! {PIERS}"))["extract"]

    assert (report["rejected"], report["retired"]) == (1, 0)
    assert_quotes_are_in_their_sources(cli, db)


def test_a_retraction_follows_its_text_into_another_file(cli, db, notes):
    particle = cli("add", notes("today.md", PIERS))["learned"]["top_claims"][0]
    cli("particle", "retract", particle["id"], "--reason", "Miscounted.", "--yes")
    notes("older.md", PIERS), notes("today.md", LAMP)

    cli("add", notes.folder)

    assert db(STANDING) == [(PIERS, "RETRACTED"), (LAMP, "ACTIVE")]
