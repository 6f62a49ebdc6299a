"""What lint finds, and the rules and thresholds that decide it."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from claimgraph.domain.base import Model
from claimgraph.domain.lint_checks import WORDINGS, Problem, Severity
from claimgraph.domain.status import StatusReason

# A claim has decayed when age leaves its freshest source less than this share of its confidence.
RECENCY_DECAY_THRESHOLD = 0.50
# The share of uncalibrated confidences above which the report warns.
UNCALIBRATED_THRESHOLD = 0.50
# A subject with an outside id is well covered by this many claims.
ENOUGH_CLAIMS = 3
MAX_ASSERTION_CHARS = 320
MAX_ASSERTION_SENTENCES = 2
# A claim is unusually long at this many times its extractor's median.
LONG_CLAIM_RATIO = 3
# A Wikidata id is doubted when no claim has this cosine with its description.
LINK_MISMATCH_THRESHOLD = 0.10
# One of these follows every sentence but the last, so splitting on them overcounts sentences.
STOPS = (*(stop + after for stop in ".!?" for after in " \n\"'”’)"), "。", "！", "？", "\n\n")


# The only transitions that lint may make, each to PROVENANCE_STALE. Of several, the first applies.
FIXES = {
    Problem.RETRACTION_CASCADE: StatusReason.RETRACTED_DEPENDENCY,
    Problem.CORPUS_LINK_INTEGRITY: StatusReason.CORPUS_ENTRY_MISSING,
    Problem.STALENESS: StatusReason.VALIDITY_EXPIRED,
}


@dataclass(frozen=True, slots=True)
class Stake:
    """How much a claim matters."""

    confidence: float
    # The believed inferences that rest on it.
    dependents: int


@dataclass(frozen=True, slots=True)
class Sign:
    """One problem that was found. There may be a great many, so it is not yet put into words."""

    problem: Problem
    details: dict[str, Any]
    particle_ids: tuple[str, ...] = ()
    subject_ids: tuple[str, ...] = ()
    entry_ids: tuple[str, ...] = ()
    stake: Stake | None = None
    # In place of the problem's usual ones.
    severity: Severity | None = None
    advice: str | None = None
    fixed: bool = False

    @property
    def gravity(self) -> Severity:
        return self.severity or WORDINGS[self.problem].severity

    @property
    def message(self) -> str:
        return WORDINGS[self.problem].message.format_map(
            {
                k: ", ".join(map(str, v)) if isinstance(v, list) else v
                for k, v in self.details.items()
            }
        )


class Finding(Model):
    check_id: str
    finding_type: Problem
    severity: Severity
    message: str
    particle_ids: list[str]
    subject_ids: list[str]
    entry_ids: list[str]
    details: dict[str, JsonValue]
    recommended_action: str | None
    # Whether this run marked its claim stale.
    fixed: bool

    @classmethod
    def of(cls, sign: Sign) -> "Finding":
        wording = WORDINGS[sign.problem]
        return cls(
            check_id=wording.check_id,
            finding_type=sign.problem,
            severity=sign.gravity,
            message=sign.message,
            particle_ids=list(sign.particle_ids),
            subject_ids=list(sign.subject_ids),
            entry_ids=list(sign.entry_ids),
            details=sign.details,
            recommended_action=None if sign.fixed else sign.advice or wording.action,
            fixed=sign.fixed,
        )


def count_sentences(text: str) -> int:
    from sentencex import segment

    return sum(any(map(str.isalnum, sentence)) for sentence in segment("en", text))


def details_of(problem: Problem, shown: Any) -> dict[str, Any] | None:
    """A suspected problem's details, or None if the stored value that it rests on clears it."""
    match problem:
        case Problem.RETRACTION_CASCADE:
            return {"premise_id": shown}
        case Problem.STALENESS:
            return {"valid_until": shown}
        case Problem.SCHEMA_VERSION_MISMATCH:
            return {"schema_version": shown}
        case Problem.RECENCY_DECAY:
            return {"recency_factor": shown}
        case Problem.NO_SUBJECT:
            withheld = _properties(shown).get("extraction:subject_scope") == "SELF"
            return None if withheld else {}
        case Problem.COMPOUND_ASSERTION:
            size, sentences = len(shown), count_sentences(shown)
            fits = size <= MAX_ASSERTION_CHARS and sentences <= MAX_ASSERTION_SENTENCES
            return None if fits else {"characters": size, "sentences": sentences}
        case Problem.BARE_PROPERTIES_KEY:
            bare = [key for key in _properties(shown) if not all(key.partition(":"))]
            return {"keys": bare} if bare else None
    return {}


def _properties(text: str | None) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(text or "{}")
    return found
