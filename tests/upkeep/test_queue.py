"""The curation queue, and what each gesture does."""

import json
import shlex
from datetime import timedelta
from functools import partial

from claimgraph.domain import times
from claimgraph.domain.cards import CardKind
from claimgraph.platform.queue import ranking
from tests.support.surfaces import said


def cards(cli, *options):
    """By kind. The tests have one of each."""
    listed = cli("curate", "--limit", 100, *options)["cards"]
    assert len({card["kind"] for card in listed}) == len(listed), listed
    return {card["kind"]: card for card in listed}


def test_each_kind_is_carded_and_each_gesture_deals_with_its_card(
    cli, db, notes, id_of, now, old_post, monkeypatch
):
    cli.state(
        said("The Obol weighs 0.75 g.", "Obol", uri="a:1"),
        said("The Obol weighs 0.70 g.", "Obol", uri="a:2"),
        said("The lease runs.", "Quay", validUntil="2020-01-01"),
        said("The quay has a bell.", "Quay", uri="a:lost"),
        said("The quay is safe.", "Quay"),
        said("An inspector doubts the safety report.", "Inspector"),
        said("Gulls nest there."),
        said("Acme acquired Widget in a cash deal.", "Widget"),
        said("Acme has acquired Widget in a cash deal.", "Widget"),
        said("Orla Venn paints harbours.", "Orla Venn"),
        said("Orla T. Venn paints harbour scenes in oil.", "Orla T. Venn"),
    )
    doubt = ("links", "add", "--type", "DISPUTES", id_of("An inspector doubts the safety report."))
    cli(*doubt, id_of("The quay is safe."))
    cli("deposit", notes("later.md", "Harbour Town has two piers."))
    db("MATCH (s:Snapshot {extraction_status: 'PENDING'}) SET s.extraction_status = 'FAILED'")
    db("MATCH (entry:CorpusEntry {uri: 'a:lost'}) DETACH DELETE entry")
    before, queue = now(), cards(cli, "--refresh", "--no-snapshot")

    def apply(gesture, kind, *options, **more):
        return cli("curate", "apply", gesture, queue[kind]["key"], *options, **more)

    assert set(queue) == set(CardKind) - {CardKind.STALE_DEPENDENCY}
    assert (next(iter(queue)), list(queue)[-1]) == ("conflict", "no-subject")
    assert queue["decayed"]["particles"][0]["content"] == old_post
    first = cli("curate", "--limit", 2)
    assert (first["count"], first["total"]) == (2, 9)
    assert queue["expired"]["key"] in cli.run("curate", "--kind", "EXPIRED").stdout
    with monkeypatch.context() as patch:
        patch.setattr(ranking, "SMALL_STORE", 5)
        assert cli("curate")["by_kind"]["duplicate-pair"] == "not checked"
        assert cli("curate", "--kind", "duplicate-pair")["total"] == 1

    assert apply("merge", "expired", status=1)["error"]["code"] == "NOT_ALLOWED"
    assert apply("retract", "expired", status=1)["error"]["code"] == "NOT_ALLOWED"
    assert apply("assign-subject", "no-subject", status=2)["error"]["code"] == "INVALID_INPUT"
    misspelt = apply("assign-subject", "no-subject", "--subject", "Qauy", status=1)
    assert misspelt["error"]["code"] == "NOT_FOUND"
    an_id = apply("assign-subject", "no-subject", "--subject", "wikidata:Q7", "--create", status=1)
    assert "subjects pin" in an_id["error"]["hint"]
    assert cli.error("curate", "--kind", "nope", status=2)["message"].startswith("--kind: ")
    assert cli.error("curate", "apply", "dismiss", "expired-zzz")["code"] == "NOT_FOUND"
    advised = [apply("review", "conflict"), apply("edit", "broken-provenance")]
    advised += [apply("reindex", "failed-snapshot")]
    assert cards(cli) == queue

    assert apply("retract", "expired", "--yes")["event_id"]
    assert apply("retract", "expired", "--yes")["event_id"] is None
    assert apply("affirm", "decayed", "--reason", "Still so.")["event_id"]
    assert apply("affirm", "decayed")["event_id"] is None
    apply("dismiss", "contested")
    apply("snooze", "conflict", "--days", 3)
    apply("merge", "duplicate-pair")
    apply("merge", "duplicate-subjects")
    assigned = apply("assign-subject", "no-subject", "--subject", "Cliff", "--create")
    assert apply("assign-subject", "no-subject", "--subject", "Cliff")["event_id"] is None
    other = apply("assign-subject", "no-subject", "--subject", "Orla Venn", status=1)
    assert "filed under Cliff" in other["error"]["message"]

    assert set(cards(cli)) == {"broken-provenance", "failed-snapshot"}
    handled = {kind: card["handled"] for kind, card in cards(cli, "--handled").items()}
    assert handled == {"conflict": "snooze", "contested": "dismiss", "decayed": "affirm"}
    assert cards(cli, "--as-of", before).keys() == queue.keys()
    assert db("MATCH (event:Event {type: 'CARD_CURATED'}) RETURN count(event)") == [7]
    assert db("MATCH ()-[link:CO_EVIDENTIAL]->() RETURN link.created_by") == ["HUMAN_REVIEW"]
    assert cli("particle", "show", id_of("The lease runs."))["status"] == "RETRACTED"
    assert cli("subjects", "show", "Orla Venn")["particle_count"] == 2
    assert cli("subjects", "show", "Cliff")["particles"][0]["content"] == "Gulls nest there."

    for done in advised:
        cli(*shlex.split(done["command"])[1:], "--yes")
    cli(*shlex.split(assigned["summary"][-1].partition("claimgraph")[2]))
    apply("snooze", "no-subject", "--days", 0)
    cli.state(said("A diver doubts it too.", "Diver"))
    cli(*doubt[:-1], id_of("A diver doubts it too."), id_of("The quay is safe."))
    assert set(cards(cli)) == {"contested", "no-subject"}


