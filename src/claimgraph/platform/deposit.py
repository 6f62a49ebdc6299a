"""Deposit: putting sources into the corpus, to be extracted later."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from pydantic import computed_field

from claimgraph.documents.catalogues.parts import NoRecord
from claimgraph.domain.base import Model
from claimgraph.domain.documents import Document
from claimgraph.domain.errors import UnreadableSource
from claimgraph.domain.records import EventType
from claimgraph.platform import intake
from claimgraph.platform.admission import Batch
from claimgraph.platform.capture import DepositRequest
from claimgraph.platform.context import Context
from claimgraph.platform.folders import survey
from claimgraph.platform.intake import Captured, Deposited, take_in, without_entry
from claimgraph.platform.outcomes import count_outcomes
from claimgraph.platform.placement import DepositOutcome
from claimgraph.platform.sources import Raw, Source, expand
from claimgraph.store import corpus, ledger


class DepositReport(Model):
    results: list[Deposited]
    disclosures: list[str]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def counts(self) -> dict[str, int]:
        return count_outcomes(DepositOutcome, (result.outcome for result in self.results))

    @property
    def succeeded(self) -> bool:
        """Whether nothing failed, and there was something to deposit."""
        return bool(self.entry_ids) and not self.counts[DepositOutcome.FAILED]

    @property
    def entry_ids(self) -> list[str]:
        return ledger.unique(result.entry_id for result in self.results if result.entry_id)

    @property
    def unkept(self) -> dict[str, Document]:
        """By snapshot id, the ephemeral sources. They can only be extracted from this."""
        return intake.unkept_texts(self.results)


async def deposit(ctx: Context, request: DepositRequest) -> DepositReport:
    """One result for each source. A source that cannot be read does not stop the others."""
    sources = await asyncio.to_thread(expand, request.sources, ctx.settings.home)
    if request.text is not None:
        read = [await take_in(Batch(ctx), request, "pasted text", Raw(request.text))]
    else:
        read = await _read_all(ctx, request, sources)
    folders = await survey(ctx, ledger.unique(source.folder for source in sources if source.folder))

    captured = {at: item for at, item in enumerate(read) if isinstance(item, Captured)}
    known = await corpus.held(
        ctx.graph, intake.identities(c.capture for c in captured.values()), ()
    )
    known_uris = {held.entry.uri for held in known}
    new = [at for at, item in captured.items() if item.capture.entry.uri not in known_uris]
    renamed = await folders.renamed(ctx, [captured[at].capture for at in new])
    for at, capture in zip(new, renamed, strict=True):
        labelled = capture if request.visibility else folders.labelled(capture)
        captured[at] = replace(captured[at], capture=labelled)

    # Edits first: a copy of a file's old content must not be matched to the entry that left it.
    order = [*sorted(captured.keys() - set(new)), *new]
    results = {at: item for at, item in enumerate(read) if isinstance(item, Deposited)}
    in_order = [captured[at] for at in order]
    placed = await intake.commit(
        ctx, in_order, EventType.SOURCES_DEPOSITED, request.visibility, request.force_refetch
    )
    results |= zip(order, placed, strict=True)

    found = {result.entry_id for result in results.values()}
    gone = [h.name for h in folders.gone if not (h.entry.id in found or h.entry.retracted_at)]
    return DepositReport(
        results=[results[at] for at in range(len(read))],
        disclosures=[
            f"Files that are gone, whose claims still stand: {len(gone):,}, such as {gone[0]}."
        ]
        if gone
        else [],
    )


async def _read_all(
    ctx: Context, request: DepositRequest, sources: Sequence[Source]
) -> list[Deposited | Captured]:
    batch = Batch(ctx)

    async def read(source: Source) -> Deposited | Captured:
        if source.skipped:
            return without_entry(source.name, DepositOutcome.SKIPPED, source.skipped)
        try:
            raw = await source.read(ctx.settings, ctx.web)
            return await take_in(batch, request, source.name, raw)
        except UnreadableSource as error:
            is_stray = source.folder and isinstance(error, NoRecord)
            outcome = DepositOutcome.SKIPPED if is_stray else DepositOutcome.FAILED
            return without_entry(source.name, outcome, str(error))

    uris = [source.uri for source in sources]
    unkept = {h.entry.uri for h in await corpus.held(ctx.graph, uris, ()) if h.entry.is_ephemeral}
    return await batch.read_all("Reading", sources, [uri in unkept for uri in uris], read)
