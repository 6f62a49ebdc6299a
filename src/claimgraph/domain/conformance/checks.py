"""What came of one vector, constant or band."""

from enum import StrEnum
from typing import Self

from pydantic import JsonValue

from claimgraph.domain.base import Model
from claimgraph.domain.conformance.profile import Level


class CheckOutcome(StrEnum):
    """UNKNOWN is a vector that the product cannot run, and UNUSED a constant that it lacks."""

    PASS = "PASS"
    FAIL = "FAIL"
    UNKNOWN = "UNKNOWN"
    UNUSED = "UNUSED"


class Check(Model):
    level: Level
    family: str
    id: str
    outcome: CheckOutcome
    expected: JsonValue = None
    computed: JsonValue = None
    # Why nothing was computed.
    problem: str | None = None

    @classmethod
    def of(
        cls, level: Level, family: str, id_: str, expected: JsonValue, computed: JsonValue, ok: bool
    ) -> Self:
        outcome = CheckOutcome.PASS if ok else CheckOutcome.FAIL
        return cls(
            level=level,
            family=family,
            id=id_,
            outcome=outcome,
            expected=expected,
            computed=computed,
        )

    @classmethod
    def not_run(
        cls, level: Level, family: str, id_: str, outcome: CheckOutcome, problem: str
    ) -> Self:
        return cls(level=level, family=family, id=id_, outcome=outcome, problem=problem)


def agree(expected: JsonValue, computed: JsonValue, tolerance: float) -> bool:
    """Real numbers agree within the tolerance, and all else only if it is equal."""
    if isinstance(expected, float) and isinstance(computed, float):
        return abs(expected - computed) <= tolerance
    if isinstance(expected, list) and isinstance(computed, list) and len(expected) == len(computed):
        return all(agree(a, b, tolerance) for a, b in zip(expected, computed, strict=True))
    return expected == computed
