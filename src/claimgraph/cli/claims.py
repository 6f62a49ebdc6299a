"""What commands print of single claims."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from claimgraph.cli.terminal import one_line, print_fields, say

if TYPE_CHECKING:
    from claimgraph.domain.explanation import Explanation
    from claimgraph.domain.records import Provenance
    from claimgraph.platform.details import DetailedParticle, ShownParticle


def print_claims(claims: Sequence["DetailedParticle"]) -> None:
    from claimgraph.platform.cited_listing import Audience, Listed, listing

    numbered = {n: Listed(claim, claim.effective_confidence) for n, claim in enumerate(claims, 1)}
    print_listing(listing(numbered, Audience.GENERAL) or "No claim matches.")


def print_listing(text: str) -> None:
    for line in text.split("\n"):
        say(line, dim=line.startswith("    ") and not line.startswith("    ⚠"))


def print_particle(particle: "ShownParticle") -> None:
    from claimgraph.domain.disputes import UNVERIFIED_HOLDERS, describe_stances

    triple, stances = particle.triple, describe_stances(particle.stances)
    say(one_line(particle.content), bold=True)
    print_fields(
        {
            "Id": particle.id,
            "Status": " ".join(filter(None, (particle.status, particle.status_reason))),
            "Fate": particle.fate,
            "Confidence": f"{particle.effective_confidence:.2f} effective, "
            f"{particle.confidence:.2f} stated ({particle.calibration_source})",
            "Unverified": "its source's text is not held" if particle.unverified else None,
            "Contested": particle.contested and ", ".join(particle.contested.bases),
            "Rivals": "; ".join(f"{rival.content} ({rival.id[:8]})" for rival in particle.rivals),
            "By policy": particle.contestedness,
            "Stances": stances and f"{stances}. {UNVERIFIED_HOLDERS}",
            "Kind": f"{particle.assertion_modality}, {particle.polarity}, {particle.scope}",
            "About": "; ".join(f"{s.canonical_name} ({s.id[:8]})" for s in particle.subjects),
            "Triple": triple and f"{triple.predicate} → {triple.object_text}",
            "Inferred from": ", ".join(particle.premise_ids),
            "Relations": "; ".join(
                f"{each.from_id[:8]} {each.kind} {each.to_id[:8]}" for each in particle.relations
            ),
            "Holds from": particle.valid_from,
            "Holds until": particle.valid_until,
            "Asserted": f"{particle.asserted_at} by {particle.asserted_by}",
            "Visibility": particle.visibility,
            "Tags": ", ".join(particle.tags),
            "Fingerprint": particle.context_fingerprint,
        }
    )
    for cited in particle.provenance:
        say()
        _print_evidence(cited)
    _print_explanation(particle.explanation)


def _print_evidence(cited: "Provenance") -> None:
    print_fields(
        {
            "Quote": cited.quote,
            "Source": cited.entry.uri,
            "Entry": f"{cited.entry.id} ({cited.entry.source_type})",
            "Characters": None if cited.start is None else f"{cited.start}–{cited.end}",
            "Author": cited.author_id,
            "Published": cited.published_at and cited.published_at.date(),
            "Recorded by": " on ".join(filter(None, (cited.asserted_by, cited.model))),
            "Withdrawn": cited.withdrawn_at,
        }
    )


def _print_explanation(explanation: "Explanation") -> None:
    from claimgraph.domain.corpus import source_name

    for each in explanation.evidence:
        source = f"by {source_name(each.entry.uri)}" if each.entry else "with no live source"
        say()
        say(one_line(f"Worth {each.effective:.2f} {source}:"))
        say(f"    {each.stated:.2f}  stated")
        factors = {
            "extractor": each.extractor_weight,
            "source": each.source_rank,
            "age": each.recency,
        }
        for name, factor in factors.items():
            rules = one_line("; ".join(factor.rules)) or "no rule"
            say(f"  × {factor.value:.2f}  {name} ({rules})")
