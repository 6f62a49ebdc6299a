"""The types of lint, quality and the curation queue."""

from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from claimgraph.api.graphql.fields import about, resolved
from claimgraph.api.graphql.loaders import Loaders
from claimgraph.api.graphql.types import Particle, load_particles
from claimgraph.domain.cards import CardKind, Gesture
from claimgraph.domain.lint_checks import Problem, Severity
from claimgraph.domain.status import Status, StatusReason

for _enum in (CardKind, Gesture, Problem, Severity):
    strawberry.enum(_enum, description=_enum.__doc__)

_DISCLOSURES = "Every cap, skip and caveat that applies to the result."
_FAILED = "Whether some of the work could not be finished. The disclosures say why."


@strawberry.type
class _Naming:
    """Something that names records."""

    loaders: strawberry.Private[Loaders]

    particle_ids: list[strawberry.ID] = about("The claims that it is about.")
    subject_ids: list[strawberry.ID] = about("The subjects that it is about.")
    entry_ids: list[strawberry.ID] = about("The corpus entries that it is about.")

    @resolved("Those claims.")
    async def particles(self) -> list[Particle]:
        return await load_particles(list(self.particle_ids), self.loaders)


@strawberry.type(description="One thing that lint found.")
class LintFinding(_Naming):
    check_id: str = about("Such as `L-STR-05`.")
    finding_type: Problem = about("Which of that check's problems it is.")
    severity: Severity = about("How much it matters.")
    message: str = about("What is wrong, in words.")
    details: JSON = about("The check's own data.")
    recommended_action: str | None = about("What to do about it.")
    fixed: bool = about("Whether this run marked its claim stale.")


@strawberry.type(description="What one check came to.")
class LintCheck:
    id: str = about("Such as `L-STR-05`.")
    name: str = about("What it looks at.")
    count: int | None = about("How many findings it has, listed or not. Null if it did not run.")


@strawberry.type(description="How many findings have one severity.")
class SeverityCount:
    severity: Severity = about("The severity.")
    count: int = about("The findings, listed or not.")


@strawberry.type(description="How many claims were marked stale for one reason.")
class StaleCount:
    reason: StatusReason = about("The reason.")
    count: int = about("The claims.")


@strawberry.type(description="What the fixes changed.")
class LintFixes:
    staled: list[StaleCount] = about("The claims that were marked stale.")
    cascaded: int = about("How many inferences went stale with them.")
    conflicts_opened: int = about("How many conflicting pairs the unchecked claims gave.")


@strawberry.type(description="The health of the store.")
class LintReport:
    ran_at: datetime = about("When it ran.")
    scope: str = about("`full`, `entries:[...]` or `subjects:[...]`.")
    claims_examined: int = about("How many believed claims are in scope.")
    unchecked_claims: int = about("How many of those are not yet checked for conflicts.")
    findings: list[LintFinding] = about("The first of each type, the gravest first.")
    checks: list[LintCheck] = about("Every check, with its whole count.")
    by_severity: list[SeverityCount] = about("The whole counts by severity.")
    fixes: LintFixes | None = about("Null unless fixes were asked for.")
    disclosures: list[str] = about(_DISCLOSURES)
    failed: bool = about(_FAILED)


@strawberry.type(description="How many claims have one status for one reason.")
class StatusCount:
    status: Status = about("The status.")
    reason: StatusReason | None = about("The reason.")
    claims: int = about("The claims.")


@strawberry.type
class _Coverage:
    with_triple: int = about("How many of the believed claims have a triple.")
    with_subject: int = about("How many have a subject.")
    with_quote: int = about("How many have a quote from a source.")


@strawberry.type(description="The believed claims of one extractor, model or calibration source.")
class QualityShare(_Coverage):
    name: str | None = about("Null for those that have none, such as direct assertions.")
    claims: int = about("How many there are.")
    mean_confidence: float = about("The mean of their stated confidences.")


@strawberry.type(description="The believed claims in one tenth of the range of confidence.")
class ConfidenceBand:
    low: float = about("The least confidence in it.")
    high: float = about("Where the next begins. The last includes 1.")
    stated: int = about("How many have a stated confidence in it.")
    effective: int = about("How many have an effective confidence in it.")


@strawberry.type(description="A claim of a co-evidential group.")
class GroupMember:
    id: strawberry.ID = about("Its id.")
    content: str = about("The claim.")
    confidence: float = about("As stated.")
    effective_confidence: float = about("What it is worth alone.")


@strawberry.type(description="Believed claims that say the same.")
class CoEvidentialGroup:
    merged_confidence: float = about("What they are worth together.")
    members: list[GroupMember] = about("The claims.")


@strawberry.type(description="The claims, counted by origin, confidence and completeness.")
class QualityReport(_Coverage):
    believed: int = about("How many claims are believed.")
    unchecked: int = about("How many of those are not yet checked for conflicts.")
    open_conflicts: int = about("How many conflicts are open.")
    pending_sources: int = about("How many sources wait to be extracted.")
    failed_sources: int = about("How many sources could not be extracted.")
    by_status: list[StatusCount] = about("All the claims, believed or not.")
    by_extractor: list[QualityShare] = about("By what first extracted them.")
    by_model: list[QualityShare] = about("By the model that it used.")
    by_calibration_source: list[QualityShare] = about("By where their confidence comes from.")
    confidence: list[ConfidenceBand] = about("The distribution of confidence.")
    group_count: int = about("How many co-evidential groups there are.")
    groups: list[CoEvidentialGroup] = about("The largest of those.")
    disclosures: list[str] = about(_DISCLOSURES)


@strawberry.type(description="One thing that needs a curator.")
class Card(_Naming):
    key: str = about("It stays the same for as long as the card is about the same records.")
    kind: CardKind = about("What it asks a curator to look at.")
    leverage: float = about("How much is gained by dealing with it. It only orders the queue.")
    diagnostic: str = about("What is wrong, in words.")
    gestures: list[Gesture] = about("What can be done with it.")
    conflict_id: strawberry.ID | None = about("The open conflict that it is about.")
    handled: Gesture | None = about("The gesture that keeps it out of the queue, if one does.")
    snoozed_until: datetime | None = about("When it comes back.")


@strawberry.type(description="How many cards there are of one kind.")
class CardCount:
    kind: CardKind = about("The kind.")
    count: int | None = about("The cards, listed or not. Null if their finder did not run.")


@strawberry.type(description="What needs a curator.")
class CurationQueue:
    cards: list[Card] = about("The highest leverage first.")
    total: int = about("How many there are, listed or not.")
    by_kind: list[CardCount] = about("The same, by kind.")
    handled: int = about("How many a gesture keeps away.")
    disclosures: list[str] = about(_DISCLOSURES)
    failed: bool = about(_FAILED)


@strawberry.type(description="What came of a gesture.")
class AppliedGesture:
    key: str = about("The card's key.")
    gesture: Gesture = about("The gesture.")
    summary: list[str] = about("What was done.")
    event_id: strawberry.ID | None = about("The event that records it. Null if nothing changed.")
    snoozed_until: datetime | None = about("When the card comes back.")
    command: str | None = about("For a gesture that only advises, the command to run.")
    disclosures: list[str] = about(_DISCLOSURES)
