"""Where the cards come from. Each finder is one that another command also uses."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from claimgraph.domain.cards import CardKind, Lead, weigh
from claimgraph.domain.disputes import DIVERGENCE, Basis, Standing
from claimgraph.domain.errors import DownloadFailed, EmbeddingMismatch, ModelUnavailable
from claimgraph.domain.judging import Verdict
from claimgraph.domain.lint import Sign
from claimgraph.domain.lint_checks import Problem
from claimgraph.domain.relations import RelationKind
from claimgraph.platform.checking import unchecked_note
from claimgraph.platform.conflicts import open_conflicts
from claimgraph.platform.context import Context
from claimgraph.platform.disputes import disputed_ids, standings_of
from claimgraph.platform.duplicates import SHORTLIST, DuplicatesRequest, find_duplicates
from claimgraph.platform.lint.semantic import find_contradictions
from claimgraph.platform.views import Reading
from claimgraph.store import lint, queue
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.lint import WHOLE_STORE

# These compare everything with everything, so a large store runs them only when asked.
SLOW = (CardKind.DUPLICATE_SUBJECTS, CardKind.DUPLICATE_PAIR)
MOST_CONTESTED = 5_000

_FROM_LINT = {
    Problem.RETRACTION_CASCADE: CardKind.STALE_DEPENDENCY,
    Problem.CORPUS_LINK_INTEGRITY: CardKind.BROKEN_PROVENANCE,
    Problem.ORPHAN: CardKind.BROKEN_PROVENANCE,
    Problem.STALENESS: CardKind.EXPIRED,
    Problem.RECENCY_DECAY: CardKind.DECAYED,
    Problem.NO_SUBJECT: CardKind.NO_SUBJECT,
}


@dataclass(slots=True)
class Search:
    """One run of the finders. `leads` may also hold kinds that a finder gave unasked."""

    ctx: Context
    reading: Reading
    # How many pairs each finder of duplicates is asked for.
    depth: int
    # The most calls that a model may be asked. None if it is to be left out.
    max_calls: int | None = None
    leads: list[Lead] = field(default_factory=list)
    disclosures: list[str] = field(default_factory=list)
    skipped: set[CardKind] = field(default_factory=set)
    failed: bool = False
    # How many claims are believed, once a finder has counted them.
    claims: int | None = None

    async def find(self, kinds: Collection[CardKind]) -> None:
        finders = dict.fromkeys(_FINDERS[kind] for kind in kinds)
        await asyncio.gather(*(finder(self) for finder in finders))

    def by_key(self, kinds: Collection[CardKind]) -> dict[str, Lead]:
        """Of two leads with one key, the later is the more telling."""
        return {lead.key: lead for lead in self.leads if lead.kind in kinds}

    async def add(self, leads: Iterable[Lead]) -> None:
        """Add the leads whose claims are in view, each weighed by those claims."""
        unweighed = list(leads)
        stakes = await queue.stakes(self.reading, (i for x in unweighed for i in x.particle_ids))
        for lead in unweighed:
            if all(id_ in stakes for id_ in lead.particle_ids):
                strength, reach = weigh([stakes[id_] for id_ in lead.particle_ids])
                self.leads.append(replace(lead, strength=strength * lead.strength, reach=reach))

    def add_signs(self, signs: Sequence[Sign]) -> None:
        self.leads += (
            Lead(kind, sign.message, *weigh([sign.stake]), particle_ids=sign.particle_ids)
            for sign in signs
            if sign.stake and (kind := _FROM_LINT.get(sign.problem))
        )


async def _own_fields(search: Search) -> None:
    census = await lint.census(search.reading, WHOLE_STORE)
    search.claims = census.claims
    search.add_signs(census.signs)
    if census.unchecked:
        search.disclosures.append(unchecked_note(census.unchecked))


async def _support(search: Search) -> None:
    search.add_signs(await lint.support(search.reading, WHOLE_STORE))


async def _failures(search: Search) -> None:
    search.leads += (
        Lead(
            CardKind.FAILED_SNAPSHOT,
            sign.message,
            entry_ids=sign.entry_ids,
            grounds=[sign.details["snapshot_id"]],
        )
        for sign in await lint.unfinished(search.reading, WHOLE_STORE)
        if sign.problem is Problem.FAILED_EXTRACTION
    )


async def _conflicts(search: Search) -> None:
    leads = [
        Lead(
            CardKind.CONFLICT,
            f"{len(conflict.particle_ids)} claims conflict "
            f"({', '.join(sorted({pair.clash.lower() for pair in conflict.pairs}))})."
            + " A reviewer has put it off."
            * conflict.deferred,
            strength=0 if conflict.deferred else 1,
            particle_ids=conflict.particle_ids,
            conflict_id=conflict.id,
        )
        for conflict in await open_conflicts(search.reading)
    ]
    if search.max_calls is not None:
        found = await find_contradictions(search.ctx, search.reading, WHOLE_STORE, search.max_calls)
        search.disclosures += found.disclosures
        search.failed |= found.failed
        leads += (
            Lead(CardKind.CONFLICT, s.message, particle_ids=s.particle_ids) for s in found.signs
        )
    await search.add(leads)


async def _contested(search: Search) -> None:
    """A claim that is contested only by a rival is on its conflict's card."""
    disputed = await disputed_ids(search.reading, MOST_CONTESTED + 1)
    ids = list(dict.fromkeys(disputed + await _divergent(search.reading)))
    if len(ids) > MOST_CONTESTED:
        search.disclosures.append(f"Only {MOST_CONTESTED:,} of the contested claims were read.")
    standings = await standings_of(search.reading, ids[:MOST_CONTESTED]) if ids else {}
    await search.add(filter(None, (_dispute(id_, each) for id_, each in standings.items())))


