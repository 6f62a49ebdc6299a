"""Finding and listing the open conflicts."""

from collections.abc import Sequence

from claimgraph.domain.conflicts import Conflict, group
from claimgraph.domain.errors import NotAllowed
from claimgraph.domain.paging import Cursor, Page, PageRequest, Row
from claimgraph.platform.listings import read_page
from claimgraph.platform.references import id_prefix, the_one
from claimgraph.platform.views import Reading
from claimgraph.store import conflicts

LISTING = "conflicts"


async def open_conflicts(reading: Reading) -> list[Conflict]:
    """Those with the most sides first, and deferred ones last."""
    return group(await conflicts.open_pairs(reading))


async def page_of_conflicts(reading: Reading, request: PageRequest) -> Page[Conflict]:
    async def fetch(pinned: Reading, after: Cursor | None, limit: int) -> list[Row[Conflict]]:
        rows = (Row(each, each.rank, each.id) for each in await open_conflicts(pinned))
        return [row for row in rows if not after or (row.key, row.id) > (after.key, after.id)][
            :limit
        ]

    return await read_page(reading, LISTING, request, fetch)


def fitting(among: Sequence[Conflict], reference: str) -> list[Conflict]:
    """A conflict goes by the id of any of its pairs, so an id outlasts the group's changes."""
    prefix = id_prefix(reference)
    return [each for each in among if prefix and any(p.id.startswith(prefix) for p in each.pairs)]


async def find_conflict(reading: Reading, reference: str) -> Conflict:
    found = fitting(await open_conflicts(reading), reference)
    prefix = id_prefix(reference)
    if not found and prefix and (ended := await conflicts.ending_of(reading, prefix)):
        raise NotAllowed(f"That conflict is closed: {ended[0]}, by {ended[1]}.")
    return the_one(found, "open conflict", reference, lambda conflict: conflict.id)
