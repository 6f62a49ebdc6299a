"""Finding subjects that may be several things."""

import asyncio
import shlex
from itertools import accumulate

from pydantic import Field

from claimgraph.domain.base import Model, Probability, ShortText
from claimgraph.domain.claim_samples import Sample
from claimgraph.domain.splits import FEWEST_CLAIMS, Division, Group, Splitter
from claimgraph.platform.context import Context
from claimgraph.platform.subjects import ListedSubject, find_subject, listed
from claimgraph.platform.views import Reading
from claimgraph.store import subjects, suggestions

DEFAULT_LIMIT = 20
DEFAULT_MIN_SCORE = 0.5
DEFAULT_MAX_CLAIMS = 1_000
# How many claims of each subject are read when no subject is named.
SURVEY_SAMPLE = 20


class SplitsRequest(Model):
    subject: ShortText | None = Field(
        None, description="Examine only this subject: an id, a name or NAMESPACE:ID."
    )
    limit: int = Field(DEFAULT_LIMIT, ge=1, le=1_000, description="At most this many subjects.")
    min_score: Probability = Field(DEFAULT_MIN_SCORE, description="Leave out weaker suggestions.")
    max_claims: int = Field(
        DEFAULT_MAX_CLAIMS,
        ge=SURVEY_SAMPLE,
        le=25_000,
        description="How many claims to read in all. Each one is embedded.",
    )
    skip: int = Field(
        0, ge=0, description="Pass over this many subjects, to go on from an earlier run."
    )


class ClaimGroup(Model):
    particle_ids: list[str]
    sample: str
    words: list[str]
    # None for the group that stays.
    command: str | None


class SplitSuggestion(Model):
    score: float
    subject: ListedSubject
    claims_read: int
    groups: list[ClaimGroup]


class SplitsReport(Model):
    suggestions: list[SplitSuggestion]
    subjects_examined: int
    # The `skip` with which to go on, if any subjects remain.
    next_skip: int | None
    disclosures: list[str]


async def suggest_splits(ctx: Context, reading: Reading, request: SplitsRequest) -> SplitsReport:
    """The clearest first. Without a subject, those with the most claims are examined first."""
    disclosures = []
    next_skip = None
    if request.subject:
        ids, size = [(await find_subject(reading, request.subject)).id], request.max_claims
    else:
        ids, remaining = await _next_in_turn(reading, request)
        size = SURVEY_SAMPLE
        if remaining:
            next_skip = request.skip + len(ids)
            disclosures.append(
                f"Reading stopped at {request.max_claims:,} claims, and {remaining:,} smaller "
                f"subjects were not examined. Skip {next_skip} to go on."
            )
    samples, records = await asyncio.gather(
        suggestions.samples(reading, ids, size), subjects.by_id(reading, ids)
    )
    examined = [key for key in ids if samples[key].total >= FEWEST_CLAIMS]

    def divide() -> dict[str, Division]:
        splitter = Splitter(ctx.embedder.embed, ctx.embedder.word_rank)
        divisions = {}
        for key in examined:
            names = [records[key].canonical_name, *records[key].aliases]
            if division := splitter.divide(names, samples[key].claims, request.min_score):
                divisions[key] = division
        return divisions

    found = await asyncio.to_thread(divide) if examined else {}
    kept = sorted(found, key=lambda key: -found[key].score)[: request.limit]
    shown = await listed(reading, (records[key] for key in kept))

    if len(found) > len(kept):
        disclosures.append(f"Only the best {len(kept):,} of {len(found):,} subjects are listed.")
    if request.subject and not examined:
        disclosures.append(f"It was not examined, as it has fewer than {FEWEST_CLAIMS} claims.")
    if sampled := sum(sample.total > size for sample in samples.values()):
        disclosures.append(
            f"A sample of {size:,} claims was read for {sampled:,} of the subjects, and a command "
            "moves only claims that were read. "
            + ("Read more claims" if request.subject else "Name a subject")
            + " to place more."
        )
    return SplitsReport(
        suggestions=[_presented(each, samples[each.id], found[each.id]) for each in shown],
        subjects_examined=len(examined),
        next_skip=next_skip,
        disclosures=disclosures,
    )


async def _next_in_turn(reading: Reading, request: SplitsRequest) -> tuple[list[str], int]:
    """The subjects whose samples fit the budget, and how many come after them."""
    waiting = list((await suggestions.claim_counts(reading, FEWEST_CLAIMS)).items())[request.skip :]
    spent = accumulate(min(total, SURVEY_SAMPLE) for _, total in waiting)
    ids = [key for (key, _), cost in zip(waiting, spent, strict=True) if cost <= request.max_claims]
    return ids, len(waiting) - len(ids)


def _presented(subject: ListedSubject, sample: Sample, division: Division) -> SplitSuggestion:
    return SplitSuggestion(
        score=round(division.score, 3),
        subject=subject,
        claims_read=len(sample.claims),
        groups=[
            ClaimGroup(
                particle_ids=[claim.id for claim in group.claims],
                sample=group.claims[0].content,
                words=group.words,
                command=_command(subject, group) if place else None,
            )
            for place, group in enumerate(division.groups)
        ],
    )


def _command(subject: ListedSubject, group: Group) -> str:
    moved = [word for claim in group.claims for word in ("--particle", claim.id)]
    name = subject.canonical_name
    return shlex.join(["claimgraph", "subjects", "split", subject.id, *moved, "--new-name", name])
