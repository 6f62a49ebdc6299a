"""The main job: deposit sources, extract their claims, and say what was learned."""

from claimgraph.domain.base import Model
from claimgraph.domain.records import CitedParticle
from claimgraph.platform.capture import DepositRequest
from claimgraph.platform.checking import CheckReport, check_conflicts
from claimgraph.platform.context import Context
from claimgraph.platform.corpus import find_snapshot
from claimgraph.platform.deposit import DepositReport, deposit
from claimgraph.platform.extract import ExtractReport, ExtractRequest, extract_entries
from claimgraph.platform.linking import link_entries
from claimgraph.platform.lookups import ResolveReport
from claimgraph.platform.particles import cited
from claimgraph.platform.subjects import CountedSubject
from claimgraph.platform.views import open_view
from claimgraph.platform.warming import warm_up
from claimgraph.store import corpus, extraction, particles, subjects

_SHOWN = 5


class Learned(Model):
    """What the store holds from these sources, whichever run extracted it."""

    claims: int
    subjects: int
    top_subjects: list[CountedSubject]
    top_claims: list[CitedParticle]


class AddReport(Model):
    deposit: DepositReport
    extract: ExtractReport
    lookups: ResolveReport
    conflicts: CheckReport
    learned: Learned

    @property
    def succeeded(self) -> bool:
        return self.deposit.succeeded and self.extract.succeeded


class LinkedReport(ExtractReport):
    lookups: ResolveReport
    # None for an estimate.
    conflicts: CheckReport | None


async def extract_and_link(
    ctx: Context, request: ExtractRequest, link: bool | None
) -> LinkedReport:
    """Extract one entry or all that are unfinished, and then look up their subjects."""
    reading = await open_view(ctx)
    if request.entry:
        entry_ids = [(await find_snapshot(reading, request.entry)).entry.id]
    else:
        entry_ids = [held.entry.id for held, _ in await extraction.unfinished(reading, None)]
    report = await extract_entries(ctx, entry_ids, request)
    looked_up = await link_entries(ctx, [] if request.estimate_only else entry_ids, link)
    checked = None if request.estimate_only else await check_conflicts(ctx, request.confirmed)
    return LinkedReport(**dict(report), lookups=looked_up, conflicts=checked)


async def add(
    ctx: Context, request: DepositRequest, confirmed: bool = False, link: bool | None = None
) -> AddReport:
    deposited = await deposit(ctx, request)
    entry_ids = deposited.entry_ids
    extracted = await extract_entries(
        ctx, entry_ids, ExtractRequest(confirmed=confirmed), deposited.unkept
    )
    looked_up = await link_entries(ctx, entry_ids, link)
    checked = await check_conflicts(ctx, confirmed)
    if extracted.stored:
        await warm_up(ctx)

    reading = await open_view(ctx)
    summary = await corpus.summary(reading, entry_ids, _SHOWN)
    named = await subjects.by_id(reading, (id_ for id_, _ in summary.top_subjects))
    claims = await particles.by_id(reading, summary.top_claims)
    learned = Learned(
        claims=summary.claims,
        subjects=summary.subjects,
        top_subjects=[
            CountedSubject(**dict(named[id_]), particle_count=count)
            for id_, count in summary.top_subjects
        ],
        top_claims=await cited(reading, [claims[id_] for id_ in summary.top_claims]),
    )
    return AddReport(
        deposit=deposited,
        extract=extracted,
        lookups=looked_up,
        learned=learned,
        conflicts=checked,
    )
