"""Direct assertions, in bulk."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from claimgraph.domain.assertions import MAX_CONFIDENCE, AssertionInput, inference_label
from claimgraph.domain.base import SHARED, Model
from claimgraph.domain.embedding import Vector, require_same_space
from claimgraph.domain.errors import (
    Ambiguous,
    ClaimgraphError,
    InvalidInput,
    NotAllowed,
    NotFound,
)
from claimgraph.domain.filing import BATCH_SIZE, Filed, Filing, Outcome
from claimgraph.domain.limits import MAX_LISTED_REJECTIONS
from claimgraph.domain.records import EventType
from claimgraph.domain.status import Status
from claimgraph.platform.checking import CheckReport, check_by_rules, check_conflicts
from claimgraph.platform.context import Context
from claimgraph.platform.fingerprints import baseline
from claimgraph.platform.particles import find_claim
from claimgraph.platform.rule_check import check_claims
from claimgraph.platform.streams import batches
from claimgraph.platform.views import open_view
from claimgraph.store import excerpts, filing, ledger

# An assertion, or why it could not be read.
Parsed = AssertionInput | InvalidInput
# One of those with its line, or its place in a list.
Numbered = tuple[int, Parsed]


class Refused(Model):
    line: int
    code: str
    message: str


class AssertReport(Model):
    stored: int
    folded: int
    unchanged: int
    rejected: int
    # Of those stored, how many are held back because they contradict a believed claim.
    quarantined: int
    errors: list[Refused]
    conflicts: CheckReport
    disclosures: list[str]


@dataclass(frozen=True, slots=True)
class Ready:
    """An assertion with all the work done that can be done before the lock."""

    number: int
    given: AssertionInput
    vector: Vector
    label: str
    premise_ids: tuple[str, ...]
    fingerprint: str | None


@dataclass(frozen=True, slots=True)
class Predecessor:
    """The claim that one assertion supersedes."""

    id: str
    # Those beside which it was believed. They do not put its successor in quarantine.
    rivals: Collection[str]


@dataclass(slots=True)
class _Run:
    fingerprint: str | None = None
    # The sum of its writes' counts.
    counts: Counter[str] = field(default_factory=Counter)


async def assert_each(
    ctx: Context, items: Iterable[Numbered], confirmed: bool = False
) -> AssertReport:
    """Store every valid assertion of a stream of any length, and report the others."""
    counts: Counter[str] = Counter()
    errors: list[Refused] = []

    def noting_caps() -> Iterator[Numbered]:
        for number, item in items:
            counts["capped"] += getattr(item, "confidence", 0) > MAX_CONFIDENCE
            yield number, item

    line, run = 0, _Run()
    try:
        with ctx.reporter.progress("Asserting") as advance:
            async for line, result in _store(ctx, run, noting_caps()):
                advance(1)
                counts[result.outcome if isinstance(result, Filed) else "rejected"] += 1
                counts["overruled"] += isinstance(result, Filed) and result.retired
                if not isinstance(result, Filed) and len(errors) < MAX_LISTED_REJECTIONS:
                    errors.append(Refused(line=line, code=result.code, message=str(result)))
    except (asyncio.CancelledError, ClaimgraphError):
        if line:
            ctx.reporter.note(
                f"Stopped after line {line:,}, with {counts[Outcome.STORED]:,} stored and "
                f"{counts['rejected']:,} rejected. It is safe to send all of it again."
            )
        raise

    disclosures = []
    if counts["capped"]:
        disclosures.append(f"Confidence was capped at {MAX_CONFIDENCE} on {counts['capped']:,}.")
    if counts["overruled"]:
        disclosures.append(
            f"Still not believed, as they have expired or lost a conflict: {counts['overruled']:,}."
        )
    if counts["rejected"] > len(errors):
        disclosures.append(f"Only the first {len(errors):,} rejections are listed.")
    return AssertReport(
        stored=counts[Outcome.STORED],
        folded=counts[Outcome.FOLDED],
        unchanged=counts[Outcome.UNCHANGED],
        rejected=counts["rejected"],
        quarantined=run.counts["quarantined"],
        errors=errors,
        conflicts=await check_conflicts(ctx, confirmed, run.counts),
        disclosures=disclosures,
    )


async def assert_all(ctx: Context, items: Sequence[Parsed]) -> list[str]:
    """Store the assertions and return a particle id for each. If one is invalid, store none."""
    for index, item in enumerate(items):
        grounds = item if isinstance(item, InvalidInput) else await grounds_of(ctx, item)
        if isinstance(grounds, ClaimgraphError):
            raise grounds.at(f"input[{index}]")
    ids = []
    async for index, result in _store(ctx, _Run(), enumerate(items)):
        if isinstance(result, ClaimgraphError):
            raise result.at(f"input[{index}]")
        ids.append(result.particle_id)
    if ctx.pair_judge():
        await check_conflicts(ctx)
    return ids


async def _store(
    ctx: Context, run: _Run, items: Iterable[Numbered]
) -> AsyncIterator[tuple[int, Filed | ClaimgraphError]]:
    """Each item's result, in order. One batch is read and embedded while the last one commits."""
    require_same_space((await open_view(ctx)).vantage.profile, ctx.embedder.profile)
    # An assertion can be checked only against claims that have been checked themselves.
    run.counts += await check_by_rules(ctx)
    run.fingerprint = await baseline(ctx)
    stream = batches(items, BATCH_SIZE)

    def read_batch() -> tuple[list[Numbered], list[Vector]] | None:
        if (batch := next(stream, None)) is None:
            return None
        texts = [item.content for _, item in batch if isinstance(item, AssertionInput)]
        return batch, ctx.embedder.embed(texts)

    loop = asyncio.get_running_loop()
    upcoming = loop.run_in_executor(None, read_batch)
    try:
        while read := await upcoming:
            upcoming = loop.run_in_executor(None, read_batch)
            results = await _store_batch(ctx, run, read[0], iter(read[1])) if read[0] else {}
            for result in sorted(results.items()):
                yield result
    finally:
        upcoming.cancel()


