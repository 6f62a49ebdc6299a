"""Claims that may be given a triple."""

from dataclasses import dataclass

from claimgraph.domain.base import Model


@dataclass(frozen=True, slots=True)
class Unstructured:
    id: str
    content: str
    # The wording by which it mentions what it is said of.
    subject: str


class Coverage(Model):
    """Of the active claims."""

    claims: int
    with_triple: int
    # Those with no triple and no one subject, of which a triple could be said.
    without_subject: int
