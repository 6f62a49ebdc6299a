"""Keyset pages. A cursor carries its first page's instant, so later writes do not shift it."""

import base64
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field, StringConstraints

from claimgraph.domain.base import Model
from claimgraph.domain.errors import InvalidInput
from claimgraph.domain.limits import MAX_PAGE_SIZE
from claimgraph.domain.times import Instant, as_utc

T = TypeVar("T")


class PageRequest(Model):
    first: int = Field(50, ge=0, le=MAX_PAGE_SIZE, description="How many to return.")
    after: Annotated[str, StringConstraints(max_length=10_000)] | None = Field(
        None, description="The cursor of the last one already seen."
    )


class Cursor(Model):
    """A place in the listing named `listing`: just after the row with this sort key and id."""

    listing: str
    at: Instant
    key: str
    id: str

    @property
    def time(self) -> datetime:
        """The key of a listing that is in order of time."""
        try:
            return min(as_utc(datetime.fromisoformat(self.key)), self.at)
        except ValueError:
            raise _not_a_cursor() from None

    def encode(self) -> str:
        return base64.urlsafe_b64encode(self.model_dump_json().encode()).decode()

    @classmethod
    def decode(cls, text: str, listing: str) -> Self:
        try:
            cursor = cls.model_validate_json(base64.urlsafe_b64decode(text))
        except ValueError:
            cursor = None
        if cursor is None or cursor.listing != listing:
            raise _not_a_cursor()
        return cursor


def _not_a_cursor() -> InvalidInput:
    return InvalidInput("`after` is not a cursor of this listing.", "Pass one that it returned.")


@dataclass(frozen=True, slots=True)
class Row(Generic[T]):
    """An item of a listing, with its id and the text by which it sorts."""

    item: T
    key: str
    id: str


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    listing: str
    at: datetime
    rows: list[Row[T]]
    has_next: bool
    has_previous: bool

    @property
    def items(self) -> list[T]:
        return [row.item for row in self.rows]

    def cursor(self, row: Row[T]) -> str:
        return Cursor(listing=self.listing, at=self.at, key=row.key, id=row.id).encode()

    @property
    def end_cursor(self) -> str | None:
        return self.cursor(self.rows[-1]) if self.rows else None
