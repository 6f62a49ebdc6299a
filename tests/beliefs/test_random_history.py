"""Whatever is done to a store, its past reads as it did then, and statuses keep to their table."""

import os
import random
from datetime import timedelta
from itertools import pairwise

import pytest

from claimgraph.api.graphql.schema import execute
from claimgraph.domain.errors import Ambiguous, InvalidInput, NotAllowed, NotFound
from claimgraph.platform.add import add
from claimgraph.platform.capture import DepositRequest
from claimgraph.platform.views import open_view
from tests.beliefs.test_trust import SCEPTIC
from tests.support.declared import assert_all_is_declared
from tests.support.surfaces import said

SEEDS = range(int(os.environ.get("CLAIMGRAPH_TEST_SEEDS", "2")))
STEPS = 70
NAMES = ["Alder Tower", "Birch Tower"]
FACTS = ["is 330 m tall", "is 300 m tall", "is 412 m tall", "has a lift", "has no lift", "is old"]
REFUSALS = {error.code for error in (Ambiguous, InvalidInput, NotAllowed, NotFound)}

WHOLE_STORE = """query ($view: View) {
  particles(view: $view, first: 1000) { totalCount nodes {
    id status statusReason retiredAt effectiveConfidence uncertaintyNature tags
    subjects { id } premises { id } equivalents { id } relations { kind fromId toId }
    provenance { quote withdrawnAt snapshotId } stances { position holder }
    contested { bases conflictId rivals { id } } contestedness { spread }
  } }
  subjects(view: $view) { nodes { id canonicalName aliases particles { totalCount } } }
  conflicts(view: $view) { nodes { id deferred pairs { id } particles { id status } } }
  query(question: "How tall is the tower?", topK: 200, view: $view) {
    hits { score mergedConfidence particle { id } }
  }
  claims(where: {tags: ["seen"]}, view: $view) { particles { id } }
  claimCounts(groupBy: SUBJECT, view: $view) { groups { key count medianConfidence } }
  diff(since: "2020-01-01", view: $view) { learnedCount retiredCount disputedCount }
}"""

# The standard's table, as (from, to). A reason is given where the move is allowed for it alone.
STALE, HELD = "PROVENANCE_STALE", "PROVENANCE_STALE CONFLICT_PENDING"
TRANSITIONS = {
    *((None, born) for born in ("ACTIVE", HELD, "INCONSISTENCY")),
    *(("ACTIVE", end) for end in ("SUPERSEDED", "SUPERSEDED DUPLICATE_MERGED", "RETRACTED", STALE)),
    *((stale, end) for stale in (STALE, HELD) for end in ("SUPERSEDED", "RETRACTED")),
    (HELD, STALE),
    ("INCONSISTENCY", "RETRACTED"),
    ("SUPERSEDED DUPLICATE_MERGED", "ACTIVE"),
}
HISTORIES = """MATCH (p:Particle) RETURN p.status, coll.flatten(COLLECT {
  MATCH (p)<-[t:TOUCHED]-() WHERE t.status IS NOT NULL
  RETURN coalesce(t.by_way_of, []) + (t.status + CASE
    WHEN t.status_reason IN ['CONFLICT_PENDING', 'DUPLICATE_MERGED'] THEN ' ' + t.status_reason
    ELSE '' END) ORDER BY t.since
})"""
# Each finds what must never be.
IMPOSSIBLE = [
    """MATCH ({status: 'INCONSISTENCY'})-[:INVOLVES]->(side)
    WHERE side.status <> 'ACTIVE' AND side.status_reason <> 'CONFLICT_PENDING'
    RETURN side.content""",
    """MATCH (p {status_reason: 'CONFLICT_PENDING'})
    WHERE NOT (p)<-[:INVOLVES]-({status: 'INCONSISTENCY'})-[:INVOLVES]->({status: 'ACTIVE'})
    RETURN p.content""",
    """MATCH (p {status: 'ACTIVE'})-[:DERIVED_FROM]->(premise) WHERE premise.status <> 'ACTIVE'
    RETURN p.content""",
    """MATCH (p:Particle {status: 'ACTIVE'}) WHERE NOT (p)-[:EXTRACTED_FROM|DERIVED_FROM]->()
    RETURN p.content""",
]


