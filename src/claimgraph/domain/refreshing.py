"""Which sources may be read again to look for changes, and how often."""

from collections.abc import Mapping
from datetime import timedelta

from claimgraph.domain.corpus import FetchPolicy, Held, Mutability

_WEB_FLOOR = timedelta(hours=1)
_FLOORS = {"PDF": timedelta(days=7), "CSV": timedelta(days=1), "DATA_EXPORT": timedelta(days=1)}


def refetch_floor(source_type: str, seconds_by_type: Mapping[str, int]) -> timedelta:
    """The least time between two fetches of one URL. The defaults are the standard's."""
    given = {name.upper(): timedelta(seconds=floor) for name, floor in seconds_by_type.items()}
    return (_FLOORS | given).get(source_type, _WEB_FLOOR)


def obstacle(held: Held) -> str | None:
    """Why the source cannot be read again, however firmly that is asked for."""
    if held.entry.retracted_at:
        return "It is retracted."
    if held.snapshot.markup is None:
        return "It is the source of a direct assertion, whose URI is recorded and never fetched."
    if held.entry.uri is None:
        return "It is pasted text."
    if held.snapshot.login:
        # Without it the server may send a login page, which would pass for a new version.
        return "Its URL held a login, which was not kept. Add it again."
    return None


def is_watched(held: Held) -> bool:
    entry = held.entry
    return entry.fetch_policy is FetchPolicy.LAZY and entry.mutability is not Mutability.STABLE
