"""Settling conflicts: by review, by the trust cascade, and by a document's successor."""

import pytest

from tests.support.surfaces import said

HEAVY, LIGHT = "The Alder Penny weighs 0.75 g.", "The Alder Penny weighs 0.70 g."
REVIEW = """mutation ($id: ID!, $resolution: Resolution) {
  review(conflictId: $id, resolution: $resolution) {
    deferred particles { content status uncertaintyNature } ruling { statements { kind ref } }
  }
}"""


@pytest.mark.parametrize(
    ("resolution", "statuses"),
    [
        ("PREFER_A", ["ACTIVE", "PROVENANCE_STALE"]),
        ("PREFER_B", ["PROVENANCE_STALE", "ACTIVE"]),
        ("BOTH_VALID", ["ACTIVE", "ACTIVE"]),
        ("SAME_CLAIM", ["ACTIVE", "ACTIVE"]),
        ("NOT_A_CONFLICT", ["ACTIVE", "ACTIVE"]),
    ],
)
def test_each_resolution_closes_a_conflict_for_good(store, cli, resolution, statuses):
    claims = [said(text, "Alder Penny", uri=f"x:{n}") for n, text in enumerate((HEAVY, LIGHT))]
    cli.state(*claims)
    ruling = {"id": store.conflicts()[0]["id"], "resolution": resolution}

    result = cli.graphql(REVIEW, **ruling)["review"]

    assert [side["status"] for side in result["particles"]] == statuses
    nature = "ALEATORY" if resolution == "BOTH_VALID" else "EPISTEMIC"
    assert {side["uncertaintyNature"] for side in result["particles"]} == {nature}
    assert len(result["ruling"]["statements"]) == resolution.startswith("PREFER")
    assert len(cli.found("penny")) == statuses.count("ACTIVE") - (resolution == "SAME_CLAIM")
    assert "closed" in cli.graphql(REVIEW, status=1, **ruling)["errors"][0]["message"]
    assert cli.state(*claims)["unchanged"] == 2
    assert (cli("review", "--recheck")["opened"], store.conflicts()) == (0, [])


def test_review_shows_each_side_and_an_edit_does_not_undo_its_ruling(store, cli):
    store.note("scale", HEAVY, author="Port Office", date="2024-02-01")
    store.note("label", LIGHT, date="2025-06-14")
    shown = cli.run("review").stdout
    assert f"“{HEAVY}” scale.md · by Port Office · 2024-02-01" in shown
    assert f"“{LIGHT}” label.md · no author · 2025-06-14" in shown
    conflict = store.conflicts()[0]["id"]
    before = cli("particle", "show", store.id(HEAVY))["effective_confidence"]

    cli("review", conflict, "--action", "defer", "--note", "Weigh it.")
    cli("review", conflict, "--action", "prefer-a", "--dry-run")
    assert [each["deferred"] for each in store.conflicts()] == [True]
    assert "local:tester: Weigh it." in cli.run("review").stdout
    cli("review", conflict, "--action", "prefer-a", "--note", "Weighed it.")
    store.note("label", f"{LIGHT} The Alder Penny is made of copper.", date="2025-06-14")

    assert (store.conflicts(), LIGHT in store.active()) == ([], False)
    (rule,) = cli("trust", "list")
    assert (rule["kind"], rule["ref"], rule["basis"]) == ("AUTHOR", "Port Office", "Weighed it.")
    assert cli("particle", "show", store.id(HEAVY))["effective_confidence"] == before
    assert cli("particle", "show", store.id(LIGHT))["fate"]["replaced_by"][0]["content"] == HEAVY


def test_a_dismissed_pair_stays_dismissed_when_a_note_says_it_anew(store, cli):
    store.note("a", HEAVY)
    store.note("b", LIGHT)
    assert cli.error("review", "--bulk", "--action", "NOT_A_CONFLICT")["code"] == "NOT_ALLOWED"
    cli("review", "--bulk", "--action", "NOT_A_CONFLICT", "--yes")

    store.note("b", "The Alder Penny is made of copper.")
    store.note("b", LIGHT)

    assert (store.conflicts(), store.active()) == ([], {HEAVY, LIGHT})


def test_a_reviewers_preference_cascades_once_three_reviewers_share_it(store, cli, monkeypatch):
    coins = [f"The {name} Penny weighs" for name in ("Alder", "Birch", "Cedar", "Damson", "Elm")]
    store.note("catalogue", " ".join(f"{coin} 2.5 g." for coin in coins))
    store.note("rumour", " ".join(f"{coin} 3.5 g." for coin in coins))

    for reviewer, left in (("ann", 4), ("ann", 3), ("bo", 2), ("cy", 0)):
        monkeypatch.setenv("CLAIMGRAPH_ACTOR", reviewer)
        report = cli("review", store.conflicts()[0]["id"], "--action", "PREFER_A")
        assert report["remaining"] == left

    assert store.active() == {f"{coin} 2.5 g." for coin in coins}


