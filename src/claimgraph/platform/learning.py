"""What follows a change to sources, as it does in `add`: extraction, look-ups and conflicts."""

from collections.abc import Mapping, Sequence

from claimgraph.domain.base import Model
from claimgraph.domain.documents import Document
from claimgraph.platform.capture import DepositRequest
from claimgraph.platform.checking import CheckReport, check_conflicts
from claimgraph.platform.context import Context
from claimgraph.platform.deposit import DepositReport, deposit
from claimgraph.platform.extract import ExtractReport, ExtractRequest, extract_entries
from claimgraph.platform.linking import link_entries
from claimgraph.platform.lookups import ResolveReport


class Learning(Model):
    """A report's part about claims. All three are None if nothing was to be extracted."""

    extract: ExtractReport | None = None
    lookups: ResolveReport | None = None
    conflicts: CheckReport | None = None

    @property
    def extraction_succeeded(self) -> bool:
        return self.extract is None or self.extract.succeeded


async def learn(
    ctx: Context,
    entry_ids: Sequence[str],
    confirmed: bool,
    unkept: Mapping[str, Document] | None = None,
) -> Learning:
    if not entry_ids:
        return Learning()
    extracted = await extract_entries(ctx, entry_ids, ExtractRequest(confirmed=confirmed), unkept)
    return await follow_up(ctx, entry_ids, extracted, confirmed)


async def follow_up(
    ctx: Context, entry_ids: Sequence[str], extracted: ExtractReport, confirmed: bool
) -> Learning:
    looked_up = await link_entries(ctx, entry_ids, None)
    checked = await check_conflicts(ctx, confirmed)
    return Learning(extract=extracted, lookups=looked_up, conflicts=checked)


class DepositOnlyReport(DepositReport, Learning):
    pass


async def deposit_only(ctx: Context, request: DepositRequest, confirmed: bool) -> DepositOnlyReport:
    """Deposit sources to extract later. An ephemeral one has no later, so it is extracted now."""
    report = await deposit(ctx, request)
    ephemeral = [result.entry_id for result in report.results if result.entry_id and result.unkept]
    learned = await learn(ctx, ephemeral, confirmed, report.unkept)
    return DepositOnlyReport(**dict(report), **dict(learned))
