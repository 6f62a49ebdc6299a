"""Finding conflicts, and what queries show of them."""

from dataclasses import replace
from itertools import permutations

import pytest

from claimgraph.api.graphql.schema import execute
from claimgraph.domain.judging import Verdict
from tests.judges.support import judged_pairs, judging
from tests.support.model_server import http_error
from tests.support.shared import REPOSITORY
from tests.support.surfaces import said

HEAVY, LIGHT = "The Alder Penny weighs 0.75 g.", "The Alder Penny weighs 0.70 g."
HEIGHTS = [f"The Venn Tower is {metres} m tall." for metres in (330, 300, 412)]


@pytest.mark.parametrize("order", list(permutations([HEAVY, LIGHT])))
def test_two_weights_are_both_believed_and_both_contested(store, cli, order):
    for number, text in enumerate(order):
        store.note(number, text)

    hits = cli("query", "What does the penny weigh?")["hits"]

    assert store.sides() == [{HEAVY, LIGHT}] == [store.active()]
    assert {
        hit["particle"]["content"]: [rival["content"] for rival in hit["particle"]["rivals"]]
        for hit in hits
        if hit["particle"]["contested"]["bases"] == ["inconsistency"]
    } == {HEAVY: [LIGHT], LIGHT: [HEAVY]}


def test_equal_figures_and_different_matters_are_no_conflict(store, cli, notes):
    texts = [HEAVY, "The Alder Penny weighs 750 mg."]
    texts += [f"Birch Labs uses {name}." for name in ("Postgres", "Redis")]
    texts += ["Birch Labs earned $4m in 2021.", "Birch Labs earned $5m in 2022."]
    for number, text in enumerate(texts):
        notes(f"{number}.md", text)
    cli("add", notes.folder)

    suggested = str(cli("links", "suggest", "--all"))

    assert store.active() == set(texts)
    assert store.conflicts() == []
    assert [text for text in texts if text in suggested] == texts[:2]


def test_the_example_notes_hold_three_contradictions(store, cli):
    assert cli("add", REPOSITORY / "examples" / "notes")["conflicts"]["opened"] == 3
    assert sorted(min(sides) for sides in store.sides()) == [
        "The Carson City Mint never struck the Peace dollar.",
        "The Carson City Mint opened in 1863.",
        "The Morgan dollar weighs 26.73 g.",
    ]


def test_three_heights_are_one_conflict_and_no_review_leaves_rivals_unflagged(store, cli):
    for number, text in enumerate(HEIGHTS):
        store.note(number, text)
    (conflict,) = store.conflicts()
    assert [side["content"] for side in conflict["particles"]] == HEIGHTS
    pair = ("--between", store.id("330"), "--between", store.id("300"))

    cli("review", conflict["id"], "--action", "PREFER_B", *pair)

    assert store.sides() == [set(HEIGHTS[1:])] == [store.active()]
    cli("review", store.conflicts()[0]["id"], "--prefer", store.id("412")[:8])
    assert (store.conflicts(), store.active()) == ([], {HEIGHTS[2]})


@pytest.mark.parametrize("by_review", [True, False])
def test_a_conflict_too_large_to_join_pair_by_pair_is_still_one(store, cli, notes, by_review):
    for metres in range(301, 316):
        notes(f"{metres}.md", f"The Venn Tower is {metres} m tall.")
    cli("add", notes.folder)
    (conflict,) = store.conflicts()
    assert len(conflict["particles"]) == 15

    if by_review:
        cli("review", conflict["id"], "--prefer", conflict["particles"][-1]["id"])
        assert store.active() == {conflict["particles"][-1]["content"]}
    else:
        for side in conflict["particles"][:12]:
            cli("particle", "retract", side["id"], "--reason", "Wrong.", "--yes")
        assert store.sides() == [store.active()]


@pytest.mark.parametrize(
    "order", list(permutations([("2021", "Alder Labs"), ("2024", "Birch Works")]))
)
def test_the_later_employer_comes_first_and_the_earlier_never_alone(store, cli, order):
    for year, employer in order:
        store.note(year, f"Orla Venn works at {employer}.", date=f"{year}-05-01")

    question = "Does Orla Venn work at Alder Labs?"

    assert cli.found(question, "--top-k", 1) == ["Orla Venn works at Birch Works."]
    assert [text[-6:] for text in cli.found(question)] == ["Works.", " Labs."]
    later = cli("particle", "show", store.id("Birch"))["provenance"][0]["entry"]["id"]
    cli("trust", "set-entry", later, 0.5)
    assert (
        "vs. “Orla Venn works at Birch" in cli("query", question, "--min-confidence", 0.3)["answer"]
    )


def test_a_claim_answers_while_any_source_stands_and_a_conflict_ends_with_a_side(store, cli):
    first = store.note("first", HEAVY)
    store.note("second", f"{HEAVY} The Alder Penny is made of copper.")
    store.note("third", LIGHT)

    cli("corpus", "retract", first, "--reason", "Withdrawn.", "--yes")
    before = store.now()
    assert store.sides() == [{HEAVY, LIGHT}]
    cli("particle", "retract", store.id(LIGHT), "--reason", "Misread.", "--yes")

    hit = cli("query", "What does the penny weigh?")["hits"][0]["particle"]
    assert (hit["content"], hit["contested"]) == (HEAVY, None)
    assert [cited["entry"]["uri"][-9:] for cited in hit["provenance"]] == ["second.md"]
    assert (store.sides(), store.sides(asOf=before)) == ([], [{HEAVY, LIGHT}])