class Walk:
    """Random operations, through GraphQL where they reach it."""

    def __init__(self, ctx, db, notes, rng):
        self.ctx, self.db, self.notes, self.rng = ctx, db, notes, rng

    def pick(self, label, condition="true"):
        ids = self.db(
            f"""MATCH (n:{label}) WHERE {condition} RETURN n.id
            ORDER BY n.asserted_at, n.created_at, n.seq, n.content, n.canonical_name, n.uri"""
        )
        return self.rng.choice(ids or ["0" * 32])

    def claim(self):
        live = "n.status = 'ACTIVE'" if self.rng.random() < 0.8 else "true"
        return self.pick("Particle", f"n.particle_type = 'CLAIM' AND {live}")

    def sentence(self, name=None):
        return f"The {name or self.rng.choice(NAMES)} {self.rng.choice(FACTS)}."

    def assertion(self):
        rng, name = self.rng, self.rng.choice(NAMES)
        grounds = rng.choice(
            [{"uri": f"https://{host}.example/1"} for host in ("blog", "mint", "press")]
            + [{"premises": [self.claim()]}, {"validUntil": "2020-01-01"}]
        )
        return said(
            self.sentence(name), *rng.choice([[name], [name], [name, "Venn"], []]), **grounds
        )

    async def mutate(self, call, **inputs):
        declared = "".join(f"(${name}: AssertionInput!)" for name in inputs)
        result = await execute(
            self.ctx, f"mutation {declared} {{ {call} {{ __typename }} }}", inputs
        )
        for error in result.get("errors", ()):
            assert error["extensions"]["code"] in REFUSALS, (call, error)

    async def edit_note(self):
        number = self.rng.randrange(3)
        head = "---\nsupersedes: note0\n---\n" if number == 2 else ""
        text = " ".join(self.sentence() for _ in range(self.rng.randint(1, 3)))
        path = self.notes(f"note{number}.md", head + text)
        await add(self.ctx, DepositRequest(sources=[str(path)]))

    async def step(self):
        rng, pick = self.rng, self.pick
        if rng.random() < 0.15:
            return await self.edit_note()
        if rng.random() < 0.3:
            return await self.mutate("assertParticles(input: [$claim])", claim=self.assertion())
        one, other = self.claim(), self.claim()
        if rng.random() < 0.08:
            call = f'supersedeParticle(id: "{one}", input: $claim)'
            return await self.mutate(call, claim=self.assertion())
        conflict = pick("Particle", "n.status = 'INCONSISTENCY'")
        ruling = rng.choice(
            ["PREFER_A", "PREFER_B", "BOTH_VALID", "SAME_CLAIM", "NOT_A_CONFLICT", "DEFER"]
        )
        kind = rng.choice(["CO_EVIDENTIAL", "CO_EVIDENTIAL", "SEQUENCE_IN", "DISPUTES"])
        linked = pick("Particle", "(n)-[:CO_EVIDENTIAL|SEQUENCE_IN|DISPUTES]-()")
        partner = pick(
            "Particle", f"(n)-[:CO_EVIDENTIAL|SEQUENCE_IN|DISPUTES]-({{id: '{linked}'}})"
        )
        merge = pick("Event", "n.type = 'DUPLICATES_MERGED'")
        calls = [
            f'retractParticle(id: "{one}", reason: "No.")',
            *[f'review(conflictId: "{conflict}", resolution: {ruling})'] * 3,
            f'addLink(fromId: "{one}", toId: "{other}", kind: {kind})',
            f'removeLink(fromId: "{linked}", toId: "{partner}")',
            f'{rng.choice(["tag", "untag"])}Particle(id: "{one}", tags: ["seen"])',
            f'mergeSubjects(sourceId: "{pick("Subject")}", targetId: "{pick("Subject")}")',
            f'unmergeSubject(sourceId: "{pick("Subject", "(n)-[:MERGED_INTO]->()")}")',
            f'retractSource(id: "{pick("CorpusEntry")}")',
            f'restoreSource(id: "{pick("CorpusEntry", "n.retracted_at IS NOT NULL")}")',
            f'unmergeDuplicateClaims(eventId: "{merge}")',
            "mergeDuplicateClaims",
            rng.choice(["cascadeTrust", "reconcile", "fixLint"]),
        ]
        return await self.mutate(rng.choice(calls))


def leaves(value, path=""):
    """Each value with where it is, so that a failure names the field."""
    if isinstance(value, dict | list) and value:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, f"{path}/{key}")
    else:
        yield path, value


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_past_reads_as_it_did_and_statuses_keep_to_the_table(ctx, db, notes, seed):
    async def read(**view):
        result = await execute(ctx, WHOLE_STORE, {"view": view})
        assert "errors" not in result, result["errors"]
        return result["data"]

    walk = Walk(ctx, db, notes, random.Random(seed))
    await execute(ctx, "mutation ($lens: JSON!) { define(definition: $lens) }", {"lens": SCEPTIC})
    await walk.mutate('adoptLens(name: "sceptic")')
    await walk.mutate('setTrustRule(input: {kind: HOST, ref: "mint.example", value: 0.9})')

    seen = {}
    for _ in range(STEPS):
        await walk.step()
        at = (await open_view(ctx)).vantage.at
        if at not in seen:
            seen[at] = await read()
            assert [db(statement) for statement in IMPOSSIBLE] == [[]] * len(IMPOSSIBLE)

    instants = [each.to_native() for each in db("MATCH (e:Event) RETURN e.at ORDER BY e.seq")]
    until = dict(pairwise(instants))
    for at, live in seen.items():
        # Any instant before the next event will do.
        span = until.get(at, at + timedelta.resolution) - at - timedelta.resolution
        instant = at + span * walk.rng.choice([0, walk.rng.random(), 1])
        then = await read(asOf=instant.isoformat())
        assert list(leaves(then)) == list(leaves(live))

    moves = set()
    for status, history in db(HISTORIES):
        assert history[-1].split()[0] == status
        moves.update(pairwise([None, *history]))
    assert moves <= TRANSITIONS
    assert_all_is_declared(db)
    assert len(moves) >= 6, "the walk did too little to show anything"
