"""Which sources a reindex takes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import Field

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.corpus import ExtractionStatus, Held
from claimgraph.domain.documents import Markup
from claimgraph.domain.reindexing import VERBATIM, Telling, is_older
from claimgraph.extractors.catalogues import RecordExtractor
from claimgraph.platform.capture import SourceType
from claimgraph.platform.context import Context
from claimgraph.platform.corpus import find_snapshot
from claimgraph.platform.dispatch import Extractors
from claimgraph.platform.extract import NEEDS_MODEL, Failure
from claimgraph.platform.views import open_view
from claimgraph.store import ledger, rereading
from claimgraph.store.rereading import Extracted


class Scope(Model):
    """Each field that is given narrows it. With none, it is whatever is failed or out of date."""

    entry_ids: tuple[ShortText, ...] | None = Field(
        None, min_length=1, description="Only these entries."
    )
    source_type: SourceType | None = Field(None, description="Only sources of this type.")
    extractor_id: ShortText | None = Field(
        None, description="Only sources with a claim from this extractor."
    )
    extractor_version: ShortText | None = Field(
        None, description="Only sources with a claim from this version of an extractor."
    )
    provider_model: ShortText | None = Field(
        None, description="Only sources with a claim from exactly this `provider:model`."
    )
    include_failed: bool = Field(
        True, description="With no other scope, also retry the sources that failed."
    )

    @property
    def names_a_telling(self) -> bool:
        return bool(self.extractor_id or self.extractor_version or self.provider_model)

    @property
    def is_given(self) -> bool:
        return bool(self.entry_ids or self.source_type) or self.names_a_telling

    def fits(self, telling: Telling) -> bool:
        return (
            self.extractor_id in (None, telling.extractor)
            and self.extractor_version in (None, telling.version)
            and self.provider_model in (None, telling.model)
        )


@dataclass(frozen=True, slots=True)
class Chosen:
    held: Held
    why: str
    claims: int

    @property
    def is_finished(self) -> bool:
        return self.held.snapshot.extraction_status is ExtractionStatus.COMPLETE


async def choose(ctx: Context, scope: Scope) -> tuple[list[Chosen], list[Failure], list[str]]:
    """The sources to take, those that are named or in scope but are passed over, and notes."""
    reading, extractors = await open_view(ctx), Extractors(ctx.extractor)
    named = scope.entry_ids and ledger.unique(
        [(await find_snapshot(reading, reference)).entry.id for reference in scope.entry_ids]
    )
    chosen, skipped = [], []
    sources = await rereading.extracted(reading, named)
    for source in sources:
        held = source.held
        if not named and (held.entry.retracted_at or held.snapshot.defines):
            continue
        why = (_asked if scope.is_given else _discovered)(scope, source, extractors)
        if why and (reason := _obstacle(source, extractors)):
            skipped.append(Failure.of(held, reason))
        elif why:
            chosen.append(Chosen(held, why, source.claims))
        elif named:
            skipped.append(Failure.of(held, "It is outside the other scopes."))
    return chosen, skipped, list(_unknown_values(scope, sources))


def _unknown_values(scope: Scope, sources: Sequence[Extracted]) -> Iterator[str]:
    """A note for each scope that no source fits, as it may be misspelt."""
    tellings = [telling for source in sources for telling in source.tellings]
    whose = "named source" if scope.entry_ids else "source"
    for what, wanted, held in (
        ("the type", scope.source_type, {s.held.entry.source_type for s in sources}),
        ("claims from the extractor", scope.extractor_id, {t.extractor for t in tellings}),
        ("claims from the version", scope.extractor_version, {t.version for t in tellings}),
        ("claims from the model", scope.provider_model, {t.model for t in tellings if t.model}),
    ):
        if wanted and wanted not in held:
            yield f"No {whose} has {what} `{wanted}`. Held: {', '.join(sorted(held)) or 'none'}."


def _asked(scope: Scope, source: Extracted, extractors: Extractors) -> str | None:
    is_told = not scope.names_a_telling or any(map(scope.fits, _tellings(source, extractors)))
    is_typed = scope.source_type in (None, source.held.entry.source_type)
    return "asked for" if is_told and is_typed else None


def _discovered(scope: Scope, source: Extracted, extractors: Extractors) -> str | None:
    snapshot, prose = source.held.snapshot, extractors.prose
    if snapshot.extraction_status is ExtractionStatus.FAILED:
        return "failed" if scope.include_failed else None
    is_finished = snapshot.extraction_status is ExtractionStatus.COMPLETE
    if snapshot.reindexes and not is_finished:
        return "interrupted"
    tellings = _tellings(source, extractors)
    if prose.model:
        # A model may find claims where no sentence stood alone.
        is_unread = (snapshot.read_by or VERBATIM).partition(" ")[0] == VERBATIM
        is_prose = snapshot.markup is not Markup.RECORDS and snapshot.size > 0
        if any(telling.extractor == VERBATIM for telling in tellings) or (
            is_finished and source.is_barren and is_prose and is_unread
        ):
            return VERBATIM
    return "older extractor" if any(_is_outdated(t, extractors) for t in tellings) else None


def _tellings(source: Extracted, extractors: Extractors) -> list[Telling]:
    """Old claims that the present reader has already had the chance to replace do not count."""
    snapshot, prose = source.held.snapshot, extractors.prose
    if not (snapshot.reindexes and snapshot.read_by == extractors.stamp):
        return source.tellings
    present = (prose.model, prose.version)
    return [t for t in source.tellings if not _reads_prose(t) or (t.model, t.version) == present]


def _reads_prose(telling: Telling) -> bool:
    return bool(telling.model) or telling.extractor == VERBATIM


def _is_outdated(telling: Telling, extractors: Extractors) -> bool:
    if not _reads_prose(telling):
        return is_older(telling.version, RecordExtractor(telling.extractor).version)
    prose = extractors.prose
    return bool(telling.model) == bool(prose.model) and is_older(telling.version, prose.version)


def _obstacle(source: Extracted, extractors: Extractors) -> str | None:
    entry, snapshot = source.held.entry, source.held.snapshot
    if entry.retracted_at:
        return "It is retracted."
    if snapshot.defines or snapshot.markup is None:
        return "It is a definition or the source of a direct assertion, and is never extracted."
    if entry.is_ephemeral:
        return "It is EPHEMERAL, so its text was not kept. Add it with --force-refetch."
    if not extractors.prose.model and any(telling.model for telling in source.tellings):
        return NEEDS_MODEL
    return None
