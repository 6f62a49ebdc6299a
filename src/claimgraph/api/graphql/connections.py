"""Relay connections over keyset pages."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, Generic, TypeVar

import strawberry

from claimgraph.api.graphql.fields import about, argument, resolved
from claimgraph.domain.paging import Page, PageRequest

Node = TypeVar("Node")

First = Annotated[int | None, argument(PageRequest, "first")]
After = Annotated[str | None, argument(PageRequest, "after")]


def page_request(first: int | None, after: str | None) -> PageRequest:
    return PageRequest(after=after) if first is None else PageRequest(first=first, after=after)


@strawberry.type(description="Where a page stands in its listing.")
class PageInfo:
    has_next_page: bool = about("Whether more follow.")
    has_previous_page: bool = about("Whether the page was asked for with a cursor.")
    start_cursor: str | None = about("The cursor of the page's first item.")
    end_cursor: str | None = about("Pass this as `after` for the next page.")


@strawberry.type(description="An item and its place in the listing.")
class Edge(Generic[Node]):
    cursor: str = about("Pass this as `after` for the items that follow.")
    node: Node = about("The item.")


@strawberry.type(description="One page of a listing. Later pages do not see later writes.")
class Connection(Generic[Node]):
    # Each is read only if a field needs it, so a count alone fetches no rows.
    page: strawberry.Private[Callable[[], Awaitable[Page[Any]]]]
    count: strawberry.Private[Callable[[], Awaitable[int]]]
    wrap: strawberry.Private[Callable[[Any], Node]]

    @resolved("How many there are on all pages.")
    async def total_count(self) -> int:
        return await self.count()

    @resolved("The page's items.")
    async def nodes(self) -> list[Node]:
        return [self.wrap(item) for item in (await self.page()).items]

    @resolved("The page's items, each with its cursor.")
    async def edges(self) -> list[Edge[Node]]:
        page = await self.page()
        return [Edge(cursor=page.cursor(row), node=self.wrap(row.item)) for row in page.rows]

    @resolved("Where the page stands.")
    async def page_info(self) -> PageInfo:
        page = await self.page()
        return PageInfo(
            has_next_page=page.has_next,
            has_previous_page=page.has_previous,
            start_cursor=page.cursor(page.rows[0]) if page.rows else None,
            end_cursor=page.end_cursor,
        )
