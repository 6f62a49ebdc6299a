"""Getting ready for a first question."""

from contextlib import suppress

from claimgraph.domain.errors import DownloadFailed, EmbeddingMismatch
from claimgraph.platform.context import Context
from claimgraph.platform.details import detailed
from claimgraph.platform.query import QueryRequest, query
from claimgraph.platform.views import open_view


async def warm_up(ctx: Context) -> None:
    """Have Neo4j plan a query's statements, which takes a new server a second or more.

    What stops this would stop a real question too, and is reported then.
    """
    with suppress(DownloadFailed, EmbeddingMismatch):
        reading = await open_view(ctx)
        result = await query(ctx, reading, QueryRequest(question="What is known about harbours?"))
        await detailed(ctx, reading, [hit.particle for hit in result.hits])
