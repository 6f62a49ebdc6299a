"""Suggesting claims that may say the same, and linking those that a model confirms."""

import asyncio
from collections.abc import Sequence
from enum import StrEnum
from functools import partial

from pydantic import Field

from claimgraph.domain.base import Model, Probability, ShortText
from claimgraph.domain.claims import content_key
from claimgraph.domain.embedding import require_same_space
from claimgraph.domain.errors import ModelUnavailable, NotAllowed
from claimgraph.domain.judging import Statement, Verdict
from claimgraph.domain.nearness import MOST_PAIRS, IdPair, Nominees, Outline, nominate
from claimgraph.domain.records import EventType, Particle
from claimgraph.domain.relation_rules import Party, equivalence_objection
from claimgraph.domain.relations import Relation, RelationOrigin
from claimgraph.platform.context import Context
from claimgraph.platform.relations import objection_to, parties_of
from claimgraph.platform.subjects import find_subject
from claimgraph.platform.verdicts import verdicts_on
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import ledger, outlines, particles, relations, statements

DEFAULT_THRESHOLD = 0.92
DEFAULT_LIMIT = 100
DEFAULT_MAX_CALLS = 10
# More links than this are made only when confirmed.
UNASKED_LINKS = 10

_MOST_UNCHECKED = 2_000
_SIFTED_AT_ONCE = 500
_LINKS_PER_COMMIT = 50


class SuggestRequest(Model):
    subject: ShortText | None = Field(
        None, description="Only claims about this subject. By default, those about any."
    )
    threshold: Probability = Field(DEFAULT_THRESHOLD, description="The least cosine of a pair.")
    limit: int = Field(DEFAULT_LIMIT, ge=1, description="At most this many pairs.")
    judge: bool = Field(False, description="Ask the model for a verdict on each pair.")
    max_calls: int = Field(DEFAULT_MAX_CALLS, ge=0, description="At most this many model calls.")


class Likeness(StrEnum):
    """Why a pair is suggested: its cosine, or the same figure or date for the same thing."""

    SIMILAR = "SIMILAR"
    RESTATED = "RESTATED"


class Suggestion(Model):
    first: Particle
    second: Particle
    similarity: float
    likeness: Likeness
    # None if no model has read the pair.
    verdict: Verdict | None = None
    # Whether this run linked it.
    linked: bool = False

    @property
    def ids(self) -> IdPair:
        return self.first.id, self.second.id


class SuggestReport(Model):
    # The most similar first.
    suggestions: list[Suggestion]
    claims_compared: int
    # Whether the limit left any out.
    more: bool
    disclosures: list[str]


async def suggest_links(ctx: Context, reading: Reading, request: SuggestRequest) -> SuggestReport:
    """Believed, truth-apt claims that share a subject and could be linked as co-evidential."""
    if request.judge and not ctx.pair_judge():
        raise ModelUnavailable(
            "No model is set to judge the pairs.",
            "Set ANTHROPIC_API_KEY or CLAIMGRAPH_LLM_URL, or link pairs yourself with `links add`.",
        )
    profile = reading.vantage.profile or ctx.embedder.profile
    require_same_space(reading.vantage.profile, profile)
    subject_id = request.subject and (await find_subject(reading, request.subject)).id
    claims = await outlines.of_claims(reading, profile.dim, subject_id)
    disclosures = await _fill_slots(ctx, reading, claims)
    nominees = await asyncio.to_thread(nominate, claims, request.threshold)
    kept = await _sift(ctx, reading, nominees, request.limit)
    shown = list(kept)[: request.limit]
    if more := len(kept) > len(shown):
        disclosures.append(f"Only the first {len(shown):,} are shown. Raise the limit for more.")
    elif nominees.capped:
        disclosures.append(
            f"Only the {MOST_PAIRS:,} most similar pairs were read. "
            "One subject at a time reaches further."
        )
    verdicts = await _judge(ctx, reading, shown, request.max_calls) if request.judge else {}
    if request.judge and (unjudged := len(shown) - len(verdicts)):
        disclosures.append(f"Pairs with no verdict: {unjudged:,}. Another run goes on with them.")
    found = await particles.by_id(reading, (id_ for pair in shown for id_ in pair))
    suggestions = [
        Suggestion(
            first=found[pair[0]],
            second=found[pair[1]],
            similarity=nominees.cosines[pair],
            likeness=kept[pair],
            verdict=verdicts.get(pair),
        )
        for pair in shown
    ]
    return SuggestReport(
        suggestions=suggestions, claims_compared=len(claims), more=more, disclosures=disclosures
    )


