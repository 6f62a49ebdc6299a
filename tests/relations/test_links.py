"""Making, removing and reading relations, and the narratives that they build."""

import asyncio
from dataclasses import replace
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain.assertions import parse_assertion
from claimgraph.domain.errors import NotAllowed
from claimgraph.domain.narratives import runs_of
from claimgraph.platform import narratives, relations
from claimgraph.platform.assertions import assert_all
from claimgraph.platform.relations import LinkRequest, LinksRequest
from claimgraph.platform.views import open_view
from tests.support.surfaces import said


def refusal(cli, start, end, kind="co-evidential", *more):
    error = cli.error("links", "add", start, end, "--type", kind, *more)
    return f"{error['message']} {error['hint']}"


def test_equivalence_is_symmetric_and_transitive_and_keeps_its_history(cli, db, state, now):
    a, b, c, other, bare = state(
        said("Acme bought Widget.", "Acme"),
        said("Widget was acquired by Acme.", "Acme", "Widget"),
        said("Widget now belongs to Acme.", "Acme"),
        said("Oslo has trams.", "Oslo"),
        said("The takeover happened."),
    )
    made = cli("links", "add", f"p:{a[:8]}", b, "--confidence", 0.8)
    assert cli("links", "add", b, a) == {**made, "event_id": None}
    cli("links", "add", c, b)
    cli("links", "add", bare, c)
    assert "share no subject" in refusal(cli, a, other)
    assert "itself" in refusal(cli, a, a[:8])
    assert "holder" in cli.error("links", "add", a, c, "--holder", "x", status=2)["message"]
    linked = now()

    cli("links", "add", b, a, "--confidence", 0.6)
    cli("particle", "retract", b, "--reason", "Wrong.", "--yes")
    assert "not believed" in refusal(cli, b, bare)
    assert set(cli("links", "list", a)["group"]) == {c, bare}
    assert "[RETRACTED] Widget was acquired" in cli.run("links", "list", a).stdout
    assert cli("links", "remove", b, a)["relation"]["confidence"] == 0.6
    assert cli("links", "remove", b, a) == {"relation": None, "event_id": None}

    assert cli("links", "list", a)["group"] == []
    then = cli("links", "list", a, "--as-of", linked)
    assert (then["relations"], set(then["group"])) == ([made["relation"]], {b, c, bare})
    assert db("MATCH ()-[r:WAS_CO_EVIDENTIAL]->() RETURN count(r.until)") == [2]


def test_a_stance_has_one_position_and_joins_only_its_holders(cli, state):
    target, ann, again, bob = state(
        said("Tabs are wider than spaces.", "Tabs"),
        said(
            "Ann backs tabs.", "Tabs", properties={"stance:holder": "x:ann", "stance:magnitude": 1}
        ),
        said("Ann is for tabs.", "Tabs"),
        said("Bob will not have tabs.", "Tabs"),
    )
    add = "mutation ($a: ID!, $b: ID!) { addLink(fromId: $a, toId: $b, kind: ENDORSES) %s }"
    made = cli.graphql(
        add % "{ relation { holder magnitude to: toParticle { id } } }", a=ann, b=target
    )
    assert made["addLink"]["relation"] == {"holder": "x:ann", "magnitude": 1, "to": {"id": target}}
    assert cli("links", "add", bob, target, "--type", "DISPUTES")["relation"]["holder"] == (
        "local:tester"
    )
    cli("links", "add", again, target, "--type", "endorses", "--holder", "x:ann")
    cli("links", "add", ann, again)

    assert "both positions" in refusal(cli, ann, target, "disputes")
    assert "same holder" in refusal(cli, ann, bob)
    assert "same holder" in refusal(cli, ann, target)
    assert "another holder" in refusal(cli, again, target, "endorses", "--holder", "x:cy")
    assert "that order" in cli.error("links", "remove", target, bob)["hint"]
    cli("links", "add", bob, target, "--type", "part-of")
    assert cli.error("links", "remove", bob, target)["code"] == "AMBIGUOUS"
    document = "query ($id: ID!) { links(id: $id, kind: DISPUTES) { group { id } relations %s } }"
    assert cli.graphql(document % "{ from: fromParticle { id } }", id=target)["links"] == {
        "group": None,
        "relations": [{"from": {"id": bob}}],
    }


