"""As-of, time in the world, diff and supersession."""

import asyncio
import json
from dataclasses import replace

import pytest

from claimgraph.api.graphql.schema import execute
from claimgraph.domain.assertions import parse_assertion
from claimgraph.platform.assertions import assert_all
from tests.support.surfaces import said, start

SUPERSEDE = """mutation ($id: ID!, $input: AssertionInput!) {
  supersedeParticle(id: $id, input: $input) { id subjects { canonicalName } }
}"""


def test_an_as_of_hit_says_what_replaced_it_and_diff_lists_the_changes(store, cli):
    entry = store.note("pier", "The Venn Pier is 90 m long. The Venn Pier has a kiosk.")
    cli.state(said("The Venn Tower is 330 m tall.", "Venn Tower"))
    cli.state(said("So the Venn Tower can be seen from afar.", premises=[store.id("330")]))
    then = store.now()
    store.note("pier", "The Venn Pier is 95 m long.")
    new = ("--content", "The Venn Tower is 412 m tall.", "--reason", "Measured again.")
    cli("particle", "supersede", store.id("330"), *new)
    store.note("rumour", "The Venn Pier is 60 m long.")

    answer = cli("query", "Venn Pier and Venn Tower", "--as-of", then)

    fates = {hit["particle"]["content"]: hit["particle"]["fate"] for hit in answer["hits"]}
    assert {
        content[9:]: (fate["status_reason"], [each["content"][9:] for each in fate["replaced_by"]])
        for content, fate in fates.items()
    } == {
        "Pier is 90 m long.": ("DOCUMENT_SUPERSEDED", ["Pier is 95 m long."]),
        "Pier has a kiosk.": ("DOCUMENT_SUPERSEDED", []),
        "Tower is 330 m tall.": ("EXPLICIT_SUPERSESSION", ["Tower is 412 m tall."]),
        "nn Tower can be seen from afar.": ("RETRACTED_DEPENDENCY", []),
    }
    assert "by local:tester (explicit supersession: Measured again.)" in answer["answer"]
    assert "kiosk" in cli("corpus", "cat", entry, "--as-of", then)["text"]
    diff = cli("diff", "--from", then)
    assert [len(diff[kind]) for kind in ("learned", "retired", "disputed")] == [3, 4, 2]
    assert {claim["content"] for claim in diff["retired"]} == set(fates)
    document = """query ($to: DateTime) {
      diff(since: "2020-01-01", view: {asOf: $to}) { learnedCount retired { id } }
    }"""
    assert cli.graphql(document, to=then)["diff"] == {"learnedCount": 4, "retired": []}
    assert cli("diff", "--from", then, "--subject", "Venn Tower")["learned_count"] == 1
    corrected = cli(
        "particle", "supersede", store.id("95"), "--content", "The Venn Pier is 96 m long."
    )
    assert (corrected["status"], corrected["unverified"], len(corrected["rivals"])) == (
        "ACTIVE",
        True,
        1,
    )


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Los_Angeles"])
def test_one_instant_reads_alike_in_any_zone(cli, db, monkeypatch, zone):
    cli.state(said("The pier is iron."))
    db(
        """MATCH (p:Particle)-[e:EXTRACTED_FROM]->() WITH p, e, datetime('2024-02-29T16:00Z') AS at
        SET p.asserted_at = at, p.believed_from = at, p.status_since = at, e.since = at"""
    )
    monkeypatch.setenv("TZ", zone)

    def found(instant):
        with start("query", "pier", "--json", "--as-of", instant) as process:
            return json.load(process.stdout)["hits"]

    assert found("2024-03-01T01:00+09:00") == found("2024-02-29T16:00Z") != []
    assert cli.found("pier", "--as-of", "2024-03-01T00:59+09:00") == []


def test_on_and_during_filter_by_when_a_claim_held(cli):
    terms = {"Ann": ("2010-01-01", "2015-01-01"), "Bo": ("2015-01-01", "2020-07-01")}
    cli.state(
        *(
            said(f"{name} is the harbour master.", "Harbour", validFrom=began, validUntil=ended)
            for name, (began, ended) in terms.items()
        )
    )

    def masters(*options):
        return sorted(text.split()[0] for text in cli.found("harbour master", *options))

    assert masters() == masters("--during", "2020-07..2030") == []
    assert masters("--on", "2015-01-01") == masters("--during", "2020-06") == ["Bo"]
    cli("lint", "--fix")
    assert masters("--during", "2014") == ["Ann"]
    assert masters("--during", "2014-12-31..2015-01-01") == ["Ann", "Bo"]
    assert cli.error("query", "x", "--during", "2020..2019", status=2)["code"] == "INVALID_INPUT"


async def test_of_two_who_supersede_at_once_one_wins_and_the_other_is_told_who(ctx, db):
    (old,) = await assert_all(ctx, [parse_assertion(said("The pier is 90 m long.", "Pier"))])

    def supersede(actor):
        claim = said(f"The pier is {len(actor)}00 m long.", uri=f"x:{actor}")
        return execute(replace(ctx, actor=actor), SUPERSEDE, {"id": old, "input": claim})

    results = dict(
        zip(("ann", "bo"), await asyncio.gather(*map(supersede, ("ann", "bo"))), strict=True)
    )

    (winner,) = (actor for actor, result in results.items() if "errors" not in result)
    (refusal,) = (result["errors"][0] for result in results.values() if "errors" in result)
    successor = results[winner]["data"]["supersedeParticle"]
    assert f"by {winner}" in refusal["message"] and successor["id"] in refusal["message"]
    assert successor["subjects"] == [{"canonicalName": "Pier"}]
    assert await supersede(winner) == results[winner]
    assert db("MATCH (p:Particle {status: 'ACTIVE'})-[:SUPERSEDES]->(q) RETURN q.id") == [old]
    assert db("MATCH (p:Particle) RETURN count(p)") == [2]