async def link_paraphrases(ctx: Context, request: SuggestRequest, confirmed: bool) -> SuggestReport:
    """Suggest, judge, and link the pairs that the model calls paraphrases."""
    judged = request.model_copy(update={"judge": True})
    report = await suggest_links(ctx, await open_view(ctx), judged)
    pairs = [each.ids for each in report.suggestions if each.verdict is Verdict.PARAPHRASE]
    question = f"Link {len(pairs):,} pairs?"
    if len(pairs) > UNASKED_LINKS and not (confirmed or ctx.reporter.confirm(question)):
        raise NotAllowed(
            f"Linking {len(pairs):,} pairs was not confirmed.",
            "Pass --yes to go ahead. The verdicts are kept, and cost nothing again.",
        )
    refused: dict[IdPair, str] = {}
    for start in range(0, len(pairs), _LINKS_PER_COMMIT):
        work = partial(_link, pairs[start : start + _LINKS_PER_COMMIT])
        refused |= await ledger.commit(ctx.graph, EventType.RELATION_ADDED, ctx.actor, work)
    linked = set(pairs) - refused.keys()
    suggestions = [
        each.model_copy(update={"linked": each.ids in linked}) for each in report.suggestions
    ]
    disclosures = [*report.disclosures, *(f"Not linked: {why}" for why in refused.values())]
    return report.model_copy(update={"suggestions": suggestions, "disclosures": disclosures})


async def _fill_slots(ctx: Context, reading: Reading, claims: Sequence[Outline]) -> list[str]:
    """Work out the slots that the index lacks. Returns what must be disclosed."""
    unchecked = [claim for claim in claims if claim.slots is None]
    read = {claim.id: claim for claim in unchecked[:_MOST_UNCHECKED]}
    for id_, statement in (await statements.by_id(reading, read)).items() if read else ():
        read[id_].slots = frozenset(ctx.rules().slots(statement))
    if left := len(unchecked) - len(read):
        return [f"Claims not yet checked for conflicts, and compared by cosine alone: {left:,}."]
    return []


async def _sift(
    ctx: Context, reading: Reading, nominees: Nominees, limit: int
) -> dict[IdPair, Likeness]:
    """The pairs worth offering, in order. It stops once it has more than the limit."""
    kept: dict[IdPair, Likeness] = {}
    told: dict[str, Statement] = {}
    ranked = list(nominees.cosines)
    for start in range(0, len(ranked), _SIFTED_AT_ONCE):
        batch, rules = ranked[start : start + _SIFTED_AT_ONCE], ctx.rules()
        told |= await statements.by_id(reading, {id_ for p in batch for id_ in p} - told.keys())
        alike = {}
        for pair in batch:
            both = told[pair[0]], told[pair[1]]
            restated = rules.restates(*both)
            if (restated or pair in nominees.near) and not rules.differs(*both):
                alike[pair] = Likeness.RESTATED if restated else Likeness.SIMILAR
        parties = await parties_of(reading, (id_ for pair in alike for id_ in pair))
        for (first, second), likeness in alike.items():
            if _is_open(parties[first], parties[second], told):
                kept[first, second] = likeness
        if len(kept) > limit:
            break
    return kept


def _is_open(first: Party, second: Party, told: dict[str, Statement]) -> bool:
    """Whether a link is allowed and would add anything.

    One wording under two labels needs none, as it is taken for one claim when read.
    """
    if first.label != second.label:
        wordings = {content_key(told[party.id].content) for party in (first, second)}
        if len(wordings) == 1:
            return False
    return second.id not in first.group and not equivalence_objection(first, second)


async def _judge(
    ctx: Context, reading: Reading, pairs: Sequence[IdPair], max_calls: int
) -> dict[IdPair, Verdict]:
    judge = ctx.pair_judge()
    if pairs and judge and judge.pairs_per_call and ctx.model:
        ctx.reporter.note(f"Judging the pairs with {judge.name} at {ctx.model.host}.")
    return await verdicts_on(ctx, reading, pairs, max_calls)


async def _link(pairs: Sequence[IdPair], write: ledger.Write) -> dict[IdPair, str]:
    """Returns why any were refused. Each link can join groups, so they are checked in turn."""
    refused = {}
    for pair in pairs:
        relation = Relation.equivalence(*pair, RelationOrigin.LLM_JUDGE)
        if objection := await objection_to(write, relation):
            refused[pair] = objection.message
        else:
            await relations.open_relations(write, [relation])
    return refused