def test_a_narrative_reads_in_order_from_its_whole_or_any_member(cli, state, now):
    texts = ("The trip.", "We left.", "We stopped.", "We ate.", "We arrived.", "It rained.")
    whole, left, stopped, ate, arrived, rained = state(*map(said, texts))

    def read(id_, *options):
        found = cli("particle", "narrative", id_, *options)
        members = [(each["position"], each["particle"]["id"]) for each in found["members"]]
        return found["whole"] and found["whole"]["id"], members

    assert cli.error("particle", "narrative", left)["code"] == "NOT_FOUND"
    for earlier, later in ((ate, arrived), (left, stopped), (stopped, ate)):
        cli("links", "add", earlier, later, "--type", "sequence-in")
    chained = now()
    for part in (rained, arrived, left, ate):
        cli("links", "add", part, whole, "--type", "part-of")
    cli("particle", "retract", ate, "--reason", "Wrong.", "--yes")

    assert "successor" in refusal(cli, left, rained, "sequence-in")
    assert "predecessor" in refusal(cli, rained, ate, "sequence-in")
    assert "cycle" in refusal(cli, arrived, left, "sequence-in")
    assert "cycle" in refusal(cli, whole, left, "part-of")
    assert read(ate, "--as-of", chained) == (
        None,
        list(enumerate((left, stopped, ate, arrived), 1)),
    )
    expected = (whole, [(1, left), (2, ate), (3, arrived), (None, rained)])
    assert read(whole) == read(rained) == expected
    shown = cli.run("particle", "narrative", left)
    assert "[RETRACTED] We ate." in shown.stdout
    assert f"Unordered:\n  - {rained[:8]}" in shown.stdout
    assert stopped[:8] in shown.stderr
    cli("particle", "supersede", rained, "--content", "It snowed.", "--reason", "Cold.", "--yes")
    document = "query ($id: ID!) { narrative(id: $id) { members { replacedBy { content } } } }"
    members = cli.graphql(document, id=whole)["narrative"]["members"]
    assert [each["replacedBy"] for each in members] == [[], [], [], [{"content": "It snowed."}]]


async def test_racing_links_cannot_branch_and_a_hidden_end_hides_its_link(ctx):
    claims = [said("First."), said("Second.", visibility="team"), said("Third.", visibility="team")]
    first, *later = await assert_all(ctx, [parse_assertion(each) for each in claims])
    requests = [LinkRequest(from_id=first, to_id=each, kind="SEQUENCE_IN") for each in later]

    outcomes = await asyncio.gather(
        *(relations.add_link(ctx, request) for request in requests), return_exceptions=True
    )

    assert sum(isinstance(outcome, NotAllowed) for outcome in outcomes) == 1
    assert len((await narratives.read_narrative(await open_view(ctx), first)).members) == 2
    outsider = await open_view(replace(ctx, labels=frozenset({"shared"})))
    assert (await relations.list_links(outsider, LinksRequest(id=first))).relations == []
    assert await relations.relations_of(outsider, later) == {}


@given(st.permutations("abcdefghij"), st.sets(st.integers(1, 9)), st.data())
def test_runs_hold_each_member_once_in_the_order_of_its_chain(claims, cuts, data):
    chains = [claims[start:end] for start, end in pairwise([0, *sorted(cuts), len(claims)])]
    members = data.draw(st.lists(st.sampled_from(claims), unique=True))

    runs = runs_of(members, dict(step for chain in chains for step in pairwise(chain)))

    expected = ([claim for claim in chain if claim in members] for chain in chains)
    assert sorted(runs) == sorted(filter(None, expected))
