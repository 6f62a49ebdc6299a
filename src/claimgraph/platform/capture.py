"""What a deposit asks for, and the entry and snapshot that it makes of a document."""

from dataclasses import replace
from datetime import datetime
from pathlib import PurePosixPath
from typing import Annotated, Self
from uuid import uuid4

from pydantic import Field, StringConstraints, model_validator

from claimgraph.documents.read import SUFFIXES
from claimgraph.domain.base import SHARED, Label, Model, ShortText
from claimgraph.domain.corpus import (
    DateBasis,
    Entry,
    ExtractionStatus,
    FetchPolicy,
    Mutability,
    Snapshot,
    entry_key,
)
from claimgraph.domain.documents import Document, Markup
from claimgraph.domain.limits import MAX_NAME_CHARS, MAX_TAGS
from claimgraph.domain.names import name_key
from claimgraph.domain.times import Instant
from claimgraph.platform.placement import Capture
from claimgraph.platform.sources import Raw
from claimgraph.store.blobs import hash_of
from claimgraph.store.ledger import unique

SourceType = Annotated[
    str, StringConstraints(to_upper=True, pattern=r"^[A-Za-z][A-Za-z0-9_]*$", max_length=100)
]


class DepositRequest(Model):
    sources: tuple[str, ...] = Field((), description="Files, folders and URLs.")
    text: bytes | None = Field(None, description="Pasted text, in place of sources.")
    date: Instant | None = Field(None, description="When local files were published.")
    source_type: SourceType | None = Field(None, description="Overrides the detected type.")
    mutability: Mutability | None = Field(None, description="How its versions are treated.")
    fetch_policy: FetchPolicy | None = Field(None, description="Whether it may be read again.")
    tags: tuple[ShortText, ...] = Field((), max_length=MAX_TAGS, description="Free labels.")
    visibility: Label | None = Field(None, description="Who may see it; `shared` if it is new.")
    deposited_by: ShortText | None = Field(None, description="Who it is attributed to.")
    force_refetch: bool = Field(False, description="Extract it anew, even if it is unchanged.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.sources) == (self.text is not None) or "" in self.sources:
            raise ValueError("give either files, folders and URLs, or text")
        has_versions = self.mutability in (Mutability.MUTABLE, Mutability.APPEND_ONLY)
        if self.text is not None and (
            self.date or has_versions or self.fetch_policy is FetchPolicy.LAZY
        ):
            raise ValueError(
                "pasted text takes no date and cannot be read again: it is STABLE or EPHEMERAL"
            )
        return self


def describe_capture(
    request: DepositRequest,
    actor: str,
    raw: Raw,
    document: Document,
    content_hash: str,
) -> Capture:
    label, depositor = request.visibility or SHARED, request.deposited_by or actor
    pasted = raw.uri is None
    # Notes and pages get edited. A PDF on disk and pasted text do not.
    settled = pasted or (raw.file_time is not None and document.markup is Markup.PAGES)
    identities = raw.known_as or (content_hash,)
    is_own_words = pasted and document.markup is not Markup.RECORDS
    given = request.model_dump(
        include={"source_type", "mutability", "fetch_policy"}, exclude_none=True
    )
    entry = Entry(
        id=str(uuid4()),
        key=entry_key(identities[0], label),
        uri=raw.uri,
        source_type="CONVERSATION" if is_own_words else raw.source_type or document.source_type,
        mutability=Mutability.STABLE if settled else Mutability.MUTABLE,
        fetch_policy=FetchPolicy.NEVER if settled else FetchPolicy.LAZY,
        visibility=label,
        deposited_by=depositor,
        tags=tuple(sorted({*request.tags, *document.tags})),
        # Documents are told from the sources of assertions by having a handle.
        handles=tuple(
            unique([*(_handles(raw.file_name) or [content_hash]), *_handles(document.handle)])
        ),
        supersedes=_handles(*document.supersedes),
        labelled_folder=raw.folder if request.visibility else None,
    )
    published_at, basis = _publication(request, raw, document)
    snapshot = Snapshot(
        id=str(uuid4()),
        entry_id=entry.id,
        content_hash=content_hash,
        size=len(raw.data),
        extraction_status=ExtractionStatus.PENDING,
        text_hash=hash_of(document.text.encode()),
        markup=document.markup,
        title=document.title,
        topic=document.topic,
        tags=document.tags,
        content_published_at=published_at,
        published_basis=basis,
        author_id=depositor if is_own_words else raw.author or document.author,
        etag=raw.etag,
        last_modified=raw.last_modified,
        fetched=raw.fetched,
        public=raw.public,
        login=raw.login,
        redirect=raw.redirect,
    )
    return Capture(entry.model_copy(update=given), snapshot, given, identities)


def as_ephemeral(capture: Capture, request: DepositRequest) -> Capture:
    """The capture with nothing that the source says of itself but its date."""
    entry = capture.entry.model_copy(
        update={
            "mutability": Mutability.EPHEMERAL,
            "fetch_policy": request.fetch_policy or FetchPolicy.NEVER,
            "tags": tuple(sorted(set(request.tags))),
            # The first is its file name, which its URI gives anyway.
            "handles": capture.entry.handles[:1],
            "supersedes": (),
        }
    )
    forgotten = dict.fromkeys(("text_hash", "title", "topic", "author_id"))
    snapshot = capture.snapshot.model_copy(update={**forgotten, "tags": ()})
    return replace(capture, entry=entry, snapshot=snapshot)


def as_definition(capture: Capture, source_type: str) -> Capture:
    """The capture of a lens or a taxonomy: there is nothing in it to extract."""
    finished = {"defines": True, "extraction_status": ExtractionStatus.COMPLETE}
    return replace(
        capture,
        entry=capture.entry.model_copy(update={"source_type": source_type}),
        snapshot=capture.snapshot.model_copy(update=finished),
        given={**capture.given, "source_type": source_type},
    )


def _publication(
    request: DepositRequest, raw: Raw, document: Document
) -> tuple[datetime | None, DateBasis | None]:
    """The date that the user gives, else the one in the content, else the file's time."""
    if request.date and raw.file_time:
        return request.date, DateBasis.GIVEN
    if document.published_at:
        return document.published_at, DateBasis.CONTENT
    return raw.file_time, DateBasis.FILE_TIME if raw.file_time else None


def _handles(*references: str | None) -> tuple[str, ...]:
    """References to documents, without the folders and suffixes that writers leave out."""
    paths = [PurePosixPath(reference) for reference in references if reference]
    names = [path.stem if path.suffix.lower() in SUFFIXES else path.name for path in paths]
    return tuple(
        unique(name_key(name) for name in names if 0 < len(name.strip()) <= MAX_NAME_CHARS)
    )
