"""From a snapshot to the passages that still need extracting, and from candidates to filings."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, replace

from claimgraph.documents.chunks import appended_at, cut
from claimgraph.domain.claims import Claim, Mention
from claimgraph.domain.corpus import Held, Snapshot, digest
from claimgraph.domain.documents import Chunk, Document, Markup
from claimgraph.domain.errors import BlobUnavailable
from claimgraph.domain.extraction import Extraction, Extractor, Passage, Rejection
from claimgraph.domain.filing import Citation
from claimgraph.domain.names import fold, opening_words
from claimgraph.domain.quotes import locate
from claimgraph.domain.record_text import Header, read_sections
from claimgraph.domain.requoting import Evidence, Span
from claimgraph.domain.resolution import Topics
from claimgraph.platform.context import Context
from claimgraph.platform.corpus import content_of
from claimgraph.platform.dispatch import Extractors
from claimgraph.store import subjects
from claimgraph.store.extraction import Base, Done, DoneChunk, Past


@dataclass(frozen=True, slots=True)
class Piece:
    """One chunk of a snapshot. With `earlier`, an older version has had it extracted already."""

    held: Held
    key: str
    passage: Passage
    earlier: DoneChunk | None
    extractor: Extractor
    # Who wrote it, where a source has parts by several authors.
    author_id: str | None = None


@dataclass(frozen=True, slots=True)
class Harvest:
    """What came of a piece: claims whose quotes were found, or why it failed."""

    piece: Piece
    claims: tuple[tuple[Claim, Citation], ...] = ()
    rejections: tuple[Rejection, ...] = ()
    error: str | None = None
    # A model's earlier claims whose sentences it still has, when no model is there to read it.
    spared: tuple[tuple[Evidence, Span], ...] = ()
    # How many claims were left out, as they quote what a withdrawn claim did.
    held_back: int = 0


@dataclass(frozen=True, slots=True)
class Task:
    """A snapshot to extract."""

    held: Held
    past: Past
    # The text of an ephemeral source.
    unkept: str | None = None

    def given(self, document: Document) -> "Task":
        """The task of an ephemeral source, with all that its snapshot does not keep."""
        told = {"title": document.title, "topic": document.topic}
        held = Held(self.held.entry, self.held.snapshot.model_copy(update=told))
        return Task(held, self.past, document.text)


async def pieces_of(
    ctx: Context, task: Task, done: Done, extractors: Extractors
) -> tuple[list[Piece], Base | None]:
    """The snapshot's distinct chunks, less those that an earlier run has finished.

    If it only adds to its base, they are those of the addition, and the base is returned too.
    """
    held, snapshot = task.held, task.held.snapshot
    text = (await content_of(ctx, held)).decode() if task.unkept is None else task.unkept
    offset = await _addition(ctx, task, text)
    pieces: dict[str, Piece] = {}
    for passage, header in _passages(snapshot, text, offset or 0):
        author_id = header.author_id if header else None
        # The same words under another title, date, heading or author may make other claims.
        setting = [passage.title, passage.topic, passage.published_at, *filter(None, [author_id])]
        key = digest(digest(*setting), passage.chunk.headings, passage.chunk.hash)
        earlier = done.get(key)
        if not (earlier and earlier.snapshot_id == snapshot.id):
            extractor = extractors.choose((header or held.entry).source_type, passage.markup)
            carried = None if snapshot.reindexes else earlier
            pieces.setdefault(key, Piece(held, key, passage, carried, extractor, author_id))
    return list(pieces.values()), None if offset is None else task.past.base


async def _addition(ctx: Context, task: Task, text: str) -> int | None:
    # Each record is a chunk of its own, so those that are unchanged cost nothing anyway.
    if task.past.base is None or task.held.snapshot.markup is Markup.RECORDS:
        return None
    try:
        before = await asyncio.to_thread(ctx.blobs.get, task.past.base.text_hash)
    except BlobUnavailable:
        return None
    return appended_at(before.decode(), text)


def _passages(
    snapshot: Snapshot, text: str, offset: int
) -> Iterator[tuple[Passage, Header | None]]:
    """Each passage, with the header of its section if the source has sections."""
    if snapshot.markup is not Markup.RECORDS:
        markup = snapshot.markup or Markup.PLAIN
        for chunk in cut(text, markup, offset):
            yield Passage(chunk, markup, snapshot.title, snapshot.topic, snapshot.stated_date), None
        return
    for section in read_sections(text):
        header = section.header
        if header.markup is Markup.RECORDS:
            yield Passage(Chunk(section.start, section.text), Markup.RECORDS), header
            continue
        # The snapshot's date is not passed on: a push says nothing of when the README was written.
        for chunk in cut(section.text, header.markup):
            placed = replace(chunk, start=section.start + chunk.start)
            yield (
                Passage(placed, header.markup, snapshot.title, snapshot.topic, header.published_at),
                header,
            )


async def with_known_names(
    ctx: Context, pieces: list[Piece], label: str, topics: Topics
) -> list[Piece]:
    """Tell each passage which of the subjects under `label`, stored or awaited, it may name."""
    # Records name their subjects outright.
    told = [piece for piece in pieces if piece.passage.markup is Markup.RECORDS]
    pieces = [piece for piece in pieces if piece.passage.markup is not Markup.RECORDS]
    text = "\n\n".join(piece.passage.chunk.text for piece in pieces)
    known = topics.spellings | await subjects.names_in(ctx.graph, text, label)
    for piece in pieces:
        words, folded = opening_words(piece.passage.chunk.text), fold(piece.passage.chunk.text)
        names = {
            key: spelling
            for key, spelling in known.items()
            if key.partition(" ")[0] in words and key in folded
        }
        told.append(replace(piece, passage=replace(piece.passage, known_names=names)))
    return told


def check(piece: Piece, extraction: Extraction, topics: Topics) -> Harvest:
    """Keep the candidates whose quote is in the chunk, and cite the chunk's own characters."""
    chunk, held, extractor = piece.passage.chunk, piece.held, piece.extractor
    own = held.snapshot.topic
    written_at = piece.passage.published_at if piece.author_id else None
    claims, rejections = [], list(extraction.rejections)
    for candidate in extraction.candidates:
        span = locate(candidate.quote, chunk.text, candidate.offset)
        if span is None:
            rejections.append(Rejection(candidate.claim.content, "its quote is not in the source"))
            continue
        citation = Citation(
            held.entry.id,
            held.snapshot.id,
            quote=chunk.text[span[0] : span[1]],
            start=chunk.start + span[0],
            end=chunk.start + span[1],
            chunk_hash=chunk.hash,
            extractor=extractor.name,
            extractor_version=extractor.version,
            model=extractor.model,
            author_id=candidate.author_id or piece.author_id,
            published_at=candidate.published_at or written_at,
        )
        mentions = tuple(
            mention.model_copy(update={"topic": topics.meant_by(mention.topic, own)})
            for mention in candidate.claim.mentions
        )
        if held.entry.is_ephemeral:
            citation = replace(citation, quote=None, author_id=None)
            mentions = tuple(map(_without_aliases, mentions))
        claims.append((candidate.claim.model_copy(update={"mentions": mentions}), citation))
    return Harvest(piece, tuple(claims), tuple(rejections))


def _without_aliases(mention: Mention) -> Mention:
    """The other names that a source lists are its own words, and no part of a claim."""
    return mention.model_copy(update={"topic": mention.topic.model_copy(update={"aliases": ()})})
