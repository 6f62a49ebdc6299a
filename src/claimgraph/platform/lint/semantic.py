"""The checks that compare meanings: of claims with each other, and of claims with Wikidata."""

import asyncio

from claimgraph.domain.embedding import require_same_space
from claimgraph.domain.errors import DownloadFailed, EmbeddingMismatch, ModelUnavailable
from claimgraph.domain.lint import LINK_MISMATCH_THRESHOLD, Sign
from claimgraph.domain.lint_checks import WORDINGS, Problem
from claimgraph.platform.checking import probe
from claimgraph.platform.context import Context
from claimgraph.platform.lint.report import Outcome
from claimgraph.platform.model_check import open_found
from claimgraph.platform.views import Reading
from claimgraph.store import lint
from claimgraph.store.lint import Scope

MOST_LINKS = 5_000


async def find_contradictions(
    ctx: Context, reading: Reading, scope: Scope, max_calls: int, opening: bool = False
) -> Outcome:
    """What the judge finds beyond the open conflicts. With `opening`, those become open too."""
    if not ctx.pair_judge():
        return Outcome(
            disclosures=["No model is set, so only rules have looked for contradictions."]
        )
    try:
        probed = await probe(ctx, reading, max_calls, scope.particle_ids)
    except (ModelUnavailable, DownloadFailed) as error:
        return Outcome(disclosures=[f"The search for contradictions stopped: {error}"], failed=True)
    found, outcome = probed.findings, Outcome()
    if opening:
        await open_found(ctx, found)
    else:
        pairs = {(each.first.id, each.second.id): each.judge for each in found}
        outcome.signs += (
            Sign(Problem.CONTRADICTION_CANDIDATE, {"judge": judge}, pair)
            for pair, judge in pairs.items()
        )
    if probed.unjudged or probed.unprobed:
        outcome.disclosures.append(
            f"The search for contradictions is not complete (near pairs with no verdict: "
            f"{probed.unjudged:,}; claims not reached: {probed.unprobed:,}). Verdicts are kept, so "
            "the next run goes further."
        )
    return outcome


async def check_links(ctx: Context, reading: Reading, scope: Scope) -> Outcome:
    """A name fits its namesakes equally well, so only the description is compared."""
    links = await lint.wikidata_links(reading, scope)
    described = [(id_, key, text) for id_, key, text in links if text]
    compared, outcome = described[:MOST_LINKS], Outcome()
    check_id = WORDINGS[Problem.WIKIDATA_LINK_MISMATCH].check_id
    if undescribed := len(links) - len(described):
        outcome.disclosures.append(
            f"{check_id}: Wikidata ids not checked, as no description is stored: {undescribed:,}. "
            "`claimgraph subjects resolve` fetches them."
        )
    if len(described) > MOST_LINKS:
        outcome.disclosures.append(
            f"{check_id}: of {len(described):,} ids, the {MOST_LINKS:,} least sure were checked."
        )
    if not compared:
        outcome.skipped = {check_id} if links else set()
        return outcome
    try:
        require_same_space(reading.vantage.profile, ctx.embedder.profile)
        vectors = await asyncio.to_thread(ctx.embedder.embed, [text for _, _, text in compared])
    except (EmbeddingMismatch, DownloadFailed) as error:
        return Outcome(disclosures=[f"{check_id}: {error}"], skipped={check_id}, failed=True)
    nearest = await lint.nearest_claims(
        reading, [(id_, vector) for (id_, _, _), vector in zip(compared, vectors, strict=True)]
    )
    for (subject_id, key, text), (claim_id, cosine) in zip(compared, nearest, strict=True):
        if cosine < LINK_MISMATCH_THRESHOLD:
            details = {"external_id": key, "description": text, "similarity": round(cosine, 3)}
            sign = Sign(Problem.WIKIDATA_LINK_MISMATCH, details, (claim_id,), (subject_id,))
            outcome.signs.append(sign)
    return outcome
