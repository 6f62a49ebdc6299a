"""Claims as a numbered list, each with its sources and whatever speaks against it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from claimgraph.domain.corpus import source_name
from claimgraph.domain.disputes import UNVERIFIED_HOLDERS, Basis, describe_stances
from claimgraph.domain.records import CitedParticle, Provenance
from claimgraph.domain.status import Status
from claimgraph.platform.details import DetailedParticle

SOURCES_SHOWN = 5


class Audience(StrEnum):
    """Who an answer is written for."""

    EXPERT = "EXPERT"
    GENERAL = "GENERAL"
    REGULATORY = "REGULATORY"


class Listed(NamedTuple):
    claim: DetailedParticle
    # Its own, or that of its group.
    confidence: float


def listing(claims: Mapping[int, Listed], audience: Audience, readings: bool = False) -> str:
    """With `readings`, each claim's confidence under each policy alone."""
    numbers = {listed.claim.id: number for number, listed in claims.items()}
    return "\n".join(_entry(n, listed, audience, numbers, readings) for n, listed in claims.items())


def _entry(
    number: int, listed: Listed, audience: Audience, numbers: Mapping[str, int], readings: bool
) -> str:
    claim = listed.claim
    all_cited = [cited for each in (claim, *claim.equivalents) for cited in each.provenance]
    details = [f"confidence {listed.confidence:.2f}", *marks(claim)]
    if audience is not Audience.GENERAL:
        details += [claim.uncertainty_nature.lower(), f"stated {claim.confidence:.2f}"]
    if audience is Audience.REGULATORY:
        asserted = f"asserted by {claim.asserted_by} at {claim.asserted_at.isoformat()}"
        details += [asserted, claim.id]
        lines = [_in_full(evidence) for evidence in all_cited]
    else:
        sources = list(dict.fromkeys(map(source_line, all_cited)))
        more = [f"{len(sources) - SOURCES_SHOWN:,} more"] if sources[SOURCES_SHOWN:] else []
        details = [*sources[:SOURCES_SHOWN], *more, *details, claim.id[:8]]
        quoted = all_cited[:SOURCES_SHOWN] if audience is Audience.EXPERT else []
        lines = [_in_full(evidence) for evidence in quoted]
    if readings and claim.contestedness:
        lines.append(str(claim.contestedness))
    rows = [
        f"[{number}] {claim.content}",
        " · ".join(details),
        *dict.fromkeys([*warnings(claim, numbers), *lines]),
    ]
    # One line to a row, so that stored text cannot pass for another entry.
    return "\n    ".join(" ".join(row.split()) for row in rows)


def marks(claim: DetailedParticle) -> list[str]:
    """What a reader must know to take the claim rightly."""
    usual = ("ASSERTED", "WORLD", "FALSIFIABLE")
    kinds = (claim.polarity, claim.scope, claim.assertion_modality)
    found = [kind.lower().replace("_", " ") for kind in kinds if kind not in usual]
    for word, bound in (("from", claim.valid_from), ("until", claim.valid_until)):
        found += [f"holds {word} {bound.date()}"] if bound else []
    if claim.premise_ids:
        found.append("inferred from " + ", ".join(premise[:8] for premise in claim.premise_ids))
    if claim.equivalents:
        found.append("together with " + ", ".join(same.id[:8] for same in claim.equivalents))
    return [*found, "unverified"] if claim.unverified else found


def warnings(claim: DetailedParticle, numbers: Mapping[str, int]) -> list[str]:
    """The contested badge with its grounds, and the claim's fate. `numbers` are the listed ids'."""
    lines = []
    if badge := claim.contested:
        listed = [f"[{numbers[rival.id]}]" for rival in claim.rivals if rival.id in numbers]
        versus = f" vs. {' '.join(listed)}" if listed else ""
        lines.append(f"⚠ contested ({', '.join(badge.bases)}){versus}")
        others = [rival for rival in claim.rivals if rival.id not in numbers]
        lines += [f"vs. {_rival(rival)}" for rival in others[:SOURCES_SHOWN]]
        lines += [f"vs. {len(others) - SOURCES_SHOWN:,} more"] if others[SOURCES_SHOWN:] else []
        lines += [str(claim.contestedness)] if Basis.DIVERGENCE in badge.bases else []
    if claim.stances:
        lines.append(f"{describe_stances(claim.stances)}. {UNVERIFIED_HOLDERS}")
    return [*lines, f"since {claim.fate}"] if claim.fate else lines


def _rival(rival: CitedParticle) -> str:
    held = [] if rival.status is Status.ACTIVE else ["quarantined"]
    details = [*map(source_line, rival.provenance[:1]), *held, rival.id[:8]]
    return f"“{rival.content}” {' · '.join(details)}"


def source_line(evidence: Provenance) -> str:
    name = source_name(evidence.entry.uri)
    # An assertion's author is whoever asserted it, which says nothing of the URI that it cites.
    if evidence.author_id and (evidence.extractor or not evidence.entry.uri):
        name = f"{evidence.author_id} in {name}"
    date = f" ({evidence.published_at.date()})" if evidence.published_at else ""
    return f"{name[:200]}{date}"


def _in_full(evidence: Provenance) -> str:
    place = evidence.entry.uri or f"entry {evidence.entry.id}"
    date = f", published {evidence.published_at.date()}" if evidence.published_at else ""
    if evidence.quote is None:
        return place + date
    return f"“{evidence.quote}” {place}, characters {evidence.start}–{evidence.end}{date}"
