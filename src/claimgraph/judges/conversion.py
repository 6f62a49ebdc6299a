"""Converting between the units that the rules know."""

from claimgraph.judges.rules.units import unit_named
from claimgraph.judges.rules.values import MONEY


def convert(number: float, unit: str, into: str) -> float | None:
    """None if the two do not measure one thing. Currencies are not converted."""
    ours, theirs = unit_named(unit), unit_named(into)
    if not (ours and theirs):
        return number if unit.lower() == into.lower() else None
    if ours.dimension != theirs.dimension or (ours.dimension == MONEY and ours != theirs):
        return None
    # Rounded, so that 750 mg is exactly 0.75 g.
    return float(f"{(number * ours.size + ours.zero - theirs.zero) / theirs.size:.12g}")
