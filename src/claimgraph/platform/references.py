"""Records named by an id or by the beginning of one."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from claimgraph.domain.errors import Ambiguous, NotFound

T = TypeVar("T")

# How many of the records that a reference fits are listed when it is refused.
CHOICES = 10
_ID_PREFIX = re.compile(r"(?:p[:-])?([0-9a-f][0-9a-f-]{0,35})")


def id_prefix(reference: str) -> str | None:
    """The reference as the beginning of an id, or None if no id could begin so."""
    match = _ID_PREFIX.fullmatch(reference.strip().lower())
    return match[1] if match else None


def the_one(found: Sequence[T], kind: str, reference: str, describe: Callable[[T], str]) -> T:
    """The only record found, or an error that lists the choices."""
    shown = repr(reference[:100])
    if not found:
        raise NotFound(f"No {kind} matches {shown}.")
    if len(found) > 1:
        choices = "".join(f"\n  {describe(record)}" for record in found[:CHOICES])
        more = "\n  and others" if len(found) > CHOICES else ""
        raise Ambiguous(f"More than one {kind} matches {shown}. Give one id:{choices}{more}")
    return found[0]
