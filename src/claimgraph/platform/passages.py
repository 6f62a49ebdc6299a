"""From a snapshot to the passages that still need extracting, and from candidates to filings."""

from dataclasses import dataclass, replace

from claimgraph.documents.chunks import cut
from claimgraph.domain.claims import Claim
from claimgraph.domain.corpus import Held, digest
from claimgraph.domain.documents import Markup
from claimgraph.domain.extraction import Extraction, Extractor, Passage, Rejection
from claimgraph.domain.filing import Citation
from claimgraph.domain.names import fold, opening_words
from claimgraph.domain.quotes import locate
from claimgraph.domain.resolution import Topics
from claimgraph.platform.context import Context
from claimgraph.platform.corpus import content_of
from claimgraph.store import subjects
from claimgraph.store.extraction import Done, DoneChunk


@dataclass(frozen=True, slots=True)
class Piece:
    """One chunk of a snapshot. With `earlier`, an older version has had it extracted already."""

    held: Held
    key: str
    passage: Passage
    earlier: DoneChunk | None


@dataclass(frozen=True, slots=True)
class Harvest:
    """What came of a piece: claims whose quotes were found, or why it failed."""

    piece: Piece
    claims: tuple[tuple[Claim, Citation], ...] = ()
    rejections: tuple[Rejection, ...] = ()
    error: str | None = None


async def pieces_of(ctx: Context, held: Held, done: Done) -> list[Piece]:
    """The snapshot's distinct chunks, less those that an earlier run has finished."""
    snapshot = held.snapshot
    markup = snapshot.markup or Markup.PLAIN
    # The same words under another title, date or heading may make other claims.
    setting = digest(snapshot.title, snapshot.topic, snapshot.stated_date)
    pieces: dict[str, Piece] = {}
    for chunk in cut((await content_of(ctx, held)).decode(), markup):
        key = digest(setting, chunk.headings, chunk.hash)
        earlier = done.get(key)
        if not (earlier and earlier.snapshot_id == snapshot.id):
            passage = Passage(chunk, markup, snapshot.title, snapshot.topic, snapshot.stated_date)
            pieces.setdefault(key, Piece(held, key, passage, earlier))
    return list(pieces.values())


async def with_known_names(
    ctx: Context, pieces: list[Piece], label: str, topics: Topics
) -> list[Piece]:
    """Tell each passage which of the subjects under `label`, stored or awaited, it may name."""
    text = "\n\n".join(piece.passage.chunk.text for piece in pieces)
    known = topics.spellings | await subjects.names_in(ctx.graph, text, label)
    told = []
    for piece in pieces:
        words, folded = opening_words(piece.passage.chunk.text), fold(piece.passage.chunk.text)
        names = {
            key: spelling
            for key, spelling in known.items()
            if key.partition(" ")[0] in words and key in folded
        }
        told.append(replace(piece, passage=replace(piece.passage, known_names=names)))
    return told


def check(piece: Piece, extraction: Extraction, extractor: Extractor, topics: Topics) -> Harvest:
    """Keep the candidates whose quote is in the chunk, and cite the chunk's own characters."""
    chunk, held = piece.passage.chunk, piece.held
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
            author_id=candidate.author_id,
            published_at=candidate.published_at,
        )
        mentions = tuple(
            mention.model_copy(
                update={"topic": topics.meant_by(mention.topic, held.snapshot.topic)}
            )
            for mention in candidate.claim.mentions
        )
        claims.append((candidate.claim.model_copy(update={"mentions": mentions}), citation))
    return Harvest(piece, tuple(claims), tuple(rejections))
