"""The ways in which a claim can be in dispute. None of them changes its confidence or its rank."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from claimgraph.domain.base import Model
from claimgraph.domain.relations import RelationKind

# The least spread between policies that earns the badge.
DIVERGENCE = 0.20
UNVERIFIED_HOLDERS = "The holders of stances are names on record, and nothing verifies them."
UNMEASURED = "Contestedness is not measured without a lens."

_HOLDERS_NAMED = 5


class Basis(StrEnum):
    STANCE = "stance"
    DIVERGENCE = "divergence"
    INCONSISTENCY = "inconsistency"


class Stance(Model):
    """A holder's position on a claim. `particle_id` is the claim that records it."""

    position: RelationKind
    holder: str | None
    magnitude: float | None
    particle_id: str


def describe_stances(stances: Sequence[Stance]) -> str:
    """Such as `endorsed by 2 (ann, bo), disputed by 1 (cy)`. A holder counts once."""
    parts = []
    for position, verb in (
        (RelationKind.ENDORSES, "endorsed"),
        (RelationKind.DISPUTES, "disputed"),
    ):
        holders = sorted(
            {each.holder or "unknown" for each in stances if each.position is position}
        )
        named = ", ".join([*holders[:_HOLDERS_NAMED], *(["…"] if holders[_HOLDERS_NAMED:] else [])])
        parts += [f"{verb} by {len(holders):,} ({named})"] if holders else []
    return ", ".join(parts)


class Ties(Model):
    """What joins a particle directly to others."""

    # Each with whether it is believed.
    equivalents: dict[str, bool]
    # By rival, the open pair, oldest first.
    rivals: dict[str, str]
    stances: list[Stance]


class Contestedness(Model):
    """How far the store's own rules and each lens, taken alone, differ on a claim."""

    spread: float
    readings: dict[str, float]

    @classmethod
    def of(cls, readings: Mapping[str, float]) -> "Contestedness | None":
        """One policy cannot differ from itself, so with fewer than two nothing is measured."""
        if len(readings) < 2:
            return None
        return cls(spread=max(readings.values()) - min(readings.values()), readings=readings)

    def __str__(self) -> str:
        readings = "; ".join(f"{name}: {value:.2f}" for name, value in self.readings.items())
        return f"spread {self.spread:.2f} ({readings})"


class Contested(Model):
    """The contested badge."""

    bases: list[Basis]
    rival_ids: list[str]
    conflict_id: str | None
    caveat: str | None

    @classmethod
    def of(
        cls, rivals: Mapping[str, str], stances: Sequence[Stance], measured: Contestedness | None
    ) -> "Contested | None":
        fired = {
            Basis.STANCE: any(stance.position is RelationKind.DISPUTES for stance in stances),
            Basis.DIVERGENCE: measured and round(measured.spread, 12) >= DIVERGENCE,
            Basis.INCONSISTENCY: rivals,
        }
        if not any(fired.values()):
            return None
        return cls(
            bases=[basis for basis in Basis if fired[basis]],
            rival_ids=list(rivals),
            conflict_id=next(iter(rivals.values()), None),
            caveat=UNVERIFIED_HOLDERS if fired[Basis.STANCE] else None,
        )


class Standing(Model):
    """How a claim stands with its equivalents, its rivals and those who take sides on it."""

    equivalent_ids: list[str]
    stances: list[Stance]
    contestedness: Contestedness | None
    contested: Contested | None
