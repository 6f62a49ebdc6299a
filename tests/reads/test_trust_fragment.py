"""The Cypher that reads use and the formula that explains them give the same confidence."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from claimgraph.domain.assertions import parse_assertion
from claimgraph.domain.trust import Layer, Source, TrustPolicy
from claimgraph.domain.trust_rules import Rule, RuleKind
from claimgraph.domain.url_rules import UrlPattern, matches
from claimgraph.platform.assertions import assert_all
from claimgraph.platform.groups import explanations_of
from claimgraph.platform.particles import find_particle
from claimgraph.platform.views import Reading, open_view
from tests.support.surfaces import said

NOW = datetime(2040, 1, 1, tzinfo=UTC)
TYPES = ["PDF", "REDDIT_POST", "NUMISTA_API_COIN"]
PATTERNS = ["/ads/", r"^https://\w+\.example", "(?i)NEWS|blog$", r"[?&]id=\d{1,3}\b"]
URIS = [
    None,
    "urn:isbn:1",
    "file:///notes/blog",
    "https://example.org/ads/1",
    "https://News.Example.org:8443?id=12",
    "http://user:pw@a.news.example.org#/ads/",
    "https://notexample.org/example.org",
]
REFS = {
    RuleKind.CORPUS_ENTRY: ["e0", "e1"],
    RuleKind.AUTHOR: ["ann", "bo"],
    RuleKind.SOURCE_TYPE: TYPES,
    RuleKind.HOST: ["org", "example.org", "news.example.org"],
    RuleKind.URL_PATTERN: PATTERNS,
    RuleKind.EXTRACTOR: ["verbatim", "other"],
    RuleKind.DECAY: TYPES,
    RuleKind.URL_DECAY: PATTERNS,
}
IN_A_LENS = [kind for kind in REFS if kind not in (RuleKind.CORPUS_ENTRY, RuleKind.AUTHOR)]
fractions = st.integers(0, 20).map(lambda twentieths: twentieths / 20)


@st.composite
def rules(draw, kinds):
    kind = draw(st.sampled_from(kinds))
    is_statement = kind.endswith(("ENTRY", "AUTHOR", "TYPE"))
    return Rule(
        kind=kind,
        ref=draw(st.sampled_from(REFS[kind])),
        value=draw(fractions) - (0.7 if kind is RuleKind.URL_PATTERN else 0),
        domain=draw(st.sampled_from(["general", "numismatics", "sky"])) if is_statement else None,
        half_life_days=draw(st.floats(1, 1000)) if kind.endswith("DECAY") else None,
    )


def layers(kinds):
    unique = st.lists(rules(kinds), max_size=10, unique_by=lambda r: (r.kind, r.ref, r.domain))
    return unique.map(lambda each: Layer("layer", each))


lenses = st.lists(layers(IN_A_LENS), max_size=3).map(tuple)
policies = st.builds(TrustPolicy, layers(list(REFS)[:-1]), lenses)
evidence = st.fixed_dictionaries(
    {
        "confidence": fractions,
        "extractor": st.sampled_from([None, "verbatim", "other"]),
        "source_type": st.sampled_from(TYPES),
        "uri": st.sampled_from(URIS),
        "author": st.sampled_from([None, "ann"]),
        "tags": st.sampled_from([None, ["sky"]]),
        "published_at": st.none()
        | st.integers(-(10**7), 10**8).map(lambda age: NOW - timedelta(seconds=age)),
    }
)


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(st.lists(evidence, min_size=1, max_size=2), policies)
async def test_cypher_and_the_domain_agree_on_effective_confidence(ctx, db, sources, policy):
    if not db("MATCH (p:Particle) RETURN p.id"):
        await assert_all(ctx, [parse_assertion(said("The pier is iron."))])
    db("MATCH (n) WHERE n:Snapshot OR n:CorpusEntry DETACH DELETE n")
    (particle_id,) = db(
        """MATCH (p:Particle) UNWIND range(0, size($sources) - 1) AS n WITH p, n, $sources[n] AS s
        CREATE (p)-[:EXTRACTED_FROM {since: p.asserted_at, confidence: s.confidence,
          extractor: s.extractor, asserted_by: 'x'}]
          ->(:Snapshot {id: 's' + n, content_published_at: s.published_at, author_id: s.author})
          -[:SNAPSHOT_OF]->(:CorpusEntry {id: 'e' + n, source_type: s.source_type, uri: s.uri,
          tags: s.tags})
        RETURN DISTINCT p.id""",
        sources=sources,
    )
    reading = Reading(ctx.graph, replace((await open_view(ctx)).vantage, trust=policy, now=NOW))

    particle = await find_particle(reading, particle_id)

    explained = (await explanations_of(reading, [particle_id]))[particle_id]
    assert particle.effective_confidence == pytest.approx(explained.effective, abs=1e-9)


@given(lenses.filter(bool), layers(IN_A_LENS), st.sampled_from(URIS), st.sampled_from(TYPES))
def test_one_more_lens_never_raises_a_source_that_the_others_rank(adopted, added, uri, kind):
    source = Source(uri=uri, source_type=kind)

    before = TrustPolicy(lenses=adopted).source_rank(source)

    assert TrustPolicy(lenses=(*adopted, added)).source_rank(source).value <= before.value + 1e-12


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from([*"a/.^$|()[]{}*+?-&,1", r"\d", r"\.", r"\b", "(?:"]), max_size=6))
def test_neo4j_reads_every_accepted_pattern_as_python_does(driver, parts):
    try:
        pattern = TypeAdapter(UrlPattern).validate_python("".join(parts))
    except ValidationError:
        return
    texts = ["a/1.a", "aa-", "", "1,&"]

    (record,) = driver.execute_query(
        "RETURN [text IN $texts | text =~ $whole]", texts=texts, whole=f"(?s).*(?:{pattern}).*"
    ).records

    assert record[0] == [matches(pattern, text) for text in texts]
