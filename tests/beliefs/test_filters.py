"""Filters on triples and tags, counts, fingerprints, and claims whose source is absent."""

import json
import shutil

import pytest

from claimgraph.domain.fingerprint import context_fingerprint
from claimgraph.store import search
from tests.support.surfaces import said

COINS = {
    "name": "Coins",
    "version": "1.0.0",
    "tags": [
        {"tag": "money"},
        {"tag": "coins", "parent": "money", "aliases": ["specie"]},
        {"tag": "pennies", "parent": "coins"},
    ],
}


def fact(name, predicate, text, confidence=0.8, **typed):
    triple = {"predicate": predicate, "objectText": text, **typed}
    return said(f"{name}: {predicate} {text}.", name, triple=triple, confidence=confidence)


def test_triples_are_filtered_and_counted_and_what_could_not_be_is_said(cli, monkeypatch):
    cli.state(
        fact("Alder", "weight", "25 g", 0.9, objectNumber=25, objectUnit="g"),
        fact("Birch", "Weight", "5 g", 0.5, objectNumber=5, objectUnit="g"),
        fact("Cedar", "weight", "1 oz", 0.6, objectNumber=1, objectUnit="oz"),
        fact("Damson", "weight", "unknown"),
        fact("Alder", "issued", "June 1921", objectDate="1921-06-01"),
        said("Elm weighs little.", "Elm"),
    )

    def names(*options):
        return [claim["content"][0] for claim in cli("query", *options)["particles"]]

    assert names("--predicate", "WEIGHT") == ["A", "D", "C", "B"]
    assert names("--object-gt", "0.5", "--object-lt", "20 g") == names("--object-eq", "5") == ["B"]
    assert names("--object-eq", "1921") == names("--object-gt", "1921-05") == ["A"]
    assert names("--object-gt", "1921") == []
    assert names("--object-eq", "Unknown") == names("--object-contains", "KNOW") == ["D"]
    notes = cli("query", "--predicate", "weight", "--object-gt", "2 g")["disclosures"]
    assert "the 5 of 6 claims that have a triple" in notes[0] and notes[1].endswith(": 1.")
    assert names("--object-gt", "0.02 kg") == ["A", "C"] and names("--object-eq", "5000 mg") == [
        "B"
    ]
    assert cli.found("What weighs little?", "--object-gt", "20") == ["Alder: weight 25 g."]
    monkeypatch.setattr(search, "_WIDEST_SELECTIVE_FETCH", 0)
    assert cli.found("What weighs little?", "--object-gt", "20") == ["Alder: weight 25 g."]

    total = cli("query", "--count", "--predicate", "weight", "--min-effective-confidence", 0.55)
    figures = ("count", "min_confidence", "median_confidence", "max_confidence")
    assert [total["total"][name] for name in figures] == pytest.approx([3, 0.6, 0.8, 0.9])
    assert cli("query", "--predicates")["groups"][0]["key"] == "weight"
    counts = cli.graphql(
        "{ claimCounts(groupBy: SUBJECT, limit: 1) { groups { label count } disclosures } }"
    )["claimCounts"]
    assert (
        counts["groups"] == [{"label": "Alder", "count": 2}] and "of 5" in counts["disclosures"][0]
    )
    cli.state(said("Elm weighs little.", "Elm", visibility="mine"))
    assert cli("query", "--count", "--subject", "Elm")["total"]["count"] == 1
    cli.run("query", "weight", "--count", status=2)
    assert "cannot be ordered" in cli.error("query", "--object-gt", "heavy", status=2)["message"]


def test_a_tag_finds_those_beneath_it_and_untagging_is_history(store, cli, notes):
    cli("deposit", notes("coins.json", json.dumps(COINS)))
    store.note("bank", "The Alder Bank opened in 1870.", tags="[money]")
    cli.state(said("A penny is small."), said("A crown is large.", tags=["coins/british"]))
    penny = store.id("penny")

    assert cli.error("particle", "tag", penny, "--tag", "pence")["code"] == "NOT_FOUND"
    assert cli("particle", "tag", penny, "--tag", "Pennies")["tags"] == ["pennies"]
    then = store.now()

    def tagged(*options):
        return sorted(text.split()[1] for text in cli.found("anything", "--tag", *options))

    assert tagged("specie") == ["crown", "penny"]
    assert tagged("pennies", "--include-ancestors") == ["Alder", "penny"]
    assert cli("particle", "untag", penny, "--tag", "pennies")["tags"] == []
    assert (tagged("pennies"), tagged("pennies", "--as-of", then)) == ([], ["penny"])


def test_claims_of_one_run_share_the_fingerprint_of_what_was_believed(store, cli, monkeypatch):
    cli.state(said("The pier is iron."))
    baseline = context_fingerprint([(store.id("iron"), "ACTIVE")])
    monkeypatch.setenv("CLAIMGRAPH_CONTEXT_FINGERPRINTS", "1")
    store.note("a", "The Venn Pier has a kiosk. The Venn Pier has a bell.")
    cli.state(said("The pier is long."))

    assert cli("particle", "search", "--fingerprint", baseline[:12])["total"] == 2


def test_a_claim_whose_source_is_absent_is_unverified(store, cli, tmp_path):
    store.note("a", "The Venn Pier has a kiosk.")
    cli.state(
        said("The pier is iron."), said("The pier is long.", source={"excerpt": "It is long."})
    )
    cli.state(said("So the pier rusts.", premises=[store.id("iron")]))

    def unverified():
        nodes = cli.graphql("{ particles { nodes { content unverified } } }")["particles"]["nodes"]
        return {node["content"].split()[-1] for node in nodes if node["unverified"]}

    assert unverified() == {"iron."}
    shutil.rmtree(tmp_path / "home" / "stores" / "default" / "blobs")
    assert unverified() == {"iron.", "kiosk."}
    assert cli("query", "pier")["answer"].count("unverified") == 2
