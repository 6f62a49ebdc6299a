"""An analyst's own read-only Cypher."""

from typing import Annotated, Any

from pydantic import Field

from claimgraph.domain.base import Model, text_up_to
from claimgraph.domain.errors import NotAllowed
from claimgraph.domain.limits import MAX_CYPHER_ROWS
from claimgraph.platform.context import Context
from claimgraph.store import adhoc


class CypherRequest(Model):
    statement: Annotated[str, text_up_to(1_000_000)] = Field(description="One Cypher statement.")
    parameters: dict[str, Any] = Field({}, description="Values for its $parameters.")
    max_rows: int = Field(MAX_CYPHER_ROWS, ge=1, description="Stop after this many rows.")
    timeout: float = Field(120, gt=0, le=86_400, description="Stop after this many seconds.")


class CypherResult(Model):
    columns: list[str]
    rows: list[dict[str, Any]]
    truncated: bool


async def run_cypher(ctx: Context, request: CypherRequest) -> CypherResult:
    if ctx.labels is not None:
        raise NotAllowed("Cypher sees every label, so it is only for those who may see them all.")
    columns, rows, truncated = await adhoc.read(
        ctx.graph, request.statement, request.parameters, request.max_rows, request.timeout
    )
    return CypherResult.model_construct(columns=columns, rows=rows, truncated=truncated)
