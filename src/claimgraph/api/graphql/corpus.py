"""The root fields for keeping the corpus. None of them reads a user's files."""

from typing import Annotated, cast

import strawberry

from claimgraph.api.graphql import corpus_types as types
from claimgraph.api.graphql.connections import After, Connection, First, page_request
from claimgraph.api.graphql.fields import argument, resolved
from claimgraph.api.graphql.queries import ViewArgument, once, open_loaders
from claimgraph.platform import corpus
from claimgraph.platform.pruning import PruneRequest, prune_orphans
from claimgraph.platform.refresh import RefreshRequest, refresh
from claimgraph.platform.reindex import ReindexRequest, reindex
from claimgraph.platform.retraction import (
    RestoreRequest,
    RetractSourceRequest,
    restore_source,
    retract_source,
)
from claimgraph.platform.structure import StructureRequest, structure

_Entry = Annotated[strawberry.ID, argument(RetractSourceRequest, "entry")]
_Reason = Annotated[str | None, argument(RetractSourceRequest, "reason")]
_Confirmed = Annotated[bool, argument(ReindexRequest, "confirmed")]


@strawberry.type
class CorpusQueries:
    @resolved("The corpus entries, newest first, retracted ones included.")
    async def sources(
        self,
        info: strawberry.Info,
        source_type: Annotated[str | None, argument(ReindexRequest, "source_type")] = None,
        view: ViewArgument = None,
        first: First = None,
        after: After = None,
    ) -> Connection[types.Source]:
        request = page_request(first, after)
        reading = (await open_loaders(info, view)).for_page(corpus.LISTING, request).reading
        return Connection(
            page=once(lambda: corpus.page_of_entries(reading, source_type, request)),
            count=lambda: corpus.count_entries(reading, source_type),
            wrap=lambda entry: cast(types.Source, entry),
        )


@strawberry.type
class CorpusMutations:
    @resolved("Stop believing a source. A claim that has another source lives on.")
    async def retract_source(
        self,
        info: strawberry.Info,
        id: _Entry,
        reason: _Reason = None,
        dry_run: Annotated[bool, argument(RetractSourceRequest, "dry_run")] = False,
    ) -> types.SourceRetraction:
        request = RetractSourceRequest(entry=id, reason=reason, dry_run=dry_run)
        return cast(types.SourceRetraction, await retract_source(info.context["ctx"], request))

    @resolved("Take back a source's retraction, and extract it again.")
    async def restore_source(
        self,
        info: strawberry.Info,
        id: _Entry,
        reason: _Reason = None,
        confirmed: _Confirmed = False,
    ) -> types.SourceRestoration:
        request = RestoreRequest(entry=id, reason=reason, confirmed=confirmed)
        return cast(types.SourceRestoration, await restore_source(info.context["ctx"], request))

    @resolved("Fetch deposited URLs again, and bring their claims up to date.")
    async def refresh_urls(
        self,
        info: strawberry.Info,
        id: Annotated[strawberry.ID | None, argument(RefreshRequest, "entry")] = None,
        force: Annotated[bool, argument(RefreshRequest, "force")] = False,
        extract: Annotated[bool, argument(RefreshRequest, "extract")] = True,
        dry_run: Annotated[bool, argument(RefreshRequest, "dry_run")] = False,
        confirmed: _Confirmed = False,
    ) -> types.RefreshReport:
        request = RefreshRequest(
            entry=id,
            files=False,
            urls=True,
            force=force,
            extract=extract,
            dry_run=dry_run,
            confirmed=confirmed,
        )
        return cast(types.RefreshReport, await refresh(info.context["ctx"], request))

    @resolved("Extract sources again. With no scope: those that failed or are out of date.")
    async def reindex(
        self,
        info: strawberry.Info,
        entry_ids: Annotated[
            list[strawberry.ID] | None, argument(ReindexRequest, "entry_ids")
        ] = None,
        source_type: Annotated[str | None, argument(ReindexRequest, "source_type")] = None,
        extractor_id: Annotated[str | None, argument(ReindexRequest, "extractor_id")] = None,
        extractor_version: Annotated[
            str | None, argument(ReindexRequest, "extractor_version")
        ] = None,
        provider_model: Annotated[str | None, argument(ReindexRequest, "provider_model")] = None,
        include_failed: Annotated[bool, argument(ReindexRequest, "include_failed")] = True,
        dry_run: Annotated[bool, argument(ReindexRequest, "dry_run")] = False,
        confirmed: _Confirmed = False,
    ) -> types.ReindexReport:
        request = ReindexRequest(
            entry_ids=entry_ids,
            source_type=source_type,
            extractor_id=extractor_id,
            extractor_version=extractor_version,
            provider_model=provider_model,
            include_failed=include_failed,
            dry_run=dry_run,
            confirmed=confirmed,
        )
        return cast(types.ReindexReport, await reindex(info.context["ctx"], request))

    @resolved("Have the model find a predicate and an object for the claims that have none.")
    async def structure(
        self,
        info: strawberry.Info,
        limit: Annotated[int | None, argument(StructureRequest, "limit")] = None,
        rate_limit_per_minute: Annotated[
            int | None, argument(StructureRequest, "rate_limit_per_minute")
        ] = None,
        structurizer_version: Annotated[
            str | None, argument(StructureRequest, "structurizer_version")
        ] = None,
        dry_run: Annotated[bool, argument(StructureRequest, "dry_run")] = False,
        confirmed: _Confirmed = False,
    ) -> types.StructureReport:
        request = StructureRequest(
            limit=limit,
            rate_limit_per_minute=rate_limit_per_minute,
            structurizer_version=structurizer_version,
            dry_run=dry_run,
            confirmed=confirmed,
        )
        return cast(types.StructureReport, await structure(info.context["ctx"], request))

    @resolved("Close subjects that no claim is about, and destroy day-old blobs that nothing uses.")
    async def prune_orphans(
        self,
        info: strawberry.Info,
        dry_run: Annotated[bool, argument(PruneRequest, "dry_run")] = False,
    ) -> types.PruneReport:
        report = await prune_orphans(info.context["ctx"], PruneRequest(dry_run=dry_run))
        return cast(types.PruneReport, report)
