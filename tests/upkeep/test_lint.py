"""Lint and quality, on stores that are damaged in every way that they look for."""

import json
import shutil

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from claimgraph.cli.markdown import escaped
from claimgraph.cli.terminal import one_line
from claimgraph.domain.lint import STOPS, count_sentences
from claimgraph.domain.lint_checks import CHECKS
from tests.support import model_server
from tests.support.surfaces import said

EXPIRED = "The lease on the [[Quay]] runs </script>\x1b[2J."
RAMBLING = "The quay is old. It has a crane. Gulls nest there."
TRIPLE = {"predicate": "colour", "objectText": "red"}


def found(report):
    """By type, the contents of the claims or the names of the subjects in its findings."""
    contents = {particle["id"]: particle["content"] for particle in report["particles"]}
    named = {}
    for each in report["findings"]:
        names = named.setdefault(each["finding_type"], set())
        names.update(contents[id_] for id_ in each["particle_ids"])
        names.update([each["details"]["subject"]] if each["subject_ids"] else ())
    return named


def test_every_structural_problem_is_found_and_only_three_are_fixed(
    cli, db, notes, id_of, now, old_post, tmp_path
):
    cli.state(
        said(EXPIRED, "Quay", validUntil="2020-01-01"),
        said(RAMBLING, "Quay"),
        said("Dr. J. R. Smith of Acme Inc. owns the quay.", "Quay", properties={"ex:size": 1}),
        said("Nobody knows.", properties={"size": 1, "ex:size": 2}),
        said("I slept badly.", properties={"extraction:subject_scope": "SELF"}),
        said("The buoy is red.", "Buoy", "Quay", triple=TRIPLE),
        said("The quay has a bell.", "Quay", uri="a:lost"),
        said("The quay has a lamp.", "Quay", uri="a:destroyed"),
        said("The quay has a gate.", "Quay"),
        said("Paris has piers.", ("Paris", "wikidata:Q90")),
        said("The Obol weighs 0.75 g.", "Obol", uri="a:1"),
        said("The Obol weighs 0.70 g.", "Obol", uri="a:2"),
        said("The ghost walks.", "Ghost"),
    )
    cli.state(said("So it is shut.", "Quay", premises=[id_of("The quay has a gate.")]))
    cli.state(said("So nobody comes.", "Quay", premises=[id_of("So it is shut.")]))
    cli.state(said("So rent is due.", "Quay", premises=[id_of(EXPIRED)]))
    cli("subjects", "delete", "Buoy", "--force", "--yes")
    cli("particle", "retract", id_of("The ghost walks."), "--reason", "No.", "--yes")
    cli("deposit", notes("later.md", "Harbour Town has two piers."))
    # What only another writer, or a lost disk, can bring about.
    db("MATCH (entry:CorpusEntry {uri: 'a:lost'}) DETACH DELETE entry")
    db("MATCH (s:Snapshot)-->(:CorpusEntry {uri: 'a:destroyed'}) DETACH DELETE s")
    db("MATCH (p:Particle {content: 'Paris has piers.'}) SET p.schema_version = '2.0.0'")
    db(
        """MATCH (p:Particle {content: 'The quay has a gate.'})
        SET p.status = 'RETRACTED', p.believed_until = p.believed_from"""
    )
    shutil.rmtree(tmp_path / "home/stores/default/blobs")
    before, events = now(), cli("events", "list")

    report = cli("lint")

    assert found(report) == {
        "RETRACTION_CASCADE": {"So it is shut.", "So nobody comes."},
        "PHANTOM_SUBJECT": {"Ghost"},
        "LOW_COVERAGE_SUBJECT": {"Paris"},
        "EXTRACTION_QUALITY_REPORT": set(),
        "CORPUS_LINK_INTEGRITY": {"The quay has a bell.", "The quay has a lamp."},
        "STALENESS": {EXPIRED},
        "PENDING_EXTRACTION": set(),
        "SCHEMA_VERSION_AUDIT": set(),
        "SCHEMA_VERSION_MISMATCH": {"Paris has piers."},
        "ORPHAN": {"The quay has a lamp."},
        "NO_SUBJECT": {"Nobody knows."},
        "COMPOUND_ASSERTION": {RAMBLING},
        "STRUCTURED_CLAIM_SUBJECT_MISMATCH": {"The buoy is red."},
        "BARE_PROPERTIES_KEY": {"Nobody knows."},
        "CONTRADICTION": {"The Obol weighs 0.75 g.", "The Obol weighs 0.70 g."},
        "RECENCY_DECAY": {old_post},
        "UNVERIFIED_SOURCE": {old_post},
    }
    by_check = report["summary"]["by_check"]
    assert list(by_check) == list(CHECKS)
    assert (by_check["L-STR-01"], by_check["L-SEM-02"]) == (2, "not checked")
    assert sum(report["summary"]["by_severity"].values()) == len(report["findings"])
    capped = cli("lint", "--limit", 1)
    assert capped["summary"] == report["summary"]
    assert len(capped["findings"]) == len(found(report))
    assert "at most 1 of each type" in capped["disclosures"][-1]

    assert set(found(cli("lint", "--subject", "Paris"))) == {
        "LOW_COVERAGE_SUBJECT",
        "EXTRACTION_QUALITY_REPORT",
        "SCHEMA_VERSION_AUDIT",
        "SCHEMA_VERSION_MISMATCH",
    }
    (entry,) = db("MATCH (entry:CorpusEntry {source_type: 'GITHUB_PAGES'}) RETURN entry.id")
    scoped = cli("lint", "--entry", entry[:8], "--fix")
    assert (scoped["claims_examined"], scoped["fixes"]["staled"]) == (1, {})
    assert cli.error("lint", "--subject", "Parsi")["code"] == "NOT_FOUND"
    cli.run("lint", "--fix", "--as-of", before, status=2)
    assert "\x1b" not in cli.run("lint").stdout
    markdown = cli.run("lint", "--format", "markdown").stdout
    assert "> [!particle] `p-" in markdown
    assert r"\[\[Quay\]\] runs \</script\>" in markdown
    assert cli("events", "list") == events

    fixed = cli("lint", "--fix")

    assert fixed["fixes"]["staled"] == {
        "RETRACTED_DEPENDENCY": 2,
        "CORPUS_ENTRY_MISSING": 2,
        "VALIDITY_EXPIRED": 1,
    }
    assert fixed["fixes"]["cascaded"] == 1
    assert sum(each["fixed"] for each in fixed["findings"]) == 5
    assert cli("particle", "show", id_of(old_post))["status"] == "ACTIVE"
    assert cli("lint", "--as-of", before)["findings"] == report["findings"]
    again = cli.graphql(
        "mutation { fixLint { fixes { staled { count } } checks { id count } "
        "findings { findingType particles { content } } } }"
    )["fixLint"]
    assert again["fixes"] == {"staled": []}
    counts = {check["id"]: check["count"] for check in again["checks"]}
    assert (counts["L-STR-05"], counts["L-STR-09"], counts["L-SEM-03"]) == (0, 1, None)
    assert {"findingType": "NO_SUBJECT", "particles": [{"content": "Nobody knows."}]} in again[
        "findings"
    ]
    assert db("MATCH (event:Event {type: 'LINT_FIXED'}) RETURN count(event)") == [1]


