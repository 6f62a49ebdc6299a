"""Listing and counting claims by their triples and tags, with no question and no model."""

import asyncio
from dataclasses import replace
from enum import StrEnum

from pydantic import Field

from claimgraph.domain.base import Model
from claimgraph.domain.claim_filter import ClaimScope, Comparand
from claimgraph.domain.limits import MAX_SELECTED
from claimgraph.domain.records import Particle, Subject
from claimgraph.domain.taxonomies import Vocabulary
from claimgraph.platform.subjects import find_subject
from claimgraph.platform.views import Reading
from claimgraph.store import definitions, particles, selection, subjects
from claimgraph.store.filters import Filters


class GroupBy(StrEnum):
    """What claims are counted by."""

    SUBJECT = "SUBJECT"
    PREDICATE = "PREDICATE"
    OBJECT = "OBJECT"


class SelectRequest(ClaimScope):
    limit: int = Field(100, ge=0, le=MAX_SELECTED, description="How many to list.")


class TallyRequest(SelectRequest):
    group_by: GroupBy | None = Field(None, description="What to count the claims by.")


class Selection(Model):
    total: int
    particles: list[Particle]
    disclosures: list[str]


class Group(Model):
    """Some claims, with the spread of their effective confidences."""

    # A subject's id, a predicate or an object.
    key: str | None = None
    label: str | None = None
    count: int = 0
    min_confidence: float | None = None
    median_confidence: float | None = None
    max_confidence: float | None = None


class Tally(Model):
    total: Group
    groups: list[Group]
    disclosures: list[str]


async def resolve_scope(reading: Reading, scope: ClaimScope) -> tuple[Subject | None, Filters]:
    subject = await find_subject(reading, scope.subject) if scope.subject else None
    where, tags, beneath = scope.where, set(), set()
    if where.tags:
        vocabulary = Vocabulary(await definitions.taxonomies(reading))
        tags = vocabulary.expand(where.tags, where.include_ancestors)
        beneath = {f"{tag}/" for tag in vocabulary.expand(where.tags, False)}
    comparisons = [(sign, await _converted(reading, value)) for sign, value in where.comparisons()]
    return subject, Filters(scope, subject.id if subject else None, tags, beneath, comparisons)


async def _converted(reading: Reading, value: Comparand) -> Comparand:
    if value.number is None or value.unit is None:
        return value
    from claimgraph.judges.conversion import convert

    numbers = {
        unit: convert(value.number, value.unit, unit) for unit in await selection.units(reading)
    }
    return replace(value, in_units={unit: n for unit, n in numbers.items() if n is not None})


async def on_coverage(reading: Reading, filters: Filters, grouped: bool = False) -> list[str]:
    """What a reader must know to take the lack of a match rightly."""
    if not (grouped or filters.scope.where.structural):
        return []
    found = await selection.coverage(reading, filters)
    notes = [
        f"Matched against the {found.with_triple:,} of {found.claims:,} claims that have a triple."
    ]
    if found.incomparable:
        notes.append(
            "Left out, as their object is not a measure or a date of the kind given: "
            f"{found.incomparable:,}."
        )
    return notes


async def select(reading: Reading, request: SelectRequest) -> Selection:
    """The claims in scope, most confident first."""
    _, filters = await resolve_scope(reading, request)
    (total, ids), notes = await asyncio.gather(
        selection.select(reading, filters, request.limit), on_coverage(reading, filters)
    )
    found = await particles.by_id(reading, ids)
    if total > len(ids):
        notes.append(f"Only the first {len(ids):,} of {total:,} claims are listed.")
    return Selection(total=total, particles=[found[id_] for id_ in ids], disclosures=notes)


async def tally(reading: Reading, request: TallyRequest) -> Tally:
    _, filters = await resolve_scope(reading, request)
    by_triple = request.group_by in (GroupBy.PREDICATE, GroupBy.OBJECT)
    (number, rows), notes = await asyncio.gather(
        selection.tally(reading, filters, request.group_by, request.limit),
        on_coverage(reading, filters, by_triple),
    )
    total, *groups = rows or [{}]
    named = {} if by_triple else await subjects.by_id(reading, (row["key"] for row in groups))
    if number > len(groups):
        notes.append(f"Only the largest {len(groups):,} of {number:,} groups are listed.")
    return Tally(
        total=Group(**total),
        groups=[
            Group(
                **row, label=named[row["key"]].canonical_name if row["key"] in named else row["key"]
            )
            for row in groups
        ],
        disclosures=notes,
    )