def test_trust_demotes_only_in_the_cascade(store, cli):
    cli("trust", "set", "rumour.example", 0.2)
    cli.state(
        said(LIGHT, "Alder Penny", uri="https://www.rumour.example/1"),
        said(HEAVY, "Alder Penny", uri="https://mint.example/1"),
    )
    assert store.active() == {LIGHT}

    (tried,) = cli("trust", "cascade", "--dry-run")["demoted"]
    assert (tried["loser"], tried["loser_rank"]["value"], store.active()) == (LIGHT, 0.2, {LIGHT})
    cli("trust", "cascade")
    assert (store.active(), store.conflicts()) == ({HEAVY}, [])


def test_a_statement_settles_its_sources_conflicts_but_not_a_close_or_aleatory_one(store, cli):
    entry = store.note("catalogue", f"{HEAVY} The Venn Tower is 330 m tall.")
    store.note("rumour", LIGHT)
    cli.state(said("The Venn Tower is 412 m tall.", "Venn Tower", uncertaintyNature="ALEATORY"))

    assert cli("trust", "set-entry", entry[:8], 0.6, "--yes")["cascade"]["demoted"] == []
    assert "left open: 1" in cli("trust", "set-entry", entry[:8], 0.9)["disclosures"][0]
    (demoted,) = cli("trust", "set-entry", entry[:8], 0.9, "--yes")["cascade"]["demoted"]

    assert (demoted["loser"], len(store.conflicts())) == (LIGHT, 1)
    assert [rule["value"] for rule in cli("trust", "list")] == [0.9]


def test_reconcile_retires_only_what_a_successor_contradicts(store, cli):
    kept = "The Alder Penny is made of copper."
    store.note("first", f"{HEAVY} {kept} The Venn Tower is 330 m tall.")
    store.note("second", "The Alder Mint opened in 1870.", supersedes="first")
    store.note("third", f"{LIGHT} The Venn Tower is 412 m tall.", supersedes="second")
    store.note("elsewhere", "The Venn Tower is 330 m tall.")
    assert len(cli("reconcile", "--dry-run")["demoted"]) == 1
    assert len(store.conflicts()) == 2

    (demoted,) = cli.graphql("mutation { reconcile { demoted { content replacedBy } } }")[
        "reconcile"
    ]["demoted"]

    assert demoted == {"content": HEAVY, "replacedBy": LIGHT}
    assert cli("particle", "show", store.id(HEAVY))["status_reason"] == "DOCUMENT_SUPERSEDED"
    assert (kept in store.active(), len(store.conflicts())) == (True, 1)
    for more in ("Elm", "Fir"):
        store.note("first", f"{HEAVY} The {more} Mint opened in 1870.")
    assert HEAVY not in store.active()


def test_a_ruling_takes_a_losers_equivalents_and_holds_while_its_winner_stands(store, cli):
    vague = "The Alder Penny feels light in the hand."
    for name, text in enumerate((HEAVY, LIGHT, vague)):
        store.note(name, text)
    cli("links", "add", store.id(LIGHT), store.id(vague))

    cli("review", store.conflicts()[0]["id"], "--prefer", store.id(HEAVY))

    assert store.active() == {HEAVY}
    cli("particle", "retract", store.id(HEAVY), "--reason", "Misread.", "--yes")
    store.note(1, LIGHT, "--force-refetch")
    assert store.active() == {LIGHT}


def test_a_ruling_is_about_its_own_subject_and_a_correction_overrides_it(store, cli):
    def weights(name):
        return [said(f"It weighs {grams} g.", name, uri=f"x:{name}{grams}") for grams in (5, 7)]

    cli.state(*weights("Alder Penny"))
    cli("review", store.conflicts()[0]["id"], "--action", "NOT_A_CONFLICT")
    assert cli.state(*weights("Birch Penny"))["quarantined"] == 1
    (conflict,) = store.conflicts()
    cli("review", conflict["id"], "--action", "PREFER_A")
    assert "lost a conflict: 1" in cli.state(*weights("Birch Penny"))["disclosures"][0]

    same = ("--content", "It weighs 7 g.", "--uri", "x:Birch Penny7", "--subject", "Birch Penny")
    assert cli("particle", "supersede", conflict["particles"][0]["id"], *same)["status"] == "ACTIVE"


def test_no_claim_falls_to_one_that_its_readers_cannot_see_or_to_its_own_inference(store, cli):
    cli.state(said(HEAVY, "Alder Penny"), said(LIGHT, "Alder Penny", uri="x:1", visibility="mine"))
    entry = cli("particle", "show", store.id(LIGHT))["provenance"][0]["entry"]["id"]
    assert cli("trust", "set-entry", entry, 0.9, "--yes")["cascade"]["demoted"] == []

    cli.state(said("The Alder Penny weighs 2 g.", "Alder Penny", premises=[store.id(HEAVY)]))
    refused = cli.error("review", store.conflicts()[0]["id"], "--prefer", store.id("2 g"))
    assert ("fall with it" in refused["message"], store.active()) == (True, {HEAVY, LIGHT})