async def _store_batch(
    ctx: Context, run: _Run, batch: list[Numbered], vectors: Iterator[Vector]
) -> dict[int, Filed | ClaimgraphError]:
    results: dict[int, Filed | ClaimgraphError] = {}
    ready = []
    for number, item in batch:
        if isinstance(item, InvalidInput):
            results[number] = item
            continue
        vector, grounds = next(vectors), await grounds_of(ctx, item)
        if isinstance(grounds, ClaimgraphError):
            results[number] = grounds
        else:
            ready.append(Ready(number, item, vector, *grounds, run.fingerprint))

    async def work(write: ledger.Write) -> tuple[dict[int, Filed], Counter[str]]:
        return await file_ready(ctx, write, ready), write.counts

    filed, counts = await ledger.commit(ctx.graph, EventType.PARTICLES_ASSERTED, ctx.actor, work)
    run.counts += counts
    return results | {item.number: filed.get(item.number) or unsound(item) for item in ready}


def unsound(item: Ready) -> NotAllowed:
    """Why `file_ready` left it out."""
    if item.premise_ids:
        return NotAllowed("A premise was retired while the inference was being stored.")
    return NotAllowed("Its source is retracted.", "`claimgraph corpus restore` takes that back.")


async def grounds_of(
    ctx: Context, given: AssertionInput
) -> tuple[str, tuple[str, ...]] | ClaimgraphError:
    """The assertion's label and the full ids of its premises, or why it cannot rest on them."""
    if not given.premises:
        return given.visibility or SHARED, ()
    reading = await open_view(ctx)
    try:
        premises = [await find_claim(reading, reference) for reference in given.premises]
        for premise in premises:
            if premise.status is not Status.ACTIVE:
                raise NotAllowed(f"The premise {premise.id} is {premise.status}.")
        label = inference_label(given.visibility, (premise.visibility for premise in premises))
    except (NotFound, Ambiguous, NotAllowed) as error:
        return error
    return label, tuple(ledger.unique(premise.id for premise in premises))


async def file_ready(
    ctx: Context, write: ledger.Write, ready: list[Ready], succeeds: Predecessor | None = None
) -> dict[int, Filed]:
    """Store those whose grounds still stand."""
    active = await filing.still_active(write, [id_ for item in ready for id_ in item.premise_ids])
    barred = await excerpts.retracted(write, ctx.actor, [(i.given.source, i.label) for i in ready])
    sound = [
        item
        for item, is_barred in zip(ready, barred, strict=True)
        if active.issuperset(item.premise_ids) and not is_barred
    ]
    citations = await excerpts.cite(
        write, ctx.actor, [(item.given.source, item.label) for item in sound]
    )
    filings = [
        Filing(
            item.given.claim(),
            item.vector,
            item.label,
            ctx.actor,
            citation,
            item.premise_ids,
            item.fingerprint,
            is_successor=succeeds is not None,
        )
        for item, citation in zip(sound, citations, strict=True)
    ]
    filed = await filing.file_claims(write, filings, ctx.embedder.profile, ctx.actor)
    changed = [each.particle_id for each in filed if each.outcome is not Outcome.UNCHANGED]
    new = {each.particle_id for each in filed if each.outcome is Outcome.STORED}
    if succeeds and new and not ready[0].given.subjects:
        await filing.inherit_subjects(write, filed[0].particle_id, succeeds.id)
    await check_claims(ctx, write, ledger.unique(changed), new, succeeds.rivals if succeeds else ())
    return {item.number: result for item, result in zip(sound, filed, strict=True)}
