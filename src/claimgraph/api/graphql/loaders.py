"""Batched loading, so that a query's statements grow with its depth and not with its rows."""

from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping
from functools import cached_property, partial
from typing import Any, TypeVar

from strawberry.dataloader import DataLoader

from claimgraph.domain.paging import PageRequest
from claimgraph.platform.context import Context
from claimgraph.platform.details import unverified_of
from claimgraph.platform.listings import resume
from claimgraph.platform.views import Reading

T = TypeVar("T")


class Loaders:
    """One root field's view. Every object below the field carries it, so views never mix."""

    def __init__(self, ctx: Context, reading: Reading) -> None:
        self.ctx = ctx
        self.reading = reading
        self.unverified = partial(unverified_of, ctx)
        self._loaders: dict[Hashable, DataLoader[str, Any]] = {}
        self._by_instant = {reading.vantage.at: self}

    @cached_property
    def without_floor(self) -> "Loaders":
        """For rivals, which are shown whatever their confidence."""
        floored = self.reading.vantage.min_confidence
        return Loaders(self.ctx, self.reading.without_floor()) if floored else self

    def for_page(self, listing: str, request: PageRequest) -> "Loaders":
        """The view of one page: a later page stays at its first page's instant."""
        reading, _ = resume(self.reading, listing, request)
        return self._by_instant.setdefault(reading.vantage.at, Loaders(self.ctx, reading))

    def load(
        self, read: Callable[..., Awaitable[Mapping[str, T]]], key: str, *arguments: Hashable
    ) -> Awaitable[T | None]:
        """`read(reading, keys, *arguments)[key]`, in one call for all the keys now wanted."""
        if (read, arguments) not in self._loaders:

            async def read_batch(keys: Iterable[str]) -> list[T | None]:
                found = await read(self.reading, keys, *arguments)
                return [found.get(each) for each in keys]

            self._loaders[read, arguments] = DataLoader(read_batch)
        return self._loaders[read, arguments].load(key)
