"""The standard's ladder for two claims that may conflict, and the gates on its trust cascade."""

from dataclasses import dataclass
from enum import StrEnum

from claimgraph.domain.claims import Modality, Uncertainty

TRUST_DIFFERENTIAL = 0.15
CASCADE_CAP = 500
CASCADE_CONFIRMATIONS = 3


class Ruling(StrEnum):
    """What becomes of an existing claim and a new one."""

    CORROBORATES = "CORROBORATES"
    INCONSISTENT = "INCONSISTENT"
    SUPERSEDES = "SUPERSEDES"
    SUPERSEDED_BY_EXISTING = "SUPERSEDED_BY_EXISTING"
    DOCUMENT_SUPERSEDES = "DOCUMENT_SUPERSEDES"
    DOCUMENT_SUPERSEDED_BY_EXISTING = "DOCUMENT_SUPERSEDED_BY_EXISTING"


class PolicyProvenance(StrEnum):
    """Whose judgement a trust statement is."""

    OPERATOR_DIRECT = "OPERATOR_DIRECT"
    REVIEWER_DERIVED = "REVIEWER_DERIVED"
    REGISTRY_ENDORSED = "REGISTRY_ENDORSED"


@dataclass(frozen=True, slots=True)
class Side:
    modality: Modality
    uncertainty: Uncertainty
    # Whether its document replaces the other side's.
    replaces_other: bool = False
    trust: float | None = None


def climb(
    existing: Side,
    new: Side,
    contradicts: bool = True,
    single_trust_order: bool = False,
    differential: float = TRUST_DIFFERENTIAL,
) -> Ruling:
    """The ruling of the first rung that applies. Without `single_trust_order` nothing demotes."""
    if not contradicts:
        return Ruling.CORROBORATES
    may_demote = single_trust_order and Uncertainty.ALEATORY not in (
        existing.uncertainty,
        new.uncertainty,
    )
    if may_demote and new.replaces_other != existing.replaces_other:
        if new.replaces_other:
            return Ruling.DOCUMENT_SUPERSEDES
        return Ruling.DOCUMENT_SUPERSEDED_BY_EXISTING
    if {existing.modality, new.modality} != {Modality.FALSIFIABLE}:
        return Ruling.CORROBORATES
    if may_demote and existing.trust is not None and new.trust is not None:
        # Rounded, so that 0.95 against 0.80 counts as the 0.15 that a person means by it.
        lead = round(new.trust - existing.trust, 12)
        if abs(lead) >= differential:
            return Ruling.SUPERSEDES if lead > 0 else Ruling.SUPERSEDED_BY_EXISTING
    return Ruling.INCONSISTENT


def may_cascade(
    provenance: PolicyProvenance, confirmations: int, needed: int = CASCADE_CONFIRMATIONS
) -> bool:
    """One reviewer's preference settles no other conflict until enough others share it."""
    return provenance is not PolicyProvenance.REVIEWER_DERIVED or confirmations >= needed


def cascade_share(candidates: int, cap: int = CASCADE_CAP) -> tuple[int, bool]:
    """How many conflicts one run settles, and whether that leaves any."""
    return min(candidates, cap), candidates > cap
