"""The context fingerprint: a digest of all that a store believed when a claim was made."""

import hashlib
from collections.abc import Iterable

from claimgraph.domain.status import Status


def context_fingerprint(particles: Iterable[tuple[str, str]]) -> str:
    """`particles` are ids, each with its status."""
    active = sorted(id_ for id_, status in particles if status == Status.ACTIVE)
    return hashlib.sha256("".join(active).encode()).hexdigest()
