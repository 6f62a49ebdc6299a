"""Retiring the claims of a document that a document which supersedes it contradicts."""

from collections.abc import Mapping

from claimgraph.domain.base import Model
from claimgraph.domain.checking import MOST_COMPARED, Contender, Finding
from claimgraph.domain.conflicts import RULES
from claimgraph.domain.judging import Clash
from claimgraph.domain.ladder import Ruling, climb
from claimgraph.domain.records import EventType
from claimgraph.domain.status import Status, StatusReason
from claimgraph.platform.checking import check_by_rules
from claimgraph.platform.context import Context
from claimgraph.platform.settling import commit_settled
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import checking, conflicts, ledger, retiring


class Replacement(Model):
    particle_id: str
    content: str
    replaced_by_id: str
    replaced_by: str


class ReconcileReport(Model):
    dry_run: bool
    superseded_documents: int
    claims_examined: int
    demoted: list[Replacement]


async def reconcile(ctx: Context, dry_run: bool = False) -> ReconcileReport:
    """What the older document says that the newer does not contradict stays believed."""
    await check_by_rules(ctx)
    vantage = (await open_view(ctx)).vantage

    async def work(write: ledger.Write) -> ReconcileReport:
        reading = write.view(vantage)
        newer, ids = await conflicts.superseded_claims(reading)
        found = {
            finding.first.id: finding
            for finding in await _clashes(ctx, reading, ids)
            if _is_replaced(finding.first, finding.second, newer)
        }
        stale, reason = Status.PROVENANCE_STALE, StatusReason.DOCUMENT_SUPERSEDED
        await retiring.retire(write, list(found), stale, reason)
        demoted = [
            Replacement(
                particle_id=each.first.id,
                content=each.first.statement.content,
                replaced_by_id=each.second.id,
                replaced_by=each.second.statement.content,
            )
            for each in found.values()
        ]
        await retiring.note_successors(write, [(d.replaced_by_id, d.particle_id) for d in demoted])
        return ReconcileReport(
            dry_run=dry_run,
            superseded_documents=len(newer),
            claims_examined=len(ids),
            demoted=demoted,
        )

    return await commit_settled(ctx, EventType.DOCUMENTS_RECONCILED, work, dry_run=dry_run)


async def _clashes(ctx: Context, reading: Reading, ids: list[str]) -> list[Finding]:
    """Each claim with each that contradicts it, whether or not the two are in an open pair."""
    rules, claims = ctx.rules(), await checking.contenders(reading, ids)
    slots = {id_: rules.slots(claim.statement) for id_, claim in claims.items()}
    members = await checking.slot_members(reading, slots, MOST_COMPARED)
    near = {
        id_: {*claim.rivals, *(other for each in members[id_] for other in each)}
        for id_, claim in claims.items()
    }
    known = await checking.contenders(reading, (id_ for each in near.values() for id_ in each))
    found = [
        Finding(claim, known[other], clash, RULES)
        for id_, claim in claims.items()
        for other in sorted(near[id_] & known.keys())
        if (clash := Clash.MEANING if other in claim.rivals else None)
        or (clash := rules.clash(claim.statement, known[other].statement))
    ]
    return await conflicts.undismissed(reading, found)


def _is_replaced(old: Contender, new: Contender, newer: Mapping[str, set[str]]) -> bool:
    def replaces(one: Contender, other: Contender) -> bool:
        """A claim stands while any source that is not replaced still makes it."""
        ours = {voice[0] for voice in one.voices if voice}
        return bool(other.voices) and all(
            voice and ours & newer.get(voice[0], set()) for voice in other.voices
        )

    sides = old.side(replaces(old, new)), new.side(replaces(new, old))
    return climb(*sides, single_trust_order=True) is Ruling.DOCUMENT_SUPERSEDES