def test_the_semantic_checks(cli, db, request):
    open_to = (
        "The Mint welcomes tourists on weekdays.",
        "The Mint turns tourists away on weekdays.",
    )
    two = ("The kiln is hot. Its door is of iron.", "The oven is large. That is, it is big.")
    cli.state(
        *(said(text, "Mint", uri=f"a:{place}") for place, text in enumerate(open_to)),
        *(said(text, "Bakery") for text in two),
        said("Mercury orbits the Sun in 88 days.", ("Mercury", "wikidata:Q15869")),
        said("Venus orbits the Sun in 225 days.", ("Venus", "wikidata:Q313")),
        said("Mars is red.", ("Mars", "wikidata:Q111")),
    )
    db(
        """MATCH (subject)-[pin:IDENTIFIED_BY]->(external) WHERE $about[external.id] IS NOT NULL
        CREATE (subject)-[:DESCRIBED_BY {
          since: pin.since, visibility: 'shared', description: $about[external.id]
        }]->(external)""",
        about={"Q15869": "British singer and songwriter", "Q313": "second planet from the Sun"},
    )

    keyless = cli("lint", "--semantic")
    assert found(keyless)["GRANULARITY_VIOLATION_CANDIDATE"] == set(two)
    assert found(keyless)["WIKIDATA_LINK_MISMATCH"] == {
        "Mercury",
        "Mercury orbits the Sun in 88 days.",
    }
    assert keyless["summary"]["by_check"]["L-SEM-01"] == 0
    for caveat in ("No model is set", "size alone: 2", "no description is stored: 1"):
        assert caveat in " ".join(keyless["disclosures"])

    def script(call):
        rows = json.loads(call.data)
        if "compound" in call.schema["properties"]:
            reply = {"compound": [row["number"] for row in rows if "kiln" in row["claim"]]}
        else:
            verdict = {True: "CONTRADICTION", False: "DISTINCT"}
            reply = {
                "verdicts": [
                    {"pair": row["pair"], "verdict": verdict["tourists" in str(row)]}
                    for row in rows
                ]
            }
        return model_server.text(json.dumps(reply))

    request.getfixturevalue("model").script = script
    judged = found(cli("lint", "--semantic"))
    assert judged["GRANULARITY_VIOLATION_CANDIDATE"] == {two[0]}
    assert judged["CONTRADICTION_CANDIDATE"] == set(open_to)
    assert cli("quality")["open_conflicts"] == 0
    (card,) = cli("curate", "--semantic", "--kind", "conflict")["cards"]
    assert cli("curate", "apply", "review", card["key"])["command"].endswith("--semantic --fix")
    opened = found(cli("lint", "--semantic", "--fix"))
    assert opened["CONTRADICTION"] == set(open_to)
    assert "CONTRADICTION_CANDIDATE" not in opened


