"""Finding subjects that may be one thing."""

import asyncio

from pydantic import Field

from claimgraph.domain import duplicates
from claimgraph.domain.base import Model, Probability
from claimgraph.domain.duplicates import Evidence
from claimgraph.platform.subjects import ListedSubject, listed
from claimgraph.platform.views import Reading
from claimgraph.store import subjects, suggestions

DEFAULT_LIMIT = 20
DEFAULT_MIN_SCORE = 0.4
# How many pairs have their claims read, and how many claims of each subject.
SHORTLIST = 1_000
CLAIMS_READ = 20


class DuplicatesRequest(Model):
    limit: int = Field(DEFAULT_LIMIT, ge=1, le=SHORTLIST, description="At most this many pairs.")
    min_score: Probability = Field(DEFAULT_MIN_SCORE, description="Leave out weaker pairs.")


class DuplicatePair(Model):
    """`source` is the one to merge away, and `target` the one to keep."""

    score: float
    source: ListedSubject
    target: ListedSubject
    why_target: str
    evidence: list[Evidence]
    merge_command: str
    distinct_command: str


class DuplicatesReport(Model):
    pairs: list[DuplicatePair]
    subjects_compared: int
    disclosures: list[str]


async def find_duplicates(reading: Reading, request: DuplicatesRequest) -> DuplicatesReport:
    """The likeliest pairs first."""
    everyone, distinct = await asyncio.gather(
        suggestions.identities(reading), suggestions.distinct_pairs(reading)
    )
    candidates, skipped = await asyncio.to_thread(duplicates.candidate_pairs, everyone, distinct)
    shortlist = candidates[:SHORTLIST]
    ids = [each.id for pair in shortlist for each in (pair.one, pair.other)]
    samples, records = await asyncio.gather(
        suggestions.samples(reading, ids, CLAIMS_READ), subjects.by_id(reading, ids)
    )

    def weigh() -> list[duplicates.Pair]:
        surroundings = duplicates.Surroundings(samples)
        names = {each.id: each.names[0] for each in everyone}
        for pair in shortlist:
            surroundings.weigh(pair, names)
            classes = records[pair.one.id].subject_class, records[pair.other.id].subject_class
            duplicates.weigh_classes(pair, *classes)
        return duplicates.ranked(pair for pair in shortlist if pair.score >= request.min_score)

    found = await asyncio.to_thread(weigh)
    kept = found[: request.limit]
    paired = {each.id for pair in kept for each in (pair.one, pair.other)}
    shown = {each.id: each for each in await listed(reading, map(records.__getitem__, paired))}

    disclosures = []
    if len(found) > len(kept):
        disclosures.append(f"Only the best {len(kept):,} of {len(found):,} pairs are listed.")
    if len(candidates) > SHORTLIST:
        disclosures.append(
            f"Names and ids gave {len(candidates):,} pairs. Only the best {SHORTLIST:,} were "
            "weighed by their claims, and the rest are left out."
        )
    if skipped:
        disclosures.append(
            f"Some names were not compared: {skipped:,} of the keys that bring names together "
            f"fit more than {duplicates.LARGEST_BLOCK} subjects."
        )
    if any(sample.total > CLAIMS_READ for sample in samples.values()):
        disclosures.append(f"At most {CLAIMS_READ} claims of each subject were compared.")
    return DuplicatesReport(
        pairs=[_presented(pair, shown) for pair in kept],
        subjects_compared=len(everyone),
        disclosures=disclosures,
    )


def _presented(pair: duplicates.Pair, shown: dict[str, ListedSubject]) -> DuplicatePair:
    counts = {each.id: shown[each.id].particle_count for each in (pair.one, pair.other)}
    source, target, why = duplicates.survivor(pair, counts)
    return DuplicatePair(
        score=round(pair.score, 3),
        source=shown[source.id],
        target=shown[target.id],
        why_target=why,
        evidence=pair.evidence,
        merge_command=f"claimgraph subjects merge {source.id} {target.id}",
        distinct_command=f"claimgraph subjects distinct {source.id} {target.id}",
    )
