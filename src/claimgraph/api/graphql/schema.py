"""The executable schema, its limits, and how failures are put to a client."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any

import strawberry
from graphql import GraphQLError, get_operation_ast
from pydantic import ValidationError
from strawberry.exceptions import MissingQueryError
from strawberry.extensions import (
    MaxAliasesLimiter,
    MaxTokensLimiter,
    QueryDepthLimiter,
    SchemaExtension,
)
from strawberry.schema.exceptions import CannotGetOperationTypeError
from strawberry.types import ExecutionContext

from claimgraph.api.graphql import mutations, queries
from claimgraph.api.graphql.conflicts import ConflictMutations, ConflictQueries
from claimgraph.api.graphql.corpus import CorpusMutations, CorpusQueries
from claimgraph.api.graphql.curation import SubjectMutations
from claimgraph.api.graphql.relations import RelationMutations, RelationQueries
from claimgraph.api.graphql.selection import SelectionQueries
from claimgraph.api.graphql.suggestions import SuggestionQueries
from claimgraph.api.graphql.trust import TrustMutations, TrustQueries
from claimgraph.api.graphql.upkeep import UpkeepMutations, UpkeepQueries
from claimgraph.domain import limits
from claimgraph.domain.errors import ClaimgraphError, InvalidInput, describe
from claimgraph.platform.context import Context

INVALID_DOCUMENT = "INVALID_DOCUMENT"
INTERNAL_ERROR = "INTERNAL_ERROR"

_log = logging.getLogger(__name__)


@strawberry.type(description="Reads. Each root field sees the store at one instant.")
class Query(
    queries.ClaimQueries,
    SelectionQueries,
    ConflictQueries,
    TrustQueries,
    SuggestionQueries,
    RelationQueries,
    CorpusQueries,
    UpkeepQueries,
):
    pass


@strawberry.type(description="Writes. Each is safe to repeat.")
class Mutation(
    mutations.ClaimMutations,
    ConflictMutations,
    TrustMutations,
    SubjectMutations,
    RelationMutations,
    CorpusMutations,
    UpkeepMutations,
):
    pass


class _Schema(strawberry.Schema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        for error in errors:
            code, error.message = _explain(error)
            error.extensions = {"code": code}


def _explain(error: GraphQLError) -> tuple[str, str]:
    cause = error.original_error
    if isinstance(cause, ClaimgraphError):
        return cause.code, str(cause)
    if isinstance(cause, ValidationError):
        return InvalidInput.code, f"{describe(cause)}."
    if error.path is None or isinstance(cause, GraphQLError):
        return INVALID_DOCUMENT, error.message
    _log.error("A GraphQL field failed.", exc_info=cause or error)
    return INTERNAL_ERROR, "Something went wrong. The server's log has the details."


class _NamedOperation(SchemaExtension):
    """Left to itself, Strawberry runs the first of several operations, which may be a mutation."""

    def on_execute(self) -> Iterator[None]:
        context = self.execution_context
        document = context.graphql_document
        if document and not get_operation_ast(document, context._provided_operation_name):
            raise GraphQLError("The document has several operations: name the one to run.")
        yield


schema = _Schema(
    query=Query,
    mutation=Mutation,
    extensions=[
        _NamedOperation,
        lambda: MaxTokensLimiter(limits.MAX_GRAPHQL_TOKENS),
        lambda: QueryDepthLimiter(limits.MAX_GRAPHQL_DEPTH),
        lambda: MaxAliasesLimiter(limits.MAX_GRAPHQL_ALIASES),
    ],
)


async def execute(
    ctx: Context,
    document: str,
    variables: Mapping[str, Any] | None = None,
    operation: str | None = None,
) -> dict[str, Any]:
    """Run one operation in process, and return the standard response."""
    try:
        result = await schema.execute(
            document, dict(variables or {}), context_value={"ctx": ctx}, operation_name=operation
        )
    except (CannotGetOperationTypeError, MissingQueryError):
        message = f"The document has no operation{f' named {operation}' if operation else ''}."
        return {"errors": [{"message": message, "extensions": {"code": INVALID_DOCUMENT}}]}
    response: dict[str, Any] = {"data": result.data}
    if result.errors:
        response["errors"] = [error.formatted for error in result.errors]
    return response
