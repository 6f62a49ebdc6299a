"""What a source's earlier claims mean for a new reading of it."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from claimgraph.domain.corpus import Held
from claimgraph.domain.documents import Markup
from claimgraph.domain.errors import BlobUnavailable
from claimgraph.domain.filing import Citation
from claimgraph.domain.requoting import Echoes, Span, Trace, same_words
from claimgraph.platform.context import Context
from claimgraph.platform.passages import Harvest
from claimgraph.store import extraction


async def traces_of(ctx: Context, held: Held) -> list[Trace]:
    """The source's earlier evidence, or none if nothing in it could bear on this reading."""
    found = await extraction.earlier_evidence(ctx.graph, held.snapshot.id)
    if not any(was.is_withdrawn or (was.is_models and not ctx.model) for was in found):
        return []
    texts: dict[str | None, str] = {}
    for text_hash in {was.text_hash for was in found if was.text_hash and not was.is_same_text}:
        with suppress(BlobUnavailable):  # Its quotes are then looked for by themselves.
            texts[text_hash] = (await asyncio.to_thread(ctx.blobs.get, text_hash)).decode()
    return [Trace(was, texts.get(was.text_hash)) for was in found]


def with_hindsight(harvest: Harvest, traces: list[Trace]) -> Harvest:
    """Hold back what was withdrawn, and let no quoted sentence displace a model's claim."""
    piece = harvest.piece
    if not traces or piece.passage.markup is Markup.RECORDS:
        return harvest
    echoes = Echoes.of(traces, piece.passage.chunk)
    spared = [] if piece.extractor.model else [each for each in echoes.found if each[0].is_models]
    allowed = [each for each in harvest.claims if not echoes.revives(_span(each[1]))]
    return replace(
        harvest,
        claims=tuple(
            (claim, cited)
            for claim, cited in allowed
            if not any(same_words(_span(cited), place) for _, place in spared)
        ),
        spared=tuple(spared),
        held_back=len(harvest.claims) - len(allowed),
    )


def _span(citation: Citation) -> Span:
    return citation.start or 0, citation.end or 0
