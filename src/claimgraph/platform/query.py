"""Query: the claims that best answer a question."""

import asyncio
from collections import defaultdict
from statistics import fmean
from typing import Annotated

from pydantic import Field

from claimgraph.domain import ranking
from claimgraph.domain.base import Model, ShortText, text_up_to
from claimgraph.domain.claims import Modality, Polarity, Scope
from claimgraph.domain.embedding import Vector, require_same_space
from claimgraph.domain.limits import MAX_QUESTION_CHARS, MAX_TOP_K
from claimgraph.domain.ranking import Question, Scored
from claimgraph.domain.records import Particle, Subject
from claimgraph.platform.context import Context
from claimgraph.platform.subjects import find_subject
from claimgraph.platform.views import Reading
from claimgraph.store import particles, search, subjects

DEFAULT_TOP_K = 40
NOTHING_RELEVANT = "Nothing in the store is relevant to this question."

_VALIDATED_CONFIDENCE = 0.6
_UNCALIBRATED = ("EXTRACTOR_DIRECT", "AGENT_ASSERTED")
_CLOSE_SCORE = 0.05
_FEW_CLAIMS = 3
_LONG_QUESTION_WORDS = 150


class QueryRequest(Model):
    question: Annotated[str, text_up_to(MAX_QUESTION_CHARS)] = Field(
        description="A question, a few words, or an exact code."
    )
    top_k: int = Field(DEFAULT_TOP_K, ge=1, le=MAX_TOP_K, description="How many hits to return.")
    subject: ShortText | None = Field(
        None, description="Only claims about this subject: an id, a name or NAMESPACE:ID."
    )
    include_document_meta: bool = Field(
        False, description="Include claims about a source's own structure."
    )
    include_non_asserted: bool = Field(
        False, description="Include what a source rejects or only supposes."
    )
    assertion_modality: Modality | None = Field(None, description="Only claims of this kind.")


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
    subject = await find_subject(reading, request.subject) if request.subject else None
    question, vector = await asyncio.to_thread(_understand, ctx, reading, request.question)
    filters = search.Filters(
        subject_id=subject.id if subject else None,
        polarities=list(Polarity) if request.include_non_asserted else [Polarity.ASSERTED],
        scopes=list(Scope) if request.include_document_meta else [Scope.WORLD],
        modality=request.assertion_modality,
    )
    size = ranking.pool_size(request.top_k)
    nominees, unextracted = await asyncio.gather(
        search.nominate(reading, vector, question.search_terms, filters, size),
        search.count_unextracted(reading),
    )
    pool = await _collapse_labels(reading, ranking.most_relevant(question, nominees, size))
    chosen, rest = ranking.cut_off(pool, request.top_k)

    found = await particles.by_id(reading, (item.nominee.id for item in chosen))
    hits = [
        Hit(
            particle=found[item.nominee.id],
            score=item.score,
            relevance=item.relevance,
            relevant=item.relevant,
            merged_confidence=item.nominee.effective_confidence,
        )
        for item in chosen
    ]
    disclosures = [
        *_on_the_hits(hits, rest),
        *_on_coverage(request.question, subject, len(pool), unextracted),
    ]
    return QueryResult(question=request.question, hits=hits, disclosures=disclosures)


def _understand(ctx: Context, reading: Reading, text: str) -> tuple[Question, Vector]:
    require_same_space(reading.vantage.profile, ctx.embedder.profile)
    return Question(text, ctx.embedder.word_rank), ctx.embedder.embed([text])[0]


async def _collapse_labels(reading: Reading, pool: list[Scored]) -> list[Scored]:
    """A claim that is stored under several labels is one hit: the one with the best score."""
    labels = defaultdict(set)
    for item in pool:
        labels[item.nominee.content_key].add(item.nominee.label)
    repeated = {item.nominee.id for item in pool if len(labels[item.nominee.content_key]) > 1}
    if not repeated:
        return pool
    links = await subjects.of_particles(reading, repeated)
    kept: dict[object, Scored] = {}
    for item in pool:
        nominee = item.nominee
        about = frozenset(link.subject.canonical_name for link in links.get(nominee.id, ()))
        ids = frozenset(x.key for k in links.get(nominee.id, ()) for x in k.subject.external_ids)
        same = (nominee.content_key, about, ids) if nominee.id in repeated else nominee.id
        kept.setdefault(same, item)
    return list(kept.values())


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
        notes.append("These claims have not been checked for conflicts.")
    return notes


def _on_coverage(question: str, subject: Subject | None, found: int, unextracted: int) -> list[str]:
    notes = []
    if unextracted:
        notes.append(f"Sources not yet fully extracted, which may hold more: {unextracted:,}.")
    if subject and found < _FEW_CLAIMS:
        notes.append(f"Claims in view about {subject.canonical_name}: only {found}.")
    if len(question.split()) > _LONG_QUESTION_WORDS:
        notes.append("The question is long: only its opening and its rarest words were searched.")
    return notes
