"""The one view: reader, as-of, date in the world, and confidence."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise

from claimgraph.api.graphql.schema import execute
from claimgraph.domain.assertions import parse_assertion
from claimgraph.domain.status import Status, StatusReason
from claimgraph.platform.assertions import assert_all
from claimgraph.platform.views import open_view
from claimgraph.store import ledger, retiring, search
from tests.support.surfaces import said

WHOLE_STORE = """query ($view: View) {
  particles(view: $view) { totalCount nodes {
    content status statusReason retiredAt effectiveConfidence tags triple { predicate }
    provenance { quote withdrawnAt entry { uri } } subjects { canonicalName }
  } }
  subjects(view: $view) { totalCount nodes {
    canonicalName aliases externalIds { key } particles { totalCount nodes { content } }
  } }
  found: subjects(search: "e", view: $view) { totalCount nodes { canonicalName } }
  subject(externalId: "wikidata:Q90", view: $view) { canonicalName }
  query(question: "Paris piers", view: $view) { disclosures hits { score particle { content } } }
}"""

TRIPLE = {"predicate": "has", "objectText": "piers"}


async def state(ctx, *assertions):
    return await assert_all(ctx, [parse_assertion(each) for each in assertions])


async def read(ctx, document, **variables):
    response = await execute(ctx, document, variables)
    assert "errors" not in response, response
    return response["data"]


def test_as_of_gives_what_a_live_read_gave_then(cli, notes):
    def retract_newest():
        newest = cli.graphql("{ particles(first: 1) { nodes { id } } }")["particles"]["nodes"][0]
        cli("particle", "retract", newest["id"], "--reason", "Wrong.", "--yes")

    history = []
    for step in (
        lambda: cli.state(said("Paris has piers.", "Paris", confidence=0.3)),
        lambda: cli.state(said("Paris has piers.", ("Paris", "wikidata:Q90"), uri="b:b")),
        lambda: cli.state(said("Lutetia had a forum.", ("Lutetia", "wikidata:Q90"))),
        lambda: cli.state(said("Paris has piers.", "Paris", tags=["t"], triple=TRIPLE)),
        retract_newest,
        lambda: cli("subjects", "rename", "Paris", "Paname"),
        lambda: cli("add", notes("a.md", "Harbour Town has two piers.")),
        lambda: cli("add", notes("a.md", "Harbour Town has three piers.")),
        retract_newest,
        lambda: cli("add", notes("a.md", "")),
        lambda: cli("subjects", "merge", "Harbour Town", "Paris"),
        lambda: cli("subjects", "unmerge", "Harbour Town"),
    ):
        step()
        history.append((cli("events", "list")[0]["at"], cli.graphql(WHOLE_STORE)))

    for instant, live in history:
        assert cli.graphql(WHOLE_STORE, view={"asOf": instant}) == live
    assert all(before[1] != after[1] for before, after in pairwise(history))
    assert all(claim["provenance"] for claim in history[-1][1]["particles"]["nodes"])


def test_as_of_is_an_instant_whatever_its_zone_and_never_in_the_future(cli):
    cli.state(said("The pier is iron."))
    at = datetime.fromisoformat(cli("events", "list")[0]["at"])
    in_tokyo = (at + timedelta(hours=9)).isoformat().replace("+00:00", "+09:00")

    assert cli.found("pier", "--as-of", in_tokyo) == ["The pier is iron."]
    assert cli.found("pier", "--as-of", (at - timedelta(microseconds=1)).isoformat()) == []
    assert "future" in cli.error("query", "pier", "--as-of", "2999-01-01")["message"]


def test_a_claim_is_found_only_while_it_holds(cli):
    cli.state(
        said("The toll was one penny.", validFrom="1900-01-01", validUntil="1950-01-01"),
        said("The toll is one pound.", validFrom="1950-01-01"),
    )

    assert cli.found("toll") == ["The toll is one pound."]
    assert cli.found("toll", "--on", "1949-12-31") == ["The toll was one penny."]
    assert cli.found("toll", "--on", "1950-01-01") == ["The toll is one pound."]


def test_a_misspelt_filter_is_an_error_and_never_a_wider_search(cli):
    cli.state(said("The pier is iron.", "Pier"))

    assert cli.error("query", "pier", "--subject", "Peir")["code"] == "NOT_FOUND"
    (error,) = cli.graphql(WHOLE_STORE, view={"lenses": ["strict"]}, status=1)["errors"][:1]
    assert error["extensions"]["code"] == "NOT_FOUND"


async def test_a_reader_sees_a_store_that_holds_only_what_they_may_see(ctx, db):
    visible = [
        said("Paris has piers.", "Paris"),
        said("Paris has a secret pier.", "Paris", "Secret Pier", visibility="mine"),
    ]
    hidden = [
        said("Paris has piers.", "Paris", visibility="yours", confidence=0.9),
        said("Paris hides piers.", ("Paris", "wikidata:Q90"), "Hideout", visibility="yours"),
        said("Lutetia has piers.", ("Lutetia", "wikidata:Q90"), visibility="yours"),
    ]
    for assertion in visible:
        await state(ctx, assertion)
    alone = await read(ctx, WHOLE_STORE)
    await state(ctx, *hidden)

    assert await read(replace(ctx, labels=frozenset({"shared", "mine"})), WHOLE_STORE) == alone
    hits = (await read(ctx, WHOLE_STORE))["query"]["hits"]
    assert [hit["particle"]["content"] for hit in hits].count("Paris has piers.") == 1


async def test_near_claims_that_are_not_eligible_never_shorten_a_page(ctx, monkeypatch):
    def near(kind, **more):
        return [said(f"The {kind} pier is {n} metres long.", "Pier", **more) for n in range(500)]

    far = [said(f"Cats of breed {name} sleep all day.", "Cat") for name in "ABCDEFGHIJ"]
    await state(ctx, *far, *near("hidden", visibility="yours"), *near("unsure", confidence=0.1))
    retracted = await state(ctx, *near("retracted"))
    await ledger.commit(
        ctx.graph,
        "PARTICLE_RETRACTED",
        ctx.actor,
        lambda write: retiring.retire(
            write, retracted, Status.RETRACTED, StatusReason.EXPLICIT_RETRACTION
        ),
    )
    view = {"asOf": (await open_view(ctx)).vantage.at.isoformat(), "minConfidence": 0.5}
    await state(ctx, *near("later"))

    async def found(reader, **variables):
        document = """query ($view: View, $subject: ID) {
          query(question: "How long is the pier?", topK: 10, view: $view, subjectId: $subject) {
            hits { particle { content } } } }"""
        hits = (await read(reader, document, **variables))["query"]["hits"]
        return sorted(hit["particle"]["content"] for hit in hits)

    reader, expected = replace(ctx, labels=frozenset({"shared"})), [a["content"] for a in far]
    assert await found(reader, view=view) == expected
    assert await found(ctx, subject="Cat") == expected
    # Again by the scan that ends the widening in a far larger store.
    monkeypatch.setattr(search, "_WIDEST_FETCH", 200)
    assert await found(reader, view=view) == expected