def test_assertions_are_quarantined_and_released_one_at_a_time(store, cli):
    claims = [said(text, "Venn Tower", uri=f"x:{n}") for n, text in enumerate(HEIGHTS)]

    assert cli.state(*claims[:2])["quarantined"] == 1
    report = cli.state(*claims)

    assert (report["stored"], report["unchanged"], report["quarantined"]) == (1, 2, 1)
    assert cli.found("How tall is the tower?") == HEIGHTS[:1]
    assert f"vs. “{HEIGHTS[2]}” x:2 · quarantined" in cli("query", "How tall is it?")["answer"]
    held = store.id("300")
    cli("links", "add", held, store.id("412"), "--type", "sequence-in")
    cli("particle", "retract", store.id("330"), "--reason", "Wrong.", "--yes")
    (released,) = (hit["particle"] for hit in cli("query", "How tall is the tower?")["hits"])
    assert (released["content"], released["provenance"][0]["entry"]["uri"]) == (HEIGHTS[1], "x:1")
    assert cli("particle", "show", held)["fate"]["replaced_by"][0]["id"] == released["id"]
    assert store.sides() == [set(HEIGHTS[1:])]
    assert cli("particle", "show", released["id"])["relations"][0]["kind"] == "SEQUENCE_IN"


async def test_a_private_rival_neither_quarantines_nor_shows(ctx, db):
    def run(labels, document, **variables):
        return execute(replace(ctx, labels=labels and frozenset(labels)), document, variables)

    labels = ("shared", "ann", "bo")
    claims = [said(h, "Venn Tower", visibility=v) for h, v in zip(HEIGHTS, labels, strict=True)]
    await run(
        None, "mutation ($i: [AssertionInput!]!) { assertParticles(input: $i) { id } }", i=claims
    )
    seen = """{ conflicts { nodes { pairs { id } } } records: particles(status: INCONSISTENCY) {
      totalCount } particles { nodes { status contested { rivals { content } } } } }"""

    for reader, pairs in ((["shared"], 0), (["shared", "ann"], 1), (None, 3)):
        data = (await run(reader, seen))["data"]
        assert sum(len(node["pairs"]) for node in data["conflicts"]["nodes"]) == pairs
        assert data["records"]["totalCount"] == pairs
        for claim in data["particles"]["nodes"]:
            rivals = claim["contested"]["rivals"] if claim["contested"] else []
            assert (claim["status"], len(rivals)) == ("ACTIVE", len(reader or labels) - 1)


def test_a_merge_opens_a_conflict_and_undoing_it_closes_it(store, cli):
    founded = ["Alder Works was founded in 1911.", "Alder Mills was founded in 1924."]
    cli.state(said(founded[0], "Alder Works"), said(founded[1], "Alder Mills"))
    assert store.conflicts() == []

    assert cli("subjects", "merge", "Alder Mills", "Alder Works")["conflicts"]["opened"] == 1
    assert store.sides() == [set(founded)] == [store.active()]
    cli("subjects", "unmerge", "Alder Mills")
    assert store.conflicts() == []


def test_a_model_judges_what_the_rules_leave_open_within_its_cap(store, cli, model):
    rivals = ("The Venn Pier is made entirely of iron.", "The Venn Pier is an all-wooden pier.")
    model.script = judging(
        lambda *pair: Verdict.CONTRADICTION if set(pair) == set(rivals) else Verdict.DISTINCT
    )
    others = [f"The Venn Pier has a kiosk that sells item {n}." for n in range(28)]

    report = cli.state(*(said(text, "Venn Pier") for text in (*rivals, *others)))["conflicts"]

    assert store.sides() == [set(rivals)]
    assert 1 <= report["calls"] == len(model.calls) <= 3
    assert report["judged"] == sum(len(judged_pairs(call)) for call in model.calls)
    again = cli("review", "--recheck")
    assert (again["opened"], again["calls"]) == (0, 0)


def test_claims_that_come_one_by_one_cost_no_more_calls(cli, model):
    model.script = judging(lambda *pair: Verdict.DISTINCT)

    for item in ("tea", "maps", "bait", "hats", "rope"):
        report = cli.state(said(f"The Venn Pier has a kiosk that sells {item}.", "Venn Pier"))

    assert len(model.calls) == 1
    assert "only the rules have checked: 3" in report["conflicts"]["disclosures"][0]


def test_claims_wait_for_a_model_that_is_down(store, cli, model):
    texts = ("The Venn Pier is made entirely of iron.", "The Venn Pier is an all-wooden pier.")
    model.script = lambda call: http_error(401)

    report = cli.state(*(said(text, "Venn Pier") for text in texts))

    assert "only the rules have checked: 2" in report["conflicts"]["disclosures"][0]
    model.script = judging(lambda *pair: Verdict.CONTRADICTION)
    assert cli("review", "--check")["opened"] == 1


def test_a_check_that_was_interrupted_is_disclosed_and_goes_on(store, cli, db):
    store.note("a", HEAVY)
    store.note("b", LIGHT)
    db("MATCH (n) WHERE n:Slot OR n.particle_type = 'CONFLICT' DETACH DELETE n")
    db("MATCH (p:Particle) SET p.conflicts_checked = false")

    assert "not been checked" in " ".join(cli("query", "penny")["disclosures"])
    assert "not yet checked for conflicts: 2" in cli("review")["disclosures"][0]
    assert cli("review", "--check")["opened"] == 1