def test_graphql_lists_and_acts(cli):
    cli.state(said("Gulls nest there.", confidence=0.2), said("Terns fish.", confidence=0.9))
    cli.state(said("It is high.", "Cliff"), said("It is secret.", "Cove", visibility="team"))
    listing = "{ curationQueue { total cards { key kind gestures particles { content } } } }"
    mutation = """mutation ($key: String!, $subject: String) {
      applyGesture(input: {gesture: ASSIGN_SUBJECT, key: $key, subject: $subject}) { eventId }
    }"""

    surer, _ = cli.graphql(listing)["curationQueue"]["cards"]
    assert (surer["kind"], surer["particles"]) == ("NO_SUBJECT", [{"content": "Terns fish."}])
    refused = cli.graphql(mutation, status=1, key=surer["key"], subject="Cove")
    assert refused["errors"][0]["extensions"]["code"] == "NOT_ALLOWED"
    assert cli.graphql(mutation, key=surer["key"][:-3], subject="Cliff")["applyGesture"]["eventId"]
    assert cli.graphql(listing)["curationQueue"]["total"] == 1


def test_a_snoozed_card_comes_back(cli, monkeypatch):
    cli.state(said("Gulls nest there."))
    cli("curate", "apply", "snooze", cards(cli)["no-subject"]["key"], "--days", 2)
    present = times.now()

    for days, waiting in ((1, 0), (3, 1)):
        monkeypatch.setattr(times, "now", partial(present.__add__, timedelta(days)))
        assert cli("curate")["total"] == waiting


def test_a_claim_on_which_lenses_differ_is_contested(cli, notes):
    rule = {"scope": "domain", "pattern": "rumours.example", "score": 0.2}
    lens = {"kind": "TrustLensDefinition", "name": "wary", "version": 1, "url_rules": [rule]}
    cli("deposit", notes("wary.json", json.dumps(lens)))
    cli.state(
        said("It is sold.", "Quay", uri="https://rumours.example/1"), said("It is old.", "Quay")
    )

    assert cards(cli) == {}
    card = cards(cli, "--lens", "wary")["contested"]
    assert [claim["content"] for claim in card["particles"]] == ["It is sold."]
    cli("curate", "apply", "affirm", card["key"], "--lens", "wary")
    assert cards(cli, "--lens", "wary") == {}
