"""The L2 vectors. Each family reads its inputs and calls the function that the product uses."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import Field, FiniteFloat, JsonValue, StrictBool, StrictInt, ValidationError

from claimgraph.domain import confidence, ladder
from claimgraph.domain.base import Model, Probability
from claimgraph.domain.claims import Modality, Uncertainty
from claimgraph.domain.conformance.checks import Check, CheckOutcome, agree
from claimgraph.domain.conformance.profile import Level, Profile
from claimgraph.domain.errors import describe
from claimgraph.domain.fingerprint import context_fingerprint
from claimgraph.domain.status import Status


class _Vector(Model):
    """An input that no field takes is refused: a vector never passes with a part unread."""

    id: str

    @abstractmethod
    def run(self) -> tuple[JsonValue, JsonValue]:
        """What is expected, and what the product gives."""


class _EffectiveConfidence(_Vector):
    value: FiniteFloat
    extractor_trust_weight: FiniteFloat
    source_trust_rank: FiniteFloat
    recency_factor: FiniteFloat
    expected: FiniteFloat

    def run(self) -> tuple[JsonValue, JsonValue]:
        return self.expected, confidence.effective(
            self.value, self.extractor_trust_weight, self.source_trust_rank, self.recency_factor
        )


class _Recency(_Vector):
    age_days: FiniteFloat
    half_life_days: FiniteFloat = Field(gt=0)
    floor: FiniteFloat
    expected: FiniteFloat

    def run(self) -> tuple[JsonValue, JsonValue]:
        return self.expected, confidence.Decay(self.half_life_days, self.floor).factor(
            self.age_days
        )


class _Calibration(_Vector):
    raw: Probability
    temperature: FiniteFloat = Field(alias="T", gt=0)
    expected: FiniteFloat

    def run(self) -> tuple[JsonValue, JsonValue]:
        return self.expected, confidence.calibrated(self.raw, self.temperature)


class _NoisyOr(_Vector):
    entries: list[tuple[Probability, str]]
    expected: FiniteFloat

    def run(self) -> tuple[JsonValue, JsonValue]:
        return self.expected, confidence.noisy_or(self.entries)


class _Stub(Model):
    assertion_modality: Modality
    uncertainty_nature: Uncertainty

    def side(self, replaces_other: bool, trust: float | None) -> ladder.Side:
        return ladder.Side(self.assertion_modality, self.uncertainty_nature, replaces_other, trust)


class _Ladder(_Vector):
    """The defaults are the vectors' own, which the profile states only in a comment."""

    existing: _Stub
    new: _Stub
    has_contradiction_signal: bool = True
    new_supersedes_existing: bool = False
    existing_supersedes_new: bool = False
    trust_score_existing: FiniteFloat | None = None
    trust_score_new: FiniteFloat | None = None
    trust_differential_threshold: FiniteFloat = ladder.TRUST_DIFFERENTIAL
    single_trust_order: bool = True
    expected: str

    def run(self) -> tuple[JsonValue, JsonValue]:
        ruling = ladder.climb(
            self.existing.side(self.existing_supersedes_new, self.trust_score_existing),
            self.new.side(self.new_supersedes_existing, self.trust_score_new),
            self.has_contradiction_signal,
            self.single_trust_order,
            self.trust_differential_threshold,
        )
        return self.expected, ruling.value


class _Standing(Model):
    id: str
    status: Status


class _Fingerprint(_Vector):
    particles: list[_Standing]
    expected: str

    def run(self) -> tuple[JsonValue, JsonValue]:
        return self.expected, context_fingerprint((p.id, p.status) for p in self.particles)


class _CascadeGate(_Vector):
    policy_provenance: ladder.PolicyProvenance
    reviewer_confirmations: int
    min_reviewer_confirmations: int
    expected: StrictBool

    def run(self) -> tuple[JsonValue, JsonValue]:
        return self.expected, ladder.may_cascade(
            self.policy_provenance, self.reviewer_confirmations, self.min_reviewer_confirmations
        )


class _CascadeCap(_Vector):
    candidate_count: int
    max_per_run: int
    expected_processed: StrictInt
    expected_capped: StrictBool

    def run(self) -> tuple[JsonValue, JsonValue]:
        processed, capped = ladder.cascade_share(self.candidate_count, self.max_per_run)
        return [self.expected_processed, self.expected_capped], [processed, capped]


FAMILIES: dict[str, type[_Vector]] = {
    "effective_confidence": _EffectiveConfidence,
    "recency_factor": _Recency,
    "calibration_apply": _Calibration,
    "noisy_or_merge": _NoisyOr,
    "conflict_ladder": _Ladder,
    "context_fingerprint": _Fingerprint,
    "cascade_gate": _CascadeGate,
    "cascade_cap": _CascadeCap,
}


def check_vectors(profile: Profile) -> Iterator[Check]:
    for family, vectors in profile.test_vectors.items():
        for place, vector in enumerate(vectors, 1):
            yield _check(family, str(vector.get("id", place)), vector, profile.float_tolerance)


def _check(family: str, id_: str, vector: Mapping[str, Any], tolerance: float) -> Check:
    if family not in FAMILIES:
        problem = "The product does not know this family."
        return Check.not_run(Level.L2, family, id_, CheckOutcome.UNKNOWN, problem)
    try:
        expected, computed = FAMILIES[family].model_validate({**vector, "id": id_}).run()
    except ValidationError as error:
        return Check.not_run(Level.L2, family, id_, CheckOutcome.FAIL, f"{describe(error)}.")
    return Check.of(Level.L2, family, id_, expected, computed, agree(expected, computed, tolerance))