def test_unchecked_claims_are_not_shown_as_free_of_conflicts(cli, db):
    assert cli("lint")["findings"] == []
    cli.state(said("The quay has a bell.", "Quay"))
    db("MATCH (claim:Particle) SET claim.conflicts_checked = false")

    assert cli("lint")["summary"]["by_check"]["L-SEM-01"] == "not checked"
    assert cli("quality")["unchecked"] == 1
    assert cli("lint", "--fix")["summary"]["by_check"]["L-SEM-01"] == 0


def test_quality_counts_what_is_in_view(cli, id_of, now, old_post):
    cli.state(
        said("The buoy is red.", "Buoy", triple=TRIPLE, confidence=0.7, uri="a:1"),
        said("The buoy has a red coat.", "Buoy", confidence=0.5, uri="a:2"),
        said("Nobody knows.", confidence=0.9),
    )
    cli("links", "add", id_of("The buoy is red."), id_of("The buoy has a red coat."))
    before, report = now(), cli("quality")
    cli("particle", "retract", id_of("The buoy is red."), "--reason", "No.", "--yes")

    coverage = [report[name] for name in ("believed", "with_subject", "with_triple", "with_quote")]
    assert coverage == [4, 3, 1, 1]
    assert [(s["name"], s["claims"]) for s in report["by_extractor"]] == [
        (None, 3),
        ("verbatim", 1),
    ]
    assert report["by_extractor"][0]["mean_confidence"] == pytest.approx(0.7)
    effective = {band["low"]: band["effective"] for band in report["confidence"]}
    assert (effective[0.5], effective[0.7], effective[0.9], sum(effective.values())) == (1, 1, 1, 4)
    (group,) = report["groups"]
    assert group["merged_confidence"] == pytest.approx(1 - 0.3 * 0.5)
    assert cli("quality", "--as-of", before) | {"disclosures": []} == report
    assert "verbatim" in cli.run("quality").stdout
    assert cli.graphql("{ quality { groupCount byStatus { status reason claims } } }")[
        "quality"
    ] == {
        "groupCount": 0,
        "byStatus": [
            {"status": "ACTIVE", "reason": None, "claims": 3},
            {"status": "RETRACTED", "reason": "EXPLICIT_RETRACTION", "claims": 1},
        ],
    }


@given(st.text("ab1 \n\\`*_[]()<>|&#~!-+.=:;", min_size=1).filter(str.strip))
@example("1. a")
@example("11)")
def test_escaped_text_renders_as_itself(text):
    opening, inline, _ = MarkdownIt("js-default", {"html": True}).parse(escaped(text))
    assert opening.type == "paragraph_open"
    assert [(each.type, each.content) for each in inline.children] == [("text", one_line(text))]


@given(st.lists(st.sampled_from(["It rains.", "Why?", "He said “Go.”", "雨です。"]), min_size=1))
def test_splitting_on_stops_never_undercounts_sentences(sentences):
    text = " ".join(sentences)
    assert 1 + sum(map(text.count, STOPS)) >= count_sentences(text) >= 1
