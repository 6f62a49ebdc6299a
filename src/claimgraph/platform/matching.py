"""Matching names from outside, such as a spreadsheet's column, against the store's subjects."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from pydantic import Field

from claimgraph.domain import matching
from claimgraph.domain.base import Model
from claimgraph.domain.errors import Ambiguous, NotFound
from claimgraph.domain.external_ids import external_key
from claimgraph.domain.matching import Fit, MatchQuery
from claimgraph.domain.names import name_key
from claimgraph.domain.records import Subject
from claimgraph.platform.subjects import ListedSubject, find_subject, listed
from claimgraph.platform.views import Reading
from claimgraph.store import subjects, suggestions

MAX_BATCH = 50
# How many subjects with a similar name are scored, at the least.
_POOL = 30
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


class MatchRequest(Model):
    queries: tuple[MatchQuery, ...] = Field(
        max_length=MAX_BATCH, description=f"Up to {MAX_BATCH}. Each is answered on its own."
    )


class MatchCandidate(Model):
    score: float
    match: bool
    subject: ListedSubject


class MatchResult(Model):
    text: str
    candidates: list[MatchCandidate]
    # Whether the limit left out other candidates.
    more: bool


async def match_subjects(reading: Reading, request: MatchRequest) -> list[MatchResult]:
    """One result for each query, in order."""
    found = await asyncio.gather(*(_fits(reading, query) for query in request.queries))
    # Context can lift any candidate, so it is weighed before the cut.
    pools = [
        fits if query.context else fits[: query.limit]
        for query, fits in zip(request.queries, found, strict=True)
    ]
    offered = {fit.subject.id: fit.subject for pool in pools for fit in pool}
    shown = {each.id: each for each in await listed(reading, offered.values())}
    results = []
    for query, fits, pool in zip(request.queries, found, pools, strict=True):
        candidates = [_candidate(query, fit, shown[fit.subject.id]) for fit in pool]
        best = sorted(candidates, key=lambda candidate: -candidate.score)[: query.limit]
        results.append(MatchResult(text=query.text, candidates=best, more=len(fits) > len(best)))
    return results


async def identified(reading: Reading, references: Iterable[str]) -> dict[str, Subject]:
    """The subject for each reference that is a whole id or an outside id. Names find nothing."""
    wanted = list(dict.fromkeys(references))
    ids = list(filter(_UUID.fullmatch, wanted))
    found = await subjects.by_id(reading, ids) if ids else {}
    for reference in wanted:
        if reference in found:
            continue
        with suppress(ValueError, NotFound, Ambiguous):
            key = None if _UUID.fullmatch(reference) else external_key(reference)
            # This also follows a merged subject's id to its survivor.
            subject = await find_subject(reading, key or reference)
            if key is None or any(pin.key == key for pin in subject.external_ids):
                found[reference] = subject
    return found


async def namespaces_in_use(reading: Reading) -> list[str]:
    return await suggestions.namespaces(reading)


async def classes_in_use(reading: Reading) -> list[str]:
    return await suggestions.classes(reading)


async def _fits(reading: Reading, query: MatchQuery) -> list[Fit]:
    by_id = await identified(reading, [query.text, *query.external_ids])
    rows: Sequence[tuple[str, bool]] = ()
    if (key := name_key(query.text)) and query.text not in by_id:
        pool = matching.MAX_CANDIDATES if query.context else query.limit
        pieces = matching.search_pieces(query.text)
        rows = await suggestions.named_like(
            reading, key, pieces, query.admitted_classes, pool + _POOL
        )
    named = await subjects.by_id(reading, (subject_id for subject_id, _ in rows))
    firm = {subject_id for subject_id, firmly in rows if firmly}
    return matching.fits(query, by_id.values(), named.values(), firm)


def _candidate(query: MatchQuery, fit: Fit, subject: ListedSubject) -> MatchCandidate:
    account = f"{subject.distinction} {subject.description or ''}"
    score = matching.with_context(fit, query.context, account)
    return MatchCandidate(score=round(score, 1), match=fit.match, subject=subject)
