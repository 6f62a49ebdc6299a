"""A bounded sample of a subject's active claims, which suggestions are drawn from."""

from typing import NamedTuple


class SampledClaim(NamedTuple):
    id: str
    content: str
    # The wording that the claim uses for the subject.
    mention: str
    # The ids of the other subjects that it names.
    neighbours: list[str]
    # The ids of the documents that it was extracted from. A direct assertion has none.
    documents: list[str]


class Sample(NamedTuple):
    # How many active claims the subject has in all.
    total: int
    claims: list[SampledClaim]
