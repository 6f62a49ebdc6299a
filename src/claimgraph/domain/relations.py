"""Typed relations between particles."""

from datetime import datetime
from enum import StrEnum
from typing import Self

from claimgraph.domain.base import Model


class RelationKind(StrEnum):
    """How one particle bears on another. Each value is the type of its edge."""

    CO_EVIDENTIAL = "CO_EVIDENTIAL"
    PART_OF = "PART_OF"
    SEQUENCE_IN = "SEQUENCE_IN"
    ENDORSES = "ENDORSES"
    DISPUTES = "DISPUTES"


STANCES = (RelationKind.ENDORSES, RelationKind.DISPUTES)


class RelationOrigin(StrEnum):
    """What made a relation."""

    MANUAL_CLI = "MANUAL_CLI"
    HUMAN_REVIEW = "HUMAN_REVIEW"
    LLM_JUDGE = "LLM_JUDGE"
    EXACT_DUPLICATE = "EXACT_DUPLICATE"


class Relation(Model):
    kind: RelationKind
    from_id: str
    to_id: str
    created_by: RelationOrigin
    confidence: float = 1.0
    # A stance's holder, and how strongly it is held.
    holder: str | None = None
    magnitude: float | None = None
    # None until it is stored.
    created_at: datetime | None = None

    @classmethod
    def equivalence(cls, first_id: str, second_id: str, created_by: RelationOrigin) -> Self:
        """It runs from the lesser id to the greater, so that a pair has one edge."""
        from_id, to_id = sorted((first_id, second_id))
        return cls(
            kind=RelationKind.CO_EVIDENTIAL, from_id=from_id, to_id=to_id, created_by=created_by
        )

    def other_end(self, particle_id: str) -> str:
        return self.to_id if particle_id == self.from_id else self.from_id

    def runs(self, from_id: str, to_id: str) -> bool:
        """Whether it leads from the one to the other. An equivalence leads both ways."""
        if self.kind is RelationKind.CO_EVIDENTIAL:
            return {self.from_id, self.to_id} == {from_id, to_id}
        return (self.from_id, self.to_id) == (from_id, to_id)
