"""Asking the catalogues about ids."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field

from claimgraph.domain.authorities import Entity
from claimgraph.domain.errors import AuthorityUnavailable, NotFound
from claimgraph.domain.external_ids import namespace_of
from claimgraph.platform.context import Context


@dataclass(slots=True)
class Verified:
    """The answers for some ids, and a note for those that could not be checked."""

    answers: dict[str, Entity | None] = field(default_factory=dict)
    disclosures: list[str] = field(default_factory=list)

    def entity(self, key: str) -> Entity:
        """What the catalogue says of the id, or the bare id if it was not asked."""
        entity = self.answers.get(key, Entity(key=key, label=key, storable=False))
        if entity is None:
            raise NotFound(f"{key} does not exist in its catalogue.")
        return entity


async def verify(ctx: Context, keys: Iterable[str]) -> Verified:
    """Check ids with their catalogues, in batches. A catalogue that fails is an error."""
    verified, waiting = Verified(), list(dict.fromkeys(keys))
    for authority in ctx.authorities() if waiting else ():
        asked = [key for key in waiting if namespace_of(key) in authority.namespaces]
        waiting = [key for key in waiting if key not in asked]
        if not asked:
            continue
        if excuse := authority.unusable:
            verified.disclosures.append(_unchecked(asked, excuse))
            continue
        try:
            verified.answers |= await asyncio.to_thread(authority.fetch, asked)
        except AuthorityUnavailable as error:
            if not ctx.settings.offline:
                hint = "Try again, or set CLAIMGRAPH_OFFLINE=1 to pin without checking."
                raise AuthorityUnavailable(str(error), hint) from error
            verified.disclosures.append(_unchecked(asked, "CLAIMGRAPH_OFFLINE is set."))
    if waiting:
        verified.disclosures.append(_unchecked(waiting, "No resolver covers that namespace."))
    return verified


def _unchecked(keys: list[str], why: str) -> str:
    more = f" and {len(keys) - 1:,} more" if keys[1:] else ""
    return f"Not checked to exist: {keys[0]}{more}. {why}"
