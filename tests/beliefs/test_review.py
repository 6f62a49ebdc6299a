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

    assert cli("trust", "set-entry", entry[:8], 0.6)["cascade"]["demoted"] == []
    (demoted,) = cli("trust", "set-entry", entry[:8], 0.9)["cascade"]["demoted"]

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
    assert cli("reconcile")["demoted"] == []