async def _divergent(reading: Reading) -> list[str]:
    """The claims on which the lenses differ, the widest spread first."""
    policy = reading.vantage.trust
    if not policy.lenses:
        return []
    vantages = (replace(reading.vantage, trust=alone) for alone in policy.standalone().values())
    worths = await asyncio.gather(*(queue.worth(ViewedGraph(reading.graph, v)) for v in vantages))
    readings = ((id_, [worth[id_] for worth in worths if id_ in worth]) for id_ in worths[0])
    spreads = {id_: round(max(values) - min(values), 12) for id_, values in readings}
    return sorted((i for i in spreads if spreads[i] >= DIVERGENCE), key=lambda i: (-spreads[i], i))


def _dispute(particle_id: str, standing: Standing) -> Lead | None:
    against = [each for each in standing.stances if each.position is RelationKind.DISPUTES]
    reasons = []
    if holders := sorted({stance.holder or "someone unnamed" for stance in against}):
        reasons.append(f"It is disputed by {', '.join(holders)}.")
    if (
        standing.contestedness
        and standing.contested
        and Basis.DIVERGENCE in standing.contested.bases
    ):
        reasons.append(f"The lenses differ by {standing.contestedness.spread:.2f} on it.")
    if not reasons:
        return None
    grounds = [stance.particle_id for stance in against]
    return Lead(CardKind.CONTESTED, " ".join(reasons), particle_ids=[particle_id], grounds=grounds)


async def _duplicate_subjects(search: Search) -> None:
    request = DuplicatesRequest(limit=min(search.depth, SHORTLIST))
    report = await find_duplicates(search.reading, request)
    search.disclosures += (f"Duplicate subjects: {each}" for each in report.disclosures)
    search.leads += (
        Lead(
            CardKind.DUPLICATE_SUBJECTS,
            " ".join(["They may be one thing.", *(each.text for each in pair.evidence)]),
            strength=pair.score,
            reach=pair.source.particle_count,
            subject_ids=[pair.source.id, pair.target.id],
        )
        for pair in report.pairs
    )


async def _duplicate_pairs(search: Search) -> None:
    # It loads numpy, which the other finders do without.
    from claimgraph.platform.equivalents import SuggestRequest, suggest_links

    judging = search.max_calls is not None and search.ctx.pair_judge() is not None
    request = SuggestRequest(limit=search.depth, judge=judging, max_calls=search.max_calls or 0)
    try:
        report = await suggest_links(search.ctx, search.reading, request)
    except (ModelUnavailable, DownloadFailed, EmbeddingMismatch) as error:
        search.disclosures.append(f"Duplicate claims: {error}")
        search.skipped.add(CardKind.DUPLICATE_PAIR)
        search.failed = True
        return
    search.disclosures += (f"Duplicate claims: {each}" for each in report.disclosures)
    await search.add(
        Lead(
            CardKind.DUPLICATE_PAIR,
            f"They may say the same (cosine {each.similarity:.2f})."
            + (f" The model's verdict is {each.verdict}." if each.verdict else ""),
            strength=1 if each.verdict is Verdict.PARAPHRASE else each.similarity,
            particle_ids=each.ids,
        )
        for each in report.suggestions
        if each.verdict not in (Verdict.DISTINCT, Verdict.CONTRADICTION)
    )


_FINDERS: dict[CardKind, Callable[[Search], Awaitable[None]]] = {
    CardKind.CONFLICT: _conflicts,
    CardKind.CONTESTED: _contested,
    CardKind.STALE_DEPENDENCY: _support,
    CardKind.BROKEN_PROVENANCE: _support,
    CardKind.DECAYED: _support,
    CardKind.EXPIRED: _own_fields,
    CardKind.NO_SUBJECT: _own_fields,
    CardKind.FAILED_SNAPSHOT: _failures,
    CardKind.DUPLICATE_SUBJECTS: _duplicate_subjects,
    CardKind.DUPLICATE_PAIR: _duplicate_pairs,
}
