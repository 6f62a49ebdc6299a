"""Whatever a curator does, nothing is lost, and it can all be taken back."""

import random

import pytest

from claimgraph.domain import decisions
from claimgraph.domain.assertions import parse_assertion
from claimgraph.domain.errors import InvalidInput, NotAllowed, NotFound
from claimgraph.platform.assertions import assert_all
from claimgraph.platform.curation import CurateRequest, curate
from tests.subjects.test_regrouping import PRESENT
from tests.support.surfaces import said

NAMES = "ABCDEF"
STEPS = 25
LIVING = """MATCH (s:Subject) WHERE s.retired_at IS NULL
RETURN s.id, COLLECT { MATCH (s)<-[:ABOUT]-(p) RETURN p.id ORDER BY p.content }
ORDER BY s.created_at, s.canonical_name"""
MERGED = "MATCH (s:Subject)-[:MERGED_INTO]->() RETURN s.id ORDER BY s.created_at, s.canonical_name"


def choose_decision(rng, db, events):
    living, merged = dict(db(LIVING)), db(MERGED)
    source, target = rng.choice(list(living)), rng.choice(list(living))
    claims = tuple(rng.sample(living[source], min(len(living[source]), rng.randint(1, 2))))
    options = []
    if source != target:
        options += [decisions.Merge(source=source, target=target, force=True)] * 3
    if claims:
        options.append(decisions.Split(source=source, particles=claims, new_name=rng.choice(NAMES)))
        options.append(decisions.Move(source=source, target=target, particles=claims))
    if merged:
        options.append(decisions.Unmerge(source=rng.choice(merged)))
    if events:
        options.append(decisions.Undo(event=rng.choice(events)))
    return rng.choice(options)


def assert_nothing_is_lost(db, claims):
    assert db(
        """MATCH (p:Particle)
        WHERE EXISTS { (p)-[:ABOUT]->(s)-[:NAMED]->() WHERE s.retired_at IS NULL }
        RETURN count(p)"""
    ) == [claims]
    assert db("MATCH (p)-[r:ABOUT]->(s) WITH p, s, count(r) AS n RETURN max(n)") == [1]
    assert db("MATCH (s)<-[:ABOUT]-() WHERE s.retired_at IS NOT NULL RETURN s") == []
    assert db(
        """MATCH (s)-[:IDENTIFIED_BY]->(x) WHERE s.retired_at IS NULL
        RETURN x.id ORDER BY x.id"""
    ) == list(NAMES)


@pytest.mark.parametrize("seed", range(3))
async def test_undoing_everything_newest_first_gives_the_starting_graph(ctx, db, seed):
    rng = random.Random(seed)
    about = [[name] for name in NAMES] + [rng.sample(NAMES, rng.randint(1, 3)) for _ in range(10)]
    await assert_all(
        ctx,
        [
            parse_assertion(said(f"Claim {n}.", *((name, f"x:{name}") for name in names)))
            for n, names in enumerate(about)
        ],
    )
    start, events = db(PRESENT), []

    async def decide(decision):
        change = await curate(ctx, CurateRequest(decisions=(decision,)))
        assert_nothing_is_lost(db, len(about))
        return change.event_id

    for _ in range(STEPS):
        try:
            events += filter(None, [await decide(choose_decision(rng, db, events))])
        except (InvalidInput, NotAllowed, NotFound):
            continue
    assert len(events) > STEPS / 2

    for event_id in reversed(events):
        assert await decide(decisions.Undo(event=event_id))
    assert db(PRESENT) == start
