"""Paging through a listing without being moved by the writes that happen meanwhile."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from claimgraph.domain.limits import MAX_PAGE_SIZE
from claimgraph.domain.paging import Cursor, Page, PageRequest, Row
from claimgraph.platform.views import Reading

T = TypeVar("T")


def resume(reading: Reading, listing: str, request: PageRequest) -> tuple[Reading, Cursor | None]:
    """The request's cursor, and the view as it was when the first page was read."""
    if request.after is None:
        return reading, None
    cursor = Cursor.decode(request.after, listing)
    vantage = replace(reading.vantage, at=min(cursor.at, reading.vantage.at))
    return Reading(reading.graph, vantage), cursor


def to_page(reading: Reading, listing: str, request: PageRequest, rows: list[Row[T]]) -> Page[T]:
    """`rows` holds one row more than the page if there is a next page."""
    return Page(
        listing,
        reading.vantage.at,
        rows[: request.first],
        has_next=len(rows) > request.first,
        has_previous=request.after is not None,
    )


async def read_page(
    reading: Reading,
    listing: str,
    request: PageRequest,
    fetch: Callable[[Reading, Cursor | None, int], Awaitable[list[Row[T]]]],
) -> Page[T]:
    pinned, cursor = resume(reading, listing, request)
    return to_page(pinned, listing, request, await fetch(pinned, cursor, request.first + 1))


async def collect(
    read: Callable[[PageRequest], Awaitable[Page[T]]], limit: int | None
) -> tuple[list[T], bool]:
    """Up to `limit` items of a listing, or all of them, and whether any were left out."""
    items: list[T] = []
    after = None
    while True:
        wanted = MAX_PAGE_SIZE if limit is None else min(limit - len(items), MAX_PAGE_SIZE)
        page = await read(PageRequest(first=wanted, after=after))
        items += page.items
        if not page.has_next or len(items) == limit:
            return items, page.has_next
        after = page.end_cursor
