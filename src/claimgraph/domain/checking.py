"""Which claims are compared for conflict, and what follows when two of them clash."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from claimgraph.domain.claims import Modality, Uncertainty
from claimgraph.domain.conflicts import RULES
from claimgraph.domain.corpus import digest
from claimgraph.domain.judging import Clash, RuleJudge, Statement
from claimgraph.domain.ladder import Ruling, Side, climb

# The claims of one slot with which a new claim is compared.
MOST_COMPARED = 100
# The pairs that one claim opens. Any further rivals are in the same conflict through these.
MOST_PAIRS = 10


@dataclass(frozen=True, slots=True)
class Contender:
    """A believed or quarantined claim about the world, as the check needs it."""

    id: str
    label: str
    content_key: str
    asserted_at: datetime
    quarantined: bool
    modality: Modality
    uncertainty: Uncertainty
    statement: Statement
    # The entry and author behind each piece of evidence. None stands for a direct assertion.
    voices: frozenset[tuple[str, str | None] | None]
    # Who holds it, if it is a stance.
    holder: str | None
    equivalent_ids: Collection[str]
    # By rival, the open pair and the judge that found it.
    rivals: Mapping[str, tuple[str, str]]

    @property
    def subject_ids(self) -> set[str]:
        return {referent.subject_id for referent in self.statement.referents}

    def side(self, replaces_other: bool = False, trust: float | None = None) -> Side:
        return Side(self.modality, self.uncertainty, replaces_other, trust)


@dataclass(frozen=True, slots=True)
class Finding:
    """Two claims that clash. The second is the one whose arrival showed it."""

    first: Contender
    second: Contender
    clash: Clash
    judge: str

    @property
    def wordings(self) -> str:
        """Stands for the pair even after an edit has stored either claim anew."""
        return digest(*sorted((side.content_key, side.label) for side in (self.first, self.second)))

    def is_about(self, subject_ids: Collection[str]) -> bool:
        """Whether the pair concerns one of the subjects. To have none is to concern any."""
        own = self.first.subject_ids | self.second.subject_ids
        return not (own and subject_ids) or not own.isdisjoint(subject_ids)


def may_conflict(one: Contender, other: Contender) -> bool:
    """Whether a clash between the two would open a conflict."""
    # Within one document, two figures are nearly always for two things that its layout tells apart.
    one_voice = one.voices == other.voices and len(one.voices) == 1 and None not in one.voices
    return (
        one.content_key != other.content_key
        and one.holder == other.holder
        and other.id not in one.equivalent_ids
        and other.id not in one.rivals
        and not one_voice
        and climb(one.side(), other.side()) is Ruling.INCONSISTENT
    )


def share_a_subject(one: Contender, other: Contender) -> bool:
    """A claim that is filed under no subject could be about any."""
    ours, theirs = one.subject_ids, other.subject_ids
    return not (ours and theirs) or bool(ours & theirs)


def findings_on(rules: RuleJudge, claim: Contender, others: Iterable[Contender]) -> list[Finding]:
    """The claim's clashes, with the oldest of the others first."""
    ordered = sorted(others, key=lambda each: (each.asserted_at, each.statement.content))
    return [
        Finding(other, claim, clash, RULES)
        for other in ordered
        if may_conflict(claim, other) and (clash := rules.clash(claim.statement, other.statement))
    ]


def admit(
    findings: Iterable[Finding], asserted: Collection[str], excused: Collection[str] = ()
) -> tuple[list[Finding], list[str]]:
    """The pairs to open, and which of the `asserted` claims to quarantine.

    The findings come claim by claim, in the order of arrival. An `excused` rival holds none back.
    """
    held: dict[str, None] = {}

    def blocks(finding: Finding) -> bool:
        rival = finding.first
        harmless = rival.quarantined or rival.id in held or rival.id in excused
        return rival.label == finding.second.label and not harmless

    opened: list[Finding] = []
    for claim_id, own in groupby(findings, key=lambda finding: finding.second.id):
        kept = sorted(own, key=lambda finding: not blocks(finding))[:MOST_PAIRS]
        opened += kept
        if claim_id in asserted and blocks(kept[0]):
            held[claim_id] = None
    return opened, list(held)


def still_clash(rules: RuleJudge, one: Contender, other: Contender, judge: str) -> bool:
    """Whether an open pair outlasts a change to the subjects of its claims."""
    if judge == RULES:
        return rules.clash(one.statement, other.statement) is not None
    return share_a_subject(one, other)
