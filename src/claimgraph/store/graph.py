"""The connection to one Neo4j database."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from neo4j import (
    AsyncGraphDatabase,
    AsyncManagedTransaction,
    AsyncSession,
    NotificationMinimumSeverity,
    RoutingControl,
)
from neo4j.exceptions import AuthError, DatabaseUnavailable, DriverError, Neo4jError

from claimgraph import cypher
from claimgraph.domain import errors
from claimgraph.domain.connection import Connection
from claimgraph.domain.view import Vantage
from claimgraph.store.view_parameters import view_parameters

T = TypeVar("T")

_RETRY_SECONDS = 5
_CONNECT_SECONDS = 10

# The driver logs each retry as a warning, and a failure is reported once, as an error of ours.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Graph:
    """Runs named statements. Each returns one column, so a result is a list of its values."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        with self.translating_errors():
            self._driver = AsyncGraphDatabase.driver(
                connection.uri,
                auth=(connection.user, connection.password),
                telemetry_disabled=True,
                notifications_min_severity=NotificationMinimumSeverity.OFF,
                connection_timeout=_CONNECT_SECONDS,
                max_transaction_retry_time=_RETRY_SECONDS,
            )

    async def close(self) -> None:
        await self._driver.close()

    async def server_agent(self) -> str:
        """The server's name and version, such as `Neo4j/2026.08.1`. Fails without retrying."""
        with self.translating_errors():
            return (await self._driver.get_server_info()).agent

    async def read(self, name: str, /, **parameters: Any) -> list[Any]:
        with self.translating_errors():
            result = await self._driver.execute_query(
                cypher.statement(name, parameters),
                parameters,
                RoutingControl.READ,
                self.connection.database,
            )
        return [record[0] for record in result.records]

    async def transact(self, work: Callable[[AsyncManagedTransaction], Awaitable[T]]) -> T:
        """Run `work` in one write transaction, and again from the start after a deadlock."""
        with self.translating_errors():
            async with self.session() as session:
                return await session.execute_write(work)

    def session(self, **options: Any) -> AsyncSession:
        # Shared bookmarks let a read on a cluster see this process's earlier writes.
        return self._driver.session(
            database=self.connection.database,
            bookmark_manager=self._driver.execute_query_bookmark_manager,
            **options,
        )

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        place = f"Neo4j at {self.connection.uri}"
        try:
            yield
        except AuthError as error:
            raise errors.DatabaseUnavailable(
                f"{place} refused the login of `{self.connection.user}`.",
                "Check CLAIMGRAPH_NEO4J_USER and CLAIMGRAPH_NEO4J_PASSWORD.",
            ) from error
        except UnicodeEncodeError as error:
            raise errors.InvalidInput("The text is not valid Unicode.") from error
        except (DriverError, DatabaseUnavailable) as error:
            raise errors.DatabaseUnavailable(
                f"{place} cannot be reached: {str(error).splitlines()[0].rstrip(':')}.",
                "If it is the managed server, `claimgraph db start` starts it.",
            ) from error
        except Neo4jError as error:
            if error.code == "Neo.ClientError.Database.DatabaseNotFound":
                raise errors.DatabaseUnavailable(
                    f"{place} has no database `{self.connection.database}`.",
                    "Check CLAIMGRAPH_NEO4J_DATABASE.",
                ) from error
            raise errors.DatabaseError(f"{place} reported: {error.message}") from error


async def run(
    transaction: AsyncManagedTransaction, text: str, parameters: Mapping[str, Any]
) -> list[Any]:
    result = await transaction.run(text, dict(parameters))
    return [record[0] async for record in result]


class Reader(Protocol):
    """The graph, or a write in progress, which also sees what it has written."""

    async def read(self, name: str, /, **parameters: Any) -> list[Any]: ...


class ViewedGraph:
    """The graph through one view. Every statement run here gets the view's parameters."""

    def __init__(self, graph: Reader, vantage: Vantage) -> None:
        self.graph = graph
        self.vantage = vantage
        self._parameters = view_parameters(vantage)

    def under_labels(self, *labels: str) -> "ViewedGraph":
        """The same view, but of what is stored under these labels."""
        return ViewedGraph(self.graph, replace(self.vantage, labels=labels))

    def without_floor(self) -> "ViewedGraph":
        """The same view, whatever a claim's confidence. A claim's rivals are always shown."""
        return ViewedGraph(self.graph, replace(self.vantage, min_confidence=0.0))

    async def read(self, name: str, /, **parameters: Any) -> list[Any]:
        return await self.graph.read(name, **self._parameters, **parameters)

    async def one(self, name: str, /, **parameters: Any) -> Any:
        """The value of a statement that returns exactly one row."""
        (value,) = await self.read(name, **parameters)
        return value
