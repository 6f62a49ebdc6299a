"""What lint is asked, and what it answers."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, Self

from pydantic import Field, model_validator

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.lint import Finding, Sign
from claimgraph.domain.lint_checks import CHECKS, WORDINGS, Problem, Severity
from claimgraph.domain.records import CitedParticle
from claimgraph.domain.status import StatusReason
from claimgraph.platform.checking import CheckReport
from claimgraph.platform.particles import cited
from claimgraph.platform.views import Reading
from claimgraph.store import particles, subjects

DEFAULT_LIMIT = 20
DEFAULT_MAX_CALLS = 20
MOST_LISTED = 10_000
NOT_CHECKED: Literal["not checked"] = "not checked"
# Of the claims of one finding, how many are given in full.
CLAIMS_SHOWN = 5


class LintRequest(Model):
    entries: tuple[ShortText, ...] = Field((), description="Only these corpus entries.")
    subjects: tuple[ShortText, ...] = Field(
        (), description="Only these subjects, each by id, name or NAMESPACE:ID."
    )
    semantic: bool = Field(False, description="Also run the checks that need a model.")
    max_calls: int = Field(
        DEFAULT_MAX_CALLS, ge=0, description="The most calls that each of those checks may make."
    )
    limit: int = Field(
        DEFAULT_LIMIT,
        ge=0,
        le=MOST_LISTED,
        description="List this many findings of each type. The counts are always whole.",
    )

    @model_validator(mode="after")
    def _check_scope(self) -> Self:
        if self.entries and self.subjects:
            raise ValueError("give entries or subjects, not both")
        return self

    @property
    def scope(self) -> str:
        kind, named = ("entries", self.entries) if self.entries else ("subjects", self.subjects)
        return f"{kind}:[{', '.join(named)}]" if named else "full"


class Summary(Model):
    by_check: dict[str, int | Literal["not checked"]]
    by_type: dict[Problem, int]
    by_severity: dict[Severity, int]


class Fixes(Model):
    # How many claims were marked stale for each reason.
    staled: dict[StatusReason, int]
    # The inferences that fell with them.
    cascaded: int
    conflicts: CheckReport


class LintReport(Model):
    ran_at: datetime
    as_of: datetime | None
    scope: str
    claims_examined: int
    unchecked_claims: int
    findings: list[Finding]
    summary: Summary
    # The claims that the listed findings name.
    particles: list[CitedParticle]
    # None unless fixes were asked for.
    fixes: Fixes | None
    disclosures: list[str]
    # Whether a check that was asked for could not be finished.
    failed: bool


@dataclass(slots=True)
class Outcome:
    """What some checks came to."""

    signs: list[Sign] = field(default_factory=list)
    disclosures: list[str] = field(default_factory=list)
    # The ids of the checks that did not run.
    skipped: set[str] = field(default_factory=set)
    failed: bool = False

    def add(self, other: "Outcome") -> None:
        self.signs += other.signs
        self.disclosures += other.disclosures
        self.skipped |= other.skipped
        self.failed |= other.failed


def summarise(signs: Sequence[Sign], skipped: Collection[str]) -> Summary:
    by_type = Counter(sign.problem for sign in signs)
    by_severity = Counter(sign.gravity for sign in signs)
    by_check = dict.fromkeys(CHECKS, 0)
    for problem, number in by_type.items():
        by_check[WORDINGS[problem].check_id] += number
    return Summary(
        by_check={id_: NOT_CHECKED if id_ in skipped else n for id_, n in by_check.items()},
        by_type={problem: by_type[problem] for problem in Problem if problem in by_type},
        by_severity={severity: by_severity[severity] for severity in Severity},
    )


async def list_findings(
    reading: Reading, signs: Sequence[Sign], limit: int
) -> tuple[list[Finding], list[CitedParticle]]:
    """The first `limit` of each type, the gravest types first, with the claims that they name."""
    by_type: dict[Problem, list[Sign]] = {problem: [] for problem in Problem}
    for sign in signs:
        by_type[sign.problem].append(sign)
    listed = [sign for alike in by_type.values() for sign in sorted(alike, key=_urgency)[:limit]]
    listed.sort(key=lambda sign: list(Severity).index(sign.gravity))

    named = await subjects.by_id(reading, (id_ for sign in listed for id_ in sign.subject_ids))
    claims = await particles.by_id(
        reading, (id_ for sign in listed for id_ in sign.particle_ids[:CLAIMS_SHOWN])
    )

    def finding(sign: Sign) -> Finding:
        if sign.subject_ids and (subject := named.get(sign.subject_ids[0])):
            sign = replace(sign, details=sign.details | {"subject": subject.canonical_name})
        return Finding.of(sign)

    return list(map(finding, listed)), await cited(reading, list(claims.values()))


def _urgency(sign: Sign) -> tuple[object, ...]:
    """The ids settle ties, so that a list is the same on every run."""
    stake = (-sign.stake.dependents, -sign.stake.confidence) if sign.stake else ()
    return stake, -len(sign.particle_ids), sign.particle_ids, sign.subject_ids, sign.entry_ids
