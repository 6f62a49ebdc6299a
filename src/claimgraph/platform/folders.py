"""What the corpus already knows of the folders that a deposit reads."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from claimgraph.domain.corpus import Held, entry_key, local_path
from claimgraph.domain.errors import BlobUnavailable
from claimgraph.platform.context import Context
from claimgraph.platform.placement import Capture
from claimgraph.store import corpus

# The share of its word pairs that a new file must have in common with a vanished one to be it.
_SAME_NOTE = 0.5

_Pairs = set[tuple[str, str]]


@dataclass(slots=True)
class Folders:
    # The label of each folder that was deposited whole under one, by the folder's URI.
    labels: dict[str, str]
    # The entries under the folders being read whose files are no longer there.
    gone: list[Held]

    def labelled(self, capture: Capture) -> Capture:
        """A new file in a private folder is private. A known file keeps its own label anyway."""
        uri = capture.entry.uri or ""
        around = [folder for folder in self.labels if uri.startswith(folder)]
        if not around:
            return capture
        label = self.labels[max(around, key=len)]
        key = entry_key(capture.identities[0], label)
        return replace(
            capture, entry=capture.entry.model_copy(update={"visibility": label, "key": key})
        )

    async def renamed(self, ctx: Context, captures: Sequence[Capture]) -> list[Capture]:
        """Tell each new file that is a vanished one, renamed and perhaps edited, what it was."""
        if not (self.gone and captures):
            return list(captures)
        old = {
            held.entry.id: await stored_pairs(ctx, held.snapshot.text_hash) for held in self.gone
        }
        matches = []
        for place, capture in enumerate(captures):
            new = await stored_pairs(ctx, capture.snapshot.text_hash)
            matches += [(_overlap(new, old[held.entry.id]), place, held) for held in self.gone]

        found: dict[int, Capture] = {}
        for overlap, place, held in sorted(matches, key=lambda match: -match[0]):
            if overlap >= _SAME_NOTE and place not in found and held in self.gone:
                self.gone.remove(held)
                identities = (*captures[place].identities, held.entry.uri or "")
                found[place] = replace(captures[place], identities=identities)
        return [found.get(place, capture) for place, capture in enumerate(captures)]


async def survey(ctx: Context, folder_uris: Sequence[str]) -> Folders:
    under = await corpus.held_under(ctx.graph, folder_uris) if folder_uris else []
    gone = [held for held in under if (path := local_path(held.entry.uri)) and not path.exists()]
    return Folders(await corpus.folder_labels(ctx.graph), gone)


async def stored_pairs(ctx: Context, text_hash: str | None) -> _Pairs:
    if text_hash is None:
        return set()
    try:
        text = await asyncio.to_thread(ctx.blobs.get, text_hash)
    except BlobUnavailable:
        return set()
    return word_pairs(text.decode())


def word_pairs(text: str) -> _Pairs:
    return set(pairwise(text.split()))


def _overlap(first: _Pairs, second: _Pairs) -> float:
    return len(first & second) / max(len(first), len(second), 1)
