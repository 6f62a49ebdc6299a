"""Whether a source may come in, and whether its text may be kept."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from claimgraph.domain.corpus import Held, Mutability
from claimgraph.domain.documents import Document
from claimgraph.domain.errors import NotAllowed, UnreadableSource
from claimgraph.platform.capture import DepositRequest
from claimgraph.platform.context import Context
from claimgraph.platform.folders import stored_pairs, word_pairs
from claimgraph.platform.placement import Retracted, is_named, match, require_same_keeping
from claimgraph.platform.sources import Raw
from claimgraph.store import corpus
from claimgraph.store.blobs import hash_of

S = TypeVar("S")
T = TypeVar("T")

_READERS = 4
# The share of its word pairs that a page must keep at a new address to be the same page.
_SAME_PAGE = 0.25


@dataclass(frozen=True, slots=True)
class Admitted:
    # The entry that it has by its address.
    own: Held | None
    is_ephemeral: bool
    notes: tuple[str, ...] = ()


@dataclass(slots=True)
class Batch:
    """Sources that come in together, and so may be copies of one another."""

    ctx: Context
    dry_run: bool = False
    # By their hash, the bytes that have been read at an ephemeral source's address, and its name.
    _unkept: dict[str, str] = field(default_factory=dict)

    async def read_all(
        self,
        doing: str,
        sources: Sequence[S],
        ephemeral: Sequence[bool],
        read: Callable[[S], Awaitable[T]],
    ) -> list[T]:
        """Ephemeral sources are read first, so that their copies are known before any is kept."""
        slots, found = asyncio.Semaphore(_READERS), dict[int, T]()

        async def read_one(place: int) -> None:
            async with slots:
                found[place] = await read(sources[place])
            advance(1)

        with self.ctx.reporter.progress(doing, len(sources)) as advance:
            for turn in (True, False):
                await asyncio.gather(*(read_one(n) for n, e in enumerate(ephemeral) if e is turn))
        return [found[place] for place in range(len(sources))]

    async def admit(self, request: DepositRequest, raw: Raw, content_hash: str) -> Admitted:
        """Raises `Retracted` or `NotAllowed`. No label lifts a retraction, or EPHEMERAL."""
        held = await corpus.held(self.ctx.graph, raw.known_as, [content_hash])
        if not raw.data.strip():
            # One emptied note is no copy of another.
            held = [each for each in held if _is_at(each, raw)]
        elif origin := next((each for each in held if each.entry.is_ephemeral), None):
            self._unkept.setdefault(content_hash, origin.name)
        label = request.visibility
        own = match(held, raw.known_as, "", label) if raw.uri else None
        known = own or match(held, raw.known_as or (content_hash,), content_hash, label)
        # With no entry of its own, it may also be any earlier version of a retracted source.
        for each in [known] if known else held:
            if each.entry.retracted_at:
                raise Retracted(each)

        mutability = request.mutability or (known and known.entry.mutability)
        is_ephemeral = mutability is Mutability.EPHEMERAL
        if known:
            require_same_keeping(known, is_ephemeral)
        name = self._unkept.get(content_hash)
        is_kept_already = known and known.snapshot.content_hash == content_hash
        if is_ephemeral or not name or is_kept_already or (own and request.mutability):
            return Admitted(own, is_ephemeral)
        if own:
            raise NotAllowed(
                f"Its text is that of {name}, which is EPHEMERAL.",
                f"To keep it all the same, add it with --mutability {own.entry.mutability}.",
            )
        if mutability:
            raise NotAllowed(f"Its text is that of {name}, and cannot change from EPHEMERAL.")
        return Admitted(None, True, (f"It is EPHEMERAL, as {name} is.",))


def _is_at(held: Held, raw: Raw) -> bool:
    return any(is_named(held.entry, name) for name in raw.known_as)


async def require_same_page(ctx: Context, own: Held, raw: Raw, document: Document) -> None:
    """A login page or a home page that an address now redirects to is no new version of it."""
    if (
        raw.redirect in (None, own.snapshot.redirect)
        or hash_of(raw.data) == own.snapshot.content_hash
    ):
        return
    before = await stored_pairs(ctx, own.snapshot.text_hash)
    if len(before & word_pairs(document.text)) < _SAME_PAGE * max(len(before), 1):
        raise UnreadableSource(
            "It now redirects to another page, such as a login page. "
            "If that is its new version, add it with --force-refetch."
        )
