"""Query: the claims that best answer a question."""

import asyncio
from collections.abc import Collection
from statistics import fmean
from typing import Annotated

from pydantic import Field

from claimgraph.domain import ranking
from claimgraph.domain.base import Model, text_up_to
from claimgraph.domain.claim_filter import ClaimScope
from claimgraph.domain.embedding import Vector, require_same_space
from claimgraph.domain.limits import MAX_QUESTION_CHARS, MAX_TOP_K
from claimgraph.domain.ranking import Question, Scored
from claimgraph.domain.records import Particle, Subject
from claimgraph.platform.context import Context
from claimgraph.platform.gathering import gather
from claimgraph.platform.groups import evidence_on
from claimgraph.platform.selection import on_coverage, resolve_scope
from claimgraph.platform.views import Reading
from claimgraph.store import particles, search

DEFAULT_TOP_K = 40
NOTHING_RELEVANT = "Nothing in the store is relevant to this question."

_VALIDATED_CONFIDENCE = 0.6
_UNCALIBRATED = ("EXTRACTOR_DIRECT", "AGENT_ASSERTED")
_CLOSE_SCORE = 0.05
_FEW_CLAIMS = 3
_LONG_QUESTION_WORDS = 150


class QueryRequest(ClaimScope):
    question: Annotated[str, text_up_to(MAX_QUESTION_CHARS)] = Field(
        description="A question, a few words, or an exact code."
    )
    top_k: int = Field(DEFAULT_TOP_K, ge=1, le=MAX_TOP_K, description="How many hits to return.")
    collapse_co_evidential: bool = Field(True, description="Give equivalent claims as one hit.")


class Hit(Model):
    particle: Particle
    score: float
    relevance: float
    # False for a claim that is only the nearest one in the store.
    relevant: bool
    merged_confidence: float


class QueryResult(Model):
    question: str
    hits: list[Hit]
    disclosures: list[str]


async def query(ctx: Context, reading: Reading, request: QueryRequest) -> QueryResult:
    """Rank the most relevant eligible claims by relevance and effective confidence."""
    subject, filters = await resolve_scope(reading, request)
    question, vector = await asyncio.to_thread(_understand, ctx, reading, request.question)
    size = ranking.pool_size(request.top_k)
    nominees, unextracted, coverage = await asyncio.gather(
        search.nominate(reading, vector, question.search_terms, filters, size),
        search.count_unextracted(reading),
        on_coverage(reading, filters),
    )

    async def score(ids: Collection[str]) -> list[Scored]:
        eligible = await search.among(reading, vector, filters, ids)
        return ranking.most_relevant(question, eligible, len(ids))

    pool = ranking.most_relevant(question, nominees, size)
    clusters, groups = await gather(reading, pool, score, request.collapse_co_evidential)
    chosen, rest = ranking.cut_off(clusters, request.top_k)

    ids = [item.nominee.id for item in chosen]
    groups = {id_: groups[id_] for id_ in ids if groups.get(id_, [])[1:]}
    found, evidence = await asyncio.gather(
        particles.by_id(reading, ids),
        evidence_on(reading, {member for members in groups.values() for member in members}),
    )
    hits = [
        Hit(
            particle=found[id_],
            score=item.score,
            relevance=item.relevance,
            relevant=item.relevant,
            merged_confidence=evidence.merged(groups[id_], reading.vantage.trust)
            if id_ in groups
            else item.nominee.effective_confidence,
        )
        for id_, item in zip(ids, chosen, strict=True)
    ]
    disclosures = [
        *_on_the_hits(hits, rest),
        *_on_gaps(request.question, subject, len(pool), unextracted),
        *coverage,
    ]
    return QueryResult(question=request.question, hits=hits, disclosures=disclosures)


def _understand(ctx: Context, reading: Reading, text: str) -> tuple[Question, Vector]:
    require_same_space(reading.vantage.profile, ctx.embedder.profile)
    return Question(text, ctx.embedder.word_rank), ctx.embedder.embed([text])[0]


def _on_the_hits(hits: list[Hit], rest: list[Scored]) -> list[str]:
    relevant = [hit for hit in hits if hit.relevant]
    if not relevant:
        return [NOTHING_RELEVANT + (" The hits are only the nearest claims." if hits else "")]
    notes = []
    if rest and rest[0].relevant:
        close = hits[-1].score - rest[0].score < _CLOSE_SCORE
        notes.append(
            f"Only the top {len(hits)} are given, and more claims are relevant."
            + (" The next one scores about as well as the last." if close else "")
        )
    claims = [hit.particle for hit in relevant]
    low = fmean(claim.effective_confidence for claim in claims) < _VALIDATED_CONFIDENCE
    if low or any(claim.calibration_source in _UNCALIBRATED for claim in claims):
        notes.append(
            "The store is not validated on this topic: confidences are "
            + ("low." if low else "uncalibrated.")
        )
    if not all(claim.conflicts_checked for claim in claims):
        notes.append(
            "Some of these claims have not been checked for conflicts: see `review --check`."
        )
    return notes


def _on_gaps(question: str, subject: Subject | None, found: int, unextracted: int) -> list[str]:
    notes = []
    if unextracted:
        notes.append(f"Sources not yet fully extracted, which may hold more: {unextracted:,}.")
    if subject and not found:
        notes.append(f"No claim in view is about {subject.canonical_name}.")
    elif subject and found < _FEW_CLAIMS:
        notes.append(f"Claims in view about {subject.canonical_name}: only {found}.")
    if len(question.split()) > _LONG_QUESTION_WORDS:
        notes.append("The question is long: only its opening and its rarest words were searched.")
    return notes
